//! Conversions between numbers, and between the ways to read their bits.

use super::arithmetic::map_floats;
use super::context::{Context, Lanes};
use super::{unsupported, wrong_type};
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::shader::{BinaryOp, Builder, CastOp, FloatPredicate, Ty, Value, expand};
use crate::spirv::{Flags, Instruction, Opcode};

pub(super) fn number(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    use Opcode::*;
    let is_from_float = matches!(inst.op, ConvertFToU | ConvertFToS | FConvert);
    let (mut lanes, from) = if is_from_float { cx.floats(inst, 0)? } else { cx.integers(inst, 0)? };
    let to = cx.numeric(inst.ty)?;
    let is_to_float = matches!(inst.op, ConvertSToF | ConvertUToF | FConvert);
    if !(if is_to_float { to.ty.is_float() } else { to.is_integer() }) {
        return Err(wrong_type());
    }
    if cx.module.decorations(inst.result).flags.contains(Flags::DIRECTED_ROUNDING) {
        return Err(unsupported("a conversion that does not round to the nearest"));
    }
    let signed = matches!(inst.op, ConvertFToS | ConvertSToF | SConvert);
    let saturates = cx.guards().define_arithmetic;
    let b = &mut cx.b;
    for x in &mut lanes {
        *x = match (is_from_float, is_to_float) {
            (true, true) => b.cast(if to.bits < from.bits { CastOp::FpTrunc } else { CastOp::FpExt }, *x, to.ty),
            (true, false) if saturates => expand::saturating_to_int(b, *x, to.ty, signed),
            (true, false) => b.cast(if signed { CastOp::FpToSi } else { CastOp::FpToUi }, *x, to.ty),
            (false, true) => {
                let whole = from.int(signed).extend(b, *x);
                b.cast(if signed { CastOp::SiToFp } else { CastOp::UiToFp }, whole, to.ty)
            }
            (false, false) => from.int(signed).resize(b, *x, to.ty),
        };
        if to.bits == 8 {
            *x = to.int(false).wrap(b, *x);
        }
    }
    Ok(lanes)
}

pub(super) fn quantize(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    if cx.numeric(inst.ty)?.ty == Ty::F32 { map_floats(cx, inst, |b, [x]| quantized(b, x)) } else { Err(wrong_type()) }
}

/// What is too small for a normal half becomes zero, and what is too large an infinity. Direct3D does neither.
fn quantized(b: &mut Builder, x: Value) -> Value {
    const LEAST: f64 = half::f16::MIN_POSITIVE.to_f64_const();
    /// Halfway between the largest half and the next power of two.
    const TOO_LARGE: f64 = 65520.0;
    if let Some(number) = b.as_float(x) {
        let rounded =
            if number.abs() < LEAST { 0f64.copysign(number) } else { half::f16::from_f64_const(number).to_f64_const() };
        return b.float(Ty::F32, rounded);
    }
    let bits = b.op(Op::LegacyF32ToF16, Ty::Void, &[x]);
    let size = b.apply(Op::FAbs, &[x]);
    let sign = b.binary_with(BinaryOp::And, bits, 0x8000);
    let infinity = b.binary_with(BinaryOp::Or, sign, half::f16::INFINITY.to_bits().into());
    let is_small = b.fcmp_with(FloatPredicate::Olt, size, LEAST);
    let is_large = b.fcmp_with(FloatPredicate::Oge, size, TOO_LARGE);
    let bits = b.select(is_small, sign, bits);
    let bits = b.select(is_large, infinity, bits);
    b.op(Op::LegacyF16ToF32, Ty::Void, &[bits])
}

/// The first component of a vector holds the lowest bits.
pub(super) fn bitcast(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    let (lanes, from) = cx.numbers(inst, 0)?;
    let to = cx.numeric(inst.ty)?;
    let [from_bytes, to_bytes] = [from, to].map(|numeric| usize::from(numeric.bits / 8));
    if from_bytes == 0 || lanes.len() * from_bytes != to.count() * to_bytes {
        return Err(wrong_type());
    }
    let b = &mut cx.b;
    if from_bytes == to_bytes {
        return Ok(lanes.iter().map(|&x| b.bitcast(x, to.ty)).collect());
    }
    if from_bytes < to_bytes {
        let join = |parts: &[Value]| {
            let piece = |(at, &part)| (at, b.bytes_of(part, 0, from_bytes as u32));
            let pieces: Vec<_> = (0..).step_by(from_bytes).zip(parts).map(piece).collect();
            b.assemble(to.ty, &pieces)
        };
        return Ok(lanes.chunks(to_bytes / from_bytes).map(join).collect());
    }
    let cut = |index: usize| {
        let at = index * to_bytes;
        let piece = b.bytes_of(lanes[at / from_bytes], (at % from_bytes) as u32, to_bytes as u32);
        b.reinterpret(piece, to.ty)
    };
    Ok((0..to.count()).map(cut).collect())
}
