//! The functions of IEEE 754 that look at a float's exact value or bits.

use super::odd_width::Int;
use crate::dxil::{Denormals, Op};
use crate::shader::BinaryOp::*;
use crate::shader::FloatPredicate::{Oeq, Oge, Ogt, Ole, Olt, Uno};
use crate::shader::{Builder, CastOp, IntPredicate, Ty, Unroll, Value};

/// The bits of `llvm.is.fpclass` for both kinds of NaN, and for the others with both signs.
const NANS: u64 = 0x3;
const INFINITIES: u64 = 0x204;
const NORMALS: u64 = 0x108;
const DENORMALS: u64 = 0x90;
const ZEROS: u64 = 0x60;

/// The fields of the word that holds a float's sign.
#[derive(Clone, Copy)]
struct Format {
    sign: u64,
    fraction_bits: u64,
    bias: u64,
}

impl Format {
    fn of(ty: Ty) -> Self {
        match ty {
            Ty::F16 => Self { sign: 1 << 15, fraction_bits: 10, bias: 15 },
            Ty::F32 => Self { sign: 1 << 31, fraction_bits: 23, bias: 127 },
            _ => Self { sign: 1 << 31, fraction_bits: 20, bias: 1023 },
        }
    }

    fn infinity(self) -> u64 {
        (2 * self.bias + 1) << self.fraction_bits
    }
}

/// A float's bits, as `I32` values.
struct Words {
    /// Holds the sign and the exponent.
    high: Value,
    /// Zero unless the float is a double.
    low: Value,
}

fn words(b: &mut Builder, x: Value) -> Words {
    if b.ty(x) == Ty::F64 {
        let [low, high] = b.split(x);
        return Words { high, low };
    }
    Words { high: b.reinterpret(x, Ty::I32), low: b.i32(0) }
}

fn from_words(b: &mut Builder, ty: Ty, high: Value, low: Value) -> Value {
    if ty == Ty::F64 { b.join(ty, low, high) } else { b.reinterpret(high, ty) }
}

/// Builds `body` so that no optimiser may rewrite its float operations.
pub(super) fn exactly<T>(b: &mut Builder, body: impl FnOnce(&mut Builder) -> T) -> T {
    let fast = std::mem::replace(&mut b.fast, false);
    let result = body(b);
    b.fast = fast;
    result
}

pub(crate) fn copy_sign(b: &mut Builder, magnitude: Value, sign: Value) -> Value {
    let ty = b.ty(sign);
    let Words { high, low } = words(b, magnitude);
    let other = words(b, sign).high;
    let bit = Format::of(ty).sign;
    let kept = b.binary_with(And, high, bit - 1);
    let taken = b.binary_with(And, other, bit);
    let high = b.or(kept, taken);
    from_words(b, ty, high, low)
}

/// Whether the sign bit is set, as it is for -0.
pub(super) fn is_negative(b: &mut Builder, x: Value) -> Value {
    let high = words(b, x).high;
    b.icmp_with(IntPredicate::Uge, high, Format::of(b.ty(x)).sign)
}

/// Changes only the sign bit. DXIL's own negation is a subtraction, which may flush a denormal and keep a NaN's sign.
pub(crate) fn negate(b: &mut Builder, x: Value) -> Value {
    if b.fast {
        return b.fneg(x);
    }
    let ty = b.ty(x);
    let Words { high, low } = words(b, x);
    let flipped = b.binary_with(Xor, high, Format::of(ty).sign);
    from_words(b, ty, flipped, low)
}

/// Clears only the sign bit. `FAbs` may give any NaN for a NaN.
pub(crate) fn magnitude(b: &mut Builder, x: Value) -> Value {
    if b.fast {
        return b.apply(Op::FAbs, &[x]);
    }
    let zero = b.zero(b.ty(x));
    copy_sign(b, x, zero)
}

/// `x` as arithmetic would give it: a NaN is quiet, and a denormal is zero if the function flushes those.
pub(crate) fn canonicalize(b: &mut Builder, x: Value) -> Value {
    let ty = b.ty(x);
    let mut result = x;
    if ty == Ty::F32 && b.float_mode().denormals == Some(Denormals::Flush) {
        let zero = b.zero(ty);
        let flushed = copy_sign(b, zero, x);
        let is_denormal = is_class(b, x, DENORMALS);
        result = b.select(is_denormal, flushed, x);
    }
    if b.fast { result } else { nan_if_either_is(b, x, x, result) }
}

