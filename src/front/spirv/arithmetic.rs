//! Operators, comparisons, products and derivatives. The opcode gives the sign of an integer, and not its type.

use super::context::{Context, Lanes, one};
use super::types::Numeric;
use super::wrong_type;
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::shader::expand::{self, ieee, odd_width::Int};
use crate::shader::{BinaryOp, Builder, FloatPredicate, IntPredicate, Ty, Value};
use crate::spirv::{Instruction, Opcode};

/// Applies `build` to each component of the first `N` operands, which must all be as `like` is.
#[inline]
pub(super) fn map<const N: usize>(
    cx: &mut Context,
    inst: &Instruction,
    like: Numeric,
    mut build: impl FnMut(&mut Builder, [Value; N]) -> Value,
) -> Result<Lanes> {
    let mut starts = [0; N];
    for (position, start) in starts.iter_mut().enumerate() {
        let operand = cx.operand(inst, position)?;
        let numeric = cx.numeric(operand.ty)?;
        if numeric.ty != like.ty || numeric.count() != like.count() {
            return Err(wrong_type());
        }
        *start = operand.start as usize;
    }
    Ok((0..like.count()).map(|lane| build(&mut cx.b, starts.map(|start| cx.pool[start + lane]))).collect())
}

/// The same for floats that are as the result is.
#[inline]
pub(super) fn map_floats<const N: usize>(
    cx: &mut Context,
    inst: &Instruction,
    build: impl FnMut(&mut Builder, [Value; N]) -> Value,
) -> Result<Lanes> {
    let like = cx.numeric(inst.ty)?;
    if like.ty.is_float() { map(cx, inst, like, build) } else { Err(wrong_type()) }
}

/// The same for integers. One of 8 bits is extended before, and cut down after.
#[inline]
pub(super) fn map_integers<const N: usize>(
    cx: &mut Context,
    inst: &Instruction,
    signed: bool,
    mut build: impl FnMut(&mut Builder, [Value; N]) -> Value,
) -> Result<Lanes> {
    let like = Some(cx.numeric(inst.ty)?).filter(|like| like.is_integer()).ok_or_else(wrong_type)?;
    let int = like.int(signed);
    map(cx, inst, like, |b, operands| {
        if like.bits > 8 {
            return build(b, operands);
        }
        let extended = operands.map(|x| int.extend(b, x));
        let result = build(b, extended);
        int.wrap(b, result)
    })
}

fn map_booleans<const N: usize>(
    cx: &mut Context,
    inst: &Instruction,
    build: impl FnMut(&mut Builder, [Value; N]) -> Value,
) -> Result<Lanes> {
    let like = Numeric { ty: Ty::I1, ..cx.numeric(inst.ty)? };
    map(cx, inst, like, build)
}

/// The type of an operand.
fn numeric_of(cx: &mut Context, inst: &Instruction, position: usize, fits: fn(Numeric) -> bool) -> Result<Numeric> {
    let ty = cx.operand(inst, position)?.ty;
    Some(cx.numeric(ty)?).filter(|&numeric| fits(numeric)).ok_or_else(wrong_type)
}

/// `None` for an instruction of another family.
#[inline]
pub(super) fn compute(cx: &mut Context, inst: &Instruction) -> Result<Option<Lanes>> {
    use Opcode::*;
    let lanes = match (inst.op, plain_operator(inst.op)) {
        (_, Some(op)) if op.is_float() => map_floats(cx, inst, |b, [x, y]| b.binary(op, x, y)),
        (_, Some(op)) => map_integers(cx, inst, false, |b, [x, y]| b.binary(op, x, y)),
        (FNegate, _) => map_floats(cx, inst, |b, [x]| b.fneg(x)),
        (FRem, _) => map_floats(cx, inst, |b, [x, y]| float_remainder(b, Op::Round_z, x, y)),
        (FMod, _) => map_floats(cx, inst, |b, [x, y]| float_remainder(b, Op::Round_ni, x, y)),
        (FmaKHR, _) => map_floats(cx, inst, multiply_add),
        (SNegate, _) => map_integers(cx, inst, false, |b, [x]| b.neg(x)),
        (Not, _) => map_integers(cx, inst, false, |b, [x]| b.not(x)),
        (UDiv | SDiv | UMod | SRem | SMod, _) => divide(cx, inst),
        (ShiftLeftLogical, _) => shift(cx, inst, BinaryOp::Shl),
        (ShiftRightLogical, _) => shift(cx, inst, BinaryOp::LShr),
        (ShiftRightArithmetic, _) => shift(cx, inst, BinaryOp::AShr),
        (BitFieldInsert | BitFieldSExtract | BitFieldUExtract | BitReverse | BitCount, _) => on_bits(cx, inst),
        (IAddCarry | ISubBorrow | UMulExtended | SMulExtended, _) => with_second_result(cx, inst),
        (SDot | UDot | SUDot | SDotAccSat | UDotAccSat | SUDotAccSat, _) => integer_dot(cx, inst).map(one),
        (LogicalAnd, _) => map_booleans(cx, inst, |b, [x, y]| b.and(x, y)),
        (LogicalOr, _) => map_booleans(cx, inst, |b, [x, y]| b.or(x, y)),
        (LogicalNot, _) => map_booleans(cx, inst, |b, [x]| b.not(x)),
        (LogicalNotEqual, _) => map_booleans(cx, inst, |b, [x, y]| b.xor(x, y)),
        (LogicalEqual, _) => map_booleans(cx, inst, |b, [x, y]| b.eq(x, y)),
        (Any | All, _) => any_or_all(cx, inst).map(one),
        (IsNan | IsInf, _) => {
            let like = numeric_of(cx, inst, 0, |numeric| numeric.ty.is_float())?;
            let op = if inst.op == IsNan { Op::IsNaN } else { Op::IsInf };
            map(cx, inst, like, |b, [x]| expand::operation(b, op, like.ty, &[x]))
        }
        (VectorTimesScalar | MatrixTimesScalar | Dot | OuterProduct, _) => product(cx, inst),
        (VectorTimesMatrix | MatrixTimesVector | MatrixTimesMatrix, _) => product(cx, inst),
        _ => return comparison(cx, inst).transpose().or_else(|| derivative(cx, inst)).transpose(),
    };
    lanes.map(Some)
}

