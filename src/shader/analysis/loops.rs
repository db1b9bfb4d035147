//! Finds the natural loops of a function and how they nest.

use crate::arena::{Arena, ids};
use crate::shader::ir::*;

ids! {
    LoopId;
}

pub(crate) struct Loop {
    pub header: BlockId,
    pub parent: Option<LoopId>,
    depth: u32,
    /// The least depth that an edge from within reaches.
    shallowest_exit: u32,
    pub is_innermost: bool,
    /// Those that lie in no inner loop, in the function's order.
    pub blocks: Vec<BlockId>,
    /// The edges from those blocks that leave the loop.
    pub exits: Vec<EdgeId>,
}

impl Loop {
    pub(crate) fn is_endless(&self) -> bool {
        self.shallowest_exit >= self.depth
    }
}

#[derive(Default)]
pub(crate) struct Loops {
    /// Inner loops come before those around them.
    pub all: Arena<LoopId, Loop>,
    innermost: Arena<BlockId, Option<LoopId>>,
}

impl Loops {
    pub(crate) fn new(function: &Function) -> Self {
        let mut headers =
            function.order.iter().rev().copied().filter(|&block| function.is_loop_header(block)).peekable();
        if headers.peek().is_none() {
            return Self::default();
        }
        let mut loops = Self { all: Arena::default(), innermost: Arena::filled(function.blocks.len(), None) };
        let mut outermost = Arena::default();
        for header in headers {
            loops.discover(function, header, &mut outermost);
        }
        for id in loops.all.ids().rev() {
            loops.all[id].depth = loops.all[id].parent.map_or(0, |parent| loops.all[parent].depth) + 1;
        }
        for &block in &function.order {
            loops.note_exits(function, block);
        }
        for id in loops.all.ids() {
            if let Loop { parent: Some(parent), shallowest_exit, .. } = loops.all[id] {
                loops.all[parent].shallowest_exit = loops.all[parent].shallowest_exit.min(shallowest_exit);
            }
        }
        loops
    }

    /// The innermost loop around a block.
    pub(crate) fn of(&self, block: BlockId) -> Option<LoopId> {
        *self.innermost.get(block)?
    }

    /// The loop whose header a block is.
    pub(crate) fn headed_by(&self, block: BlockId) -> Option<LoopId> {
        self.of(block).filter(|&own| self.all[own].header == block)
    }

    /// Walks back from the back edges. `outermost` links each loop towards the largest one found around it so far, as in union-find.
    fn discover(&mut self, function: &Function, header: BlockId, outermost: &mut Arena<LoopId, LoopId>) {
        let id = self.all.push(Loop {
            header,
            parent: None,
            depth: 0,
            shallowest_exit: u32::MAX,
            is_innermost: true,
            blocks: Vec::new(),
            exits: Vec::new(),
        });
        outermost.push(id);
        self.innermost[header] = Some(id);
        let sources = |block| function.incoming(block).map(|edge| function[edge].from);
        let mut stack: Vec<_> = sources(header).filter(|&from| function.dominates(header, from)).collect();
        while let Some(block) = stack.pop() {
            let Some(mut inner) = self.innermost[block] else {
                self.innermost[block] = Some(id);
                stack.extend(sources(block));
                continue;
            };
            while outermost[inner] != inner {
                outermost[inner] = outermost[outermost[inner]];
                inner = outermost[inner];
            }
            if inner != id {
                outermost[inner] = id;
                self.all[inner].parent = Some(id);
                self.all[id].is_innermost = false;
                stack.extend(sources(self.all[inner].header));
            }
        }
    }

    fn note_exits(&mut self, function: &Function, block: BlockId) {
        let Some(id) = self.of(block) else { return };
        self.all[id].blocks.push(block);
        for edge in function[block].outgoing.iter() {
            let to = function[edge].to;
            let enters = |inner: &Loop| inner.header == to && !function.is_back_edge(edge);
            let depth = self.of(to).map_or(0, |inner| self.all[inner].depth - u32::from(enters(&self.all[inner])));
            let around = &mut self.all[id];
            if depth < around.depth {
                around.exits.push(edge);
                around.shallowest_exit = around.shallowest_exit.min(depth);
            }
        }
    }
}
