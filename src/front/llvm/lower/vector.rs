//! Vectors and aggregates, which are only lists of scalars, and the intrinsics on whole vectors.

use super::{Context, Operand, arithmetic, math, one};
use crate::arena::List;
use crate::diagnostic::Result;
use crate::diagnostic::table::Internal;
use crate::dxil::Op;
use crate::front::common::layout::Leaf;
use crate::front::common::value;
use crate::front::llvm::intrinsic::Vector;
use crate::llvm::TypeId;
use crate::shader::expand::odd_width::Int;
use crate::shader::{BinaryOp, FloatPredicate, IntPredicate, Ty, Value, Values, expand};

const OUTSIDE: Internal = Internal { what: "a member that lies outside its aggregate" };

pub(in crate::front::llvm) fn extract_element(
    cx: &mut Context,
    vector: Operand,
    index: Operand,
    ty: TypeId,
) -> Result<Values> {
    let len = cx.leaves(ty)?.len();
    let index = arithmetic::index(cx, index)?;
    if let Some(position) = cx.b.as_constant(index) {
        let lane = vector.scalars.chunks(len.max(1)).nth(position as usize);
        return lane.map(Values::from_slice).map_or_else(|| cx.filled(ty, 0), Ok);
    }
    cx.shared.work += vector.scalars.len() as u64;
    Ok(value::candidates(vector.scalars, len).map(|lanes| cx.b.pick(index, &lanes)).collect())
}

pub(in crate::front::llvm) fn insert_element(
    cx: &mut Context,
    vector: Operand,
    element: Operand,
    index: Operand,
) -> Result<Values> {
    let mut values = vector.values();
    let index = arithmetic::index(cx, index)?;
    value::replace_element(&mut cx.b, &mut values, index, element.scalars);
    Ok(values)
}

pub(in crate::front::llvm) fn shuffle(
    cx: &mut Context,
    left: Operand,
    right: Operand,
    mask: Operand,
) -> Result<Values> {
    let lane = cx.leaves(cx.module.types.scalar(left.ty))?;
    let [left, right, mask] = [left, right, mask].map(|operand| operand.scalars);
    cx.input.options.limits.check_scalars((mask.len() * lane.len()) as u64)?;
    let mut result = Values::with_capacity(mask.len() * lane.len());
    let undefined = value::undefined(&mut cx.b, &cx.shared.types[lane]);
    for &index in mask {
        let start = cx.b.as_constant(index).map(|index| index as usize * lane.len());
        let chosen = start.and_then(|start| match start.checked_sub(left.len()) {
            None => left.get(start..start + lane.len()),
            Some(start) => right.get(start..start + lane.len()),
        });
        chosen.unwrap_or(&undefined).iter().for_each(|&value| result.push(value));
    }
    Ok(result)
}

pub(in crate::front::llvm) fn extract_value(
    cx: &mut Context,
    aggregate: Operand,
    indices: List<u32>,
) -> Result<Values> {
    let range = cx.shared.types.member(aggregate.ty, &cx.module[indices])?;
    Ok(Values::from_slice(aggregate.scalars.get(range).ok_or(OUTSIDE)?))
}

pub(in crate::front::llvm) fn insert_value(
    cx: &mut Context,
    aggregate: Operand,
    member: Operand,
    indices: List<u32>,
) -> Result<Values> {
    let range = cx.shared.types.member(aggregate.ty, &cx.module[indices])?;
    let mut values = aggregate.values();
    values
        .get_mut(range)
        .filter(|old| old.len() == member.scalars.len())
        .ok_or(OUTSIDE)?
        .copy_from_slice(member.scalars);
    Ok(values)
}

