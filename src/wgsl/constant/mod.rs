//! Evaluates operators, conversions and built-in functions on constants.
//!
//! A constant is a run of 64-bit words, one for each scalar. A float of any type is held as the `f64` of the same value,
//! and an integer is extended by its sign. So zero is 0 in every type. The arguments' types have been checked.

mod float;
mod integer;
mod operator;
mod packing;

use naga::{Literal, MathFunction};
pub(super) use operator::{binary, unary};
use smallvec::SmallVec;

use super::types::{Numbers, Scalar};

/// The scalars of one value. A matrix is stored by columns.
pub(super) type Lanes = SmallVec<[u64; 16]>;

/// The error is the reason, as a sentence.
pub(super) type Outcome<T = Lanes> = Result<T, String>;

#[derive(Clone, Copy)]
pub(super) struct Operand<'a> {
    pub numbers: Numbers,
    pub lanes: &'a [u64],
}

impl Operand<'_> {
    /// A scalar stands for itself in every lane.
    pub fn lane(self, index: usize) -> u64 {
        self.lanes[index.min(self.lanes.len() - 1)]
    }

    fn float(self, index: usize) -> f64 {
        f64::from_bits(self.lane(index))
    }

    fn integer(self, index: usize) -> i128 {
        to_integer(self.numbers.scalar, self.lane(index))
    }
}

pub(super) fn to_integer(scalar: Scalar, bits: u64) -> i128 {
    if scalar == Scalar::U64 { bits.into() } else { (bits as i64).into() }
}

/// The nearest `f64`, in which callers give and get overrides.
pub(super) fn to_number(scalar: Scalar, bits: u64) -> f64 {
    if scalar.is_float() { f64::from_bits(bits) } else { to_integer(scalar, bits) as f64 }
}

/// Keeps the low bits, as many as the type has.
fn wrapped(scalar: Scalar, integer: i128) -> u64 {
    let spare = 64 - scalar.bits();
    let high = (integer as u64) << spare;
    if scalar.is_unsigned() { high >> spare } else { (high as i64 >> spare) as u64 }
}

/// The result of arithmetic: concrete integers wrap around, and abstract ones must not overflow.
fn from_integer(scalar: Scalar, integer: i128) -> Outcome<u64> {
    if scalar.is_abstract() && !scalar.holds(integer) {
        return Err(format!("{integer} does not fit `{scalar}`"));
    }
    Ok(wrapped(scalar, integer))
}

fn from_float(scalar: Scalar, value: f64) -> Outcome<u64> {
    match scalar.round(value) {
        rounded if rounded.is_finite() => Ok(rounded.to_bits()),
        _ if value.is_finite() => Err(format!("{value:e} does not fit `{scalar}`")),
        _ if value.is_nan() => Err("the result is not a number".to_owned()),
        _ => Err("the result is infinite".to_owned()),
    }
}

/// As the constructor of `to` converts, which is also how abstract numbers become concrete.
#[inline]
pub(super) fn convert(from: Scalar, to: Scalar, bits: u64) -> Outcome<u64> {
    if from.is_float() {
        let value = f64::from_bits(bits);
        return match to {
            Scalar::Bool => Ok((value != 0.0).into()),
            _ if to.is_float() => from_float(to, value),
            _ => Ok(saturated(from, to, value) as u64),
        };
    }
    let integer = to_integer(from, bits);
    match to {
        Scalar::Bool => Ok((integer != 0).into()),
        // Going through `f64` would round twice.
        Scalar::F32 if from == Scalar::U64 => from_float(to, (bits as f32).into()),
        Scalar::F32 => from_float(to, (bits as i64 as f32).into()),
        _ if to.is_float() => from_float(to, integer as f64),
        _ if from.is_abstract() && !to.holds(integer) => Err(format!("{integer} does not fit `{to}`")),
        _ => Ok(wrapped(to, integer)),
    }
}

/// The integer of `to` that is nearest to the whole part of `value`, among those that `from` has too.
fn saturated(from: Scalar, to: Scalar, value: f64) -> i128 {
    let precision = match from {
        Scalar::F16 => half::f16::MANTISSA_DIGITS,
        Scalar::F32 => f32::MANTISSA_DIGITS,
        _ => f64::MANTISSA_DIGITS,
    };
    let (least, greatest) = to.range();
    let lost = greatest.count_ones().saturating_sub(precision);
    (value as i128).clamp(least, greatest >> lost << lost)
}

/// The bits that a scalar has in memory.
fn encoded(scalar: Scalar, bits: u64) -> u64 {
    match scalar {
        Scalar::F16 => half::f16::from_f64(f64::from_bits(bits)).to_bits().into(),
        Scalar::F32 => (f64::from_bits(bits) as f32).to_bits().into(),
        _ => bits,
    }
}

fn decoded(scalar: Scalar, stored: u64) -> Outcome<u64> {
    match scalar {
        Scalar::F16 => from_float(scalar, half::f16::from_bits(stored as u16).to_f64()),
        Scalar::F32 => from_float(scalar, f32::from_bits(stored as u32).into()),
        Scalar::F64 => from_float(scalar, f64::from_bits(stored)),
        _ => Ok(wrapped(scalar, stored.into())),
    }
}

pub(super) fn bitcast(value: Operand, to: Scalar) -> Outcome {
    let from = value.numbers.scalar;
    let stored = |&lane: &u64| encoded(from, lane).to_le_bytes().into_iter().take(from.bytes() as usize);
    let bytes: SmallVec<[u8; 32]> = value.lanes.iter().flat_map(stored).collect();
    let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
    bytes.chunks(to.bytes() as usize).map(|bytes| decoded(to, word(bytes))).collect()
}

pub(super) fn math(function: MathFunction, arguments: &[Operand]) -> Outcome {
    match packing::evaluate(function, arguments) {
        Some(outcome) => outcome,
        None if arguments[0].numbers.scalar.is_float() => float::evaluate(function, arguments),
        None => integer::evaluate(function, arguments),
    }
}

pub(super) fn literal(scalar: Scalar, bits: u64) -> Literal {
    let float = f64::from_bits(bits);
    match scalar {
        Scalar::Bool => Literal::Bool(bits != 0),
        Scalar::I16 => Literal::I16(bits as i16),
        Scalar::U16 => Literal::U16(bits as u16),
        Scalar::I32 => Literal::I32(bits as i32),
        Scalar::U32 => Literal::U32(bits as u32),
        Scalar::I64 | Scalar::AbstractInt => Literal::I64(bits as i64),
        Scalar::U64 => Literal::U64(bits),
        Scalar::F16 => Literal::F16(half::f16::from_f64(float)),
        Scalar::F32 => Literal::F32(float as f32),
        Scalar::F64 | Scalar::AbstractFloat => Literal::F64(float),
    }
}

/// The value that a caller gives an override, as WebGPU converts it.
pub(super) fn given(scalar: Scalar, value: f64) -> Outcome<u64> {
    match scalar {
        Scalar::Bool => Ok((value != 0.0 && !value.is_nan()).into()),
        _ if scalar.is_float() => from_float(scalar, value),
        _ if value.is_finite() && scalar.holds(value as i128) => Ok(value as i128 as u64),
        _ => Err(format!("{value} does not fit `{scalar}`")),
    }
}

fn not_constant() -> String {
    "this function cannot be evaluated while compiling".to_owned()
}
