//! Makes the roots of traced tokens plain, since DXIL cannot choose between pointers or handles at run time.
//!
//! ```text
//! %1: i32 = select %0, $0, $1   =>     branch %0, b1, b2
//! store %1, 7                        b1:
//!                                      store $0, 7
//!                                      jump b3
//!                                    b2:
//!                                      store $1, 7
//!                                      jump b3
//! ```
//!
//! A token that passes through parameters and selects is taken apart into ordinary numbers, which pass beside it. Its use
//! puts a token together again for each root that can reach it, and a switch on the root's number picks one.

use hashbrown::HashMap;

use super::roots::{Pointee, Traced};
use crate::diagnostic::Result;
use crate::dxil::OpType;
use crate::shader::ir::*;
use crate::shader::rebuild::{EmptyBlocks, Goto, Rebuild};
use crate::shader::{Builder, Live, Values};

/// A token as ordinary numbers. Those that its root has no use for are undefined.
#[derive(Clone, Copy)]
struct Parts {
    /// The root's number.
    root: Value,
    /// Of a handle, in its array of resources.
    index: Value,
    /// In bytes.
    offset: Value,
    coordinates: [Value; 3],
}

impl Parts {
    const COUNT: usize = 6;

    fn from_array([root, index, offset, x, y, z]: [Value; Self::COUNT]) -> Self {
        Self { root, index, offset, coordinates: [x, y, z] }
    }

    fn to_array(self) -> [Value; Self::COUNT] {
        let Self { root, index, offset, coordinates: [x, y, z] } = self;
        [root, index, offset, x, y, z]
    }
}

struct Resolver<'a> {
    traced: &'a Traced,
    parts: HashMap<Value, Parts>,
}

pub(super) fn run(shader: &mut Shader, function: &Live, traced: &Traced) -> Result<Live> {
    let mut resolver = Resolver { traced, parts: HashMap::new() };
    let mut rebuild = Rebuild::new(shader, function, EmptyBlocks::Keep);
    let followed = |block| function.params(block).filter(|&param| traced.is_followed(param));
    for block in function.dominator_order() {
        let Some(passed) = rebuild.start(block) else { continue };
        let (passed, _) = passed.as_chunks();
        resolver.parts.extend(followed(block).zip(passed.iter().copied().map(Parts::from_array)));
        for value in function.body(block) {
            rebuild.focus(value)?;
            match function
                .unclear_operand(value)
                .filter(|&position| traced.is_followed(function.operands(value)[position]))
            {
                Some(position) => resolver.make_plain(&mut rebuild, value, position),
                None => rebuild.copy(value),
            }
            if traced.is_followed(value) && function.root(value).is_none() {
                let parts = resolver.combine(&mut rebuild, value);
                resolver.parts.insert(value, parts);
            }
        }
        rebuild.end_with(block, |rebuild, edge, Goto { arguments, .. }| {
            for param in followed(function[edge].to) {
                arguments.extend(resolver.parts(rebuild, function.argument(edge, param)).to_array());
            }
        });
    }
    rebuild.finish()
}

impl Traced {
    fn is_followed(&self, token: Value) -> bool {
        self.reach.get(&token).is_some_and(|reach| !reach.is_partial)
    }
}

impl Resolver<'_> {
    fn parts(&self, rebuild: &mut Rebuild, token: Value) -> Parts {
        if let Some(&parts) = self.parts.get(&token) {
            return parts;
        }
        let old = rebuild.old;
        let mut parts = Parts::from_array([rebuild.b.undefined(Ty::I32); Parts::COUNT]);
        if let Some(root) = old.root(token) {
            let place = rebuild.place(token);
            parts.root = rebuild.b.i32(root.number());
            parts.offset = rebuild.b.distance(place);
            if let Some(handle) = old.handle_of(token) {
                parts.index = rebuild.value(old.operands(handle)[0]);
            }
            set_coordinates(rebuild, token, &mut parts);
        } else if let Some(address) = old.constant(token) {
            // The null pointer, or one at a distance from it.
            parts.root = rebuild.b.i32(0);
            parts.offset = rebuild.b.i32(address as u32);
        } else if !old[token].kind.is_blockless() {
            rebuild.b.fail("a pointer is used before it is taken apart");
        }
        parts
    }

    /// The parts of a token that an instruction makes from others.
    fn combine(&self, rebuild: &mut Rebuild, token: Value) -> Parts {
        let old = rebuild.old;
        if let Some([condition, then, otherwise]) = old.matches(token, Kind::Select) {
            let condition = rebuild.value(condition);
            let then = self.parts(rebuild, then).to_array();
            let otherwise = self.parts(rebuild, otherwise).to_array();
            let select = |part: usize| rebuild.b.select(condition, then[part], otherwise[part]);
            return Parts::from_array(std::array::from_fn(select));
        }
        let mut parts = self.parts(rebuild, old.operands(token)[0]);
        match old[token].kind {
            Kind::Element => set_coordinates(rebuild, token, &mut parts),
            Kind::Offset(_) => {
                let distance = own_place(rebuild, token);
                let distance = rebuild.b.distance(distance);
                parts.offset = rebuild.b.add(parts.offset, distance);
            }
            Kind::NonUniform | Kind::Cast(CastOp::Bitcast) => {}
            _ => rebuild.b.fail("a pointer is traced through an instruction that makes none"),
        }
        parts
    }

    fn make_plain(&self, rebuild: &mut Rebuild, user: Value, position: usize) {
        let old = rebuild.old;
        let Inst { kind, ty, .. } = rebuild.old[user];
        let token = old.operands(user)[position];
        // The token's own constant offset stays apart, so that neighbouring accesses can still be merged.
        let parts = self.parts(rebuild, old.place(token).root);
        let place = own_place(rebuild, token);
        let roots = &self.traced.reach[&token].roots;
        let mut operands = rebuild.operands(user);
        // A handle has no offset, which a loop's parameters would hide.
        let takes_handle = matches!(kind, Kind::Op(op, _) if op.params()[position].ty == OpType::Handle);
        let b = &mut rebuild.b;
        let use_root = |b: &mut Builder, Pointee { root, coordinates }| {
            let start = plain_token(b, root, &parts, coordinates.into(), roots.len() > 1 && kind.is_convergent());
            let moved = if takes_handle { start } else { b.offset(start, parts.offset) };
            operands[position] = b.moved(moved, place.dynamic, place.offset);
            let result = b.make(kind, ty, &operands);
            scalars(b, result, kind, ty)
        };
        let results = match kind {
            Kind::PointerRoot => Values::from_slice(&[parts.root]),
            Kind::PointerOffset if roots.iter().all(|pointee| pointee.coordinates == 0) => {
                Values::from_slice(&[parts.offset])
            }
            _ => dispatch(b, parts.root, roots, kind.is_convergent() && !kind.has_effect(), use_root),
        };
        let result = match (ty, &results[..]) {
            (Ty::Several, [_, ..]) => b.bundle(&results),
            (_, &[result]) => result,
            (Ty::Void, []) => return,
            _ => b.failed_value(ty, "the use of a pointer has lost its results"),
        };
        rebuild.set(user, result);
    }
}

