//! The intrinsics that only compute. Each has DXC's formula, since programs have come to rely on its corner cases.

use std::f64::consts::{LOG10_2, PI};

use super::convert::{convert_scalar, ty_of};
use super::operator;
use crate::dxil::{Op, PackMode, UnpackMode};
use crate::front::common::value::results;
use crate::hlsl::HlslVersion;
use crate::hlsl::builtin::Intrinsic;
use crate::hlsl::tree::{BinaryOp as Operator, Class, Numeric, Scalar, Shape};
use crate::shader::BinaryOp::{AShr, Add, And, FMul, LShr, Or};
use crate::shader::FloatPredicate::{Oge, Olt, Une};
use crate::shader::{Builder, IntPredicate, Ty, Value, Values, expand};

/// An intrinsic's arguments, with the types of the first, the last and the result.
pub(super) struct Call<'a> {
    pub values: &'a [Values],
    pub first: Numeric,
    pub last: Numeric,
    pub result: Numeric,
    pub version: HlslVersion,
}

/// `None` for an intrinsic of another kind.
pub(super) fn pure(b: &mut Builder, intrinsic: Intrinsic, call: &Call) -> Option<Values> {
    if let Some(values) = of_vectors(b, intrinsic, call).or_else(|| of_packed_numbers(b, intrinsic, call)) {
        return Some(values);
    }
    let operands =
        |index: usize| call.values.iter().filter_map(|values| values.get(index).copied()).collect::<Values>();
    (0..call.result.shape.len()).map(|index| of_components(b, intrinsic, &operands(index), call)).collect()
}

/// The operation that an intrinsic is, on operands of this class.
fn single_operation(intrinsic: Intrinsic, class: Class) -> Option<Op> {
    use Intrinsic::*;
    let by_class = |float, signed, unsigned| match class {
        Class::Float => float,
        Class::Signed => signed,
        _ => unsigned,
    };
    Some(match intrinsic {
        Abs if class == Class::Float => Op::FAbs,
        Acos => Op::Acos,
        Asin => Op::Asin,
        Atan => Op::Atan,
        Ceil => Op::Round_pi,
        Cos => Op::Cos,
        Cosh => Op::Hcos,
        CountBits => Op::Countbits,
        Ddx | DdxCoarse => Op::DerivCoarseX,
        DdxFine => Op::DerivFineX,
        Ddy | DdyCoarse => Op::DerivCoarseY,
        DdyFine => Op::DerivFineY,
        Exp2 => Op::Exp,
        FirstBitLow => Op::FirstbitLo,
        Floor => Op::Round_ni,
        Fma => Op::Fma,
        Frac => Op::Frc,
        IsFinite => Op::IsFinite,
        IsInf => Op::IsInf,
        IsNan => Op::IsNaN,
        IsNormal => Op::IsNormal,
        Log2 => Op::Log,
        Mad => by_class(Op::FMad, Op::IMad, Op::UMad),
        Max => by_class(Op::FMax, Op::IMax, Op::UMax),
        Min => by_class(Op::FMin, Op::IMin, Op::UMin),
        ReverseBits => Op::Bfrev,
        Round => Op::Round_ne,
        Rsqrt => Op::Rsqrt,
        Saturate => Op::Saturate,
        Sin => Op::Sin,
        Sinh => Op::Hsin,
        Sqrt => Op::Sqrt,
        Tan => Op::Tan,
        Tanh => Op::Htan,
        Trunc => Op::Round_z,
        _ => return None,
    })
}

