//! Replaces the loads and stores of promoted slots by the values that they move.
//!
//! One walk down the dominator tree keeps each cell's current value, and undoes a subtree's stores on leaving it.

use super::frontier::{self, starting_with};
use super::survey::Plan;
use crate::diagnostic::Result;
use crate::shader::cells::{Cell, Cells};
use crate::shader::ir::*;
use crate::shader::rebuild::{EmptyBlocks, Goto, Rebuild};
use crate::shader::{Builder, Live};

pub(super) fn run(shader: &mut Shader, function: &Live, plan: &Plan) -> Result<Live> {
    let meetings = frontier::meetings(shader, function, plan)?;
    let mut rebuild = Rebuild::new(shader, function, EmptyBlocks::Keep);
    let mut values = Current::new(&mut rebuild.b, plan);
    for block in function.dominator_order() {
        values.go_to(function[block].depth);
        let Some(met) = rebuild.start(block) else { continue };
        for (&(_, cell), value) in starting_with(&meetings, block).iter().zip(met) {
            values.assign(cell as usize, value);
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
            let mut variable = Variable { layout: &plan.cells[range.clone()], first: range.start, values: &mut values };
            if let Some(stored) = touch.stored {
                let stored = rebuild.value(stored);
                variable.write(&mut rebuild.b, place, touch.access, stored);
            } else {
                let loaded = variable.read(&mut rebuild.b, place, touch.access, touch.ty);
                rebuild.set(value, loaded);
            }
        }
        rebuild.end_with(block, |_, edge, Goto { arguments, .. }| {
            arguments.extend(
                starting_with(&meetings, function[edge].to).iter().map(|&(_, cell)| values.held[cell as usize]),
            );
        });
    }
    rebuild.finish()
}

/// What each cell holds in the block being copied.
struct Current {
    held: Vec<Value>,
    /// The depth of the block that assigned, the cell, and what it held before.
    undo: Vec<(u32, usize, Value)>,
    depth: u32,
}

impl Current {
    fn new(b: &mut Builder, plan: &Plan) -> Self {
        let mut slots: Vec<_> = plan.slots.iter().collect();
        slots.sort_unstable_by_key(|(_, range)| range.start);
        let cells =
            slots.into_iter().flat_map(|(&slot, range)| plan.cells[range.clone()].iter().map(move |cell| (slot, cell)));
        let initial = |(slot, cell): (SlotId, &Cell)| match b.shader.slots[slot].initial.read(cell.offset, cell.bytes) {
            Some(bits) => b.int(cell.ty, bits),
            None => b.undefined(cell.ty),
        };
        Self { held: cells.map(initial).collect(), undo: Vec::new(), depth: 0 }
    }

    fn go_to(&mut self, depth: u32) {
        while let Some((_, cell, before)) = self.undo.pop_if(|entry| entry.0 >= depth) {
            self.held[cell] = before;
        }
        self.depth = depth;
    }

    fn assign(&mut self, cell: usize, value: Value) {
        self.undo.push((self.depth, cell, std::mem::replace(&mut self.held[cell], value)));
    }
}

struct Variable<'a> {
    layout: &'a [Cell],
    first: usize,
    values: &'a mut Current,
}

impl Cells for Variable<'_> {
    fn layout(&self) -> &[Cell] {
        self.layout
    }

    fn get(&mut self, _: &mut Builder, position: usize) -> Value {
        self.values.held[self.first + position]
    }

    fn set(&mut self, _: &mut Builder, position: usize, value: Value) {
        self.values.assign(self.first + position, value);
    }
}
