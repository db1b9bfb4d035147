//! Follows the pointers and handles that pass through parameters and selects back to what they can lead into:
//! a points-to analysis.

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::diagnostic::table::{ManyRoots, NoTarget, Raise};
use crate::diagnostic::{Origin, Result};
use crate::dxil::OpType;
use crate::shader::Live;
use crate::shader::ir::*;

const MOST_ROOTS: usize = 256;

/// A slot or resource that a token may lead into.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pointee {
    pub root: Root,
    /// How many coordinates name the element that the token points to; 0 if it points to none.
    pub coordinates: u8,
}

/// An instruction that uses a token whose root is not plain to see.
struct UnclearUse {
    user: Value,
    token: Value,
}

/// Where a token may lead.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Reach {
    /// Sorted by root.
    pub roots: SmallVec<[Pointee; 2]>,
    /// Whether it may also come from something that cannot be followed yet.
    pub is_partial: bool,
}

pub(super) struct Traced {
    /// For each token without a plain root that an unclear use depends on.
    pub reach: HashMap<Value, Reach>,
    /// The variables from which such tokens are loaded.
    pub holders: Vec<SlotId>,
    /// Whether any use can be made plain now.
    pub has_progress: bool,
    pub first_use: Origin,
}

impl Function {
    /// The position of the first pointer or handle of an instruction whose root is not plain to see.
    pub(super) fn unclear_operand(&self, user: Value) -> Option<usize> {
        let is_unclear = |&position: &usize| self.root(self.operands(user)[position]).is_none();
        match self[user].kind {
            Kind::Op(op, _) => op
                .params()
                .iter()
                .enumerate()
                .filter(|(_, param)| param.ty == OpType::Handle)
                .map(|(position, _)| position)
                .find(is_unclear),
            Kind::PointerRoot | Kind::PointerOffset => Some(0),
            kind => kind.is_access().then_some(0).filter(is_unclear),
        }
    }

    /// The tokens that a token is made from; `None` for a value that cannot be followed.
    fn sources(&self, token: Value) -> Option<SmallVec<[Value; 2]>> {
        match (self[token].kind, self.operands(token)) {
            (Kind::Param, _) if self[token].block != BlockId::ENTRY => Some(self.passed(token).collect()),
            (Kind::Select, &[_, ref arms @ ..]) => Some(arms.into()),
            (Kind::Offset(_) | Kind::Element | Kind::NonUniform | Kind::Cast(CastOp::Bitcast), operands) => {
                Some(operands[..1].into())
            }
            (kind, _) => kind.is_blockless().then(SmallVec::new),
        }
    }
}

impl Traced {
    /// `None` if every use is plain.
    pub(super) fn new(shader: &Shader, function: &Live) -> Result<Option<Self>> {
        let unclear = |user| Some(UnclearUse { user, token: function.operands(user)[function.unclear_operand(user)?] });
        let uses: Vec<_> = function.instructions().filter_map(unclear).collect();
        let Some(&UnclearUse { user: first, .. }) = uses.first() else { return Ok(None) };
        let mut traced =
            Self { reach: HashMap::new(), holders: Vec::new(), has_progress: false, first_use: function[first].origin };
        let mut users = HashMap::<Value, SmallVec<[Value; 2]>>::new();
        let mut stack: Vec<_> = uses.iter().map(|found| found.token).collect();
        let mut changed = Vec::new();
        while let Some(token) = stack.pop() {
            if traced.reach.contains_key(&token) {
                continue;
            }
            let root =
                function.root(token).map(|root| Pointee { root, coordinates: function.coordinates(token).len() as u8 });
            let sources = if root.is_some() { Some(SmallVec::new()) } else { function.sources(token) };
            if sources.is_none()
                && let Some(touch) = function.touch(token)
            {
                traced
                    .holders
                    .extend(function.slot_of(touch.place.root).filter(|&slot| shader.slots[slot].home == Home::Local));
            }
            traced.reach.insert(token, Reach { roots: root.into_iter().collect(), is_partial: sources.is_none() });
            changed.push(token);
            for source in sources.unwrap_or_default() {
                users.entry(source).or_default().push(token);
                stack.push(source);
            }
        }
        traced.spread(function, changed, &users)?;
        // Only an access needs somewhere to go: a comparison may well be with the null pointer.
        let is_lost = |&&UnclearUse { user, token }: &&UnclearUse| {
            traced.reach[&token] == Reach::default()
                && !matches!(function[user].kind, Kind::PointerRoot | Kind::PointerOffset)
        };
        if let Some(&UnclearUse { user, .. }) = uses.iter().find(is_lost) {
            return Err(NoTarget {}.at(function[user].origin));
        }
        traced.has_progress = uses.iter().any(|found| !traced.reach[&found.token].is_partial);
        Ok(Some(traced))
    }

    /// Passes each token's reach on to the tokens that are made from it, until none grows.
    fn spread(
        &mut self,
        function: &Function,
        mut changed: Vec<Value>,
        users: &HashMap<Value, SmallVec<[Value; 2]>>,
    ) -> Result<()> {
        while let Some(source) = changed.pop() {
            let Reach { roots, is_partial } = self.reach[&source].clone();
            for &user in users.get(&source).into_iter().flatten() {
                let reach = self.reach.entry(user).or_default();
                let before = (reach.roots.len(), reach.is_partial);
                let own_coordinates =
                    (function[user].kind.is(Kind::Element)).then(|| function.coordinates(user).len() as u8);
                for &Pointee { root, coordinates } in &roots {
                    if let Err(position) = reach.roots.binary_search_by_key(&root, |known| known.root) {
                        reach
                            .roots
                            .insert(position, Pointee { root, coordinates: own_coordinates.unwrap_or(coordinates) });
                    }
                }
                reach.is_partial |= is_partial;
                if reach.roots.len() > MOST_ROOTS {
                    return Err(ManyRoots { limit: MOST_ROOTS }.at(function[user].origin));
                }
                if before != (reach.roots.len(), reach.is_partial) {
                    changed.push(user);
                }
            }
        }
        Ok(())
    }
}
