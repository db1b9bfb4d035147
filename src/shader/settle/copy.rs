//! Finds the local arrays that only copy another, so that a computed index can go to the original.
//!
//! ```text
//! %1: f32 = load %0                    %5: i32 = UMin.i32 %4, 1
//! %2: f32 = load %0 + 16               %6: f32 = load %0 + 16 * %5
//! store $0, %1                    =>
//! store $0 + 4, %2
//! %6: f32 = load $0 + 4 * %4
//! ```
//!
//! The original is a read-only buffer, an input of each vertex, or a local array that is complete by then. The copy is
//! promoted, which serves its constant indices.

use super::survey::Uses;
use crate::dxil::ResourceClass;
use crate::shader::Live;
use crate::shader::builder::{Series, Spacing};
use crate::shader::ir::*;
use crate::shader::rebuild::Rebuild;

/// Promoting looks at every element for each computed index. This many looks for each access keep that linear.
const LOOKS_PER_ACCESS: usize = 64;
/// One operation loads this many bytes, so choosing within them costs no more than computing an address.
const ROW_BYTES: u32 = 16;

/// Where the elements of a copy come from.
pub(super) struct Original {
    /// The load of the first one.
    first: Value,
    spacing: Spacing,
    len: u32,
    /// The variable that they lie in, if they do. It must stay in memory.
    pub variable: Option<SlotId>,
}

impl Original {
    /// `last_store` tells of a local variable that only loads and stores use where the last of those stores is, if any.
    pub(super) fn of(
        shader: &Shader,
        function: &Live,
        copy: &Uses,
        last_store: impl Fn(SlotId) -> Option<Value>,
    ) -> Option<Self> {
        let elements = filled_once(function, &shader.slots[copy.slot], &copy.accesses)?;
        let spacing = function.spacing(shader, &elements)?;
        let original = Self { first: elements[0], spacing, len: elements.len() as u32, variable: None };
        let Spacing::Bytes(stride) = spacing else { return Some(original) };
        match function.root(function.operands(original.first)[0])? {
            Root::Resource(resource) => {
                let resource = &shader.resources[resource];
                let never_changes = resource.binding.ty.class != ResourceClass::Uav;
                // Lanes that leave a loop in different rounds may each have copied from another resource of an array.
                let stays_uniform = resource.is_single() || is_before_loops(function, function[original.first].block);
                (never_changes && stays_uniform && stride.saturating_mul(original.len) > ROW_BYTES).then_some(original)
            }
            // A store that is built before a load is not dominated by it. So no path leads from that store to what the
            // load dominates, but through the load, which renews the copy.
            Root::Slot(slot) => {
                let last_store = last_store(slot)?;
                elements.iter().all(|&load| last_store < load).then_some(Self { variable: Some(slot), ..original })
            }
        }
    }

    /// The element at `place` of the copy, which is a new place. Any index past the end gives an element too.
    pub(super) fn load(&self, rebuild: &mut Rebuild, place: PointerParts) -> Value {
        let Inst { kind, ty, .. } = rebuild.old[self.first];
        let operands = rebuild.operands(self.first);
        let mut series = Series { kind, ty, operands, spacing: self.spacing, len: self.len };
        let b = &mut rebuild.b;
        // The lanes of a vector stay neighbours if they share its index, and so one operation can load them.
        let row = place.dynamic.and_then(|bytes| b.function().as_multiple(bytes));
        let index = match (row, self.spacing) {
            (Some((index, row_bytes)), Spacing::Bytes(stride))
                if u64::from(place.offset) < row_bytes
                    && row_bytes <= u64::from(self.len * ty.bytes())
                    && row_bytes.is_multiple_of(ty.bytes().into()) =>
            {
                let width = row_bytes as u32 / ty.bytes();
                let lane = place.offset / ty.bytes();
                series.operands[0] = b.offset_by(series.operands[0], lane.wrapping_mul(stride));
                series.spacing = Spacing::Bytes(width.wrapping_mul(stride));
                series.len = (self.len - lane).div_ceil(width);
                index
            }
            _ => b.distance_in_units(place, ty.bytes().ilog2()),
        };
        b.load_from(series, index)
    }
}

/// Whether no loop's header dominates a block, as far as a few steps show.
fn is_before_loops(function: &Function, block: BlockId) -> bool {
    const MOST_STEPS: usize = 16;
    let dominators = std::iter::successors(Some(block), |&block| Some(function[block].dominator)).take(MOST_STEPS);
    dominators.take_while(|&block| !function.is_loop_header(block)).any(|block| block == BlockId::ENTRY)
}

/// The elements of an array of scalars that one block fills in order, before all its loads.
fn filled_once(function: &Live, slot: &Slot, accesses: &[Value]) -> Option<Vec<Value>> {
    let ty = function.touch(*accesses.first()?)?.ty;
    let filler = function[accesses[0]].block;
    let (stores, loads) = accesses.split_at_checked((slot.bytes / ty.bytes()) as usize)?;
    let whole = |access| function.touch(access).filter(|it| it.ty == ty && u32::from(it.access.bytes) == ty.bytes());
    let element = |(position, &store): (u32, &Value)| {
        let Touch { place, stored, .. } = whole(store)?;
        let is_in_place = place.dynamic.is_none() && place.offset == position * ty.bytes();
        stored.filter(|_| is_in_place && function[store].block == filler)
    };
    let reads_element = |&load: &Value| {
        let Some(Touch { place, stored: None, .. }) = whole(load) else { return false };
        function.alignment(place) >= ty.bytes() && function.dominates(filler, function[load].block)
    };
    let is_linear = stores.len() * loads.len() <= LOOKS_PER_ACCESS * accesses.len();
    (is_linear && loads.iter().all(reads_element)).then(|| (0..).zip(stores).map(element).collect())?
}
