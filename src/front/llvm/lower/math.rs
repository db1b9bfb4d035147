//! The intrinsics that are functions of each lane of integers or floats.

use std::f64::consts::{LOG2_10, LOG10_2, PI};

use smallvec::SmallVec;

use super::{Context, Operand, one};
use crate::diagnostic::Result;
use crate::diagnostic::table::NoShaderForm;
use crate::dxil::Op;
use crate::front::common::layout::Leaf;
use crate::front::llvm::intrinsic::{Float, Integer, Sign};
use crate::llvm::TypeId;
use crate::shader::expand::odd_width::Int;
use crate::shader::expand::{self, elementary, ieee};
use crate::shader::{BinaryOp, CastOp, FloatPredicate, IntPredicate, Ty, Value, Values};

const TOO_WIDE: &str = "this intrinsic on more than 64 bits";

impl Sign {
    fn of(self, bits: u32) -> Int {
        Int { bits, signed: self == Self::Signed }
    }
}

/// Calls `each` with every lane of the operands, a scalar one serving all. Several results come field by field.
pub(super) fn each_lane(
    cx: &mut Context,
    operands: &[impl AsRef<[Value]>],
    mut each: impl FnMut(&mut Context, &[Value]) -> Result<Option<Values>>,
) -> Result<Option<Values>> {
    let operands = || operands.iter().map(AsRef::as_ref);
    let lanes = operands().map(|operand| operand.len()).max().unwrap_or(1);
    if lanes == 0 || operands().any(|operand| ![1, lanes].contains(&operand.len())) {
        return Ok(None);
    }
    let mut results = Values::new();
    for lane in 0..lanes {
        let scalars: SmallVec<[Value; 16]> = operands().map(|operand| operand[lane % operand.len()]).collect();
        let Some(fields) = each(cx, &scalars)? else { return Ok(None) };
        if lanes == 1 {
            return Ok(Some(fields));
        }
        for (field, &value) in fields.iter().enumerate() {
            results.resize(fields.len() * lanes, value);
            results[field * lanes + lane] = value;
        }
        cx.check_size()?;
    }
    Ok(Some(results))
}

/// How the first or the last scalar of a result is held.
fn result_leaves(cx: &mut Context, ty: TypeId) -> Result<Option<(Leaf, Leaf)>> {
    let leaves = cx.leaves(ty)?;
    let parts = &cx.shared.types[leaves];
    Ok(parts.first().copied().zip(parts.last().copied()))
}

pub(super) fn integer_intrinsic(
    cx: &mut Context,
    which: Integer,
    ty: TypeId,
    args: &[Operand],
) -> Result<Option<Values>> {
    let from = cx.narrow_lane(args[0].ty, TOO_WIDE)?;
    let Some((to, _)) = result_leaves(cx, ty)? else { return Ok(None) };
    each_lane(cx, args, |cx, lane| integer_lane(cx, which, from, to, lane))
}

pub(super) fn integer_lane(
    cx: &mut Context,
    which: Integer,
    from: Leaf,
    to: Leaf,
    lane: &[Value],
) -> Result<Option<Values>> {
    let b = &mut cx.b;
    let bits = from.bits;
    let unsigned = Int::unsigned(from.bits);
    let is_set = |at: usize| lane.get(at).and_then(|&flag| b.as_constant(flag));
    let zero_is_poison = is_set(1) == Some(1);
    let scale = is_set(2).filter(|&scale| scale <= bits.into());
    // No operation takes booleans.
    let widened = |&value: &Value| if from.ty == Ty::I1 { b.resize(value, Ty::I32, false) } else { value };
    let lane: Values = lane.iter().map(widened).collect();
    let mut flag = None;
    let result = match (which, &lane[..]) {
        (Integer::Abs, &[x, _]) => unsigned.abs(b, x),
        (Integer::Min(sign), &[x, y]) => sign.of(bits).min(b, x, y),
        (Integer::Max(sign), &[x, y]) => sign.of(bits).max(b, x, y),
        (Integer::Clamp(sign), &[x, least, most]) => {
            let raised = sign.of(bits).max(b, x, least);
            sign.of(bits).min(b, raised, most)
        }
        (Integer::Compare(sign), &[x, y]) => {
            let [above, below] = [(y, x), (x, y)].map(|(low, high)| sign.of(bits).less(b, low, high));
            let [above, below] = [above, below].map(|holds| b.resize(holds, to.ty, false));
            b.sub(above, below)
        }
        (Integer::CountOnes, &[x]) => b.apply(Op::Countbits, &[x]),
        (Integer::LeadingZeros, &[x, _]) => unsigned.leading_zeros(b, x, zero_is_poison),
        (Integer::TrailingZeros, &[x, _]) => unsigned.trailing_zeros(b, x, zero_is_poison),
        (Integer::ReverseBits, &[x]) => unsigned.reverse_bits(b, x),
        (Integer::SwapBytes, &[x]) => unsigned.swap_bytes(b, x),
        (Integer::FunnelLeft, &[high, low, by]) => unsigned.funnel_shift(b, BinaryOp::Shl, high, low, by),
        (Integer::FunnelRight, &[high, low, by]) => unsigned.funnel_shift(b, BinaryOp::LShr, high, low, by),
        (Integer::CarrylessMultiply, &[x, y]) => unsigned.carryless_multiply(b, x, y),
        (Integer::Overflowing(op, sign), &[x, y]) => {
            let [result, overflows] = sign.of(bits).overflowing(b, op, x, y);
            flag = Some(overflows);
            result
        }
        (Integer::Saturating(op, sign), &[x, y]) => sign.of(bits).saturating(b, op, x, y),
        (Integer::FixedMultiply { .. } | Integer::FixedDivide { .. }, _) if bits > 32 => {
            return Err(NoShaderForm { what: "fixed-point arithmetic on more than 32 bits" }.into());
        }
        (Integer::FixedMultiply { sign, saturates } | Integer::FixedDivide { sign, saturates }, &[x, y, _]) => {
            let Some(scale) = scale else { return Ok(None) };
            sign.of(bits).fixed(b, matches!(which, Integer::FixedDivide { .. }), [x, y], scale, saturates)
        }
        _ => return Ok(None),
    };
    if to.ty.is_float() {
        return Ok(None);
    }
    let resized = b.resize(result, to.ty, false);
    Ok(Some([Int::unsigned(to.bits).wrap(b, resized)].into_iter().chain(flag).collect()))
}

