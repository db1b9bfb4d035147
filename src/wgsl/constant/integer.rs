//! The built-in functions of integers.

use naga::MathFunction::{self, *};
use smallvec::smallvec;

use super::{Operand, Outcome, from_integer, not_constant, to_integer};
use crate::wgsl::types::Scalar;

pub(super) fn evaluate(function: MathFunction, arguments: &[Operand]) -> Outcome {
    let first = arguments[0];
    let scalar = first.numbers.scalar;
    let lanes = 0..first.lanes.len();
    // A function ignores the arguments that it does not have.
    let integers = |at| [0, 1, 2, 3].map(|index| arguments.get(index).map_or(0, |operand| operand.integer(at)));
    if function == Dot {
        let mut sum = 0;
        for [x, y, ..] in lanes.map(integers) {
            let product = from_integer(scalar, x.wrapping_mul(y))?;
            sum = from_integer(scalar, to_integer(scalar, sum) + to_integer(scalar, product))?;
        }
        return Ok(smallvec![sum]);
    }
    lanes.map(|at| from_integer(scalar, in_lane(function, scalar, integers(at))?)).collect()
}

fn in_lane(function: MathFunction, scalar: Scalar, [x, y, z, w]: [i128; 4]) -> Outcome<i128> {
    let width = scalar.bits();
    let ones = |count: i128| (1i128 << count.min(64)) - 1;
    let bits = x & ones(width.into());
    let position = |bits: i128| bits.checked_ilog2().map_or(-1, i128::from);
    Ok(match function {
        // The least integer is its own absolute value.
        Abs if !scalar.holds(x.abs()) => x,
        Abs => x.abs(),
        Sign => x.signum(),
        Min => x.min(y),
        Max => x.max(y),
        Clamp if y > z => return Err(format!("the lower bound {y} is above the upper bound {z}")),
        Clamp => x.clamp(y, z),
        CountOneBits => bits.count_ones().into(),
        CountLeadingZeros => i128::from(width) - 1 - position(bits),
        CountTrailingZeros => bits.trailing_zeros().min(width).into(),
        FirstLeadingBit => position(if x < 0 { !x } else { x }),
        FirstTrailingBit => position(bits & -bits),
        ReverseBits => ((bits as u64).reverse_bits() >> (64 - width)).into(),
        ExtractBits => {
            let field = bits >> y.min(64) & ones(z);
            let is_negative = !scalar.is_unsigned() && field > ones(z) / 2;
            if is_negative { field | !ones(z) } else { field }
        }
        InsertBits => {
            let offset = z.min(64);
            x & !(ones(w) << offset) | (y & ones(w)) << offset
        }
        _ => return Err(not_constant()),
    })
}
