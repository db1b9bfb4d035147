//! Integer operations that have a result for every operand.

use crate::dxil::Op;
use crate::shader::BinaryOp::{self, AShr, And, LShr};
use crate::shader::IntPredicate::Eq;
use crate::shader::{Builder, Value};

fn is_never_negative(b: &Builder, x: Value) -> bool {
    b.at_most(x) <= b.ty(x).mask() >> 1
}

struct SafeDivisor {
    /// The one given, or 1 where dividing by that has no result.
    divisor: Value,
    /// Whether the division must still be signed.
    signed: bool,
}

fn safe_divisor(b: &mut Builder, x: Value, divisor: Value, signed: bool) -> SafeDivisor {
    let ty = b.ty(x);
    let one = b.int(ty, 1);
    if !signed || is_never_negative(b, divisor) {
        return SafeDivisor { divisor: b.apply(Op::UMax, &[divisor, one]), signed: signed && !is_never_negative(b, x) };
    }
    let is_lowest = b.icmp_with(Eq, x, 1 << (ty.bits() - 1));
    let negates = b.icmp_with(Eq, divisor, u64::MAX);
    let overflows = b.and(is_lowest, negates);
    let is_zero = b.icmp_with(Eq, divisor, 0);
    let fails = b.or(overflows, is_zero);
    SafeDivisor { divisor: b.select(fails, one, divisor), signed: true }
}

/// `x / 0` is `x`, and so is the lowest number over -1.
pub(crate) fn guarded_quotient(b: &mut Builder, x: Value, divisor: Value, signed: bool) -> Value {
    let SafeDivisor { divisor, signed } = safe_divisor(b, x, divisor, signed);
    if signed { b.sdiv(x, divisor) } else { b.udiv(x, divisor) }
}

/// `x % 0` is 0. Drivers disagree on `srem` of negative numbers, so that is spelt out.
pub(crate) fn guarded_remainder(b: &mut Builder, x: Value, divisor: Value, signed: bool) -> Value {
    let SafeDivisor { divisor, signed } = safe_divisor(b, x, divisor, signed);
    if !signed {
        return b.urem(x, divisor);
    }
    let quotient = b.sdiv(x, divisor);
    let whole = b.mul(quotient, divisor);
    b.sub(x, whole)
}

/// A shift by a count of any integer type, modulo the width.
pub(crate) fn masked_shift(b: &mut Builder, op: BinaryOp, x: Value, count: Value) -> Value {
    let ty = b.ty(x);
    let count = b.binary_with(And, count, (ty.bits() - 1).into());
    let count = b.resize(count, ty, false);
    b.binary(op, x, count)
}

/// Fits a field into `x`. It gives, in the type of `x`, the bits below the field and the bits that are not in it,
/// and then whether the field is empty.
fn field(b: &mut Builder, x: Value, offset: Value, count: Value) -> [Value; 3] {
    let ty = b.ty(x);
    let width = b.int(b.ty(offset), ty.bits().into());
    let offset = b.apply(Op::UMin, &[offset, width]);
    let room = b.sub(width, offset);
    let count = b.resize(count, b.ty(room), false);
    let count = b.apply(Op::UMin, &[count, room]);
    let outside = b.sub(width, count);
    [b.resize(offset, ty, false), b.resize(outside, ty, false), b.icmp_with(Eq, count, 0)]
}

pub(crate) fn extract_bits(b: &mut Builder, x: Value, offset: Value, count: Value, signed: bool) -> Value {
    let [below, outside, is_empty] = field(b, x, offset, count);
    let above = b.sub(outside, below);
    let zero = b.zero(b.ty(x));
    let raised = b.shl(x, above);
    let bits = b.binary(if signed { AShr } else { LShr }, raised, outside);
    b.select(is_empty, zero, bits)
}

pub(crate) fn insert_bits(b: &mut Builder, x: Value, bits: Value, offset: Value, count: Value) -> Value {
    let [below, outside, is_empty] = field(b, x, offset, count);
    let ones = b.int(b.ty(x), u64::MAX);
    let low_mask = b.lshr(ones, outside);
    let mask = b.shl(low_mask, below);
    let placed = b.shl(bits, below);
    let differing = b.xor(x, placed);
    let flips = b.and(differing, mask);
    let merged = b.xor(x, flips);
    b.select(is_empty, x, merged)
}
