//! Orders the blocks so that those of each loop stand together, for passes that build something where a loop ends.

use super::loops::{LoopId, Loops};
use crate::arena::Arena;
use crate::shader::ir::*;

#[derive(Clone, Copy)]
pub(in crate::shader) enum Step {
    Block(BlockId),
    /// All blocks of the loop have come.
    Leave(LoopId),
}

/// Preorder of the dominator tree, except that what follows a loop waits until all of the loop has come.
pub(in crate::shader) struct Nest {
    pub steps: Vec<Step>,
    /// The position of each block among the steps.
    pub position: Arena<BlockId, u32>,
    /// The position at which each loop is left.
    pub end: Arena<LoopId, u32>,
}

impl Nest {
    pub(in crate::shader) fn new(function: &Function, loops: &Loops) -> Self {
        // What lies directly in each loop, or outside all, last first. An inner loop stands there by its header.
        let mut members = Arena::<LoopId, Vec<BlockId>>::filled(loops.all.len(), Vec::new());
        let mut pending = Vec::new();
        for block in function.dominator_order().into_iter().rev() {
            let around = loops.headed_by(block).map_or(loops.of(block), |own| loops.all[own].parent);
            match around {
                Some(around) => members[around].push(block),
                None => pending.push(Step::Block(block)),
            }
        }
        let mut nest = Self {
            steps: Vec::with_capacity(function.order.len() + loops.all.len()),
            position: Arena::filled(function.blocks.len(), 0),
            end: Arena::filled(loops.all.len(), 0),
        };
        while let Some(step) = pending.pop() {
            match step {
                Step::Leave(left) => nest.end[left] = nest.steps.len() as u32,
                Step::Block(block) => {
                    nest.position[block] = nest.steps.len() as u32;
                    if let Some(entered) = loops.headed_by(block) {
                        pending.push(Step::Leave(entered));
                        pending.extend(members[entered].iter().copied().map(Step::Block));
                    }
                }
            }
            nest.steps.push(step);
        }
        nest
    }
}
