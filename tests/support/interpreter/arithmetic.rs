//! LLVM's operators, comparisons and casts.
//!
//! What LLVM leaves open is undefined here, though a GPU gives some result: a division by zero, a shift by the width or
//! more, and a float that does not fit its integer. Floats follow IEEE 754 and keep denormals, whatever their flags.

use std::cmp::Ordering;

use super::Result;
use super::module::Promises;
use super::value::{Scalar, ScalarType};

pub fn binary(operator: &str, promises: Promises, left: Scalar, right: Scalar) -> Result<Scalar> {
    let result = match operator {
        "and" | "or" | "xor" => bitwise(operator, left, right),
        "shl" | "lshr" | "ashr" => shift(operator, left, right),
        "add" | "sub" | "mul" => wrapping(operator, left, right),
        "udiv" | "urem" | "sdiv" | "srem" => divide(operator, left, right),
        // A double has over twice the digits of a narrower float, so rounding twice gives what rounding once would.
        "fadd" => float(left, right, |a, b| a + b),
        "fsub" => float(left, right, |a, b| a - b),
        "fmul" => float(left, right, |a, b| a * b),
        "fdiv" => float(left, right, |a, b| a / b),
        "frem" => float(left, right, |a, b| a % b),
        _ => return Err(format!("unknown operator `{operator}`")),
    };
    let is_kept = keeps_promises(operator, promises, left, right, result);
    Ok(if is_kept { result } else { Scalar::undefined(result.ty) })
}

/// An operator without flags, or one of the others that atomics and wave operations combine two values with.
pub fn combine(operator: &str, left: Scalar, right: Scalar) -> Result<Scalar> {
    let either = |takes_left: bool| if takes_left { left } else { right }.computed_from(&[left, right]);
    Ok(match operator {
        "xchg" => right,
        "min" => either(left.signed() < right.signed()),
        "max" => either(left.signed() > right.signed()),
        "umin" => either(left.bits < right.bits),
        "umax" => either(left.bits > right.bits),
        // A number wins over a NaN.
        "fmin" => either(left.float() < right.float() || right.float().is_nan()),
        "fmax" => either(left.float() > right.float() || right.float().is_nan()),
        _ => binary(operator, Promises::default(), left, right)?,
    })
}

fn bitwise(operator: &str, left: Scalar, right: Scalar) -> Scalar {
    let undefined = left.undefined | right.undefined;
    let known_zeros = !(left.bits | left.undefined) | !(right.bits | right.undefined);
    let known_ones = left.bits | right.bits;
    match operator {
        "and" => Scalar::partly_defined(left.ty, left.bits & right.bits, undefined & !known_zeros),
        "or" => Scalar::partly_defined(left.ty, known_ones, undefined & !known_ones),
        _ => Scalar::partly_defined(left.ty, left.bits ^ right.bits, undefined),
    }
}

fn shift(operator: &str, value: Scalar, amount: Scalar) -> Scalar {
    if !amount.is_defined() || amount.bits >= value.ty.width().into() {
        return Scalar::undefined(value.ty);
    }
    let shifted = |bits: u64| match operator {
        "shl" => bits << amount.bits,
        "lshr" => bits >> amount.bits,
        _ => (Scalar::new(value.ty, bits).signed() >> amount.bits) as u64,
    };
    Scalar::partly_defined(value.ty, shifted(value.bits), shifted(value.undefined))
}

fn wrapping(operator: &str, left: Scalar, right: Scalar) -> Scalar {
    let zero = Scalar::new(left.ty, 0);
    let bits = match operator {
        "add" => left.bits.wrapping_add(right.bits),
        "sub" => left.bits.wrapping_sub(right.bits),
        _ if left == zero || right == zero => return zero,
        _ => left.bits.wrapping_mul(right.bits),
    };
    // Carries only go up, so the bits below the lowest undefined one are known.
    let undefined = left.undefined | right.undefined;
    Scalar::partly_defined(left.ty, bits, undefined | undefined.wrapping_neg())
}

fn divide(operator: &str, left: Scalar, right: Scalar) -> Scalar {
    let ty = left.ty;
    let is_least = left.bits == 1 << (ty.width() - 1);
    let overflows = operator.starts_with('s') && is_least && right.signed() == -1;
    if right.bits == 0 || overflows {
        return Scalar::undefined(ty);
    }
    let bits = match operator {
        "udiv" => left.bits / right.bits,
        "urem" => left.bits % right.bits,
        "sdiv" => (left.signed() / right.signed()) as u64,
        _ => (left.signed() % right.signed()) as u64,
    };
    Scalar::new(ty, bits).computed_from(&[left, right])
}

