//! Picks the operation or the expansion for each of naga's built-in functions.

use naga::{MathFunction, ScalarKind, TypeInner};

use super::operator::lane;
use super::{Context, Expr, Lanes, malformed};
use crate::diagnostic::Result;
use crate::dxil::{Op, PackMode, UnpackMode};
use crate::front::common::value::results;
use crate::shader::BinaryOp::{FAdd, FMul};
use crate::shader::{Builder, Ty, Value, expand};

pub(super) fn math(
    cx: &mut Context,
    function: MathFunction,
    first: Expr,
    rest: [Option<Expr>; 3],
    out: &mut Lanes,
) -> Result<()> {
    let mut operands = [cx.operand(first)?; 4];
    for (operand, argument) in operands[1..].iter_mut().zip(rest.into_iter().flatten()) {
        *operand = cx.operand(argument)?;
    }
    let ty = cx.type_of(first);
    let b = &mut cx.b;
    let arguments = operands.map(|operand| &cx.pool[operand.range()]);
    if !across_lanes(b, function, ty, arguments, out) {
        let kind = ty.scalar_kind().ok_or_else(malformed)?;
        for at in 0..arguments[0].len() {
            out.push(in_lane(b, function, kind, arguments.map(|lanes| lane(lanes, at))).ok_or_else(malformed)?);
        }
    }
    Ok(())
}

/// The functions whose results do not match their arguments lane for lane. It says whether this is one.
fn across_lanes(
    b: &mut Builder,
    function: MathFunction,
    ty: &TypeInner,
    [x, y, z, _]: [&[Value]; 4],
    out: &mut Lanes,
) -> bool {
    use MathFunction::*;
    let rows = if let TypeInner::Matrix { rows, .. } = *ty { rows as usize } else { 1 };
    match function {
        Dot => out.push(expand::dot(b, x, y)),
        Cross => out.extend(expand::cross(b, x, y)),
        Length => out.push(expand::length(b, x)),
        Distance => out.push(expand::distance(b, x, y)),
        Normalize => out.extend(expand::normalize(b, x)),
        FaceForward => out.extend(expand::face_forward(b, x, y, z)),
        Reflect => out.extend(expand::reflect(b, x, y)),
        Refract => out.extend(expand::refract(b, x, y, z[0])),
        Outer => out.extend(expand::matrix_product(b, x, y, 1)),
        Transpose => out.extend((0..rows).flat_map(|row| x[row..].iter().step_by(rows).copied())),
        Determinant => out.push(expand::determinant(b, x, rows)),
        Inverse => out.extend(expand::inverse(b, x, rows)),
        Modf | Frexp => {
            let split = if function == Modf { expand::fraction_and_whole } else { expand::fraction_and_exponent };
            let (fractions, others): (Lanes, Lanes) = x.iter().map(|&x| split(b, x)).unzip();
            out.extend(fractions.into_iter().chain(others));
        }
        Dot4I8Packed | Dot4U8Packed => {
            let op = if function == Dot4I8Packed { Op::Dot4AddI8Packed } else { Op::Dot4AddU8Packed };
            let zero = b.i32(0);
            out.push(expand::operation(b, op, Ty::I32, &[zero, x[0], y[0]]));
        }
        Pack4x8snorm | Pack2x16snorm => out.push(expand::pack_normalised(b, x, true)),
        Pack4x8unorm | Pack2x16unorm => out.push(expand::pack_normalised(b, x, false)),
        Pack2x16float => out.push(expand::pack_halves(b, x[0], x[1])),
        Pack4xI8 | Pack4xU8 => out.push(pack_bytes(b, PackMode::Trunc, x)),
        Pack4xI8Clamp => out.push(pack_bytes(b, PackMode::SClamp, x)),
        Pack4xU8Clamp => {
            // DXIL's unsigned clamp reads its operands as signed.
            let most = b.i32(255);
            let clamped: Lanes = x.iter().map(|&x| b.apply(Op::UMin, &[x, most])).collect();
            out.push(pack_bytes(b, PackMode::Trunc, &clamped));
        }
        Unpack4x8snorm | Unpack4x8unorm => {
            out.extend(expand::unpack_normalised(b, x[0], 4, function == Unpack4x8snorm))
        }
        Unpack2x16snorm | Unpack2x16unorm => {
            out.extend(expand::unpack_normalised(b, x[0], 2, function == Unpack2x16snorm))
        }
        Unpack2x16float => out.extend(expand::unpack_halves(b, x[0])),
        Unpack4xI8 | Unpack4xU8 => {
            let mode = b.i8(if function == Unpack4xI8 { UnpackMode::Signed } else { UnpackMode::Unsigned }.code());
            let bytes = expand::operation(b, Op::Unpack4x8, Ty::I32, &[mode, x[0]]);
            out.extend(results::<4>(b, bytes));
        }
        _ => return false,
    }
    true
}

