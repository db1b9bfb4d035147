//! Atomic operations that DXIL has no instruction for.

use super::ieee;
use crate::dxil::{AtomicBinOp, Op};
use crate::shader::{Builder, IntPredicate, Ty, Unroll, Value};

/// What an atomic operation makes of the old value and its operand. The names are those of LLVM's `atomicrmw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Update {
    /// One that DXIL has.
    Native(AtomicBinOp),
    Sub,
    Nand,
    FAdd,
    FSub,
    FMax,
    FMin,
    FMaximum,
    FMinimum,
    UIncWrap,
    UDecWrap,
    USubCond,
    USubSat,
}

/// Updates what `pointer` holds in one step, and gives what it held.
pub(crate) fn atomic(b: &mut Builder, update: Update, pointer: Value, value: Value) -> Value {
    let ty = b.ty(value);
    let change = |b: &mut Builder, old| updated(b, update, old, value);
    match update {
        _ if b.is_own(pointer) => b.update(ty, pointer, change),
        Update::Native(op) => b.atomic(op, pointer, value),
        Update::Sub => {
            let negated = b.neg(value);
            b.atomic(AtomicBinOp::Add, pointer, negated)
        }
        _ => update_atomically(b, ty, pointer, change),
    }
}

fn updated(b: &mut Builder, op: Update, old: Value, value: Value) -> Value {
    let ty = b.ty(old);
    match op {
        Update::Native(op) => b.combined(op, old, value),
        Update::Sub => b.sub(old, value),
        Update::FAdd => b.fadd(old, value),
        Update::FSub => b.fsub(old, value),
        Update::FMax => ieee::extreme_number(b, Op::FMax, old, value),
        Update::FMin => ieee::extreme_number(b, Op::FMin, old, value),
        Update::Nand => {
            let both = b.and(old, value);
            b.not(both)
        }
        Update::FMaximum => ieee::extreme(b, Op::FMax, old, value),
        Update::FMinimum => ieee::extreme(b, Op::FMin, old, value),
        Update::UIncWrap => {
            let one = b.int(ty, 1);
            let zero = b.zero(ty);
            let fits = b.ult(old, value);
            let next = b.add(old, one);
            b.select(fits, next, zero)
        }
        Update::UDecWrap => {
            let one = b.int(ty, 1);
            let before = b.sub(old, one);
            b.apply(Op::UMin, &[before, value])
        }
        Update::USubCond | Update::USubSat => {
            let fits = b.icmp(IntPredicate::Uge, old, value);
            let difference = b.sub(old, value);
            let otherwise = if op == Update::USubCond { old } else { b.zero(ty) };
            b.select(fits, difference, otherwise)
        }
    }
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
    let Some(&[expected]) = b.start_loop(retry, Unroll::Never).as_deref() else {
        return b.failed_value(ty, "nothing enters the loop of an atomic update");
    };
    let old = b.bitcast(expected, ty);
    let new = update(b, old);
    let new = b.bitcast(new, ty.as_int());
    let found = b.compare_exchange(pointer, expected, new);
    let exchanged = b.eq(found, expected);
    b.branch(exchanged, (done, &[]), (retry, &[found]));
    b.start(done);
    old
}
