//! Functions of single floats.

use crate::dxil::Op;
use crate::shader::BinaryOp::{And, FMul, LShr, Or, Sub};
use crate::shader::{Builder, CastOp, FloatPredicate, IntPredicate, Ty, Value, expand};

/// The remainder with the sign of `x`.
pub(crate) fn truncated_remainder(b: &mut Builder, x: Value, divisor: Value) -> Value {
    let quotient = b.fdiv(x, divisor);
    let times = b.apply(Op::Round_z, &[quotient]);
    let whole = b.fmul(divisor, times);
    b.fsub(x, whole)
}

/// Clamps to the floats that the integer type holds, and truncates. NaN becomes the lowest.
pub(crate) fn saturating_to_int(b: &mut Builder, x: Value, to: Ty, signed: bool) -> Value {
    let from = b.ty(x);
    let (digits, finite) = match from {
        Ty::F16 => (half::f16::MANTISSA_DIGITS, half::f16::MAX.to_f64_const()),
        Ty::F32 => (f32::MANTISSA_DIGITS, f32::MAX.into()),
        _ => (f64::MANTISSA_DIGITS, f64::MAX),
    };
    let bits = to.bits() - u32::from(signed);
    let bound = (1u128 << bits) as f64;
    let step = (1u64 << bits.saturating_sub(digits)) as f64;
    let lowest = b.float(from, if signed { -bound.min(finite) } else { 0.0 });
    let highest = b.float(from, (bound - step).min(finite));
    let raised = b.apply(Op::FMax, &[x, lowest]);
    let clamped = b.apply(Op::FMin, &[raised, highest]);
    b.cast(if signed { CastOp::FpToSi } else { CastOp::FpToUi }, clamped, to)
}

/// -1, 0 or 1, in the type of `x`, which is a float or a signed integer.
pub(crate) fn sign(b: &mut Builder, x: Value) -> Value {
    let ty = b.ty(x);
    if !ty.is_float() {
        let least = b.int(ty, u64::MAX);
        let most = b.int(ty, 1);
        let raised = b.apply(Op::IMax, &[x, least]);
        return b.apply(Op::IMin, &[raised, most]);
    }
    [(FloatPredicate::Olt, -1.0), (FloatPredicate::Ogt, 1.0)].into_iter().fold(b.zero(ty), |otherwise, (test, sign)| {
        let holds = b.fcmp_with(test, x, 0.0);
        let sign = b.float(ty, sign);
        b.select(holds, sign, otherwise)
    })
}

pub(crate) fn atanh(b: &mut Builder, x: Value) -> Value {
    let one = b.float(b.ty(x), 1.0);
    let above = b.fadd(one, x);
    let below = b.fsub(one, x);
    let ratio = b.fdiv(above, below);
    let twice = expand::log(b, ratio);
    b.float_with(FMul, twice, 0.5)
}

/// `frexp`: a fraction from a half up to one, and an `I32`. Denormal floats and doubles count as zero.
pub(crate) fn fraction_and_exponent(b: &mut Builder, x: Value) -> (Value, Value) {
    let ty = b.ty(x);
    if ty == Ty::F16 {
        let wide = b.cast(CastOp::FpExt, x, Ty::F32);
        let (fraction, exponent) = fraction_and_exponent(b, wide);
        return (b.cast(CastOp::FpTrunc, fraction, ty), exponent);
    }
    // The word with the exponent, and where in it that lies.
    let ([low, high], shift, mask) =
        if ty == Ty::F64 { (b.split(x), 20, 0x7FF) } else { ([b.bitcast(x, Ty::I32); 2], 23, 0xFF) };
    let of_half = (mask >> 1) - 1;
    let shifted = b.binary_with(LShr, high, shift);
    let biased = b.binary_with(And, shifted, mask);
    let exponent = b.binary_with(Sub, biased, of_half);
    let rest = b.binary_with(And, high, !(mask << shift));
    let high = b.binary_with(Or, rest, of_half << shift);
    let fraction = if ty == Ty::F64 { b.join(ty, low, high) } else { b.bitcast(high, ty) };
    let is_zero = b.icmp_with(IntPredicate::Eq, biased, 0);
    let zero = b.zero(ty);
    (b.select(is_zero, zero, fraction), b.select(is_zero, biased, exponent))
}
