//! The extended instructions of `GLSL.std.450`, and AMD's minimum, maximum and median of three.

use std::f64::consts::PI;

use super::arithmetic::{map, map_floats, map_integers, multiply_add};
use super::context::{Context, Lanes, one};
use super::{memory, unsupported, wrong_type};
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::shader::expand::{self, ieee};
use crate::shader::{BinaryOp, Builder, CastOp, Ty, Value};
use crate::spirv::Instruction;
use crate::spirv::grammar::{GlslStd450Op as Glsl, SpvAmdShaderTrinaryMinmaxOp as Trinary};

pub(super) fn glsl(cx: &mut Context, op: Glsl, inst: &Instruction) -> Result<Lanes> {
    use Glsl::*;
    if let Some(op) = as_operation(op) {
        return map_floats(cx, inst, |b, [x]| expand::unary_of_any_width(b, op, x));
    }
    match op {
        FMin | NMin => map_floats(cx, inst, |b, [x, y]| b.apply(Op::FMin, &[x, y])),
        FMax | NMax => map_floats(cx, inst, |b, [x, y]| b.apply(Op::FMax, &[x, y])),
        FClamp | NClamp => map_floats(cx, inst, |b, operands| clamp(b, [Op::FMax, Op::FMin], operands)),
        SMin => map_integers(cx, inst, true, |b, [x, y]| b.apply(Op::IMin, &[x, y])),
        SMax => map_integers(cx, inst, true, |b, [x, y]| b.apply(Op::IMax, &[x, y])),
        SClamp => map_integers(cx, inst, true, |b, operands| clamp(b, [Op::IMax, Op::IMin], operands)),
        UMin => map_integers(cx, inst, false, |b, [x, y]| b.apply(Op::UMin, &[x, y])),
        UMax => map_integers(cx, inst, false, |b, [x, y]| b.apply(Op::UMax, &[x, y])),
        UClamp => map_integers(cx, inst, false, |b, operands| clamp(b, [Op::UMax, Op::UMin], operands)),
        SAbs => map_integers(cx, inst, true, |b, [x]| expand::abs(b, x)),
        SSign => map_integers(cx, inst, true, |b, [x]| expand::sign(b, x)),
        FSign => map_floats(cx, inst, |b, [x]| expand::sign(b, x)),
        Radians => map_floats(cx, inst, |b, [x]| b.float_with(BinaryOp::FMul, x, PI / 180.0)),
        Degrees => map_floats(cx, inst, |b, [x]| b.float_with(BinaryOp::FMul, x, 180.0 / PI)),
        Asinh => map_floats(cx, inst, |b, [x]| inverse_hyperbolic(b, x, 1.0)),
        Acosh => map_floats(cx, inst, |b, [x]| inverse_hyperbolic(b, x, -1.0)),
        Atanh => map_floats(cx, inst, |b, [x]| expand::atanh(b, x)),
        Atan2 => map_floats(cx, inst, |b, [y, x]| expand::atan2(b, y, x)),
        Pow => map_floats(cx, inst, |b, [base, power]| expand::pow(b, base, power)),
        Exp => map_floats(cx, inst, |b, [x]| expand::exp(b, x)),
        Log => map_floats(cx, inst, |b, [x]| expand::log(b, x)),
        FMix => map_floats(cx, inst, |b, [from, to, amount]| expand::lerp(b, from, to, amount)),
        Step => map_floats(cx, inst, |b, [edge, x]| expand::step(b, edge, x)),
        SmoothStep => map_floats(cx, inst, |b, [low, high, x]| expand::smooth_step(b, low, high, x)),
        Fma => map_floats(cx, inst, multiply_add),
        Ldexp => ldexp(cx, inst),
        Modf | ModfStruct | Frexp | FrexpStruct => in_two_parts(cx, op, inst),
        FindILsb | FindSMsb | FindUMsb => find_bit(cx, op, inst),
        Determinant | MatrixInverse | Length | Distance | Cross | Normalize | FaceForward | Reflect | Refract => {
            geometric(cx, op, inst)
        }
        _ => packing(cx, op, inst),
    }
}

