//! WGSL's operators.

use super::value::{Number, Value};
use crate::wgsl::types::Scalar;

/// Gives abstract numbers the type of a concrete one beside them.
pub fn unify(numbers: &mut [Number]) {
    if let Some(ty) = numbers.iter().find_map(|number| number.ty()) {
        for number in numbers.iter_mut().filter(|number| number.ty().is_none()) {
            *number = number.convert(ty);
        }
    }
}

pub fn unary(operator: &str, operand: &Value) -> Value {
    Value::componentwise(&[operand], &|numbers| match (operator, numbers[0]) {
        ("-", x @ Number::Float(_, number)) => x.with_float(-number),
        ("-", x) => x.with_int(-x.int()),
        ("~", x) => x.with_int(!x.int()),
        (_, x) => Number::boolean(x.int() == 0),
    })
}

pub fn binary(operator: &str, left: &Value, right: &Value) -> Value {
    let is_matrix = |value: &Value| matches!(value, Value::Composite(parts) if matches!(parts[0], Value::Composite(_)));
    match (operator, left, right) {
        ("*", Value::Composite(_), Value::Composite(columns)) if is_matrix(right) => {
            let product = |column| if is_matrix(left) { binary("*", left, column) } else { dot(left, column) };
            columns.iter().map(product).collect()
        }
        // The columns of a matrix, weighted by the components of a vector.
        ("*", _, Value::Composite(_)) if is_matrix(left) => dot(left, right),
        _ => Value::componentwise(&[left, right], &|numbers| {
            unify(numbers);
            match numbers[0] {
                Number::Int(..) => integer(operator, numbers[0], numbers[1].int()),
                Number::Float(..) => float(operator, numbers[0], numbers[1].float()),
            }
        }),
    }
}

pub fn dot(left: &Value, right: &Value) -> Value {
    let products = left.members().iter().zip(right.members()).map(|(a, b)| binary("*", a, b));
    products.reduce(|sum, product| binary("+", &sum, &product)).unwrap()
}

fn integer(operator: &str, left: Number, b: i128) -> Number {
    let a = left.int();
    let width = left.ty().map_or(64, Scalar::bits) as i128;
    left.with_int(match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a.wrapping_mul(b),
        // Dividing by zero is like dividing by one. The least integer over -1 wraps back to itself, as WGSL wants.
        "/" => a.checked_div(b).unwrap_or(a),
        "%" => a.checked_rem(b).unwrap_or(0),
        "&" => a & b,
        "|" => a | b,
        "^" => a ^ b,
        "<<" => a << (b % width),
        ">>" => a >> (b % width),
        _ => return compare(operator, a, b),
    })
}

fn float(operator: &str, left: Number, b: f64) -> Number {
    let a = left.float();
    left.with_float(match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        "%" => a % b,
        _ => return compare(operator, a, b),
    })
}

fn compare<T: PartialOrd>(operator: &str, a: T, b: T) -> Number {
    Number::boolean(match operator {
        "==" => a == b,
        "!=" => a != b,
        "<" => a < b,
        "<=" => a <= b,
        ">" => a > b,
        ">=" => a >= b,
        _ => panic!("unknown operator `{operator}`"),
    })
}
