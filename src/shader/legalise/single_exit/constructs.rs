//! Finds the constructs that a structured program would have, and picks those that need a single exit.
//!
//! A construct is a loop, or a *selection*: the blocks from a branch up to a block where its ways meet. In the order of
//! [`Nest`] each is a run of blocks, and any two are apart or one inside the other. Each place in that order has a number,
//! so a jump leaves a construct exactly if the number of its target is above that of the construct's end.

use crate::arena::{Arena, ids};
use crate::shader::analysis::{Escapes, Loop, Loops, Nest, Step};
use crate::shader::ir::*;
use crate::shader::legalise::switches::is_large_switch;

ids! {
    ConstructId;
}

pub(super) struct Construct {
    start: u32,
    pub end: u32,
    pub parent: Option<ConstructId>,
    /// Whether its own exits are reason enough. A jump through several constructs adds all of them.
    pub is_tangled: bool,
}

pub(super) struct Constructs<'a> {
    function: &'a Function,
    loops: Loops,
    pub nest: Nest,
    /// Outer ones come first.
    pub all: Arena<ConstructId, Construct>,
    innermost: Arena<BlockId, Option<ConstructId>>,
}

/// Steps have even numbers, which leaves room for the end of a selection before its meeting.
pub(super) fn number_of_step(position: u32) -> u32 {
    2 * position
}

impl<'a> Constructs<'a> {
    pub(super) fn new(function: &'a Function) -> Self {
        let loops = Loops::new(function);
        let nest = Nest::new(function, &loops);
        let innermost = Arena::filled(function.blocks.len(), None);
        let mut this = Self { function, loops, nest, all: Arena::default(), innermost };
        this.add_loops();
        this.add_selections();
        this.link();
        this
    }

    pub(super) fn number_of_block(&self, block: BlockId) -> u32 {
        number_of_step(self.nest.position[block])
    }

    /// The number of the place that an edge leads to. A back edge leads to the end of its loop, without leaving it.
    pub(super) fn number_of_edge(&self, edge: EdgeId) -> u32 {
        let to = self.function[edge].to;
        match self.loops.headed_by(to).filter(|_| self.function.is_back_edge(edge)) {
            Some(repeated) => number_of_step(self.nest.end[repeated]),
            None => self.number_of_block(to),
        }
    }

    /// The constructs around a block that end before the place with this number, from the inside out.
    pub(super) fn between(&self, block: BlockId, number: u32) -> impl Iterator<Item = ConstructId> {
        std::iter::successors(self.innermost[block], |&inner| self.all[inner].parent)
            .take_while(move |&around| self.all[around].end < number)
    }

    pub(super) fn starts_with(&self, construct: ConstructId, block: BlockId) -> bool {
        self.all[construct].start == self.number_of_block(block)
    }

    pub(super) fn innermost(&self, block: BlockId) -> Option<ConstructId> {
        self.innermost[block]
    }

    fn add_loops(&mut self) {
        let has_several_exits = self.loops.all.items().iter().any(|around| around.exits.len() > 1);
        let escapes = has_several_exits.then(|| self.function.escapes());
        for (id, around) in self.loops.all.iter() {
            self.all.push(Construct {
                start: self.number_of_block(around.header),
                end: number_of_step(self.nest.end[id]),
                parent: None,
                is_tangled: escapes.as_ref().is_some_and(|escapes| !exits_meet(self.function, around, escapes)),
            });
        }
    }

    /// Adds the selections from which some jump passes the meeting by, as the `return` in `if a { if b { return; } }` does.
    fn add_selections(&mut self) {
        let function = self.function;
        // For each position, how many edges jump over it: those that leave the steps before it, less those that lead to
        // the steps up to it. If more jump over a meeting than over its branch, one from between them passes it by.
        let mut crossing = vec![0i64; self.nest.steps.len() + 1];
        for &block in &function.order {
            for edge in function[block].outgoing.iter() {
                crossing[self.nest.position[block] as usize + 1] += 1;
                crossing[self.number_of_edge(edge) as usize / 2] -= 1;
            }
        }
        for position in 1..crossing.len() {
            crossing[position] += crossing[position - 1];
        }
        for &meeting in &function.order {
            let branch = function[meeting].dominator;
            let around = self.loops.headed_by(meeting).map_or(self.loops.of(meeting), |own| self.loops.all[own].parent);
            let mut sources =
                function.incoming(meeting).filter(|&edge| !function.is_back_edge(edge)).map(|edge| function[edge].from);
            let is_meeting = sources.next().is_some_and(|first| sources.any(|other| other != first));
            // Where the exits of a loop meet, the loop itself is the construct.
            if !is_meeting || self.loops.of(branch) != around || is_large_switch(function, branch) {
                continue;
            }
            let [first, last] = [branch, meeting].map(|block| self.nest.position[block]);
            if crossing[last as usize] > crossing[first as usize] {
                let end = number_of_step(last) - 1;
                self.all.push(Construct { start: number_of_step(first), end, parent: None, is_tangled: true });
            }
        }
    }

    /// Sorts the constructs, and finds the one around each of them and around each block.
    fn link(&mut self) {
        self.all.items_mut().sort_unstable_by_key(|construct| (construct.start, std::cmp::Reverse(construct.end)));
        let mut waiting = self.all.ids().peekable();
        let mut open = None;
        for (position, &step) in (0..).zip(&self.nest.steps) {
            let Step::Block(block) = step else { continue };
            let number = number_of_step(position);
            while let Some(ended) = open.filter(|&id| self.all[id].end < number) {
                open = self.all[ended].parent;
            }
            while let Some(started) = waiting.next_if(|&id| self.all[id].start == number) {
                self.all[started].parent = open.replace(started);
            }
            self.innermost[block] = open;
        }
    }
}

/// Whether all exits of a loop lead to one block, each perhaps through code that only it runs, as in `if c { ...; break; }`.
fn exits_meet(function: &Function, around: &Loop, escapes: &Arena<BlockId, Escapes>) -> bool {
    let onward = |&exit: &EdgeId| {
        let target = function[exit].to;
        let is_own = function.sole_incoming(target).is_some() && escapes[target] != [None; 2];
        if is_own { escapes[target] } else { [Some(target), None] }
    };
    let mut places = around.exits.iter().flat_map(onward).flatten();
    around.exits.len() < 2 || places.next().is_none_or(|first| places.all(|other| other == first))
}