pub(super) fn float_intrinsic(cx: &mut Context, which: Float, ty: TypeId, args: &[Operand]) -> Result<Option<Values>> {
    cx.narrow_lane(args[0].ty, TOO_WIDE)?;
    let powers;
    let mut operands: SmallVec<[&[Value]; 4]> = args.iter().map(|operand| operand.scalars).collect();
    if let (Float::Ldexp | Float::IntegerPow, &[_, power]) = (which, args) {
        powers = exponents(cx, power)?;
        operands[1] = &powers;
    }
    if matches!(which, Float::Saturating(_) | Float::RoundAwayToInteger | Float::RoundEvenToInteger) {
        cx.narrow_lane(ty, TOO_WIDE)?;
    }
    let Some((_, to)) = result_leaves(cx, ty)? else { return Ok(None) };
    each_lane(cx, &operands, |cx, lane| float_lane(cx, which, to, lane))
}

/// Signed integers as `I32`, stopping at its limits.
fn exponents(cx: &mut Context, operand: Operand) -> Result<Values> {
    let int = Int::signed(cx.narrow_lane(operand.ty, TOO_WIDE)?.bits);
    let values = operand.values();
    let b = &mut cx.b;
    let narrowed = |value| {
        if int.bits <= 32 {
            return int.resize(b, value, Ty::I32);
        }
        let whole = int.extend(b, value);
        let [lowest, highest] = [i32::MIN, i32::MAX].map(|limit| b.int(Ty::I64, i64::from(limit) as u64));
        let raised = b.apply(Op::IMax, &[whole, lowest]);
        let clamped = b.apply(Op::IMin, &[raised, highest]);
        b.resize(clamped, Ty::I32, true)
    };
    Ok(values.into_iter().map(narrowed).collect())
}

