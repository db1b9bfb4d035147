//! The walk over basic blocks, for the languages that have them: the order in which the builder must start them, which
//! of them head loops, and which lie outside a loop that they belong to in the source.
//!
//! ```text
//! 0: jump 1                  order: 0, 1, 3, 2
//! 1: branch 3, 2             1 heads a loop, whose latch is 3
//! 2: return                  2 lies outside that loop
//! 3: jump 1
//! ```
//!
//! Blocks are numbered from 0, the entry. All takes time nearly linear in blocks and edges.

use crate::graph::Graph;
use crate::shader::{BlockId, Builder, Unroll, Value, Values};

const UNREACHED: u32 = u32::MAX;

/// The default is that of a function with one block.
#[derive(Clone, Debug, Default)]
pub(crate) struct BlockOrder {
    /// The blocks that the entry reaches, in reverse postorder.
    order: Vec<u32>,
    /// For each block, its place in `order`.
    ranks: Vec<u32>,
    /// For each loop's header, a block that leads back to it.
    latches: Vec<Option<u32>>,
}

impl BlockOrder {
    pub(crate) fn new(graph: &Graph) -> Self {
        let order = graph.reverse_postorder();
        let mut ranks = vec![UNREACHED; graph.len()];
        (0..).zip(&order).for_each(|(rank, &block)| ranks[block as usize] = rank);
        let mut latches = vec![None; graph.len()];
        for &from in &order {
            for &to in graph.successors(from).iter().filter(|&&to| ranks[to as usize] <= ranks[from as usize]) {
                latches[to as usize] = Some(from);
            }
        }
        Self { order, ranks, latches }
    }

    /// The blocks that the entry reaches, itself first. Each comes after those with an edge to it, back edges aside.
    pub(crate) fn reached(&self) -> &[u32] {
        &self.order
    }

    /// A block that leads back to `block`, if that heads a loop.
    pub(crate) fn latch(&self, block: u32) -> Option<u32> {
        self.latches[block as usize]
    }

    pub(crate) fn has_loops(&self) -> bool {
        self.latches.iter().any(Option::is_some)
    }

    /// For each pair of a loop's header and a block that it dominates, whether no path leads from the block back to the
    /// header within that loop. Loops are collapsed into their headers from the inside out.
    pub(crate) fn lie_outside(&self, graph: &Graph, pairs: &[(u32, u32)]) -> Vec<bool> {
        let rank = |block: u32| self.ranks[block as usize];
        let mut asked: Vec<_> = (0..pairs.len()).filter(|&at| self.latch(pairs[at].0).is_some()).collect();
        asked.sort_by_key(|&at| rank(pairs[at].0));
        let mut answers = vec![false; pairs.len()];
        let mut leaders: Vec<u32> = (0..graph.len() as u32).collect();
        let mut pending = Vec::new();
        for &header in self.order.iter().rev().filter(|&&block| self.latch(block).is_some()) {
            let is_inside = |&&block: &&u32| (rank(header)..UNREACHED).contains(&rank(block));
            pending.extend(graph.predecessors(header).iter().filter(is_inside));
            while let Some(block) = pending.pop() {
                let block = leader(&mut leaders, block);
                if block != header {
                    leaders[block as usize] = header;
                    pending.extend(graph.predecessors(block).iter().filter(is_inside));
                }
            }
            while let Some(at) = asked.pop_if(|&mut at| pairs[at].0 == header) {
                answers[at] = leader(&mut leaders, pairs[at].1) != header;
            }
        }
        answers
    }
}

fn leader(leaders: &mut [u32], mut block: u32) -> u32 {
    while leaders[block as usize] != block {
        leaders[block as usize] = leaders[leaders[block as usize] as usize];
        block = leaders[block as usize];
    }
    block
}

/// A block of the shader for each block of the functions that are being inlined, the innermost last.
#[derive(Default)]
pub(crate) struct Labels(Vec<BlockId>);

/// One copy of a function, and how far the walk has come in its blocks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    /// Where its labels start.
    first: usize,
    /// How many blocks after the entry have been visited.
    visited: usize,
}

impl Labels {
    /// Starts a copy of a function with so many blocks. Its entry goes on in the open block, and has no label.
    pub(crate) fn enter(&mut self, b: &mut Builder, blocks: usize) -> Cursor {
        let first = self.0.len();
        self.0.extend((1..blocks).map(|_| b.block()));
        Cursor { first, visited: 0 }
    }

    pub(crate) fn leave(&mut self, cursor: Cursor) {
        self.0.truncate(cursor.first);
    }

    pub(crate) fn get(&self, cursor: Cursor, block: u32) -> BlockId {
        self.0[cursor.first + block as usize - 1]
    }

    /// Goes on in `block`, and gives the values of its phis, unless all edges to it have been folded away. `unroll` is
    /// there if it heads a loop.
    pub(crate) fn start(&self, b: &mut Builder, cursor: Cursor, block: u32, unroll: Option<Unroll>) -> Option<Values> {
        match unroll {
            Some(unroll) => b.start_loop(self.get(cursor, block), unroll),
            None => b.start(self.get(cursor, block)),
        }
    }

    /// Makes what has been built so far count as part of the loop of `header`, whose phis are `phis`, by an edge to there
    /// that is never taken. Its wave operations then see the lanes of one iteration.
    pub(crate) fn keep_in_loop(&self, b: &mut Builder, cursor: Cursor, header: u32, phis: &[Value]) {
        let onward = b.block();
        b.opaque_branch((onward, &[]), (self.get(cursor, header), phis));
        b.start(onward);
    }
}

impl Cursor {
    /// The block to start once the one before it has ended.
    pub(crate) fn advance(&mut self, order: &BlockOrder) -> Option<u32> {
        self.visited += 1;
        order.reached().get(self.visited).copied()
    }
}