/// What an old pointer adds to its root, in new values.
fn own_place(rebuild: &mut Rebuild, token: Value) -> PointerParts {
    let place = rebuild.old.place(token);
    PointerParts { dynamic: place.dynamic.map(|dynamic| rebuild.value(dynamic)), ..place }
}

fn set_coordinates(rebuild: &mut Rebuild, token: Value, parts: &mut Parts) {
    let old = rebuild.old;
    for (part, &coordinate) in parts.coordinates.iter_mut().zip(old.coordinates(token)) {
        *part = rebuild.value(coordinate);
    }
}

/// The token for the start of a root.
///
/// An operation that cannot go behind a branch uses every root `regardless` of which was chosen. The index may then be
/// meant for another array, and be out of bounds in this one, so it becomes 0.
fn plain_token(b: &mut Builder, root: Root, parts: &Parts, coordinates: usize, regardless: bool) -> Value {
    let resource = match root {
        Root::Slot(slot) => return b.address(slot),
        Root::Resource(resource) => resource,
    };
    let is_chosen = b.icmp_with(IntPredicate::Eq, parts.root, root.number().into());
    let zero = b.i32(0);
    let index = if regardless { b.select(is_chosen, parts.index, zero) } else { parts.index };
    // Lanes may have come by different paths.
    let index = b.non_uniform(index);
    let handle = b.handle(resource, index);
    if coordinates == 0 { handle } else { b.element(handle, &parts.coordinates[..coordinates.min(3)]) }
}

/// The results of an instruction, one by one.
fn scalars(b: &mut Builder, result: Value, kind: Kind, ty: Ty) -> Values {
    match kind {
        Kind::Op(op, overload) if Ty::fields(op.result(), overload) > 1 => {
            (0..Ty::fields(op.result(), overload)).map(|index| b.extract(result, index)).collect()
        }
        _ => (ty != Ty::Void).then_some(result).into_iter().collect(),
    }
}

/// Builds `use_root` for each root, and gives the results of the one that `number` names.
///
/// An operation that takes derivatives must stay where it is, so with `in_place` all are done and a select picks.
fn dispatch(
    b: &mut Builder,
    number: Value,
    roots: &[Pointee],
    in_place: bool,
    mut use_root: impl FnMut(&mut Builder, Pointee) -> Values,
) -> Values {
    let Some((&first, others)) = roots.split_first() else {
        b.fail("a pointer that leads nowhere is used");
        return Values::new();
    };
    if in_place || others.is_empty() {
        let results = use_root(b, first);
        return others.iter().fold(results, |chosen, &pointee| {
            let matches = b.icmp_with(IntPredicate::Eq, number, pointee.root.number().into());
            let results = use_root(b, pointee);
            results.into_iter().zip(chosen).map(|(result, chosen)| b.select(matches, result, chosen)).collect()
        });
    }
    let arms: Vec<_> = roots.iter().map(|_| b.block()).collect();
    let after = b.block();
    let cases: Vec<_> =
        others.iter().zip(&arms[1..]).map(|(pointee, &arm)| (pointee.root.number().into(), (arm, &[][..]))).collect();
    b.switch(number, (arms[0], &[]), &cases);
    for (&pointee, arm) in roots.iter().zip(arms) {
        if b.start(arm).is_some() {
            let results = use_root(b, pointee);
            b.jump(after, &results);
        }
    }
    b.start_reached(after)
}