fn of_components(b: &mut Builder, intrinsic: Intrinsic, operands: &[Value], call: &Call) -> Option<Value> {
    use Intrinsic::*;
    let class = call.first.scalar.class();
    if let Some(op) = single_operation(intrinsic, class) {
        return Some(expand::operation(b, op, b.ty(operands[0]), operands));
    }
    let ty = ty_of(call.result.scalar);
    Some(match (intrinsic, operands) {
        (Abs, &[x]) if class == Class::Signed => expand::abs(b, x),
        (Abs, &[x]) => x,
        (AsFloat | AsInt | AsUint | AsFloat16 | AsInt16 | AsUint16, &[x]) => b.bitcast(x, ty),
        (AsDouble, &[low, high]) => b.join(ty, low, high),
        (Atan2, &[y, x]) => of_constants(b, libm::atan2, y, x).unwrap_or_else(|| expand::atan2(b, y, x)),
        (CheckAccessFullyMapped, &[status]) => b.icmp_with(IntPredicate::Ne, status, 0),
        (Clamp, &[x, low, high]) => {
            let raised = b.apply(single_operation(Max, class)?, &[x, low]);
            b.apply(single_operation(Min, class)?, &[raised, high])
        }
        (Degrees, &[x]) => b.float_with(FMul, x, 180.0 / PI),
        (Exp, &[x]) => expand::exp(b, x),
        (F16ToF32, &[x]) => b.op(Op::LegacyF16ToF32, Ty::Void, &[x]),
        (F32ToF16, &[x]) => b.op(Op::LegacyF32ToF16, Ty::Void, &[x]),
        (FirstBitHigh, &[x]) => {
            expand::highest_bit(b, if class == Class::Signed { Op::FirstbitSHi } else { Op::FirstbitHi }, x)
        }
        (Fmod, &[x, y]) => fmod(b, x, y),
        (Fwidth, &[x]) => {
            let [across, down] = [Op::DerivCoarseX, Op::DerivCoarseY].map(|op| {
                let derivative = b.apply(op, &[x]);
                b.apply(Op::FAbs, &[derivative])
            });
            b.fadd(across, down)
        }
        (Ldexp, &[x, power]) => {
            let factor = b.apply(Op::Exp, &[power]);
            b.fmul(factor, x)
        }
        (Lerp, &[from, to, amount]) => expand::lerp(b, from, to, amount),
        (Log, &[x]) => expand::log(b, x),
        (Log10, &[x]) => {
            let binary = b.apply(Op::Log, &[x]);
            b.float_with(FMul, binary, LOG10_2)
        }
        (NonUniformResourceIndex, &[index]) => b.non_uniform(index),
        (Pow, &[base, power]) => pow(b, base, power, call),
        (Radians, &[x]) => b.float_with(FMul, x, PI / 180.0),
        (Rcp, &[x]) => {
            let one = b.float(ty, 1.0);
            b.fdiv(one, x)
        }
        (Sign, &[x]) => sign(b, x, class),
        (Smoothstep, &[low, high, x]) => expand::smooth_step(b, low, high, x),
        (Step, &[edge, x]) => expand::step(b, edge, x),
        _ => return None,
    })
}

/// Constants get a function's true value, also outside the domain of its formula: `pow(-2, 3)` is -8, and `atan2(0, 0)` is 0.
fn of_constants(b: &mut Builder, function: fn(f64, f64) -> f64, first: Value, second: Value) -> Option<Value> {
    let known = function(b.as_float(first)?, b.as_float(second)?);
    (!known.is_nan()).then(|| b.float(b.ty(first), known))
}

/// HLSL 2016 multiplies a whole power out where that takes few products, and so allows a negative base there.
fn pow(b: &mut Builder, base: Value, power: Value, call: &Call) -> Value {
    if let Some(known) = of_constants(b, libm::pow, base, power) {
        return known;
    }
    let is_cheap = |&whole: &i32| {
        let magnitude = whole.unsigned_abs().max(1);
        let products = magnitude.ilog2() + magnitude.count_ones() - 1;
        products as usize <= call.result.shape.len() * if whole < 0 { 1 } else { 2 } + 1
    };
    let whole = b.as_float(power).filter(|&power| f64::from(power as i32) == power).map(|power| power as i32);
    match whole.filter(is_cheap) {
        Some(whole) if call.version == HlslVersion::V2016 => {
            let whole = b.i32(whole as u32);
            expand::ieee::integer_pow(b, base, whole)
        }
        _ => expand::pow(b, base, power),
    }
}

fn fmod(b: &mut Builder, x: Value, y: Value) -> Value {
    let quotient = b.fdiv(x, y);
    let opposite = b.fneg(quotient);
    let is_positive = b.fcmp(Oge, quotient, opposite);
    let magnitude = b.apply(Op::FAbs, &[quotient]);
    let fraction = b.apply(Op::Frc, &[magnitude]);
    let negated = b.fneg(fraction);
    let signed = b.select(is_positive, fraction, negated);
    b.fmul(signed, y)
}

fn sign(b: &mut Builder, x: Value, class: Class) -> Value {
    let zero = b.zero(b.ty(x));
    let [above, below] = [Operator::Greater, Operator::Less].map(|op| {
        let holds = operator::binary(b, op, class, x, zero);
        b.resize(holds, Ty::I32, false)
    });
    b.sub(above, below)
}