fn float(left: Scalar, right: Scalar, operator: fn(f64, f64) -> f64) -> Scalar {
    Scalar::from_float(left.ty, operator(left.float(), right.float())).computed_from(&[left, right])
}

fn keeps_promises(operator: &str, promises: Promises, left: Scalar, right: Scalar, result: Scalar) -> bool {
    if !result.is_defined() {
        return true;
    }
    // Whether the result, with each scalar read as `number` says, is that of arithmetic without a width.
    let is_true = |number: fn(Scalar) -> i128| match operator {
        "add" => number(left) + number(right) == number(result),
        "sub" => number(left) - number(right) == number(result),
        "mul" => number(left).checked_mul(number(right)) == Some(number(result)),
        "shl" => number(left) << right.bits == number(result),
        "lshr" | "ashr" => number(result) << right.bits == number(left),
        _ => number(result) * number(right) == number(left),
    };
    let as_unsigned = promises.no_unsigned_wrap || promises.exact && matches!(operator, "lshr" | "udiv");
    let as_signed = promises.no_signed_wrap || promises.exact && matches!(operator, "ashr" | "sdiv");
    (!as_unsigned || is_true(|scalar| scalar.bits.into())) && (!as_signed || is_true(|scalar| scalar.signed().into()))
}

pub fn compare(predicate: &str, left: Scalar, right: Scalar) -> Result<Scalar> {
    // The last two letters name the relation. One before them says how to order the operands.
    let (manner, relation) = predicate.split_at(predicate.len().saturating_sub(2));
    let ordering = match manner {
        _ if left.ty.is_float() => left.float().partial_cmp(&right.float()),
        "s" => Some(left.signed().cmp(&right.signed())),
        _ => Some(left.bits.cmp(&right.bits)),
    };
    let truth = match (predicate, ordering) {
        ("true" | "false", _) => return Ok(Scalar::boolean(predicate == "true")),
        ("ord" | "uno", _) => ordering.is_some() == (predicate == "ord"),
        (_, None) => manner == "u",
        (_, Some(ordering)) => holds(relation, ordering)?,
    };
    Ok(Scalar::boolean(truth).computed_from(&[left, right]))
}

fn holds(relation: &str, ordering: Ordering) -> Result<bool> {
    Ok(match relation {
        "eq" => ordering.is_eq(),
        "ne" => ordering.is_ne(),
        "lt" => ordering.is_lt(),
        "le" => ordering.is_le(),
        "gt" => ordering.is_gt(),
        "ge" => ordering.is_ge(),
        _ => return Err(format!("unknown relation `{relation}`")),
    })
}

pub fn cast(operator: &str, value: Scalar, to: ScalarType) -> Result<Scalar> {
    let converted = match operator {
        "trunc" | "zext" | "bitcast" => return Ok(Scalar::partly_defined(to, value.bits, value.undefined)),
        "sext" => {
            let undefined = Scalar::new(value.ty, value.undefined).signed();
            return Ok(Scalar::partly_defined(to, value.signed() as u64, undefined as u64));
        }
        "fptrunc" | "fpext" => Scalar::from_float(to, value.float()),
        "uitofp" => integer_to_float(value.bits.into(), to),
        "sitofp" => integer_to_float(value.signed().into(), to),
        "fptoui" => float_to_integer(value.float(), 0.0, to),
        "fptosi" => float_to_integer(value.float(), -(2f64.powi(to.width() as i32 - 1)), to),
        _ => return Err(format!("unknown cast `{operator}`")),
    };
    Ok(converted.computed_from(&[value]))
}

fn integer_to_float(number: i128, to: ScalarType) -> Scalar {
    // By way of a double, a 64-bit integer would be rounded twice.
    Scalar::from_float(to, if to == ScalarType::F32 { (number as f32).into() } else { number as f64 })
}

/// `least` is the smallest integer of the type.
fn float_to_integer(number: f64, least: f64, to: ScalarType) -> Scalar {
    let range = least..least + 2f64.powi(to.width() as i32);
    if range.contains(&number.trunc()) { Scalar::new(to, number as i128 as u64) } else { Scalar::undefined(to) }
}

/// Of two scalars, one is chosen by an undefined condition. Only the bits in which they agree are known.
pub fn either(first: Scalar, second: Scalar) -> Scalar {
    Scalar::partly_defined(first.ty, first.bits, first.undefined | second.undefined | (first.bits ^ second.bits))
}
