//! Says where the lanes of a wave meet again after they have branched apart: reconvergence.
//!
//! Each block has a rank, and a wave always runs those of its lanes that wait at the lowest. A block ranks after all
//! that lead to it, and the blocks of a loop rank before all that follow the loop. A lane that goes back to a loop's
//! header waits at a rank just past the loop's last block, until the others have finished that iteration:
//!
//! ```text
//! entry 0 ─► header 1 ─► then 2 ─► latch 3 ─► (back to the header: 4)
//!               └─► exit 5
//! ```
//!
//! So lanes meet as early as they can. A block that only leads out of a loop is not part of it, and runs once for all
//! the lanes that leave through it. That is why a compiler must keep a wave operation in its loop by an opaque branch.

use std::collections::BTreeSet;

use super::Result;
use super::module::Block;

pub struct Order {
    /// By block.
    ranks: Vec<usize>,
    /// By loop header: the rank at which lanes wait for the next iteration.
    repeat_ranks: Vec<usize>,
    /// The last rank that is given out. They start at 1, so 0 marks a block that has none yet.
    last_rank: usize,
}

impl Order {
    pub fn new(blocks: &[Block]) -> Result<Self> {
        let sorted = reverse_postorder(blocks);
        let loops = loops(blocks, &sorted)?;
        let mut order = Order { ranks: vec![0; blocks.len()], repeat_ranks: vec![0; blocks.len()], last_rank: 0 };
        order.rank(&sorted, &loops);
        Ok(order)
    }

    /// The rank at which a lane waits after it has jumped.
    pub fn after_jump(&self, from: usize, to: usize) -> usize {
        if self.ranks[to] > self.ranks[from] { self.ranks[to] } else { self.repeat_ranks[to] }
    }

    fn rank(&mut self, blocks: &[usize], loops: &[Vec<usize>]) {
        for &block in blocks {
            if self.ranks[block] == 0 {
                self.ranks[block] = self.next_rank();
                self.rank(&loops[block], loops);
                self.repeat_ranks[block] = self.next_rank();
            }
        }
    }

    fn next_rank(&mut self) -> usize {
        self.last_rank += 1;
        self.last_rank
    }
}

/// The reachable blocks, each before those that it leads to, except along an edge back to a loop's header.
fn reverse_postorder(blocks: &[Block]) -> Vec<usize> {
    let mut unvisited: Vec<_> = blocks.iter().map(Block::successors).collect();
    let mut seen = BTreeSet::from([0]);
    let mut path = vec![0];
    let mut finished = Vec::new();
    while let Some(&block) = path.last() {
        match unvisited[block].pop() {
            Some(successor) if seen.insert(successor) => path.push(successor),
            Some(_) => {}
            None => finished.extend(path.pop()),
        }
    }
    finished.reverse();
    finished
}

/// For each block, the other blocks of the natural loop that it heads, in the order of `sorted`.
fn loops(blocks: &[Block], sorted: &[usize]) -> Result<Vec<Vec<usize>>> {
    let mut positions = vec![0; blocks.len()];
    let mut predecessors = vec![Vec::new(); blocks.len()];
    for (position, &block) in sorted.iter().enumerate() {
        positions[block] = position;
        for successor in blocks[block].successors() {
            predecessors[successor].push(block);
        }
    }
    let mut loops = vec![Vec::new(); blocks.len()];
    for &header in sorted {
        // Walks backwards from the edges that return to the header, until it reaches the header.
        let mut pending = predecessors[header].clone();
        pending.retain(|&latch| positions[latch] > positions[header]);
        let mut body = BTreeSet::new();
        while let Some(block) = pending.pop() {
            if positions[block] < positions[header] {
                return Err("a loop has two entries: the control flow is irreducible".into());
            }
            if block != header && body.insert(positions[block]) {
                pending.extend(&predecessors[block]);
            }
        }
        loops[header] = body.into_iter().map(|position| sorted[position]).collect();
    }
    Ok(loops)
}