fn of_vectors(b: &mut Builder, intrinsic: Intrinsic, call: &Call) -> Option<Values> {
    use Intrinsic::*;
    let class = call.first.scalar.class();
    let one = |value| Values::from_elem(value, 1);
    Some(match (intrinsic, call.values) {
        (AllOf, [all]) => one(all.iter().copied().reduce(|so_far, next| b.and(so_far, next))?),
        (AnyOf, [all]) => one(all.iter().copied().reduce(|so_far, next| b.or(so_far, next))?),
        (Cross, [left, right]) => Values::from_slice(&expand::cross(b, left, right)),
        (Determinant, [matrix]) => one(expand::determinant(b, matrix, call.first.shape.rows())),
        (Distance, [from, to]) => one(expand::distance(b, from, to)),
        (Dot, [left, right]) => one(expand::dot(b, left, right)),
        (Dst, [left, right]) => {
            let unit = b.bool(true);
            let unit = convert_scalar(b, unit, Scalar::Bool, call.first.scalar);
            Values::from_slice(&[
                unit,
                operator::binary(b, Operator::Multiply, class, left[1], right[1]),
                left[2],
                right[3],
            ])
        }
        (FaceForward, [normal, incident, reference]) => expand::face_forward(b, normal, incident, reference),
        (Length, [vector]) => one(expand::length(b, vector)),
        (Lit, [diffuse, specular, power]) => lit(b, diffuse[0], specular[0], power[0]),
        (Mul, [left, right]) => product(b, left, right, call)?,
        (Normalize, [vector]) => expand::normalize(b, vector),
        (Reflect, [incident, normal]) => expand::reflect(b, incident, normal),
        (Refract, [incident, normal, ratio]) => expand::refract(b, incident, normal, ratio[0]),
        (Transpose, [matrix]) => {
            let rows = call.first.shape.rows();
            let columns = call.first.shape.columns();
            (0..matrix.len()).map(|index| matrix[index % rows * columns + index / rows]).collect()
        }
        _ => return None,
    })
}

/// `mul`. Each scalar of a matrix's product is one product and then a chain of `mad`.
fn product(b: &mut Builder, left: &[Value], right: &[Value], call: &Call) -> Option<Values> {
    let class = call.first.scalar.class();
    let times = |b: &mut Builder, x, y| operator::binary(b, Operator::Multiply, class, x, y);
    match (call.first.shape, call.last.shape) {
        (Shape::Scalar, _) => return Some(right.iter().map(|&y| times(b, left[0], y)).collect()),
        (_, Shape::Scalar) => return Some(left.iter().map(|&x| times(b, x, right[0])).collect()),
        (Shape::Vector(_), Shape::Vector(_)) => return Some(Values::from_elem(expand::dot(b, left, right), 1)),
        _ => {}
    }
    let mad = single_operation(Intrinsic::Mad, class)?;
    let inner = call.first.shape.columns();
    let columns = right.len() / inner;
    let entry = |index: usize| {
        let factors = |step: usize| (left[index / columns * inner + step], right[step * columns + index % columns]);
        let first = times(b, factors(0).0, factors(0).1);
        (1..inner).map(factors).fold(first, |sum, (x, y)| b.apply(mad, &[x, y, sum]))
    };
    Some((0..call.result.shape.len()).map(entry).collect())
}

fn lit(b: &mut Builder, diffuse: Value, specular: Value, power: Value) -> Values {
    let [zero, one] = [0.0, 1.0].map(|number| b.float(b.ty(diffuse), number));
    let is_unlit = b.fcmp(Olt, diffuse, zero);
    let faces_away = b.fcmp(Olt, specular, zero);
    let is_dull = b.or(is_unlit, faces_away);
    let highlight = expand::pow(b, specular, power);
    Values::from_slice(&[one, b.select(is_unlit, zero, diffuse), b.select(is_dull, zero, highlight), one])
}

