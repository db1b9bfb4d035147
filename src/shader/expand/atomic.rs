//! Atomic operations that DXIL has no instruction for.

use super::ieee;
use crate::dxil::Op;
use crate::llvm::{IntPredicate, RmwOp};
use crate::shader::{Builder, Ty, Unroll, Value};

/// What an atomic operation writes over `old`.
pub(crate) fn combined(b: &mut Builder, op: RmwOp, old: Value, value: Value) -> Value {
    let ty = b.ty(old);
    match op {
        RmwOp::Xchg => value,
        RmwOp::Add => b.add(old, value),
        RmwOp::Sub => b.sub(old, value),
        RmwOp::And => b.and(old, value),
        RmwOp::Or => b.or(old, value),
        RmwOp::Xor => b.xor(old, value),
        RmwOp::Max => b.apply(Op::IMax, &[old, value]),
        RmwOp::Min => b.apply(Op::IMin, &[old, value]),
        RmwOp::UMax => b.apply(Op::UMax, &[old, value]),
        RmwOp::UMin => b.apply(Op::UMin, &[old, value]),
        RmwOp::FAdd => b.fadd(old, value),
        RmwOp::FSub => b.fsub(old, value),
        RmwOp::FMax => ieee::extreme_number(b, Op::FMax, old, value),
        RmwOp::FMin => ieee::extreme_number(b, Op::FMin, old, value),
        RmwOp::Nand => {
            let both = b.and(old, value);
            b.not(both)
        }
        RmwOp::FMaximum => ieee::extreme(b, Op::FMax, old, value),
        RmwOp::FMinimum => ieee::extreme(b, Op::FMin, old, value),
        RmwOp::UIncWrap => {
            let one = b.int(ty, 1);
            let zero = b.zero(ty);
            let fits = b.ult(old, value);
            let next = b.add(old, one);
            b.select(fits, next, zero)
        }
        RmwOp::UDecWrap => {
            let one = b.int(ty, 1);
            let before = b.sub(old, one);
            b.apply(Op::UMin, &[before, value])
        }
        RmwOp::USubCond | RmwOp::USubSat => {
            let fits = b.icmp(IntPredicate::Uge, old, value);
            let difference = b.sub(old, value);
            let otherwise = if op == RmwOp::USubCond { old } else { b.zero(ty) };
            b.select(fits, difference, otherwise)
        }
    }
}

/// An atomic operation that has no instruction of its own. It gives the old value.
pub(crate) fn atomic_by_exchange(b: &mut Builder, op: RmwOp, pointer: Value, value: Value) -> Value {
    update_atomically(b, b.ty(value), pointer, |b, old| combined(b, op, old, value))
}

/// Replaces what `pointer` holds by `update` of it, trying again while other threads come between. It gives the old value.
pub(crate) fn update_atomically(
    b: &mut Builder,
    ty: Ty,
    pointer: Value,
    update: impl FnOnce(&mut Builder, Value) -> Value,
) -> Value {
    let retry = b.block();
    let done = b.block();
    // A stale guess only costs one more round.
    let guess = b.load(ty.as_int(), pointer);
    b.jump(retry, &[guess]);
    let expected = b.start_loop(retry, Unroll::Never).map_or(guess, |params| params[0]);
    let old = b.bitcast(expected, ty);
    let new = update(b, old);
    let new = b.bitcast(new, ty.as_int());
    let found = b.compare_exchange(pointer, expected, new);
    let exchanged = b.eq(found, expected);
    b.branch(exchanged, (done, &[]), (retry, &[found]));
    b.start(done);
    old
}