fn plain_operator(op: Opcode) -> Option<BinaryOp> {
    Some(match op {
        Opcode::FAdd => BinaryOp::FAdd,
        Opcode::FSub => BinaryOp::FSub,
        Opcode::FMul => BinaryOp::FMul,
        Opcode::FDiv => BinaryOp::FDiv,
        Opcode::IAdd => BinaryOp::Add,
        Opcode::ISub => BinaryOp::Sub,
        Opcode::IMul => BinaryOp::Mul,
        Opcode::BitwiseAnd => BinaryOp::And,
        Opcode::BitwiseOr => BinaryOp::Or,
        Opcode::BitwiseXor => BinaryOp::Xor,
        _ => return None,
    })
}

fn comparison(cx: &mut Context, inst: &Instruction) -> Result<Option<Lanes>> {
    use Opcode::*;
    use {FloatPredicate as F, IntPredicate as I};
    /// In the order of their opcodes.
    const OF_INTEGERS: [IntPredicate; 10] =
        [I::Eq, I::Ne, I::Ugt, I::Sgt, I::Uge, I::Sge, I::Ult, I::Slt, I::Ule, I::Sle];
    const OF_FLOATS: [FloatPredicate; 12] =
        [F::Oeq, F::Ueq, F::One, F::Une, F::Olt, F::Ult, F::Ogt, F::Ugt, F::Ole, F::Ule, F::Oge, F::Uge];
    let after = |first: Opcode| (inst.op as usize).wrapping_sub(first as usize);
    if let Some(&predicate) = OF_INTEGERS.get(after(IEqual)) {
        let like = numeric_of(cx, inst, 0, Numeric::is_integer)?;
        return map(cx, inst, like, |b, [x, y]| expand::odd_width::compare(b, predicate, x, y, like.bits.into()))
            .map(Some);
    }
    let Some(&predicate) = OF_FLOATS.get(after(FOrdEqual)) else { return Ok(None) };
    let like = numeric_of(cx, inst, 0, |numeric| numeric.ty.is_float())?;
    // Where no NaN need be expected, this is the form that DXC writes. Older producers meant it for `!=`, too.
    let predicate = if predicate == F::One && cx.b.fast { F::Une } else { predicate };
    map(cx, inst, like, |b, [x, y]| b.fcmp(predicate, x, y)).map(Some)
}

fn derivative(cx: &mut Context, inst: &Instruction) -> Option<Result<Lanes>> {
    use Opcode::*;
    let along: &[Op] = match inst.op {
        DPdx | DPdxCoarse => &[Op::DerivCoarseX],
        DPdy | DPdyCoarse => &[Op::DerivCoarseY],
        DPdxFine => &[Op::DerivFineX],
        DPdyFine => &[Op::DerivFineY],
        Fwidth | FwidthCoarse => &[Op::DerivCoarseX, Op::DerivCoarseY],
        FwidthFine => &[Op::DerivFineX, Op::DerivFineY],
        _ => return None,
    };
    Some(map_floats(cx, inst, |b, [x]| {
        let &[across, down] = along else { return b.apply(along[0], &[x]) };
        let [across, down] = [across, down].map(|op| {
            let slope = b.apply(op, &[x]);
            b.apply(Op::FAbs, &[slope])
        });
        b.fadd(across, down)
    }))
}

