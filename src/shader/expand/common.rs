//! The mathematics that every shading language has.

use std::f64::consts::{FRAC_PI_2, LN_2, LOG2_E, PI};

use crate::dxil::Op;
use crate::shader::BinaryOp::{FAdd, FMul, FSub};
use crate::shader::FloatPredicate::{Oeq, Oge, Olt};
use crate::shader::{Builder, IntPredicate, Ty, Value};

pub(crate) fn exp(b: &mut Builder, x: Value) -> Value {
    let scaled = b.float_with(FMul, x, LOG2_E);
    b.apply(Op::Exp, &[scaled])
}

pub(crate) fn log(b: &mut Builder, x: Value) -> Value {
    let binary = b.apply(Op::Log, &[x]);
    b.float_with(FMul, binary, LN_2)
}

/// As shading languages define it: for a base that is not negative, unless the power is 2.
pub(crate) fn pow(b: &mut Builder, base: Value, power: Value) -> Value {
    if b.as_float(power) == Some(2.0) {
        return b.fmul(base, base);
    }
    let logarithm = b.apply(Op::Log, &[base]);
    let scaled = b.fmul(logarithm, power);
    let general = b.apply(Op::Exp, &[scaled]);
    if !b.float_mode().is_invariant {
        return general;
    }
    // Another shader may know that the power is 2.
    let is_square = b.fcmp_with(Oeq, power, 2.0);
    let square = b.fmul(base, base);
    b.select(is_square, square, general)
}

/// The angle of the point `(x, y)`, which is finite and not the origin.
pub(crate) fn atan2(b: &mut Builder, y: Value, x: Value) -> Value {
    let ty = b.ty(x);
    let slope = b.fdiv(y, x);
    let angle = b.apply(Op::Atan, &[slope]);
    let is_above = b.fcmp_with(Oge, y, 0.0);
    let turned_up = b.float_with(FAdd, angle, PI);
    let turned_down = b.float_with(FSub, angle, PI);
    let up = b.float(ty, FRAC_PI_2);
    let down = b.float(ty, -FRAC_PI_2);
    let turned = b.select(is_above, turned_up, turned_down);
    let upright = b.select(is_above, up, down);
    let is_left = b.fcmp_with(Olt, x, 0.0);
    let is_on_axis = b.fcmp_with(Oeq, x, 0.0);
    let off_axis = b.select(is_left, turned, angle);
    b.select(is_on_axis, upright, off_axis)
}

/// The dot product of two integer or float vectors of the same length, which is not zero.
pub(crate) fn dot(b: &mut Builder, left: &[Value], right: &[Value]) -> Value {
    let ty = b.ty(left[0]);
    if let (Ty::F16 | Ty::F32, 2..=4) = (ty, left.len()) {
        let mut operands = [left[0]; 8];
        operands[..left.len()].copy_from_slice(left);
        operands[left.len()..2 * left.len()].copy_from_slice(right);
        return b.apply([Op::Dot2, Op::Dot3, Op::Dot4][left.len() - 2], &operands[..2 * left.len()]);
    }
    let first = if ty.is_float() { b.fmul(left[0], right[0]) } else { b.mul(left[0], right[0]) };
    let mad = if ty.is_float() { Op::FMad } else { Op::UMad };
    left.iter().zip(right).skip(1).fold(first, |sum, (&x, &y)| b.apply(mad, &[x, y, sum]))
}

/// The cross product of two float vectors of three.
pub(crate) fn cross(b: &mut Builder, left: &[Value], right: &[Value]) -> [Value; 3] {
    [(1, 2), (2, 0), (0, 1)].map(|(next, last)| {
        let forward = b.fmul(left[next], right[last]);
        let backward = b.fmul(left[last], right[next]);
        b.fsub(forward, backward)
    })
}

pub(crate) fn lerp(b: &mut Builder, from: Value, to: Value, amount: Value) -> Value {
    let gap = b.fsub(to, from);
    let way = b.fmul(gap, amount);
    b.fadd(from, way)
}

/// 0 below the edge, and 1 from there on.
pub(crate) fn step(b: &mut Builder, edge: Value, x: Value) -> Value {
    let ty = b.ty(x);
    let is_below = b.fcmp(Olt, x, edge);
    let zero = b.zero(ty);
    let one = b.float(ty, 1.0);
    b.select(is_below, zero, one)
}

pub(crate) fn smooth_step(b: &mut Builder, low: Value, high: Value, x: Value) -> Value {
    let way = b.fsub(x, low);
    let width = b.fsub(high, low);
    let share = b.fdiv(way, width);
    let t = b.apply(Op::Saturate, &[share]);
    let square = b.fmul(t, t);
    let falling = b.float_with(FMul, t, -2.0);
    let factor = b.float_with(FAdd, falling, 3.0);
    b.fmul(square, factor)
}

/// `modf`.
pub(crate) fn fraction_and_whole(b: &mut Builder, x: Value) -> (Value, Value) {
    let whole = b.apply(Op::Round_z, &[x]);
    (b.fsub(x, whole), whole)
}

/// The absolute value of an integer. That of the lowest one is itself.
pub(crate) fn abs(b: &mut Builder, x: Value) -> Value {
    let negated = b.neg(x);
    b.apply(Op::IMax, &[x, negated])
}

/// How many zeros stand above the highest set bit, as an `I32`. For zero, that is the width.
pub(crate) fn leading_zeros(b: &mut Builder, x: Value) -> Value {
    zeros_before(b, Op::FirstbitHi, x)
}

/// How many zeros stand below the lowest set bit, as an `I32`. For zero, that is the width.
pub(crate) fn trailing_zeros(b: &mut Builder, x: Value) -> Value {
    zeros_before(b, Op::FirstbitLo, x)
}

fn zeros_before(b: &mut Builder, search: Op, x: Value) -> Value {
    let position = b.apply(search, &[x]);
    let width = b.i32(b.ty(x).bits());
    b.apply(Op::UMin, &[position, width])
}

/// The position of the bit that `FirstbitHi` or `FirstbitSHi` finds, counted from the lowest; all ones if there is none.
pub(crate) fn highest_bit(b: &mut Builder, search: Op, x: Value) -> Value {
    let from_top = b.apply(search, &[x]);
    let last = b.i32(b.ty(x).bits() - 1);
    let from_bottom = b.sub(last, from_top);
    let is_none = b.icmp_with(IntPredicate::Eq, from_top, u64::MAX);
    b.select(is_none, from_top, from_bottom)
}