/// NaN if `x` or `y` is one, and otherwise `result`.
pub(super) fn nan_if_either_is(b: &mut Builder, x: Value, y: Value, result: Value) -> Value {
    let has_nan = b.fcmp(Uno, x, y);
    let nan = b.float(b.ty(result), f64::NAN);
    b.select(has_nan, nan, result)
}

/// A float as an `I32` in which each class, such as the denormals or the NaNs, is one range of numbers.
struct Ranked {
    bits: Value,
    /// The same without the sign.
    magnitude: Value,
}

fn ranked(b: &mut Builder, x: Value) -> Ranked {
    let Words { high, low } = words(b, x);
    // The lowest bit stands for all of the low word.
    let has_low = b.icmp_with(IntPredicate::Ne, low, 0);
    let has_low = b.resize(has_low, Ty::I32, false);
    let bits = b.or(high, has_low);
    Ranked { bits, magnitude: b.binary_with(And, bits, Format::of(b.ty(x)).sign - 1) }
}

/// `IsNaN` and its kin, which DXIL has only for some widths.
pub(crate) fn classify(b: &mut Builder, op: Op, x: Value) -> Value {
    let predicate = match op {
        Op::IsNaN => IntPredicate::Ugt,
        Op::IsInf => IntPredicate::Eq,
        Op::IsFinite => IntPredicate::Ult,
        Op::IsNormal => return is_class(b, x, NORMALS),
        _ => return b.failed_value(Ty::I1, "a float is classified by an operation that tests nothing"),
    };
    let magnitude = ranked(b, x).magnitude;
    b.icmp_with(predicate, magnitude, Format::of(b.ty(x)).infinity())
}

/// Whether `x` is in one of the classes that the bits of `classes` name, as for `llvm.is.fpclass`.
pub(crate) fn is_class(b: &mut Builder, x: Value, classes: u64) -> Value {
    let format = Format::of(b.ty(x));
    let Ranked { bits, magnitude } = ranked(b, x);
    let normal = 1 << format.fraction_bits;
    let infinity = format.infinity();
    let quiet = infinity + normal / 2;
    let mut holds = b.bool(false);
    let mut include = |b: &mut Builder, value, first: u64, end: u64| {
        let distance = b.binary_with(Sub, value, first);
        let is_within = b.icmp_with(IntPredicate::Ult, distance, end - first);
        holds = b.or(holds, is_within);
    };
    let ranges = [
        (0, 0, infinity + 1, quiet),
        (1, 1, quiet, format.sign),
        (2, 9, infinity, infinity + 1),
        (3, 8, normal, infinity),
        (4, 7, 1, normal),
        (5, 6, 0, 1),
    ];
    for (negative, positive, first, end) in ranges {
        match [negative, positive].map(|class| classes >> class & 1 != 0) {
            [true, true] => include(b, magnitude, first, end),
            [true, false] => include(b, bits, format.sign + first, format.sign + end),
            [false, true] => include(b, bits, first, end),
            [false, false] => {}
        }
    }
    holds
}

/// One of the four `Round_` operations, also of a double.
pub(crate) fn round(b: &mut Builder, op: Op, x: Value) -> Value {
    /// From here on every double is whole, so adding it rounds.
    const WHOLE: f64 = (1u64 << 52) as f64;
    if b.ty(x) != Ty::F64 {
        return b.apply(op, &[x]);
    }
    exactly(b, |b| {
        let magnitude = b.apply(Op::FAbs, &[x]);
        let raised = b.float_with(FAdd, magnitude, WHOLE);
        let nearest = b.float_with(FSub, raised, WHOLE);
        let signed = copy_sign(b, nearest, x);
        let (near, passes, step) = match op {
            Op::Round_ni => (signed, b.fcmp(Ogt, signed, x), -1.0),
            Op::Round_pi => (signed, b.fcmp(Olt, signed, x), 1.0),
            Op::Round_z => (nearest, b.fcmp(Ogt, nearest, magnitude), -1.0),
            Op::Round_ne => (nearest, b.bool(false), 0.0),
            _ => return b.failed_value(Ty::F64, "a double is rounded by an operation that does not round"),
        };
        let stepped = b.float_with(FAdd, near, step);
        let rounded = b.select(passes, stepped, near);
        let rounded = copy_sign(b, rounded, x);
        let is_small = b.fcmp_with(Olt, magnitude, WHOLE);
        b.select(is_small, rounded, x)
    })
}

