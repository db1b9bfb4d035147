//! Finds where control goes on when it leaves the blocks that one block dominates: that block's dominance frontier.
//!
//! Passes only ask whether that is one place or several, so two are kept, and the cost stays linear.

use crate::arena::Arena;
use crate::shader::ir::*;

/// Two of the blocks that are reached from a subtree of the dominator tree but lie outside it: those furthest out.
pub(in crate::shader) type Escapes = [Option<BlockId>; 2];

impl Function {
    /// The escapes of each block's subtree.
    pub(in crate::shader) fn escapes(&self) -> Arena<BlockId, Escapes> {
        let mut escapes = Arena::<BlockId, Escapes>::filled(self.blocks.len(), [None; 2]);
        let note = |escapes: &mut Escapes, block: BlockId, to: BlockId| {
            if !self.dominates(block, to) && !escapes.contains(&Some(to)) {
                let mut three = [escapes[0], escapes[1], Some(to)];
                three.sort_by_key(|found| found.map_or(u32::MAX, |found| self[found].depth));
                *escapes = [three[0], three[1]];
            }
        };
        for &block in self.order.iter().rev() {
            self[block].outgoing.iter().for_each(|edge| note(&mut escapes[block], block, self[edge].to));
            let dominator = self[block].dominator;
            escapes[block].into_iter().flatten().for_each(|to| note(&mut escapes[dominator], dominator, to));
        }
        escapes
    }
}
