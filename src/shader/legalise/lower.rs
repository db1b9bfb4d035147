//! Replaces pointers by what DXIL has: array elements for variables, and operations for resources. Spells out loop bounds.
//!
//! ```text
//! %2: i32 = shl %1, 2            %2: i32 = cell $0, %1
//! %3: i32 = offset $0, %2   =>   %3: i32 = load %2
//! %4: i32 = load %3              BufferStore.i32 %0, 0, _, %3, 7, _, _, 3
//! store %0, %4
//! %5: i32 = offset %0, +4
//! store %5, 7
//! ```
//!
//! Here `%0` is the handle of a raw buffer. Needs every access to fit its memory's unit.

use hashbrown::HashMap;

use super::buffer::{self, Loads, Stores};
use crate::diagnostic::Result;
use crate::dxil::Memory;
use crate::shader::ir::*;
use crate::shader::rebuild::{EmptyBlocks, Goto, Rebuild};
use crate::shader::{Builder, Live, Values};

pub(super) fn run(shader: &mut Shader, function: Live) -> Result<Live> {
    let function = &function;
    let mut loads = Loads::new(function);
    let mut stores = Stores::default();
    // By loop header: what is left of its countdown after this round.
    let mut countdowns = HashMap::<BlockId, [Value; 2]>::new();
    let is_bounded = |block| function.is_loop_header(block) && function.expiry(block).is_some();
    let mut rebuild = Rebuild::new(shader, function, EmptyBlocks::Skip);
    rebuild.b.is_lowering = true;
    for block in function.dominator_order() {
        let Some(countdown) = rebuild.start(block) else { continue };
        loads.plan(rebuild.b.shader, function, block);
        for value in function.body(block) {
            rebuild.focus(value)?;
            match (function[value].kind, function.operands(value), &countdown[..]) {
                (Kind::Offset(_), ..) => {}
                (Kind::NonUniform, &[marked], _) => {
                    let marked = rebuild.value(marked);
                    rebuild.set(value, marked);
                }
                (Kind::LoopExpired, _, &[low, high]) => {
                    let Countdown { is_expired, left } = count_down(&mut rebuild.b, low, high);
                    countdowns.insert(block, left);
                    rebuild.set(value, is_expired);
                }
                (kind, _, _) if kind.is_access() => access(&mut rebuild, value, &mut loads, &mut stores),
                (kind, _, _) => {
                    if kind.has_effect() || matches!(kind, Kind::Op(op, _) if op.memory() != Memory::None) {
                        stores.flush(&mut rebuild.b);
                    }
                    rebuild.copy(value);
                }
            }
        }
        stores.flush(&mut rebuild.b);
        rebuild.end_with(block, |rebuild, edge, Goto { arguments, .. }| {
            let to = function[edge].to;
            if is_bounded(to) {
                // A back edge passes what is left. An edge from outside comes before the header, and starts at the top.
                arguments.extend(countdowns.get(&to).copied().unwrap_or_else(|| [rebuild.b.i32(u32::MAX); 2]));
            }
        });
    }
    rebuild.finish()
}

/// One step of a loop's bound, a 64-bit number in two words.
struct Countdown {
    /// Whether it was zero.
    is_expired: Value,
    left: [Value; 2],
}

/// Counting up instead has hung a driver.
fn count_down(b: &mut Builder, low: Value, high: Value) -> Countdown {
    let either = b.or(low, high);
    let is_zero = b.icmp_with(IntPredicate::Eq, either, 0);
    let borrows = b.icmp_with(IntPredicate::Eq, low, 0);
    let borrow = b.cast(CastOp::SExt, borrows, Ty::I32);
    Countdown { is_expired: is_zero, left: [b.binary_with(BinaryOp::Sub, low, 1), b.add(high, borrow)] }
}

fn access(rebuild: &mut Rebuild, value: Value, loads: &mut Loads, stores: &mut Stores) {
    let old = rebuild.old;
    let Inst { kind, ty, .. } = rebuild.old[value];
    let pointer = old.operands(value)[0];
    let place = rebuild.place(pointer);
    let mut operands = Values::from_slice(&[place.root]);
    for &operand in &old.operands(value)[1..] {
        operands.push(rebuild.value(operand));
    }
    let b = &mut rebuild.b;
    let result = match (old.root(pointer), kind) {
        (Some(Root::Slot(slot)), _) => {
            let (cell, element) = cell(b, slot, place);
            operands[0] = cell;
            operands[1..].iter_mut().for_each(|operand| *operand = b.bitcast(*operand, element));
            let result = b.make(kind, element, &operands);
            if ty == Ty::Void { result } else { b.bitcast(result, ty) }
        }
        (_, Kind::Store(access)) => return stores.add(b, place, operands[1], access),
        (_, Kind::Load(_)) => loads.read(b, value, place, ty, stores),
        _ => {
            stores.flush(b);
            buffer::atomic(b, kind, place, &operands[1..])
        }
    };
    rebuild.set(value, result);
}

/// The element of a variable at a place, and its type. The validator refuses a constant index that is out of bounds.
fn cell(b: &mut Builder, id: SlotId, place: PointerParts) -> (Value, Ty) {
    let slot = &b.shader.slots[id];
    if let Some(declared) = &slot.declared {
        let Some(Member { position, ty, computed }) = declared.member(b.function(), place) else {
            return (b.failed_value(Ty::I32, "an access is of no member of its variable"), Ty::I32);
        };
        return (b.cell_of(place.root, position, computed), ty);
    }
    let ty = slot.element;
    let last = slot.elements() - 1;
    let index = b.distance_in_units(place, ty.bytes().ilog2());
    let fixed = b.as_constant(index).or((last == 0).then_some(0));
    let index = fixed.map_or(index, |index| b.i32(last.min(index as u32)));
    (b.make(Kind::Cell, Ty::I32, &[place.root, index]), ty)
}
