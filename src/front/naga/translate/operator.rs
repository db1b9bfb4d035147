//! Operators and conversions, with the results that WebGPU defines where DXIL has none.

use naga::{
    BinaryOperator, DerivativeAxis, DerivativeControl, RelationalFunction, Scalar, ScalarKind, TypeInner, UnaryOperator,
};

use super::shape::scalar_type;
use super::{Context, Expr, Lanes};
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::shader::{BinaryOp, Builder, CastOp, FloatPredicate, IntPredicate, Ty, Value, expand};

/// A scalar stands for itself in every lane.
pub(super) fn lane(lanes: &[Value], index: usize) -> Value {
    lanes[index.min(lanes.len() - 1)]
}

pub(super) fn binary(cx: &mut Context, op: BinaryOperator, left: Expr, right: Expr, out: &mut Lanes) -> Result<()> {
    let left_type = cx.type_of(left);
    let right_type = cx.type_of(right);
    let left = cx.operand(left)?;
    let right = cx.operand(right)?;
    let b = &mut cx.b;
    let left = &cx.pool[left.range()];
    let right = &cx.pool[right.range()];
    let inner = match (op, left_type, right_type) {
        (
            BinaryOperator::Multiply,
            &TypeInner::Matrix { columns: inner, .. },
            TypeInner::Matrix { .. } | TypeInner::Vector { .. },
        )
        | (BinaryOperator::Multiply, &TypeInner::Vector { size: inner, .. }, TypeInner::Matrix { .. }) => inner,
        _ => {
            let kind = left_type.scalar_kind().ok_or_else(super::malformed)?;
            out.extend(
                (0..left.len().max(right.len())).map(|at| binary_lane(b, op, kind, lane(left, at), lane(right, at))),
            );
            return Ok(());
        }
    };
    out.extend(expand::matrix_product(b, left, right, inner as usize));
    Ok(())
}

pub(super) fn unary(cx: &mut Context, op: UnaryOperator, operand: Expr, out: &mut Lanes) -> Result<()> {
    cx.each(operand, out, |b, x| match op {
        UnaryOperator::Negate if b.ty(x).is_float() => b.fneg(x),
        UnaryOperator::Negate => b.neg(x),
        UnaryOperator::LogicalNot | UnaryOperator::BitwiseNot => b.not(x),
    })
}

pub(super) fn select(cx: &mut Context, condition: Expr, accept: Expr, reject: Expr, out: &mut Lanes) -> Result<()> {
    let operands = [cx.operand(condition)?, cx.operand(accept)?, cx.operand(reject)?];
    let [condition, accept, reject] = operands.map(|operand| &cx.pool[operand.range()]);
    out.extend((0..accept.len()).map(|at| cx.b.select(lane(condition, at), accept[at], lane(reject, at))));
    Ok(())
}

pub(super) fn relational(
    cx: &mut Context,
    function: RelationalFunction,
    argument: Expr,
    out: &mut Lanes,
) -> Result<()> {
    let op = match function {
        RelationalFunction::IsNan => {
            return cx.each(argument, out, |b, x| expand::operation(b, Op::IsNaN, b.ty(x), &[x]));
        }
        RelationalFunction::IsInf => {
            return cx.each(argument, out, |b, x| expand::operation(b, Op::IsInf, b.ty(x), &[x]));
        }
        RelationalFunction::All => BinaryOp::And,
        RelationalFunction::Any => BinaryOp::Or,
    };
    out.extend(cx.lanes(argument)?.into_iter().reduce(|sum, truth| cx.b.binary(op, sum, truth)));
    Ok(())
}

pub(super) fn derivative(
    cx: &mut Context,
    axis: DerivativeAxis,
    control: DerivativeControl,
    of: Expr,
    out: &mut Lanes,
) -> Result<()> {
    let along = match control {
        DerivativeControl::Fine => [Op::DerivFineX, Op::DerivFineY],
        _ => [Op::DerivCoarseX, Op::DerivCoarseY],
    };
    cx.each(of, out, |b, value| match axis {
        DerivativeAxis::X => b.apply(along[0], &[value]),
        DerivativeAxis::Y => b.apply(along[1], &[value]),
        DerivativeAxis::Width => {
            let [x, y] = along.map(|op| {
                let slope = b.apply(op, &[value]);
                b.apply(Op::FAbs, &[slope])
            });
            b.fadd(x, y)
        }
    })
}

