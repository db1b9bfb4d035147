//! Arithmetic, comparisons, casts and selects, lane by lane.

use super::{Context, Operand};
use crate::diagnostic::Result;
use crate::diagnostic::table::NoShaderForm;
use crate::front::common::layout::{Leaf, Role};
use crate::front::llvm::operator;
use crate::llvm::{self, Predicate, Type, TypeId};
use crate::shader::expand::ieee;
use crate::shader::expand::odd_width::{self, Int};
use crate::shader::expand::words::{self, Bits};
use crate::shader::{BinaryOp, CastOp, IntPredicate, Kind, Ty, Value, Values};

const WIDE_CONVERSION: &str = "this conversion of an integer of more than 64 bits";

/// The width of a lane of integers, and how many scalars hold it.
fn width(cx: &mut Context, ty: TypeId) -> Result<(u32, usize)> {
    let lane = cx.module.types.scalar(ty);
    let bits = if let Type::Int(bits) = cx.module[lane] { bits } else { 32 };
    Ok((bits, cx.leaves(lane)?.len()))
}

pub(in crate::front::llvm) fn binary(
    cx: &mut Context,
    op: llvm::BinaryOp,
    ty: TypeId,
    left: Operand,
    right: Operand,
) -> Result<Values> {
    let op = operator::binary(op);
    let left = left.scalars;
    let right = right.scalars;
    if op == BinaryOp::FRem {
        return Ok(left.iter().zip(right).map(|(&x, &y)| ieee::remainder(&mut cx.b, x, y)).collect());
    }
    if let Some(Leaf { bits, .. }) = cx.lane(ty)? {
        return Ok(left.iter().zip(right).map(|(&x, &y)| odd_width::binary(&mut cx.b, op, x, y, bits)).collect());
    }
    let (bits, len) = width(cx, ty)?;
    let mut result = Values::new();
    for (x, y) in left.chunks(len).zip(right.chunks(len)) {
        let lane = words::binary(&mut cx.b, op, x, y, bits);
        result.extend(lane.ok_or(NoShaderForm { what: "a division of more than 64 bits" })?);
        cx.check_size()?;
    }
    Ok(result)
}

pub(in crate::front::llvm) fn compare(
    cx: &mut Context,
    predicate: Predicate,
    left: Operand,
    right: Operand,
) -> Result<Values> {
    let ty = left.ty;
    let left = left.scalars;
    let right = right.scalars;
    let pairs = left.iter().copied().zip(right.iter().copied());
    let predicate = match predicate {
        Predicate::Int(predicate) => operator::int_predicate(predicate),
        Predicate::Float(predicate) => {
            let predicate = operator::float_predicate(predicate);
            return Ok(pairs.map(|(x, y)| cx.b.fcmp(predicate, x, y)).collect());
        }
    };
    Ok(match cx.lane(ty)? {
        Some(Leaf { role: Role::Token, .. }) => pairs.map(|(x, y)| compare_pointers(cx, predicate, x, y)).collect(),
        Some(Leaf { bits, .. }) => pairs.map(|(x, y)| odd_width::compare(&mut cx.b, predicate, x, y, bits)).collect(),
        None => {
            let (bits, len) = width(cx, ty)?;
            let lanes = left.chunks(len).zip(right.chunks(len));
            lanes.map(|(x, y)| words::compare(&mut cx.b, predicate, x, y, bits)).collect()
        }
    })
}

fn compare_pointers(cx: &mut Context, predicate: IntPredicate, x: Value, y: Value) -> Value {
    let [x, y] = [x, y].map(|pointer| [cx.b.pointer_offset(pointer), cx.b.pointer_root(pointer)]);
    words::compare(&mut cx.b, predicate, &x, &y, 64)
}

pub(in crate::front::llvm) fn select(
    cx: &mut Context,
    condition: Operand,
    then: Operand,
    otherwise: Operand,
) -> Result<Values> {
    let conditions = condition.scalars;
    let mut chosen = then.values();
    let len = chosen.len() / conditions.len().max(1);
    for (at, (then, &otherwise)) in chosen.iter_mut().zip(otherwise.scalars).enumerate() {
        *then = cx.b.select(conditions[at / len], *then, otherwise);
    }
    Ok(chosen)
}

pub(in crate::front::llvm) fn freeze(cx: &mut Context, value: Operand) -> Result<Values> {
    let mut values = value.values();
    for value in &mut values {
        if cx.b.function()[*value].kind == Kind::Undefined {
            *value = cx.b.zero(cx.b.ty(*value));
        }
    }
    Ok(values)
}

/// An integer that is promised to be zero or one, as a boolean.
pub(in crate::front::llvm) fn is_non_zero(cx: &mut Context, value: Operand) -> Result<Value> {
    let lowest = value.first()?;
    Ok(cx.b.icmp_with(IntPredicate::Ne, lowest, 0))
}

