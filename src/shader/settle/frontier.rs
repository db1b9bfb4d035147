//! Phi placement: finds the blocks in which different values of a segment meet, and which so need a parameter for it.
//!
//! Those are the iterated dominance frontier of the blocks that store to it, less the ones where no load could see
//! the value.

use super::survey::{self, Promotion};
use crate::arena::Arena;
use crate::diagnostic::Result;
use crate::shader::ir::*;
use crate::shader::{Live, segments};

/// Where a segment is used.
#[derive(Clone, Copy)]
struct Extent {
    /// The deepest block that dominates all its accesses.
    scope: BlockId,
    /// Whether that block stores before anything loads, so that no older value is ever seen.
    is_fresh: bool,
    is_loaded: bool,
}

/// A parameter that a block needs for a segment.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Phi {
    block: BlockId,
    pub segment: u32,
}

/// Says that a block stores to a segment.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Store {
    segment: u32,
    block: BlockId,
}

/// Says that `meeting` is in the dominance frontier of `block`: paths through `block` meet others there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Frontier {
    block: BlockId,
    meeting: BlockId,
}

/// All phis, sorted.
pub(super) fn place_phis(shader: &Shader, function: &Live, plan: &Promotion) -> Result<Vec<Phi>> {
    let mut phis = Vec::new();
    if function.order.len() == 1 {
        return Ok(phis);
    }
    let (extents, stores) = accesses(shader, function, plan);
    let frontiers = frontiers(shader, function)?;
    let mut last_met = Arena::<BlockId, u32>::filled(function.blocks.len(), u32::MAX);
    let mut stack = Vec::new();
    for stores in stores.chunk_by(|a, b| a.segment == b.segment) {
        let segment = stores[0].segment;
        let Some(Extent { scope, is_fresh, is_loaded: true }) = extents[segment as usize] else { continue };
        stack.extend(stores.iter().map(|store| store.block));
        while let Some(block) = stack.pop() {
            for &Frontier { meeting, .. } in of_block(&frontiers, block, |frontier| frontier.block) {
                let is_seen = !is_fresh || meeting != scope && function.dominates(scope, meeting);
                if is_seen && std::mem::replace(&mut last_met[meeting], segment) != segment {
                    phis.push(Phi { block: meeting, segment });
                    stack.push(meeting);
                }
            }
        }
        shader.limits.check_instructions(phis.len() as u64)?;
    }
    phis.sort_unstable();
    Ok(phis)
}

/// The phis of one block.
pub(super) fn phis_of(phis: &[Phi], block: BlockId) -> &[Phi] {
    of_block(phis, block, |phi| phi.block)
}

/// The part of a list, sorted by block, that belongs to `block`.
fn of_block<T>(items: &[T], block: BlockId, block_of: impl Fn(&T) -> BlockId) -> &[T] {
    let rest = &items[items.partition_point(|item| block_of(item) < block)..];
    &rest[..rest.iter().take_while(|item| block_of(item) == block).count()]
}

/// The extent of each segment, and all stores, sorted.
fn accesses(shader: &Shader, function: &Live, plan: &Promotion) -> (Vec<Option<Extent>>, Vec<Store>) {
    let mut extents = vec![None::<Extent>; plan.segments.len()];
    let mut stores = Vec::new();
    for value in function.instructions() {
        let Some(touch) = function.touch(value) else { continue };
        let Some((&slot, range)) = function.slot_of(touch.place.root).and_then(|slot| plan.slots.get_key_value(&slot))
        else {
            continue;
        };
        let block = function[value].block;
        let layout = &plan.segments[range.clone()];
        let is_store = touch.stored.is_some();
        // A store at a varying offset selects between the new value and the old one, so it loads too.
        let is_load = touch.stored.is_none() || touch.place.dynamic.is_some();
        let offsets = survey::offsets(function, &touch, shader.slots[slot].bytes);
        for segment in offsets
            .flat_map(|offset| segments::overlapping(layout, offset, touch.access.bytes.into()))
            .map(|at| range.start + at)
        {
            let extent = extents[segment].get_or_insert(Extent { scope: block, is_fresh: !is_load, is_loaded: false });
            if !function.dominates(extent.scope, block) {
                extent.scope = function.common_dominator(extent.scope, block);
                extent.is_fresh = false;
            }
            extent.is_loaded |= is_load;
            if is_store {
                stores.push(Store { segment: segment as u32, block });
            }
        }
    }
    stores.sort_unstable();
    stores.dedup();
    (extents, stores)
}

/// The dominance frontiers of all blocks, sorted.
fn frontiers(shader: &Shader, function: &Function) -> Result<Vec<Frontier>> {
    let mut frontiers = Vec::new();
    let mut latest = Arena::<BlockId, Option<BlockId>>::filled(function.blocks.len(), None);
    for &meeting in &function.order {
        for edge in function.incoming(meeting) {
            let mut block = function[edge].from;
            while block != function[meeting].dominator && latest[block].replace(meeting) != Some(meeting) {
                frontiers.push(Frontier { block, meeting });
                block = function[block].dominator;
            }
        }
        shader.limits.check_instructions(frontiers.len() as u64)?;
    }
    frontiers.sort_unstable();
    Ok(frontiers)
}