/// The nearest whole number, and of two the one further from zero.
pub(crate) fn round_away(b: &mut Builder, x: Value) -> Value {
    exactly(b, |b| {
        let whole = round(b, Op::Round_z, x);
        let one = b.float(b.ty(x), 1.0);
        let fraction = b.fsub(x, whole);
        let distance = b.apply(Op::FAbs, &[fraction]);
        let step = copy_sign(b, one, x);
        let is_far = b.fcmp_with(Oge, distance, 0.5);
        let further = b.fadd(whole, step);
        b.select(is_far, further, whole)
    })
}

/// The fraction and the whole part.
pub(crate) fn modf(b: &mut Builder, x: Value) -> [Value; 2] {
    let whole = round(b, Op::Round_z, x);
    let zero = b.zero(b.ty(x));
    let is_whole = b.fcmp(Oeq, x, whole);
    let difference = b.fsub(x, whole);
    let fraction = b.select(is_whole, zero, difference);
    [copy_sign(b, fraction, x), whole]
}

/// `FMin` or `FMax`, but -0 is below +0.
pub(crate) fn extreme_number(b: &mut Builder, op: Op, x: Value, y: Value) -> Value {
    let plain = b.apply(op, &[x, y]);
    let is_not_zero = |value| b.as_float(value).is_some_and(|number| number != 0.0);
    if b.fast || is_not_zero(x) || is_not_zero(y) {
        return plain;
    }
    let is_x_lower = is_negative(b, x);
    let of_equals = if op == Op::FMin { b.select(is_x_lower, x, y) } else { b.select(is_x_lower, y, x) };
    let are_equal = b.fcmp(Oeq, x, y);
    b.select(are_equal, of_equals, plain)
}

/// Like [`extreme_number`], but a NaN wins.
pub(crate) fn extreme(b: &mut Builder, op: Op, x: Value, y: Value) -> Value {
    let number = extreme_number(b, op, x, y);
    if b.fast { number } else { nan_if_either_is(b, x, y, number) }
}

/// C's `fmod`, which is exact. Drivers make `x - y * trunc(x / y)` of `frem`, which is wrong for a large quotient, for an
/// infinite `y` and in the sign of a zero.
///
/// This is long division. `step` doubles from `|y|` until it passes half of the rest, and is then taken off and halved.
/// No subtraction rounds, since each takes off at least half.
pub(crate) fn remainder(b: &mut Builder, x: Value, y: Value) -> Value {
    if b.fast || b.as_constant(x).and(b.as_constant(y)).is_some() {
        return b.binary(FRem, x, y);
    }
    let dividend = b.apply(Op::FAbs, &[x]);
    let divisor = b.apply(Op::FAbs, &[y]);
    let is_finite = b.fcmp_with(Olt, dividend, f64::INFINITY);
    let divides = b.fcmp_with(Ogt, divisor, 0.0);
    let is_defined = b.and(is_finite, divides);
    let nan = b.float(b.ty(x), f64::NAN);
    let first_rest = b.select(is_defined, dividend, nan);

    let header = b.block();
    let done = b.block();
    b.jump(header, &[first_rest, divisor]);
    let Some(&[rest, step]) = b.start_loop(header, Unroll::Never).as_deref() else { return first_rest };
    let doubled = b.fadd(step, step);
    let halved = b.float_with(FMul, step, 0.5);
    let grows = b.fcmp(Ole, doubled, rest);
    let next_step = b.select(grows, doubled, halved);
    let fits = b.fcmp(Ole, step, rest);
    let difference = b.fsub(rest, step);
    let reduced = b.select(fits, difference, rest);
    let next_rest = b.select(grows, rest, reduced);
    let has_more = b.fcmp(Oge, next_rest, divisor);
    // This ends the loop on a GPU that flushes a denormal step, but compares it as it is.
    let has_step = b.fcmp(Oge, next_step, divisor);
    let goes_on = b.and(has_more, has_step);
    b.branch(goes_on, (header, &[next_rest, next_step]), (done, &[]));
    b.start(done);
    copy_sign(b, next_rest, x)
}

