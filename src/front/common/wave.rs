//! Operations across the lanes of a wave, on one scalar.

use crate::dxil::{Op, SignedOpKind, WaveBitOpKind, WaveOpKind};
use crate::shader::{Builder, Ty, Value, Values};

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