/// `to` is how the last scalar of the result is held.
pub(super) fn float_lane(cx: &mut Context, which: Float, to: Leaf, lane: &[Value]) -> Result<Option<Values>> {
    if which == Float::ToNearestHalfBits {
        cx.use_16_bit_types();
    }
    let ty = cx.b.ty(lane[0]);
    // Clang spells HLSL's `pow` and `atan2`, which have smaller domains than C's, with C's intrinsics.
    let is_hlsl = cx.b.fast && cx.input.is_hlsl;
    let b = &mut cx.b;
    let pair = |results: [Value; 2]| Ok(Some(Values::from_slice(&results)));
    let result = match (which, lane) {
        (Float::Fence, &[x]) => b.arithmetic_fence(x),
        (Float::Canonicalize, &[x]) => ieee::canonicalize(b, x),
        (Float::Abs, &[x]) => ieee::magnitude(b, x),
        (Float::Odd(op), &[x]) => elementary::odd_function(b, op, x),
        (Float::Round(op), &[x]) => ieee::round(b, op, x),
        (Float::RoundAway, &[x]) => ieee::round_away(b, x),
        (Float::CopySign, &[x, sign]) => ieee::copy_sign(b, x, sign),
        (Float::MinNumber, &[x, y]) => ieee::extreme_number(b, Op::FMin, x, y),
        (Float::MaxNumber, &[x, y]) => ieee::extreme_number(b, Op::FMax, x, y),
        (Float::Minimum, &[x, y]) => ieee::extreme(b, Op::FMin, x, y),
        (Float::Maximum, &[x, y]) => ieee::extreme(b, Op::FMax, x, y),
        (Float::Clamp, &[x, least, most]) => {
            let raised = b.apply(Op::FMax, &[x, least]);
            b.apply(Op::FMin, &[raised, most])
        }
        (Float::Fma, _) => b.apply(if b.fast && ty != Ty::F64 { Op::FMad } else { Op::Fma }, lane),
        (Float::Exp, &[x]) => expand::exp(b, x),
        (Float::Exp10, &[x]) => {
            let scaled = b.float_with(BinaryOp::FMul, x, LOG2_10);
            b.apply(Op::Exp, &[scaled])
        }
        (Float::Log, &[x]) => expand::log(b, x),
        (Float::Log10, &[x]) => {
            let binary = b.apply(Op::Log, &[x]);
            b.float_with(BinaryOp::FMul, binary, LOG10_2)
        }
        (Float::Pow, &[x, power]) if is_hlsl => expand::pow(b, x, power),
        (Float::Pow, &[x, power]) => elementary::pow(b, x, power),
        (Float::IntegerPow, &[x, power]) => ieee::integer_pow(b, x, power),
        (Float::Atan2, &[y, x]) if is_hlsl => expand::atan2(b, y, x),
        (Float::Atan2, &[y, x]) => elementary::atan2(b, y, x),
        (Float::SinCos, &[x]) => return pair([Op::Sin, Op::Cos].map(|op| b.apply(op, &[x]))),
        (Float::SinCosPi, &[x]) => return pair(elementary::sin_cos_pi(b, x)),
        (Float::Modf, &[x]) => return pair(ieee::modf(b, x)),
        (Float::Ldexp, &[x, power]) => ieee::ldexp(b, x, power),
        (Float::IsClass, &[x, classes]) => match b.as_constant(classes) {
            Some(classes) => ieee::is_class(b, x, classes),
            None => return Ok(None),
        },
        (Float::Degrees, &[x]) => b.float_with(BinaryOp::FMul, x, 180.0 / PI),
        (Float::Radians, &[x]) => b.float_with(BinaryOp::FMul, x, PI / 180.0),
        (Float::Lerp, &[from, to, amount]) => expand::lerp(b, from, to, amount),
        (Float::Step, &[edge, x]) => expand::step(b, edge, x),
        (Float::FromHalfBits, &[bits]) if to.ty.is_float() => {
            let word = b.resize(bits, Ty::I32, false);
            let float = b.op(Op::LegacyF16ToF32, Ty::Void, &[word]);
            resize_float(cx, float, to.ty)
        }
        (_, &[x]) if !to.ty.is_float() => return Ok(float_to_integer(cx, which, x, to)),
        _ => return Ok(None),
    };
    Ok(Some(one(result)))
}

fn float_to_integer(cx: &mut Context, which: Float, x: Value, to: Leaf) -> Option<Values> {
    let ty = if to.ty == Ty::I1 { Ty::I32 } else { to.ty };
    let mut fraction = None;
    let integer = match which {
        Float::Saturating(sign) => ieee::to_int_saturating(&mut cx.b, x, sign.of(to.bits), ty),
        Float::RoundAwayToInteger => {
            let whole = ieee::round_away(&mut cx.b, x);
            cx.b.cast(CastOp::FpToSi, whole, ty)
        }
        Float::RoundEvenToInteger => {
            let whole = ieee::round(&mut cx.b, Op::Round_ne, x);
            cx.b.cast(CastOp::FpToSi, whole, ty)
        }
        Float::Frexp => {
            let parts = ieee::frexp(&mut cx.b, x);
            fraction = Some(parts[0]);
            parts[1]
        }
        Float::ToHalfBits => {
            let float = resize_float(cx, x, Ty::F32);
            cx.b.op(Op::LegacyF32ToF16, Ty::Void, &[float])
        }
        Float::ToNearestHalfBits => {
            let half = resize_float(cx, x, Ty::F16);
            cx.b.reinterpret(half, ty)
        }
        _ => return None,
    };
    let resized = cx.b.resize(integer, to.ty, true);
    Some(fraction.into_iter().chain([Int::unsigned(to.bits).wrap(&mut cx.b, resized)]).collect())
}

fn resize_float(cx: &mut Context, x: Value, ty: Ty) -> Value {
    cx.b.cast(if ty.bits() > cx.b.ty(x).bits() { CastOp::FpExt } else { CastOp::FpTrunc }, x, ty)
}

pub(super) fn sign_of(cx: &mut Context, operand: Operand) -> Result<Values> {
    let leaf = cx.narrow_lane(operand.ty, TOO_WIDE)?;
    let values = operand.values();
    let b = &mut cx.b;
    let sign = |x| {
        let tests = if leaf.ty.is_float() {
            [FloatPredicate::Ogt, FloatPredicate::Olt].map(|predicate| b.fcmp_with(predicate, x, 0.0))
        } else {
            let x = Int::signed(leaf.bits).extend(b, x);
            [IntPredicate::Sgt, IntPredicate::Slt].map(|predicate| b.icmp_with(predicate, x, 0))
        };
        let [above, below] = tests.map(|holds| b.resize(holds, Ty::I32, false));
        b.sub(above, below)
    };
    Ok(values.into_iter().map(sign).collect())
}
