//! The built-in functions that put several numbers into one word, and take them out again.

use naga::MathFunction::{self, *};
use smallvec::smallvec;

use super::{Operand, Outcome, decoded, encoded, from_float};
use crate::wgsl::types::Scalar;

/// Joins the low bits of `field(0)`, `field(1)` and so on, one for each component of `value`.
fn pack(value: Operand, field: impl Fn(usize) -> Outcome<i64>) -> Outcome {
    let width = 32 / value.lanes.len();
    let mut word = 0;
    for at in 0..value.lanes.len() {
        word |= (field(at)? as u64 & ((1 << width) - 1)) << (at * width);
    }
    Ok(smallvec![word])
}

/// The `count` equal fields of a word, from the lowest.
fn fields(word: Operand, count: u32, is_signed: bool) -> impl Iterator<Item = i64> {
    let word = word.lane(0) as u32;
    let width = 32 / count;
    (1..=count).map(move |number| {
        let high = word << (32 - number * width);
        if is_signed { (high as i32 >> (32 - width)).into() } else { (high >> (32 - width)).into() }
    })
}

/// `None` if it is none of these functions.
pub(super) fn evaluate(function: MathFunction, arguments: &[Operand]) -> Option<Outcome> {
    let x = arguments[0];
    let normalised =
        |least: f64, scale: f64| pack(x, |at| Ok((0.5 + scale * x.float(at).clamp(least, 1.0)).floor() as i64));
    let fractions = |count, is_signed, scale: f64| {
        fields(x, count, is_signed).map(|field| from_float(Scalar::F32, (field as f64 / scale).max(-1.0))).collect()
    };
    Some(match function {
        Pack4x8snorm => normalised(-1.0, 127.0),
        Pack4x8unorm => normalised(0.0, 255.0),
        Pack2x16snorm => normalised(-1.0, 32767.0),
        Pack2x16unorm => normalised(0.0, 65535.0),
        Pack2x16float => pack(x, |at| Ok(encoded(Scalar::F16, from_float(Scalar::F16, x.float(at))?) as i64)),
        Pack4xI8 | Pack4xU8 => pack(x, |at| Ok(x.integer(at) as i64)),
        Pack4xI8Clamp => pack(x, |at| Ok(x.integer(at).clamp(-128, 127) as i64)),
        Pack4xU8Clamp => pack(x, |at| Ok(x.integer(at).min(255) as i64)),
        Unpack4x8snorm => fractions(4, true, 127.0),
        Unpack4x8unorm => fractions(4, false, 255.0),
        Unpack2x16snorm => fractions(2, true, 32767.0),
        Unpack2x16unorm => fractions(2, false, 65535.0),
        Unpack2x16float => fields(x, 2, false).map(|field| decoded(Scalar::F16, field as u64)).collect(),
        Unpack4xI8 | Unpack4xU8 => Ok(fields(x, 4, function == Unpack4xI8).map(|field| field as u64).collect()),
        Dot4I8Packed | Dot4U8Packed => {
            let [x, y] = [x, arguments[1]].map(|word| fields(word, 4, function == Dot4I8Packed));
            Ok(smallvec![x.zip(y).map(|(x, y)| x * y).sum::<i64>() as u64])
        }
        _ => return None,
    })
}
