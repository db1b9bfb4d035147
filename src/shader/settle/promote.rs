//! Replaces the loads and stores of promoted slots by the values that they move: mem2reg.
//!
//! ```text
//!   store $0, 1                branch %0, b1, b2(1)
//!   branch %0, b1, b2   =>   b1:
//! b1:                          jump b2(5)
//!   store $0, 5              b2(%1: i32):
//!   jump b2
//! b2:
//!   %1: i32 = load $0
//! ```
//!
//! One walk down the dominator tree keeps each segment's current value, and undoes a subtree's stores on leaving it.

use super::frontier::{self, phis_of};
use super::survey::Promotion;
use crate::diagnostic::Result;
use crate::shader::ir::*;
use crate::shader::rebuild::{EmptyBlocks, Goto, Rebuild};
use crate::shader::segments::{Segment, Segments};
use crate::shader::{Builder, Live};

pub(super) fn run(shader: &mut Shader, function: &Live, plan: &Promotion) -> Result<Live> {
    let phis = frontier::place_phis(shader, function, plan)?;
    let mut rebuild = Rebuild::new(shader, function, EmptyBlocks::Keep);
    let mut values = Current::new(&mut rebuild.b, plan);
    for block in function.dominator_order() {
        values.go_to(function[block].depth);
        let Some(met) = rebuild.start(block) else { continue };
        for (phi, value) in phis_of(&phis, block).iter().zip(met) {
            values.assign(phi.segment as usize, value);
        }
        for value in function.body(block) {
            rebuild.focus(value)?;
            let promoted = function
                .touch(value)
                .and_then(|touch| Some((plan.slots.get(&function.slot_of(touch.place.root)?)?, touch)));
            let Some((range, touch)) = promoted else {
                rebuild.copy(value);
                continue;
            };
            let place = rebuild.place(function.operands(value)[0]);
            let mut variable =
                Variable { layout: &plan.segments[range.clone()], first: range.start, values: &mut values };
            if let Some(stored) = touch.stored {
                let stored = rebuild.value(stored);
                variable.write(&mut rebuild.b, place, touch.access, stored);
            } else {
                let original = place.dynamic.and_then(|_| plan.copies.get(&function.slot_of(touch.place.root)?));
                let loaded = match original {
                    Some(original) => original.load(&mut rebuild, place),
                    None => variable.read(&mut rebuild.b, place, touch.access, touch.ty),
                };
                rebuild.set(value, loaded);
            }
        }
        rebuild.end_with(block, |_, edge, Goto { arguments, .. }| {
            arguments.extend(phis_of(&phis, function[edge].to).iter().map(|phi| values.held[phi.segment as usize]));
        });
    }
    rebuild.finish()
}

/// What each segment holds in the block being copied.
struct Current {
    held: Vec<Value>,
    undo: Vec<Assignment>,
    depth: u32,
}

/// What is needed to undo a store.
struct Assignment {
    /// Of the block that made it, in the dominator tree.
    depth: u32,
    segment: usize,
    before: Value,
}

impl Current {
    fn new(b: &mut Builder, plan: &Promotion) -> Self {
        let mut slots: Vec<_> = plan.slots.iter().collect();
        slots.sort_unstable_by_key(|(_, range)| range.start);
        let segments = slots
            .into_iter()
            .flat_map(|(&slot, range)| plan.segments[range.clone()].iter().map(move |segment| (slot, segment)));
        let initial = |(slot, segment): (SlotId, &Segment)| match b.shader.slots[slot]
            .initial
            .read(segment.offset, segment.bytes)
        {
            Some(bits) => b.int(segment.ty, bits),
            None => b.undefined(segment.ty),
        };
        Self { held: segments.map(initial).collect(), undo: Vec::new(), depth: 0 }
    }

    /// Undoes the stores of the blocks that do not dominate the next one, which lies at `depth`.
    fn go_to(&mut self, depth: u32) {
        while let Some(Assignment { segment, before, .. }) = self.undo.pop_if(|assignment| assignment.depth >= depth) {
            self.held[segment] = before;
        }
        self.depth = depth;
    }

    fn assign(&mut self, segment: usize, value: Value) {
        let before = std::mem::replace(&mut self.held[segment], value);
        self.undo.push(Assignment { depth: self.depth, segment, before });
    }
}

struct Variable<'a> {
    layout: &'a [Segment],
    first: usize,
    values: &'a mut Current,
}

impl Segments for Variable<'_> {
    fn layout(&self) -> &[Segment] {
        self.layout
    }

    fn get(&mut self, _: &mut Builder, position: usize) -> Value {
        self.values.held[self.first + position]
    }

    fn set(&mut self, _: &mut Builder, position: usize, value: Value) {
        self.values.assign(self.first + position, value);
    }
}