fn pack_bytes(b: &mut Builder, mode: PackMode, bytes: &[Value]) -> Value {
    let mode = b.i8(mode.code());
    expand::operation(b, Op::Pack4x8, Ty::I32, &[mode, bytes[0], bytes[1], bytes[2], bytes[3]])
}

/// The functions that are one operation of DXIL on one argument.
fn operation(function: MathFunction) -> Option<Op> {
    use MathFunction::*;
    Some(match function {
        Saturate => Op::Saturate,
        Cos => Op::Cos,
        Cosh => Op::Hcos,
        Sin => Op::Sin,
        Sinh => Op::Hsin,
        Tan => Op::Tan,
        Tanh => Op::Htan,
        Acos => Op::Acos,
        Asin => Op::Asin,
        Atan => Op::Atan,
        Ceil => Op::Round_pi,
        Floor => Op::Round_ni,
        Round => Op::Round_ne,
        Trunc => Op::Round_z,
        Fract => Op::Frc,
        Exp2 => Op::Exp,
        Log2 => Op::Log,
        Sqrt => Op::Sqrt,
        InverseSqrt => Op::Rsqrt,
        ReverseBits => Op::Bfrev,
        _ => return None,
    })
}

fn in_lane(b: &mut Builder, function: MathFunction, kind: ScalarKind, [x, y, z, w]: [Value; 4]) -> Option<Value> {
    use MathFunction::*;
    let ty = b.ty(x);
    let is_signed = kind == ScalarKind::Sint;
    let (min, max) = match kind {
        ScalarKind::Float => (Op::FMin, Op::FMax),
        ScalarKind::Sint => (Op::IMin, Op::IMax),
        _ => (Op::UMin, Op::UMax),
    };
    Some(match function {
        Abs if ty.is_float() => b.apply(Op::FAbs, &[x]),
        Abs if is_signed => expand::abs(b, x),
        Abs => x,
        Min => b.apply(min, &[x, y]),
        Max => b.apply(max, &[x, y]),
        Clamp => {
            let raised = b.apply(max, &[x, y]);
            b.apply(min, &[raised, z])
        }
        Atan2 => expand::atan2(b, x, y),
        Asinh | Acosh => {
            let square = b.fmul(x, x);
            let other_square = b.float_with(FAdd, square, if function == Asinh { 1.0 } else { -1.0 });
            let other = b.apply(Op::Sqrt, &[other_square]);
            let exponential = b.fadd(x, other);
            expand::log(b, exponential)
        }
        Atanh => expand::atanh(b, x),
        Radians => b.float_with(FMul, x, 1f64.to_radians()),
        Degrees => b.float_with(FMul, x, 1f64.to_degrees()),
        Ldexp => expand::ieee::ldexp(b, x, y),
        Exp => expand::exp(b, x),
        Log => expand::log(b, x),
        Pow => expand::pow(b, x, y),
        Sign => expand::sign(b, x),
        Fma => b.apply(Op::FMad, &[x, y, z]),
        Mix => expand::lerp(b, x, y, z),
        Step => expand::step(b, x, y),
        SmoothStep => expand::smooth_step(b, x, y, z),
        QuantizeToF16 => {
            let half = b.op(Op::LegacyF32ToF16, Ty::Void, &[x]);
            b.op(Op::LegacyF16ToF32, Ty::Void, &[half])
        }
        ExtractBits => expand::extract_bits(b, x, y, z, is_signed),
        InsertBits => expand::insert_bits(b, x, y, z, w),
        CountTrailingZeros | CountLeadingZeros | CountOneBits | FirstTrailingBit | FirstLeadingBit => {
            let word = match function {
                CountTrailingZeros => expand::trailing_zeros(b, x),
                CountLeadingZeros => expand::leading_zeros(b, x),
                CountOneBits => b.apply(Op::Countbits, &[x]),
                FirstTrailingBit => b.apply(Op::FirstbitLo, &[x]),
                _ => expand::highest_bit(b, if is_signed { Op::FirstbitSHi } else { Op::FirstbitHi }, x),
            };
            b.resize(word, ty, true)
        }
        _ => b.apply(operation(function)?, &[x]),
    })
}