/// The functions of one float that are an operation each.
fn as_operation(op: Glsl) -> Option<Op> {
    Some(match op {
        Glsl::Round | Glsl::RoundEven => Op::Round_ne,
        Glsl::Trunc => Op::Round_z,
        Glsl::Floor => Op::Round_ni,
        Glsl::Ceil => Op::Round_pi,
        Glsl::Fract => Op::Frc,
        Glsl::FAbs => Op::FAbs,
        Glsl::Sin => Op::Sin,
        Glsl::Cos => Op::Cos,
        Glsl::Tan => Op::Tan,
        Glsl::Asin => Op::Asin,
        Glsl::Acos => Op::Acos,
        Glsl::Atan => Op::Atan,
        Glsl::Sinh => Op::Hsin,
        Glsl::Cosh => Op::Hcos,
        Glsl::Tanh => Op::Htan,
        Glsl::Exp2 => Op::Exp,
        Glsl::Log2 => Op::Log,
        Glsl::Sqrt => Op::Sqrt,
        Glsl::InverseSqrt => Op::Rsqrt,
        _ => return None,
    })
}

fn clamp(b: &mut Builder, [max, min]: [Op; 2], [x, low, high]: [Value; 3]) -> Value {
    let raised = b.apply(max, &[x, low]);
    b.apply(min, &[raised, high])
}

/// `log(x + sqrt(x² + addend))`.
fn inverse_hyperbolic(b: &mut Builder, x: Value, addend: f64) -> Value {
    let square = b.fmul(x, x);
    let shifted = b.float_with(BinaryOp::FAdd, square, addend);
    let root = b.apply(Op::Sqrt, &[shifted]);
    let sum = b.fadd(x, root);
    expand::log(b, sum)
}

fn ldexp(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    let (powers, numeric) = cx.integers(inst, 1)?;
    let mut powers = powers.iter().cycle();
    map_floats(cx, inst, |b, [x]| {
        let power = powers.next().map(|&power| numeric.int(true).resize(b, power, Ty::I32));
        power.map_or(x, |power| ieee::ldexp(b, x, power))
    })
}

/// The second part is the second member of the result, or is stored through the second operand.
fn in_two_parts(cx: &mut Context, op: Glsl, inst: &Instruction) -> Result<Lanes> {
    let (_, like) = cx.floats(inst, 0)?;
    let pointer = matches!(op, Glsl::Modf | Glsl::Frexp).then(|| cx.operand(inst, 1)).transpose()?;
    let second_type = match pointer {
        Some(pointer) => memory::pointee(cx, pointer)?,
        None => cx.module.part(inst.ty, 1).ok_or_else(wrong_type)?,
    };
    let second = cx.numeric(second_type)?;
    let is_modf = matches!(op, Glsl::Modf | Glsl::ModfStruct);
    if is_modf == second.is_integer() {
        return Err(wrong_type());
    }
    let mut seconds = Lanes::new();
    let mut lanes = map(cx, inst, like, |b, [x]| {
        if is_modf {
            let whole = ieee::round(b, Op::Round_z, x);
            seconds.push(whole);
            return b.fsub(x, whole);
        }
        let (fraction, exponent) = expand::fraction_and_exponent(b, x);
        seconds.push(b.resize(exponent, second.ty, true));
        fraction
    })?;
    match pointer {
        Some(pointer) => {
            let stored = cx.value(&seconds, second_type)?;
            memory::write(cx, pointer, stored, 0)?;
        }
        None => lanes.extend(seconds),
    }
    Ok(lanes)
}

fn find_bit(cx: &mut Context, op: Glsl, inst: &Instruction) -> Result<Lanes> {
    let (_, like) = cx.integers(inst, 0)?;
    let result = Some(cx.numeric(inst.ty)?).filter(|result| result.is_integer()).ok_or_else(wrong_type)?;
    map(cx, inst, like, |b, [x]| {
        let x = like.int(op == Glsl::FindSMsb).extend(b, x);
        let position = match op {
            Glsl::FindILsb => b.apply(Op::FirstbitLo, &[x]),
            Glsl::FindSMsb => expand::highest_bit(b, Op::FirstbitSHi, x),
            _ => expand::highest_bit(b, Op::FirstbitHi, x),
        };
        let resized = b.resize(position, result.ty, true);
        result.int(false).wrap(b, resized)
    })
}

