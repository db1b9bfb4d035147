//! Intrinsics that compute, each by its definition, in integers that are wide enough not to overflow.

use std::ops::RangeInclusive;

use dixel_testing::interpreter::arithmetic::combine;
use dixel_testing::interpreter::{Scalar, ScalarType};

use super::data::{Datum, scalar_type};
use crate::llvm::types::Type;

/// `name` has neither `llvm.` nor the types.
pub fn evaluate(name: &str, result: &Type, arguments: &[Datum]) -> Datum {
    if let Some(operator) = name.strip_prefix("vector.reduce.") {
        let operator = operator.trim_start_matches('s');
        let lanes = arguments[0].scalars().into_iter();
        return Datum::Scalar(lanes.reduce(|result, lane| combine(operator, result, lane).unwrap()).unwrap());
    }
    if let Some(name) = name.strip_suffix(".with.overflow") {
        let wrapped = Datum::lanewise(arguments, &|x| combine(&name[1..], x[0], x[1]).unwrap());
        let overflows = Datum::lanewise(arguments, &|x| {
            Scalar::boolean(!range(x[0].ty, name.starts_with('s')).contains(&exact(name, x[0], x[1]))).computed_from(x)
        });
        return Datum::Aggregate(vec![wrapped, overflows]);
    }
    let ty = scalar_type(result);
    Datum::lanewise(arguments, &|x| {
        let result = if ty.is_float() { Scalar::from_float(ty, float(name, x)) } else { integer(name, ty, x) };
        result.computed_from(x)
    })
}

fn range(ty: ScalarType, is_signed: bool) -> RangeInclusive<i128> {
    let half = 1 << (ty.width() - 1);
    if is_signed { -half..=half - 1 } else { 0..=2 * half - 1 }
}

/// The result without a width. The first letter of `name`, as in `sadd`, says whether the operands are signed.
fn exact(name: &str, left: Scalar, right: Scalar) -> i128 {
    let number = |scalar: Scalar| if name.starts_with('s') { scalar.signed().into() } else { i128::from(scalar.bits) };
    match &name[1..] {
        "add" => number(left) + number(right),
        "sub" => number(left) - number(right),
        "mul" => number(left).saturating_mul(number(right)),
        "shl" => number(left) << right.bits,
        "min" => number(left).min(number(right)),
        "max" => number(left).max(number(right)),
        "cmp" => (number(left) - number(right)).signum(),
        _ => panic!("unknown intrinsic {name}"),
    }
}

fn integer(name: &str, ty: ScalarType, x: &[Scalar]) -> Scalar {
    let width = x[0].ty.width();
    let spare_bits = 64 - width;
    let saturated = |number: i128, is_signed| {
        let range = range(ty, is_signed);
        number.clamp(*range.start(), *range.end()) as u64
    };
    let joined = || u128::from(x[0].bits) << width | u128::from(x[1].bits);
    let amount = || x[2].bits % u64::from(width);
    let bits = match name {
        "abs" => x[0].signed().unsigned_abs(),
        "ctlz" => (x[0].bits.leading_zeros() - spare_bits).into(),
        "cttz" => x[0].bits.trailing_zeros().min(width).into(),
        "ctpop" => x[0].bits.count_ones().into(),
        "bswap" => x[0].bits.swap_bytes() >> spare_bits,
        "bitreverse" => x[0].bits.reverse_bits() >> spare_bits,
        "fshl" => (joined() << amount() >> width) as u64,
        "fshr" => (joined() >> amount()) as u64,
        "fptosi.sat" => saturated(x[0].float() as i128, true),
        "fptoui.sat" => saturated(x[0].float() as i128, false),
        _ => match name.strip_suffix(".sat") {
            Some(name) => saturated(exact(name, x[0], x[1]), name.starts_with('s')),
            None => exact(name, x[0], x[1]) as u64,
        },
    };
    Scalar::new(ty, bits)
}

/// No operand is a NaN, and no result is rounded.
fn float(name: &str, operands: &[Scalar]) -> f64 {
    let x = |index: usize| operands[index].float();
    match name {
        "fabs" => x(0).abs(),
        "floor" => x(0).floor(),
        "ceil" => x(0).ceil(),
        "trunc" => x(0).trunc(),
        "round" => x(0).round(),
        "roundeven" | "rint" => x(0).round_ties_even(),
        "minnum" | "minimum" => x(0).min(x(1)),
        "maxnum" | "maximum" => x(0).max(x(1)),
        "copysign" => x(0).copysign(x(1)),
        "fma" | "fmuladd" => x(0) * x(1) + x(2),
        _ => panic!("unknown intrinsic {name}"),
    }
}
