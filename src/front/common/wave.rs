//! Operations across the lanes of a wave, on one scalar.

use crate::dxil::{Op, SignedOpKind, WaveBitOpKind, WaveOpKind};
use crate::shader::{BinaryOp, Builder, IntPredicate, Ty, Value, Values, expand};

/// How the values of all lanes become one.
#[derive(Clone, Copy)]
pub(crate) enum Reduction {
    All,
    Any,
    Bits(WaveBitOpKind),
    Arithmetic(WaveOpKind, SignedOpKind),
    /// A sum or a product of only the lanes below this one.
    Prefix(WaveOpKind, SignedOpKind),
}

pub(crate) fn reduce(b: &mut Builder, reduction: Reduction, value: Value) -> Value {
    let (op, codes): (Op, &[u32]) = match reduction {
        Reduction::All => (Op::WaveAllTrue, &[]),
        Reduction::Any => (Op::WaveAnyTrue, &[]),
        Reduction::Bits(kind) => (Op::WaveActiveBit, &[kind.code()]),
        Reduction::Arithmetic(kind, sign) => (Op::WaveActiveOp, &[kind.code(), sign.code()]),
        Reduction::Prefix(kind, sign) => (Op::WavePrefixOp, &[kind.code(), sign.code()]),
    };
    let codes: Values = codes.iter().map(|&code| b.i8(code)).collect();
    apply(b, op, value, &codes)
}

/// A wave or quad operation on `value`, with the operands that follow it.
pub(crate) fn apply(b: &mut Builder, op: Op, value: Value, rest: &[Value]) -> Value {
    let operands: Values = [value].iter().chain(rest).copied().collect();
    b.op(op, if op.is_overloaded() { b.ty(value) } else { Ty::Void }, &operands)
}

/// The lowest lane whose bit is set in a ballot, or else the highest.
pub(crate) fn find_ballot_bit(b: &mut Builder, words: [Value; 4], is_lowest: bool) -> Value {
    let position_in = |b: &mut Builder, index: usize| {
        let word = words[index];
        let within =
            if is_lowest { b.apply(Op::FirstbitLo, &[word]) } else { expand::highest_bit(b, Op::FirstbitHi, word) };
        b.binary_with(BinaryOp::Add, within, 32 * index as u64)
    };
    // A word later in this order overrides those before it.
    let [first, later @ ..] = if is_lowest { [3, 2, 1, 0] } else { [0, 1, 2, 3] };
    later.into_iter().fold(position_in(b, first), |earlier, index| {
        let position = position_in(b, index);
        let has_bit = b.icmp_with(IntPredicate::Ne, words[index], 0);
        b.select(has_bit, position, earlier)
    })
}

/// Which wave of its group this is. The threads are taken to fill the waves in order.
pub(crate) fn index_in_group(b: &mut Builder) -> Value {
    let lanes = b.op(Op::WaveGetLaneCount, Ty::Void, &[]);
    let thread = b.op(Op::FlattenedThreadIdInGroup, Ty::I32, &[]);
    b.udiv(thread, lanes)
}

pub(crate) fn count_in_group(b: &mut Builder) -> Value {
    let lanes = b.op(Op::WaveGetLaneCount, Ty::Void, &[]);
    let rounded_up = b.binary_with(BinaryOp::Add, lanes, (b.function().header.thread_count() - 1).into());
    b.udiv(rounded_up, lanes)
}