fn geometric(cx: &mut Context, op: Glsl, inst: &Instruction) -> Result<Lanes> {
    let (first, like) = cx.floats(inst, 0)?;
    let mut others = [Lanes::new(), Lanes::new()];
    let count = match op {
        Glsl::FaceForward => 2,
        Glsl::Distance | Glsl::Cross | Glsl::Reflect | Glsl::Refract => 1,
        _ => 0,
    };
    for (position, other) in (1..).zip(&mut others[..count]) {
        *other = cx.exactly(inst, position, like.ty, first.len())?;
    }
    let [second, third] = &others;
    let size = usize::from(like.rows);
    Ok(match op {
        Glsl::Determinant | Glsl::MatrixInverse if like.rows != like.columns || size == 1 => return Err(wrong_type()),
        Glsl::Determinant => one(expand::determinant(&mut cx.b, &first, size)),
        Glsl::MatrixInverse => expand::inverse(&mut cx.b, &first, size),
        Glsl::Length => one(expand::length(&mut cx.b, &first)),
        Glsl::Distance => one(expand::distance(&mut cx.b, &first, second)),
        Glsl::Cross if first.len() != 3 => return Err(wrong_type()),
        Glsl::Cross => Lanes::from_slice(&expand::cross(&mut cx.b, &first, second)),
        Glsl::Normalize => Lanes::from_slice(&expand::normalize(&mut cx.b, &first)),
        Glsl::FaceForward => Lanes::from_slice(&expand::face_forward(&mut cx.b, &first, second, third)),
        Glsl::Reflect => Lanes::from_slice(&expand::reflect(&mut cx.b, &first, second)),
        _ => {
            let (ratio, given) = cx.floats(inst, 2)?;
            let cast = if like.bits < given.bits { CastOp::FpTrunc } else { CastOp::FpExt };
            let ratio = cx.b.cast(cast, ratio[0], like.ty);
            Lanes::from_slice(&expand::refract(&mut cx.b, &first, second, ratio))
        }
    })
}

fn packing(cx: &mut Context, op: Glsl, inst: &Instruction) -> Result<Lanes> {
    use Glsl::*;
    let signed = matches!(op, PackSnorm4x8 | PackSnorm2x16 | UnpackSnorm4x8 | UnpackSnorm2x16);
    let count = if matches!(op, PackSnorm4x8 | PackUnorm4x8 | UnpackSnorm4x8 | UnpackUnorm4x8) { 4 } else { 2 };
    let given = match op {
        PackSnorm4x8 | PackUnorm4x8 | PackSnorm2x16 | PackUnorm2x16 | PackHalf2x16 => {
            cx.exactly(inst, 0, Ty::F32, count)?
        }
        UnpackSnorm4x8 | UnpackUnorm4x8 | UnpackSnorm2x16 | UnpackUnorm2x16 | UnpackHalf2x16 => {
            cx.exactly(inst, 0, Ty::I32, 1)?
        }
        PackDouble2x32 => cx.exactly(inst, 0, Ty::I32, 2)?,
        UnpackDouble2x32 => cx.exactly(inst, 0, Ty::F64, 1)?,
        _ => return Err(unsupported(format_args!("GLSL's `{op:?}`"))),
    };
    let b = &mut cx.b;
    Ok(match op {
        PackHalf2x16 => one(expand::pack_halves(b, given[0], given[1])),
        UnpackHalf2x16 => Lanes::from_slice(&expand::unpack_halves(b, given[0])),
        PackDouble2x32 => one(b.join(Ty::F64, given[0], given[1])),
        UnpackDouble2x32 => Lanes::from_slice(&b.split(given[0])),
        _ if given.len() > 1 => one(expand::pack_normalised(b, &given, signed)),
        _ => Lanes::from_slice(&expand::unpack_normalised(b, given[0], count as u64, signed)),
    })
}

pub(super) fn of_three(cx: &mut Context, op: Trinary, inst: &Instruction) -> Result<Lanes> {
    use Trinary::*;
    let [min, max] = match op {
        FMin3AMD | FMax3AMD | FMid3AMD => [Op::FMin, Op::FMax],
        SMin3AMD | SMax3AMD | SMid3AMD => [Op::IMin, Op::IMax],
        UMin3AMD | UMax3AMD | UMid3AMD => [Op::UMin, Op::UMax],
    };
    let build = |b: &mut Builder, [x, y, z]: [Value; 3]| {
        let [low, high] = [min, max].map(|op| b.apply(op, &[x, y]));
        match op {
            FMin3AMD | SMin3AMD | UMin3AMD => b.apply(min, &[low, z]),
            FMax3AMD | SMax3AMD | UMax3AMD => b.apply(max, &[high, z]),
            _ => clamp(b, [max, min], [z, low, high]),
        }
    };
    if min == Op::FMin { map_floats(cx, inst, build) } else { map_integers(cx, inst, min == Op::IMin, build) }
}