fn of_packed_numbers(b: &mut Builder, intrinsic: Intrinsic, call: &Call) -> Option<Values> {
    use Intrinsic::*;
    let one = |value| Values::from_elem(value, 1);
    let pack = |b: &mut Builder, mode: PackMode, values: &[Value]| {
        let mode = b.i8(mode.code());
        one(expand::operation(b, Op::Pack4x8, b.ty(values[0]), &[&[mode], values].concat()))
    };
    Some(match (intrinsic, call.values) {
        (AddUint64, [left, right]) if matches!(left.len(), 2 | 4) => {
            left.chunks(2).zip(right.chunks(2)).flat_map(|(left, right)| add_with_carry(b, left, right)).collect()
        }
        (ColorToBytes, [colour]) => {
            let byte = |index: usize| {
                let scaled = b.float_with(FMul, colour[index], 255.001953);
                convert_scalar(b, scaled, Scalar::Float, Scalar::Int)
            };
            Values::from_slice(&[2, 1, 0, 3].map(byte))
        }
        (Dot2Add, [left, right, sum]) => {
            one(expand::operation(b, Op::Dot2AddHalf, Ty::F32, &[sum[0], left[0], left[1], right[0], right[1]]))
        }
        (Dot4AddI8 | Dot4AddU8, [left, right, sum]) => {
            let op = if intrinsic == Dot4AddI8 { Op::Dot4AddI8Packed } else { Op::Dot4AddU8Packed };
            one(expand::operation(b, op, Ty::I32, &[sum[0], left[0], right[0]]))
        }
        (Msad4, [reference, source, sums]) => {
            let difference = |(bytes, &sum)| {
                let window = bytes_from(b, source[0], source[1], bytes);
                b.apply(Op::Msad, &[reference[0], window, sum])
            };
            (0..).zip(sums).map(difference).collect()
        }
        (PackS8 | PackU8, [values]) => pack(b, PackMode::Trunc, values),
        (PackClampS8, [values]) => pack(b, PackMode::SClamp, values),
        (PackClampU8, [values]) => pack(b, PackMode::UClamp, values),
        (UnpackS8S16 | UnpackS8S32 | UnpackU8U16 | UnpackU8U32, [packed]) => {
            let mode =
                b.i8(if call.result.scalar.is_signed() { UnpackMode::Signed } else { UnpackMode::Unsigned }.code());
            let bytes = expand::operation(b, Op::Unpack4x8, ty_of(call.result.scalar), &[mode, packed[0]]);
            Values::from_slice(&results::<4>(b, bytes))
        }
        _ => return None,
    })
}

/// The sum of two numbers of two words each, the low one first.
fn add_with_carry(b: &mut Builder, left: &[Value], right: &[Value]) -> [Value; 2] {
    let low = b.apply(Op::UAddc, &[left[0], right[0]]);
    let carry = b.extract(low, 1);
    let carry = b.resize(carry, Ty::I32, false);
    let high = b.add(left[1], right[1]);
    [b.extract(low, 0), b.add(high, carry)]
}

/// The word that starts `bytes` bytes into `low`, and goes on in `high`.
fn bytes_from(b: &mut Builder, low: Value, high: Value, bytes: u32) -> Value {
    if bytes == 0 {
        return low;
    }
    let rest = b.binary_with(LShr, low, (8 * bytes).into());
    let [width, offset] = [8 * bytes, 32 - 8 * bytes].map(|bits| b.i32(bits));
    b.apply(Op::Bfi, &[width, offset, high, rest])
}

/// The result, and then the values of the `out` arguments.
pub(super) fn with_outputs(b: &mut Builder, intrinsic: Intrinsic, call: &Call) -> Option<[Values; 3]> {
    let mut all: [Values; 3] = Default::default();
    for &x in call.values.first()? {
        let (first, pair) = match intrinsic {
            Intrinsic::Frexp => (0, frexp(b, x)),
            Intrinsic::Modf => (0, expand::fraction_and_whole(b, x).into()),
            Intrinsic::Sincos => (1, [b.apply(Op::Sin, &[x]), b.apply(Op::Cos, &[x])]),
            Intrinsic::SplitDouble => (1, b.split(x)),
            _ => return None,
        };
        all[first].push(pair[0]);
        all[first + 1].push(pair[1]);
    }
    Some(all).filter(|all| !all[1].is_empty())
}

/// The fraction, without a sign, and the exponent as a float.
fn frexp(b: &mut Builder, x: Value) -> [Value; 2] {
    const FRACTION_BITS: u64 = 23;
    const HALF: u64 = 0.5f32.to_bits() as u64;
    let bits = b.bitcast(x, Ty::I32);
    let biased = b.binary_with(And, bits, 0xFF << FRACTION_BITS);
    let unbiased = b.binary_with(Add, biased, HALF.wrapping_neg());
    let exponent = b.binary_with(AShr, unbiased, FRACTION_BITS);
    let exponent = convert_scalar(b, exponent, Scalar::Int, Scalar::Float);
    let fraction = b.binary_with(And, bits, (1 << FRACTION_BITS) - 1);
    let fraction = b.binary_with(Or, fraction, HALF);
    let fraction = b.bitcast(fraction, Ty::F32);
    let is_not_zero = b.fcmp_with(Une, x, 0.0);
    let zero = b.zero(Ty::F32);
    [fraction, exponent].map(|part| b.select(is_not_zero, part, zero))
}
