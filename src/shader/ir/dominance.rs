//! Questions about the dominator tree, which the builder keeps in the blocks. A block *dominates* another if every path
//! from the entry to that one passes through it.

use super::block::{Block, BlockState, Edge};
use super::function::Function;
use super::ids::{BlockId, EdgeId};
use crate::arena::Arena;

impl Function {
    /// The blocks in preorder of the dominator tree. Siblings keep their order, so edges still lead forward.
    pub(in crate::shader) fn dominator_order(&self) -> Vec<BlockId> {
        if self.order.len() < 3 {
            return self.order.clone();
        }
        let mut sizes = Arena::<BlockId, u32>::filled(self.blocks.len(), 1);
        for &block in self.order[1..].iter().rev() {
            sizes[self[block].dominator] += sizes[block];
        }
        // Once a block is placed, its entry becomes the place for its next child.
        let mut next = sizes;
        let mut order = self.order.clone();
        next[BlockId::ENTRY] = 1;
        for &block in &self.order[1..] {
            let parent = self[block].dominator;
            let size = next[block];
            order[next[parent] as usize] = block;
            next[block] = next[parent] + 1;
            next[parent] += size;
        }
        order
    }

    /// Whether back edges lead to the block.
    pub(crate) fn is_loop_header(&self, block: BlockId) -> bool {
        self[block].incoming.is_some_and(|latest| self.is_back_edge(latest))
    }

    pub(crate) fn is_back_edge(&self, edge: EdgeId) -> bool {
        let Edge { from, to, .. } = self.edges[edge];
        self.blocks[to].state != BlockState::Plain && self.dominates(to, from)
    }

    #[inline]
    pub(crate) fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        above == below || above == BlockId::ENTRY || self.ancestor(below, self.blocks[above].depth) == above
    }

    /// The deepest block that dominates both.
    pub(crate) fn common_dominator(&self, a: BlockId, b: BlockId) -> BlockId {
        let depth = self.blocks[a].depth.min(self.blocks[b].depth);
        let mut a = self.ancestor(a, depth);
        let mut b = self.ancestor(b, depth);
        while a != b {
            let left = &self.blocks[a];
            let right = &self.blocks[b];
            let overshoots = left.shortcut == right.shortcut;
            a = if overshoots { left.dominator } else { left.shortcut };
            b = if overshoots { right.dominator } else { right.shortcut };
        }
        a
    }

    /// The dominator of `block` at `depth`, or the block itself if it lies no deeper.
    fn ancestor(&self, mut block: BlockId, depth: u32) -> BlockId {
        while self.blocks[block].depth > depth {
            let Block { shortcut, dominator, .. } = self.blocks[block];
            block = if self.blocks[shortcut].depth >= depth { shortcut } else { dominator };
        }
        block
    }
}
