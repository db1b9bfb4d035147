//! Finds the blocks in which different values of a cell meet: the iterated dominance frontier of its stores.

use super::survey::{self, Plan};
use crate::arena::Arena;
use crate::diagnostic::Result;
use crate::shader::ir::*;
use crate::shader::{Live, cells};

/// Where a cell is used.
#[derive(Clone, Copy)]
struct Extent {
    /// The deepest block that dominates all its accesses.
    scope: BlockId,
    /// Whether that block stores before anything loads, so that no older value is ever seen.
    is_fresh: bool,
    is_loaded: bool,
}

/// Each block with a cell that needs a parameter there, sorted.
pub(super) fn meetings(shader: &Shader, function: &Live, plan: &Plan) -> Result<Vec<(BlockId, u32)>> {
    let mut meetings = Vec::new();
    if function.order.len() == 1 {
        return Ok(meetings);
    }
    let (extents, stores) = accesses(shader, function, plan);
    let frontiers = frontiers(shader, function)?;
    let mut last_met = Arena::<BlockId, u32>::filled(function.blocks.len(), u32::MAX);
    let mut stack = Vec::new();
    for stores in stores.chunk_by(|a, b| a.0 == b.0) {
        let cell = stores[0].0;
        let Some(Extent { scope, is_fresh, is_loaded: true }) = extents[cell as usize] else { continue };
        stack.extend(stores.iter().map(|store| store.1));
        while let Some(block) = stack.pop() {
            for &(_, meeting) in starting_with(&frontiers, block) {
                let is_seen = !is_fresh || meeting != scope && function.dominates(scope, meeting);
                if is_seen && std::mem::replace(&mut last_met[meeting], cell) != cell {
                    meetings.push((meeting, cell));
                    stack.push(meeting);
                }
            }
        }
        shader.limits.check_instructions(meetings.len() as u64)?;
    }
    meetings.sort_unstable();
    Ok(meetings)
}

/// The pairs of a sorted list that start with `block`.
pub(super) fn starting_with<T>(pairs: &[(BlockId, T)], block: BlockId) -> &[(BlockId, T)] {
    let rest = &pairs[pairs.partition_point(|pair| pair.0 < block)..];
    &rest[..rest.iter().take_while(|pair| pair.0 == block).count()]
}

/// The extent of each cell, and each cell with a block that stores to it, sorted.
fn accesses(shader: &Shader, function: &Live, plan: &Plan) -> (Vec<Option<Extent>>, Vec<(u32, BlockId)>) {
    let mut extents = vec![None::<Extent>; plan.cells.len()];
    let mut stores = Vec::new();
    for value in function.instructions() {
        let Some(touch) = function.touch(value) else { continue };
        let Some((&slot, range)) = function.slot_of(touch.place.root).and_then(|slot| plan.slots.get_key_value(&slot))
        else {
            continue;
        };
        let block = function[value].block;
        let layout = &plan.cells[range.clone()];
        let is_store = touch.stored.is_some();
        let is_load = touch.stored.is_none() || touch.place.dynamic.is_some();
        let offsets = survey::offsets(function, &touch, shader.slots[slot].bytes);
        for cell in offsets
            .flat_map(|offset| cells::overlapping(layout, offset, touch.access.bytes.into()))
            .map(|at| range.start + at)
        {
            let extent = extents[cell].get_or_insert(Extent { scope: block, is_fresh: !is_load, is_loaded: false });
            if !function.dominates(extent.scope, block) {
                (extent.scope, extent.is_fresh) = (function.common_dominator(extent.scope, block), false);
            }
            extent.is_loaded |= is_load;
            if is_store {
                stores.push((cell as u32, block));
            }
        }
    }
    stores.sort_unstable();
    stores.dedup();
    (extents, stores)
}

/// Each block with a block of its dominance frontier, sorted.
fn frontiers(shader: &Shader, function: &Function) -> Result<Vec<(BlockId, BlockId)>> {
    let mut frontiers = Vec::new();
    let mut latest = Arena::<BlockId, Option<BlockId>>::filled(function.blocks.len(), None);
    for &meeting in &function.order {
        for edge in function.incoming(meeting) {
            let mut block = function[edge].from;
            while block != function[meeting].dominator && latest[block].replace(meeting) != Some(meeting) {
                frontiers.push((block, meeting));
                block = function[block].dominator;
            }
        }
        shader.limits.check_instructions(frontiers.len() as u64)?;
    }
    frontiers.sort_unstable();
    Ok(frontiers)
}