/// Converts to an integer held in `ty`, which has at least 16 bits. What lies outside it gives a limit, and NaN zero.
pub(crate) fn to_int_saturating(b: &mut Builder, x: Value, int: Int, ty: Ty) -> Value {
    let end = (1u128 << (int.bits - u32::from(int.signed))) as f64;
    let converted = b.cast(if int.signed { CastOp::FpToSi } else { CastOp::FpToUi }, x, ty);
    let (lowest, highest) = int.limits();
    let cases = [
        (b.fcmp_with(Ole, x, if int.signed { -end } else { 0.0 }), lowest),
        (b.fcmp_with(Oge, x, end), highest),
        (b.fcmp(Uno, x, x), 0),
    ];
    cases.into_iter().fold(int.wrap(b, converted), |result, (applies, bits)| {
        let limit = b.int(ty, bits);
        b.select(applies, limit, result)
    })
}

/// `x` to the power of a signed `I32`, by repeated squaring.
pub(crate) fn integer_pow(b: &mut Builder, x: Value, power: Value) -> Value {
    let one = b.float(b.ty(x), 1.0);
    let magnitude = super::abs(b, power);
    let mut result = one;
    let mut square = x;
    for position in 0..u64::BITS - b.at_most(magnitude).leading_zeros() {
        let bit = b.binary_with(And, magnitude, 1 << position);
        let counts = b.icmp_with(IntPredicate::Ne, bit, 0);
        let product = b.fmul(result, square);
        result = b.select(counts, product, result);
        square = b.fmul(square, square);
    }
    let is_negative = b.icmp_with(IntPredicate::Slt, power, 0);
    let reciprocal = b.fdiv(one, result);
    b.select(is_negative, reciprocal, result)
}

/// `x` times two to the power of a signed `I32`.
pub(crate) fn ldexp(b: &mut Builder, x: Value, power: Value) -> Value {
    let ty = b.ty(x);
    let format = Format::of(b.ty(x));
    let [lowest, highest] = [1u64.wrapping_sub(format.bias), format.bias].map(|limit| b.int(Ty::I32, limit));
    let mut rest = power;
    let zero = b.i32(0);
    // Three normal powers of two span the whole range. The smallest step comes first, so only the last one rounds.
    let factors = [(); 3].map(|()| {
        let floored = b.apply(Op::IMax, &[rest, lowest]);
        let step = b.apply(Op::IMin, &[floored, highest]);
        rest = b.sub(rest, step);
        let biased = b.binary_with(Add, step, format.bias);
        let high = b.binary_with(Shl, biased, format.fraction_bits);
        from_words(b, ty, high, zero)
    });
    exactly(b, |b| factors.into_iter().rfold(x, |scaled, factor| b.fmul(scaled, factor)))
}

/// The fraction from a half up to one, and the exponent as an `I32`. Zeros, infinities and NaN stay, with 0.
pub(crate) fn frexp(b: &mut Builder, x: Value) -> [Value; 2] {
    let ty = b.ty(x);
    let format = Format::of(b.ty(x));
    let lift = format.fraction_bits + if ty == Ty::F64 { 32 } else { 0 };
    let own = words(b, x).high;
    let field = b.binary_with(And, own, format.infinity());
    let is_tiny = b.icmp_with(IntPredicate::Eq, field, 0);
    let lifted = exactly(b, |b| b.float_with(FMul, x, (1u64 << lift) as f64));
    let normal = b.select(is_tiny, lifted, x);
    let Words { high, low } = words(b, normal);
    let field = b.binary_with(And, high, format.infinity());
    let biased = b.binary_with(LShr, field, format.fraction_bits);
    let [of_tiny, of_normal, zero] = [format.bias - 1 + lift, format.bias - 1, 0].map(|bias| b.int(Ty::I32, bias));
    let bias = b.select(is_tiny, of_tiny, of_normal);
    let exponent = b.sub(biased, bias);
    let rest = b.xor(high, field);
    let high = b.binary_with(Or, rest, (format.bias - 1) << format.fraction_bits);
    let fraction = from_words(b, ty, high, low);
    let stays = is_class(b, normal, NANS | INFINITIES | ZEROS);
    [b.select(stays, x, fraction), b.select(stays, zero, exponent)]
}
