//! C's approximate functions: the GPU's precision, but libm's results for zeros, infinities and NaN.
//!
//! Direct3D's own operations differ there. It gives +0 for the arcsine, the arctangent and the hyperbolic sine and tangent
//! of -0, and NaN for the hyperbolic tangent of an infinity.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use super::ieee::{copy_sign, exactly, is_negative, nan_if_either_is};
use crate::dxil::Op;
use crate::shader::BinaryOp::FMul;
use crate::shader::FloatPredicate::{Oeq, Oge, Ogt, Olt};
use crate::shader::{Builder, Ty, Value};

/// `number` where `condition` holds.
fn replace(b: &mut Builder, condition: Value, number: f64, otherwise: Value) -> Value {
    let constant = b.float(b.ty(otherwise), number);
    b.select(condition, constant, otherwise)
}

fn is_whole(b: &mut Builder, x: Value) -> Value {
    let whole = b.apply(Op::Round_z, &[x]);
    b.fcmp(Oeq, whole, x)
}

/// `Asin`, `Atan`, `Hsin` or `Htan`, whose results have the sign of `x`.
pub(crate) fn odd_function(b: &mut Builder, op: Op, x: Value) -> Value {
    let mut result = b.apply(op, &[x]);
    if b.fast {
        return result;
    }
    if op == Op::Htan {
        // From here on it rounds to 1, and the powers of e that GPUs divide are about to overflow.
        let limit = if b.ty(x) == Ty::F16 { 5.0 } else { 10.0 };
        let magnitude = b.apply(Op::FAbs, &[x]);
        let is_level = b.fcmp_with(Oge, magnitude, limit);
        result = replace(b, is_level, 1.0, result);
    }
    copy_sign(b, result, x)
}

/// The angle of the point `(x, y)`. It is found in the first quadrant, and then mirrored by the two signs.
pub(crate) fn atan2(b: &mut Builder, y: Value, x: Value) -> Value {
    exactly(b, |b| {
        let rise = b.apply(Op::FAbs, &[y]);
        let run = b.apply(Op::FAbs, &[x]);
        let slope = b.fdiv(rise, run);
        let mut angle = b.apply(Op::Atan, &[slope]);
        let is_upright = b.fcmp_with(Oeq, slope, f64::INFINITY);
        angle = replace(b, is_upright, FRAC_PI_2, angle);
        // Two infinities have no slope, nor have two zeros.
        let is_diagonal = b.fcmp(Oeq, rise, run);
        angle = replace(b, is_diagonal, FRAC_PI_4, angle);
        let is_level = b.fcmp_with(Oeq, rise, 0.0);
        angle = replace(b, is_level, 0.0, angle);
        let half_turn = b.float(b.ty(x), PI);
        let mirrored = b.fsub(half_turn, angle);
        let is_left = is_negative(b, x);
        let upper = b.select(is_left, mirrored, angle);
        let signed = copy_sign(b, upper, y);
        nan_if_either_is(b, x, y, signed)
    })
}

/// `x` to the power of a float, for any base.
pub(crate) fn pow(b: &mut Builder, x: Value, power: Value) -> Value {
    exactly(b, |b| {
        let positive = pow_of_magnitude(b, x, power);
        let half = b.float_with(FMul, power, 0.5);
        let is_even = is_whole(b, half);
        let is_integer = is_whole(b, power);
        let signed = copy_sign(b, positive, x);
        let of_integer = b.select(is_even, positive, signed);
        let is_below = b.fcmp_with(Olt, x, 0.0);
        let is_finite = b.fcmp_with(Ogt, x, f64::NEG_INFINITY);
        let has_no_root = b.and(is_below, is_finite);
        let of_fraction = replace(b, has_no_root, f64::NAN, positive);
        let general = b.select(is_integer, of_integer, of_fraction);
        // These two are 1 even if the other operand is NaN.
        let has_no_power = b.fcmp_with(Oeq, power, 0.0);
        let has_base_one = b.fcmp_with(Oeq, x, 1.0);
        let is_one = b.or(has_no_power, has_base_one);
        replace(b, is_one, 1.0, general)
    })
}

/// `|x|` to a power that is not zero.
fn pow_of_magnitude(b: &mut Builder, x: Value, power: Value) -> Value {
    let base = b.apply(Op::FAbs, &[x]);
    let general = super::pow(b, base, power);
    // A GPU's logarithm may be 0 for a base near 1, and that times an infinity is NaN.
    let shrinks = b.fcmp_with(Olt, base, 1.0);
    let is_inverted = b.fcmp_with(Olt, power, 0.0);
    let vanishes = b.xor(shrinks, is_inverted);
    let infinity = b.float(b.ty(x), f64::INFINITY);
    let limit = replace(b, vanishes, 0.0, infinity);
    let size = b.apply(Op::FAbs, &[power]);
    let is_endless = b.fcmp(Oeq, size, infinity);
    let result = b.select(is_endless, limit, general);
    let stays = b.fcmp_with(Oeq, base, 1.0);
    let result = replace(b, stays, 1.0, result);
    nan_if_either_is(b, x, power, result)
}

/// The sine and the cosine of `x` half turns.
pub(crate) fn sin_cos_pi(b: &mut Builder, x: Value) -> [Value; 2] {
    let of_half_turns = |b: &mut Builder, half_turns| {
        let angle = b.float_with(FMul, half_turns, PI);
        [Op::Sin, Op::Cos].map(|op| b.apply(op, &[angle]))
    };
    if b.fast {
        return of_half_turns(b, x);
    }
    // Taking off whole turns is exact, and keeps the product with pi from overflowing.
    let turns = b.float_with(FMul, x, 0.5);
    let whole_turns = b.apply(Op::Round_ne, &[turns]);
    let taken = b.fadd(whole_turns, whole_turns);
    let rest = b.fsub(x, taken);
    let [sine, cosine] = of_half_turns(b, rest);
    let distance = b.apply(Op::FAbs, &[rest]);
    let is_upright = b.fcmp_with(Oeq, distance, 0.5);
    let is_level = is_whole(b, rest);
    let zero = b.zero(b.ty(x));
    let signed_zero = copy_sign(b, zero, x);
    [b.select(is_level, signed_zero, sine), b.select(is_upright, zero, cosine)]
}