/// `x - y * round(x / y)`. Rounding down gives it the sign of `y`, and towards zero that of `x`.
fn float_remainder(b: &mut Builder, round: Op, x: Value, y: Value) -> Value {
    let quotient = b.fdiv(x, y);
    let times = ieee::round(b, round, quotient);
    let whole = b.fmul(y, times);
    b.fsub(x, whole)
}

pub(super) fn multiply_add(b: &mut Builder, operands: [Value; 3]) -> Value {
    b.apply(if b.ty(operands[0]) == Ty::F64 { Op::Fma } else { Op::FMad }, &operands)
}

/// Drivers disagree on `srem` of negative numbers, so that is spelt out.
fn divide(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    let op = inst.op;
    let signed = !matches!(op, Opcode::UDiv | Opcode::UMod);
    let is_guarded = cx.guards().define_arithmetic;
    map_integers(cx, inst, signed, |b, [x, y]| {
        let remainder = match op {
            Opcode::UDiv | Opcode::SDiv if is_guarded => return expand::guarded_quotient(b, x, y, signed),
            Opcode::UDiv => return b.udiv(x, y),
            Opcode::SDiv => return b.sdiv(x, y),
            _ if is_guarded => expand::guarded_remainder(b, x, y, signed),
            Opcode::UMod => b.urem(x, y),
            _ => {
                let quotient = b.sdiv(x, y);
                let whole = b.mul(quotient, y);
                b.sub(x, whole)
            }
        };
        if op == Opcode::SMod { with_sign_of(b, remainder, y) } else { remainder }
    })
}

/// Moves a remainder to the side of zero that the divisor is on.
fn with_sign_of(b: &mut Builder, remainder: Value, divisor: Value) -> Value {
    let is_astray = if b.at_most(divisor) <= b.ty(divisor).mask() >> 1 {
        b.icmp_with(IntPredicate::Slt, remainder, 0)
    } else {
        let signs = b.xor(remainder, divisor);
        let differs = b.icmp_with(IntPredicate::Slt, signs, 0);
        let is_left = b.icmp_with(IntPredicate::Ne, remainder, 0);
        b.and(differs, is_left)
    };
    let moved = b.add(remainder, divisor);
    b.select(is_astray, moved, remainder)
}

/// The count may have another width, and wraps.
fn shift(cx: &mut Context, inst: &Instruction, op: BinaryOp) -> Result<Lanes> {
    let (counts, _) = cx.integers(inst, 1)?;
    let mut counts = counts.iter().cycle();
    map_integers(cx, inst, op == BinaryOp::AShr, |b, [x]| {
        counts.next().map_or(x, |&count| expand::masked_shift(b, op, x, count))
    })
}

fn on_bits(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    let result = Some(cx.numeric(inst.ty)?).filter(|result| result.is_integer()).ok_or_else(wrong_type)?;
    match inst.op {
        Opcode::BitReverse => map_integers(cx, inst, false, |b, [x]| result.int(false).reverse_bits(b, x)),
        Opcode::BitCount => {
            let like = numeric_of(cx, inst, 0, Numeric::is_integer)?;
            map(cx, inst, like, |b, [x]| {
                let count = b.apply(Op::Countbits, &[x]);
                b.resize(count, result.ty, false)
            })
        }
        Opcode::BitFieldInsert => {
            let offset = cx.word(inst, 2)?;
            let count = cx.word(inst, 3)?;
            map_integers(cx, inst, false, |b, [x, bits]| expand::insert_bits(b, x, bits, offset, count))
        }
        op => {
            let offset = cx.word(inst, 1)?;
            let count = cx.word(inst, 2)?;
            map_integers(cx, inst, false, |b, [x]| {
                expand::extract_bits(b, x, offset, count, op == Opcode::BitFieldSExtract)
            })
        }
    }
}

/// A struct of the low parts, and of the carries, borrows or high parts.
fn with_second_result(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    let like = numeric_of(cx, inst, 0, Numeric::is_integer)?;
    let int = like.int(inst.op == Opcode::SMulExtended);
    let mut seconds = Lanes::new();
    let mut lanes = map(cx, inst, like, |b, [x, y]| {
        let [first, second] = match inst.op {
            Opcode::IAddCarry => int.overflowing(b, BinaryOp::Add, x, y),
            Opcode::ISubBorrow => int.overflowing(b, BinaryOp::Sub, x, y),
            _ => [expand::odd_width::binary(b, BinaryOp::Mul, x, y, int.bits), high_product(b, int, x, y)],
        };
        seconds.push(b.resize(second, like.ty, false));
        first
    })?;
    lanes.extend(seconds);
    Ok(lanes)
}