pub(in crate::front::llvm) fn cast(cx: &mut Context, op: llvm::CastOp, value: Operand, to: TypeId) -> Result<Values> {
    let from = value.ty;
    let values = value.values();
    let Some(op) = operator::cast(op) else { return cast_pointers(cx, op, values, from, to) };
    match (op, cx.lane(from)?, cx.lane(to)?) {
        (CastOp::Bitcast, Some(from), Some(to)) if from.bits == to.bits && from.ty.bits() == to.ty.bits() => {
            Ok(values.into_iter().map(|lane| cx.b.bitcast(lane, to.ty)).collect())
        }
        (CastOp::Bitcast, ..) => regroup(cx, &values, from, to, false),
        (_, Some(from), Some(to)) => Ok(values.into_iter().map(|lane| cast_lane(cx, op, lane, from, to)).collect()),
        (CastOp::Trunc | CastOp::ZExt | CastOp::SExt, ..) => {
            let types = &cx.module.types;
            let mut result = Values::new();
            for lane in values.chunks(width(cx, from)?.1) {
                result.extend(regroup(cx, lane, types.scalar(from), types.scalar(to), op == CastOp::SExt)?);
            }
            Ok(result)
        }
        _ => Err(NoShaderForm { what: WIDE_CONVERSION }.into()),
    }
}

/// A value of type `to` with the same low bits.
pub(super) fn regroup(cx: &mut Context, values: &[Value], from: TypeId, to: TypeId, signed: bool) -> Result<Values> {
    let from = cx.leaves(from)?;
    let to = cx.leaves(to)?;
    let parts = &cx.shared.types;
    let widths = parts[from].iter().map(|leaf| leaf.bits);
    let mut bits = Bits::new(&mut cx.b, values.iter().copied().zip(widths), signed);
    Ok(parts[to].iter().map(|leaf| bits.take(&mut cx.b, leaf.ty, leaf.bits)).collect())
}

fn cast_lane(cx: &mut Context, op: CastOp, value: Value, from: Leaf, to: Leaf) -> Value {
    let b = &mut cx.b;
    let source = Int { bits: from.bits, signed: matches!(op, CastOp::SExt | CastOp::SiToFp) };
    let whole = match op {
        CastOp::ZExt => return b.resize(value, to.ty, false),
        CastOp::Trunc | CastOp::SExt => source.resize(b, value, to.ty),
        CastOp::UiToFp | CastOp::SiToFp => {
            let whole = source.extend(b, value);
            b.cast(op, whole, to.ty)
        }
        CastOp::FpToUi | CastOp::FpToSi if to.ty == Ty::I1 => {
            let word = b.cast(op, value, Ty::I32);
            b.resize(word, Ty::I1, false)
        }
        _ => b.cast(op, value, to.ty),
    };
    Int::unsigned(to.bits).wrap(b, whole)
}

fn cast_pointers(cx: &mut Context, op: llvm::CastOp, values: Values, from: TypeId, to: TypeId) -> Result<Values> {
    if op == llvm::CastOp::AddrSpaceCast {
        return Ok(values);
    }
    cx.narrow_lane(from, WIDE_CONVERSION)?;
    let to = cx.narrow_lane(to, WIDE_CONVERSION)?;
    let b = &mut cx.b;
    let convert = |value| {
        if op == llvm::CastOp::IntToPtr {
            let address =
                b.as_constant(value).ok_or(NoShaderForm { what: "`inttoptr` of a value that is not constant" })?;
            return Ok(b.int(Ty::I32, address));
        }
        // Differences within one variable or buffer are exact, and only null is zero.
        let ty = if to.ty == Ty::I64 { Ty::I64 } else { Ty::I32 };
        let [root, offset] = [b.pointer_root(value), b.pointer_offset(value)].map(|x| b.resize(x, ty, false));
        let start = b.binary_with(BinaryOp::Shl, root, if ty == Ty::I64 { 32 } else { 24 });
        let address = b.add(start, offset);
        let address = b.resize(address, to.ty, false);
        Ok(Int::unsigned(to.bits).wrap(b, address))
    };
    values.into_iter().map(convert).collect()
}

/// A signed index or a size of any width, as an `I32`.
pub(super) fn indices(cx: &mut Context, operand: Operand, signed: bool) -> Result<Values> {
    let ty = operand.ty;
    let values = operand.values();
    if ty == TypeId::I32 {
        return Ok(values);
    }
    let (bits, len) = width(cx, ty)?;
    let int = Int { bits: if len > 1 { 32 } else { bits }, signed };
    Ok(values.into_iter().step_by(len).map(|lane| int.resize(&mut cx.b, lane, Ty::I32)).collect())
}

/// An unsigned scalar of any width, as an `I32`.
pub(super) fn index(cx: &mut Context, operand: Operand) -> Result<Value> {
    if let Some(bits) = cx.module.constant_int(operand.source) {
        return Ok(cx.b.i32(u32::try_from(bits).unwrap_or(u32::MAX)));
    }
    let lowest = operand.first()?;
    Ok(cx.b.resize(lowest, Ty::I32, false))
}
