//! What passes need to know about a function. Each analysis takes linear time and changes nothing.

mod counter;
mod escapes;
mod live;
mod loops;
mod nest;

pub(crate) use counter::Counter;
pub(super) use escapes::Escapes;
pub(crate) use live::Live;
pub(crate) use loops::{Loop, LoopId, Loops};
pub(super) use nest::{Nest, Step};

use super::ir::*;
use crate::arena::Arena;

impl Function {
    /// The blocks in preorder of the dominator tree. Siblings keep their order, so edges still lead forward.
    pub(super) fn dominator_order(&self) -> Vec<BlockId> {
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

    /// What each edge to a parameter's block passes for it.
    pub(super) fn passed(&self, param: Value) -> impl Iterator<Item = Value> + Clone {
        self.incoming(self[param].block).map(move |edge| self.argument(edge, param))
    }

    /// What an edge passes for a parameter of its target.
    pub(crate) fn argument(&self, edge: EdgeId, param: Value) -> Value {
        let first = self[self[self[param].block].params][0];
        self[self[edge].arguments][param.index() - first.index()]
    }

    /// The values that a block's exit tests or returns.
    pub(super) fn exit_operands(&self, block: BlockId) -> &[Value] {
        match &self[block].exit {
            Exit::Branch(value) | Exit::Switch(value) => std::slice::from_ref(value),
            Exit::Return(results) => &self[*results],
            _ => &[],
        }
    }
}