/// The upper half of a product, from the products of half words, so that it needs no wider type.
fn high_product(b: &mut Builder, int: Int, x: Value, y: Value) -> Value {
    let half = u64::from(int.bits / 2);
    let halves =
        |b: &mut Builder, n| [b.binary_with(BinaryOp::And, n, (1 << half) - 1), b.binary_with(BinaryOp::LShr, n, half)];
    let [x_low, x_high] = halves(b, x);
    let [y_low, y_high] = halves(b, y);
    let lowest = b.mul(x_low, y_low);
    let [_, carried] = halves(b, lowest);
    let first = b.apply(Op::UMad, &[x_high, y_low, carried]);
    let [first_low, first_high] = halves(b, first);
    let second = b.apply(Op::UMad, &[x_low, y_high, first_low]);
    let [_, second_high] = halves(b, second);
    let carries = b.add(first_high, second_high);
    let mut high = b.apply(Op::UMad, &[x_high, y_high, carries]);
    // A negative factor has counted as if it were larger by the whole range.
    for (factor, other) in [(x, y), (y, x)].into_iter().filter(|_| int.signed) {
        let extended = int.extend(b, factor);
        let sign = b.binary_with(BinaryOp::AShr, extended, (b.ty(factor).bits() - 1).into());
        let excess = b.and(sign, other);
        high = b.sub(high, excess);
    }
    int.wrap(b, high)
}

/// The operands are vectors, or words that hold four bytes each.
fn integer_dot(cx: &mut Context, inst: &Instruction) -> Result<Value> {
    use Opcode::*;
    let result = Some(cx.numeric(inst.ty)?).filter(|result| result.is_integer()).ok_or_else(wrong_type)?;
    let signs = [!matches!(inst.op, UDot | UDotAccSat), matches!(inst.op, SDot | SDotAccSat)];
    let (left, like) = cx.integers(inst, 0)?;
    let right = cx.exactly(inst, 1, like.ty, left.len())?;
    let b = &mut cx.b;
    let sum = match (&left[..], &right[..]) {
        (&[_], _) if like.bits != 32 => return Err(wrong_type()),
        (&[x], &[y]) if signs[0] == signs[1] => {
            let zero = b.i32(0);
            let op = if signs[0] { Op::Dot4AddI8Packed } else { Op::Dot4AddU8Packed };
            let sum = expand::operation(b, op, Ty::I32, &[zero, x, y]);
            b.resize(sum, result.ty, signs[0])
        }
        _ => {
            let [left, right] = [(&left, signs[0]), (&right, signs[1])].map(|(lanes, signed)| match lanes[..] {
                [word] => (0..4).map(|at| widened_byte(b, word, at, signed, result.ty)).collect::<Lanes>(),
                _ => lanes.iter().map(|&x| like.int(signed).resize(b, x, result.ty)).collect(),
            });
            expand::dot(b, &left, &right)
        }
    };
    let int = result.int(signs[0]);
    let sum = int.wrap(b, sum);
    if matches!(inst.op, SDot | UDot | SUDot) {
        return Ok(sum);
    }
    let accumulator = cx.scalar(inst, 2, result.ty)?;
    Ok(int.saturating(&mut cx.b, BinaryOp::Add, sum, accumulator))
}

fn widened_byte(b: &mut Builder, word: Value, at: u32, signed: bool, ty: Ty) -> Value {
    let byte = expand::byte(b, word, at, signed);
    b.resize(byte, ty, signed)
}

fn any_or_all(cx: &mut Context, inst: &Instruction) -> Result<Value> {
    let (lanes, numeric) = cx.numbers(inst, 0)?;
    let op = if inst.op == Opcode::Any { BinaryOp::Or } else { BinaryOp::And };
    let combined = lanes.into_iter().reduce(|x, y| cx.b.binary(op, x, y));
    combined.filter(|_| numeric.ty == Ty::I1).ok_or_else(wrong_type)
}

fn product(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    let (left, left_type) = cx.floats(inst, 0)?;
    let (right, right_type) = cx.floats(inst, 1)?;
    let inner = usize::from(if left_type.columns > 1 { left_type.columns } else { left_type.rows });
    let b = &mut cx.b;
    Ok(match inst.op {
        _ if left_type.ty != right_type.ty => return Err(wrong_type()),
        Opcode::VectorTimesScalar | Opcode::MatrixTimesScalar | Opcode::OuterProduct => {
            (0..left.len() * right.len()).map(|at| b.fmul(left[at % left.len()], right[at / left.len()])).collect()
        }
        Opcode::Dot if left.len() == right.len() => one(expand::dot(b, &left, &right)),
        _ if inner == usize::from(right_type.rows) => expand::matrix_product(b, &left, &right, inner),
        _ => return Err(wrong_type()),
    })
}