pub(super) fn vector_intrinsic(
    cx: &mut Context,
    which: Vector,
    ty: TypeId,
    args: &[Operand],
) -> Result<Option<Values>> {
    let first = args.first().map_or(ty, |&first| first.ty);
    let leaf = cx.narrow_lane(first, "an intrinsic on vectors of more than 64 bits a lane")?;
    let count = cx.leaves(ty)?.len();
    let operands: smallvec::SmallVec<[&[Value]; 5]> = args.iter().map(|operand| operand.scalars).collect();
    if operands.iter().any(|operand| operand.is_empty()) {
        return Ok(None);
    }
    let b = &mut cx.b;
    Ok(Some(match (which, &operands[..]) {
        (Vector::Reduce(op), _) => {
            let mut lanes = operands.iter().flat_map(|operand| operand.iter().copied());
            let start = lanes.next();
            let combine = |sum, lane| expand::odd_width::binary(b, op, sum, lane, leaf.bits);
            start.map(|start| lanes.fold(start, combine)).into_iter().collect()
        }
        (Vector::ReduceInteger(_) | Vector::ReduceFloat(_), [lanes]) => return reduce(cx, which, leaf, lanes),
        (Vector::All | Vector::Any, [lanes]) => {
            let op = if which == Vector::All { BinaryOp::And } else { BinaryOp::Or };
            one(lanes.iter().fold(b.bool(which == Vector::All), |result, &lane| {
                let is_set = match leaf.ty.is_float() {
                    true => b.fcmp_with(FloatPredicate::Une, lane, 0.0),
                    false => b.icmp_with(IntPredicate::Ne, lane, 0),
                };
                b.binary(op, result, is_set)
            }))
        }
        (Vector::Dot, [left, right]) if leaf.ty != Ty::I1 => one(dot(cx, leaf, left, right)),
        (Vector::Cross, [left @ [_, _, _], right]) => Values::from_slice(&expand::cross(b, left, right)),
        (Vector::Normalize, [lanes]) => {
            let square = expand::dot(b, lanes, lanes);
            let scale = b.apply(Op::Rsqrt, &[square]);
            lanes.iter().map(|&lane| b.fmul(lane, scale)).collect()
        }
        (Vector::Steps, []) => (0..count as u64).map(|at| b.int(leaf.ty, at & u64::MAX >> (64 - leaf.bits))).collect(),
        (Vector::MatrixMultiply, &[left, right, &[rows], &[inner], &[columns]]) => {
            let same_lanes = cx.module.types.scalar(first) == cx.module.types.scalar(args[1].ty);
            let [Some(rows), Some(inner), Some(columns)] = [rows, inner, columns].map(|size| b.as_constant(size))
            else {
                return Ok(None);
            };
            return if same_lanes && leaf.ty != Ty::I1 {
                matrix_product(cx, leaf, left, right, [rows, inner, columns])
            } else {
                Ok(None)
            };
        }
        _ => return Ok(rearranged(cx, which, &operands, count)),
    }))
}

fn rearranged(cx: &Context, which: Vector, operands: &[&[Value]], count: usize) -> Option<Values> {
    let known = |value| usize::try_from(cx.b.as_constant(value)?).ok();
    Some(match (which, operands) {
        (Vector::Reverse, [lanes]) => lanes.iter().rev().copied().collect(),
        (Vector::Splice, &[left, right, &[start]]) => {
            let start = known(start)? as i32 as isize;
            let start = if start < 0 { left.len().checked_add_signed(start)? } else { start as usize };
            left.iter().chain(right).skip(start).take(left.len()).copied().collect()
        }
        (Vector::Insert, &[whole, part, &[start]]) => {
            let mut result = Values::from_slice(whole);
            result.get_mut(known(start)?..)?.get_mut(..part.len())?.copy_from_slice(part);
            result
        }
        (Vector::Extract, &[whole, &[start]]) => Values::from_slice(whole.get(known(start)?..)?.get(..count)?),
        (Vector::Interleave, &[even, odd]) => even.iter().zip(odd).flat_map(|(&even, &odd)| [even, odd]).collect(),
        (Vector::Deinterleave, [lanes]) => (0..2).flat_map(|at| lanes.iter().skip(at).step_by(2)).copied().collect(),
        (Vector::MatrixTranspose, &[matrix, &[rows], &[columns]]) => {
            let rows =
                known(rows).filter(|rows| Some(matrix.len()) == known(columns).and_then(|c| rows.checked_mul(c)))?;
            (0..rows).flat_map(|row| matrix.iter().skip(row).step_by(rows)).copied().collect()
        }
        _ => return None,
    })
}

fn reduce(cx: &mut Context, which: Vector, leaf: Leaf, lanes: &[Value]) -> Result<Option<Values>> {
    let mut result = one(lanes[0]);
    for &lane in &lanes[1..] {
        let combined = match which {
            Vector::ReduceInteger(which) => math::integer_lane(cx, which, leaf, leaf, &[result[0], lane])?,
            Vector::ReduceFloat(which) => math::float_lane(cx, which, leaf, &[result[0], lane])?,
            _ => None,
        };
        let Some(combined) = combined else { return Ok(None) };
        result = combined;
    }
    Ok(Some(result))
}

fn dot(cx: &mut Context, leaf: Leaf, left: &[Value], right: &[Value]) -> Value {
    let sum = expand::dot(&mut cx.b, left, right);
    Int::unsigned(leaf.bits).wrap(&mut cx.b, sum)
}

/// Matrices lie column by column.
fn matrix_product(
    cx: &mut Context,
    leaf: Leaf,
    left: &[Value],
    right: &[Value],
    sizes: [u64; 3],
) -> Result<Option<Values>> {
    let [rows, inner, columns] = sizes;
    if [rows * inner, inner * columns] != [left.len() as u64, right.len() as u64] {
        return Ok(None);
    }
    cx.input.options.limits.check_scalars(rows * columns)?;
    let mut product = Values::new();
    for column in right.chunks(inner as usize) {
        for row in 0..rows as usize {
            let row: Values = left[row..].iter().step_by(rows as usize).copied().collect();
            product.push(dot(cx, leaf, &row, column));
            cx.shared.work += inner;
            cx.check_size()?;
        }
    }
    Ok(Some(product))
}