pub(super) fn convert(cx: &mut Context, value: Expr, to: Scalar, out: &mut Lanes) -> Result<()> {
    let from = cx.scalar_of(value)?;
    cx.each(value, out, |b, value| convert_lane(b, value, from, to))
}

/// The lanes may change their width, as from `vec2<f16>` to `u32`.
pub(super) fn bitcast(cx: &mut Context, value: Expr, to: Scalar, out: &mut Lanes) -> Result<()> {
    let from = scalar_type(cx.scalar_of(value)?);
    let to = scalar_type(to);
    if from.bits() == to.bits() {
        return cx.each(value, out, |b, value| b.bitcast(value, to));
    }
    let source = cx.lanes(value)?;
    let piece = from.bytes().min(to.bytes());
    let b = &mut cx.b;
    for start in (0..source.len() as u32 * from.bytes()).step_by(to.bytes() as usize) {
        let cut = |within| {
            let at = start + within;
            (within, b.bytes_of(lane(&source, (at / from.bytes()) as usize), at % from.bytes(), piece))
        };
        let pieces: smallvec::SmallVec<[_; 4]> = (0..to.bytes()).step_by(piece as usize).map(cut).collect();
        out.push(b.assemble(to, &pieces));
    }
    Ok(())
}

fn binary_lane(b: &mut Builder, op: BinaryOperator, kind: ScalarKind, x: Value, y: Value) -> Value {
    use {BinaryOperator::*, FloatPredicate as F, IntPredicate as I};
    let is_float = kind == ScalarKind::Float;
    let is_signed = kind == ScalarKind::Sint;
    let compare = |b: &mut Builder, float, signed, unsigned| {
        if is_float { b.fcmp(float, x, y) } else { b.icmp(if is_signed { signed } else { unsigned }, x, y) }
    };
    match op {
        Add if is_float => b.fadd(x, y),
        Subtract if is_float => b.fsub(x, y),
        Multiply if is_float => b.fmul(x, y),
        Divide if is_float => b.fdiv(x, y),
        Modulo if is_float => expand::truncated_remainder(b, x, y),
        Add => b.add(x, y),
        Subtract => b.sub(x, y),
        Multiply => b.mul(x, y),
        Divide => expand::guarded_quotient(b, x, y, is_signed),
        Modulo => expand::guarded_remainder(b, x, y, is_signed),
        Equal => compare(b, F::Oeq, I::Eq, I::Eq),
        NotEqual => compare(b, F::Une, I::Ne, I::Ne),
        Less => compare(b, F::Olt, I::Slt, I::Ult),
        LessEqual => compare(b, F::Ole, I::Sle, I::Ule),
        Greater => compare(b, F::Ogt, I::Sgt, I::Ugt),
        GreaterEqual => compare(b, F::Oge, I::Sge, I::Uge),
        And | LogicalAnd => b.and(x, y),
        InclusiveOr | LogicalOr => b.or(x, y),
        ExclusiveOr => b.xor(x, y),
        ShiftLeft => expand::masked_shift(b, BinaryOp::Shl, x, y),
        ShiftRight => expand::masked_shift(b, if is_signed { BinaryOp::AShr } else { BinaryOp::LShr }, x, y),
    }
}

pub(super) fn convert_lane(b: &mut Builder, value: Value, from: Scalar, to: Scalar) -> Value {
    use ScalarKind::{Bool, Float, Sint};
    let ty = scalar_type(to);
    match (from.kind, to.kind) {
        _ if from == to => value,
        (Float, Bool) => b.fcmp_with(FloatPredicate::Une, value, 0.0),
        (_, Bool) => b.icmp_with(IntPredicate::Ne, value, 0),
        // DXIL converts a half only to and from a float.
        (Float, Float) if from.width.abs_diff(to.width) == 6 => {
            let single = convert_lane(b, value, from, Scalar::F32);
            convert_lane(b, single, Scalar::F32, to)
        }
        (Float, Float) => b.cast(if to.width > from.width { CastOp::FpExt } else { CastOp::FpTrunc }, value, ty),
        (Float, _) => expand::saturating_to_int(b, value, ty, to.kind == Sint),
        (Sint, Float) => b.cast(CastOp::SiToFp, value, ty),
        (_, Float) => b.cast(CastOp::UiToFp, value, ty),
        _ if b.ty(value) == Ty::I1 => b.cast(CastOp::ZExt, value, ty),
        _ => b.resize(value, ty, from.kind == Sint),
    }
}
