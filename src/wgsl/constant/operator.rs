//! Operators on constants.

use std::cmp::Ordering;

use naga::BinaryOperator::{self, *};
use naga::UnaryOperator;

use super::float::Arithmetic;
use super::{Operand, Outcome, from_float, from_integer, to_integer, wrapped};
use crate::wgsl::types::Scalar;

pub(in crate::wgsl) fn unary(op: UnaryOperator, operand: Operand) -> Outcome {
    let scalar = operand.numbers.scalar;
    let apply = |&bits: &u64| match op {
        UnaryOperator::Negate if scalar.is_float() => Ok((-f64::from_bits(bits)).to_bits()),
        UnaryOperator::Negate => from_integer(scalar, -to_integer(scalar, bits)),
        UnaryOperator::LogicalNot => Ok(bits ^ 1),
        UnaryOperator::BitwiseNot => Ok(wrapped(scalar, (!bits).into())),
    };
    operand.lanes.iter().map(apply).collect()
}

pub(in crate::wgsl) fn binary(op: BinaryOperator, left: Operand, right: Operand) -> Outcome {
    let scalar = left.numbers.scalar;
    let has_matrix = left.numbers.is_matrix() || right.numbers.is_matrix();
    if op == Multiply && has_matrix && left.lanes.len() > 1 && right.lanes.len() > 1 {
        return matrix_product(left, right);
    }
    let in_lane = |at| match scalar.is_float() {
        true => of_floats(op, scalar, left.float(at), right.float(at)),
        false => of_integers(op, scalar, left.integer(at), right.integer(at)),
    };
    (0..left.lanes.len().max(right.lanes.len())).map(in_lane).collect()
}

/// A vector is a row on the left, and a column on the right.
fn matrix_product(left: Operand, right: Operand) -> Outcome {
    let arithmetic = Arithmetic::new(left.numbers.scalar);
    let inner = usize::from(right.numbers.rows);
    let rows = left.lanes.len() / inner;
    let cell = |index: usize| {
        let (column, row) = (index / rows, index % rows);
        arithmetic.sum_of_products((0..inner).map(|k| (left.float(k * rows + row), right.float(column * inner + k))))
    };
    arithmetic.finish((0..rows * usize::from(right.numbers.columns)).map(cell))
}

/// `None` if it is no comparison.
fn compare(op: BinaryOperator, order: Option<Ordering>) -> Option<u64> {
    let holds = match op {
        Equal => Ordering::is_eq,
        NotEqual => Ordering::is_ne,
        Less => Ordering::is_lt,
        LessEqual => Ordering::is_le,
        Greater => Ordering::is_gt,
        GreaterEqual => Ordering::is_ge,
        _ => return None,
    };
    Some(order.is_some_and(holds).into())
}

const BY_ZERO: &str = "this divides by zero";

fn of_floats(op: BinaryOperator, scalar: Scalar, x: f64, y: f64) -> Outcome<u64> {
    if let Some(truth) = compare(op, x.partial_cmp(&y)) {
        return Ok(truth);
    }
    let exact = match op {
        Add => x + y,
        Subtract => x - y,
        Multiply => x * y,
        _ if y == 0.0 => return Err(BY_ZERO.to_owned()),
        Divide => x / y,
        _ => libm::fmod(x, y),
    };
    from_float(scalar, exact)
}

/// A `bool` counts as an integer here.
fn of_integers(op: BinaryOperator, scalar: Scalar, x: i128, y: i128) -> Outcome<u64> {
    if let Some(truth) = compare(op, Some(x.cmp(&y))) {
        return Ok(truth);
    }
    let overflow = || Err(format!("the result does not fit `{scalar}`"));
    let exact = match op {
        Add => x + y,
        Subtract => x - y,
        Multiply => x.wrapping_mul(y),
        Divide | Modulo if y == 0 => return Err(BY_ZERO.to_owned()),
        Divide | Modulo if !scalar.holds(x / y) => return overflow(),
        Divide => x / y,
        Modulo => x % y,
        ShiftLeft if x != 0 && (y >= 64 || !scalar.holds(x << y)) => return overflow(),
        ShiftLeft => x << y.min(63),
        ShiftRight => x >> y.min(64),
        And | LogicalAnd => x & y,
        InclusiveOr | LogicalOr => x | y,
        _ => x ^ y,
    };
    from_integer(scalar, exact)
}
