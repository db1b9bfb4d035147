//! Holds stores to a resource back, so that neighbours go in one operation.

use smallvec::SmallVec;

use super::operations::{WIDEST, load, resource, store};
use crate::diagnostic::Origin;
use crate::dxil::ResourceType;
use crate::dxil::limits::LONGEST_VECTOR;
use crate::shader::ir::*;
use crate::shader::{Builder, Values};

/// Stores through one pointer at different constant offsets, held back until something else touches a resource.
#[derive(Default)]
pub(in crate::shader::legalise) struct Stores {
    base: Option<Base>,
    values: SmallVec<[Stored; 16]>,
}

/// What the held stores have in common.
#[derive(Clone, Copy)]
struct Base {
    /// Their place, with the constant offset modulo `size`.
    place: PointerParts,
    size: u32,
    /// Of the first.
    origin: Origin,
}

#[derive(Clone, Copy)]
struct Stored {
    offset: u32,
    value: Value,
    is_double: bool,
    /// Equal for the lanes of one of the source's vectors.
    vector: usize,
}

impl Stores {
    pub(in crate::shader::legalise) fn add(
        &mut self,
        b: &mut Builder,
        place: PointerParts,
        value: Value,
        access: Access,
    ) {
        let size = b.ty(value).bytes();
        let base = PointerParts { offset: place.offset % size, ..place };
        if self.base.is_none_or(|held| held.place != base || held.size != size) {
            self.flush(b);
            self.base = Some(Base { place: base, size, origin: b.origin });
        }
        let before =
            self.values.last().filter(|last| access.continues_vector && last.offset.wrapping_add(size) == place.offset);
        let vector = before.map_or(self.values.len(), |before| before.vector);
        self.values.push(Stored { offset: place.offset, value, is_double: b.ty(value) == Ty::F64, vector });
        if access.is_volatile() {
            self.flush(b);
        }
    }

    pub(in crate::shader::legalise) fn flush(&mut self, b: &mut Builder) {
        let Some(Base { place: base, size, origin }) = self.base.take() else { return };
        let outer = std::mem::replace(&mut b.origin, origin);
        // Of two stores to one offset, the later one counts.
        if !self.values.is_sorted_by(|first, second| first.offset < second.offset) {
            self.values.reverse();
            self.values.sort_by_key(|stored| stored.offset);
            self.values.dedup_by_key(|stored| stored.offset);
        }
        let (_, resource) = resource(b, base);
        if resource.kind.is_typed() {
            store_texel(b, base, &resource, &self.values);
        } else {
            // Wide values keep their types, since a change costs several instructions.
            let runs = self
                .values
                .chunk_by(|first, second| first.offset + size == second.offset && first.is_double == second.is_double);
            runs.for_each(|run| store_neighbours(b, base, run));
        }
        self.values.clear();
        b.origin = outer;
    }
}

/// From model 6.9 each of the source's vectors gets one operation, whatever its length.
fn store_neighbours(b: &mut Builder, base: PointerParts, mut rest: &[Stored]) {
    let has_vectors = b.shader.target.has_model(9);
    while let Some(first) = rest.first() {
        // Some readers take at most 16 bytes.
        let mut len = rest.len().min(WIDEST.min(16 / b.ty(first.value).bytes()) as usize);
        if has_vectors {
            let continues = |at: usize| rest.get(at).is_some_and(|stored| stored.vector == rest[at - 1].vector);
            let lanes = (1..LONGEST_VECTOR as usize).take_while(|&at| continues(at)).count() + 1;
            len = if lanes > 1 { lanes } else { (1..len).find(|&at| continues(at + 1)).unwrap_or(len) };
        }
        let (run, later) = rest.split_at(len);
        store_run(b, PointerParts { offset: first.offset, ..base }, run);
        rest = later;
    }
}

/// Neighbours go as floats only if no integer is among them, since a GPU may flush or quiet a float that it only moves.
fn store_run(b: &mut Builder, place: PointerParts, run: &[Stored]) {
    let function = b.function();
    let source = |value| function.matches(value, Kind::Cast(CastOp::Bitcast)).map_or(value, |[source]| source);
    let is_float =
        |&Stored { value, .. }: &Stored| function.ty(source(value)).is_float() || function.constant(value) == Some(0);
    let float = run
        .iter()
        .map(|stored| function.ty(source(stored.value)))
        .find(|ty| ty.is_float())
        .filter(|_| run.iter().all(is_float));
    let ty = float.unwrap_or(function.ty(run[0].value).as_int());
    let values: Values = run.iter().map(|stored| b.bitcast(stored.value, ty)).collect();
    store(b, place, &values);
}

/// A texel is written whole, so the components that were not stored are read first.
fn store_texel(b: &mut Builder, place: PointerParts, resource: &ResourceType, stored: &[Stored]) {
    let Some(ty) = Ty::of_component(resource.element) else { return b.fail("a texel has no type") };
    let mut old = None;
    let mut values = Values::new();
    for component in 0..WIDEST {
        let value = match stored.iter().find(|stored| stored.offset == component * ty.bytes()) {
            Some(&Stored { value, .. }) => b.bitcast(value, ty),
            // The validator wants all four values, even where the texel has fewer.
            None if component >= resource.components.max(1).into() => values[0],
            None => {
                let texel = *old.get_or_insert_with(|| load(b, place, ty, WIDEST));
                b.extract(texel, component)
            }
        };
        values.push(value);
    }
    store(b, place, &values);
}
