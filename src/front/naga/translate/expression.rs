//! Expressions: those that an `Emit` evaluates, and the constants and variables that need none.

use naga::{Arena, Expression, Handle, Literal, Type};
use smallvec::{SmallVec, smallvec};

use super::{
    Context, Expr, Lanes, Operand, access, image, indexed, math, operator, origin_of, ray_query, unresolved,
    unsupported,
};
use crate::diagnostic::Result;
use crate::diagnostic::table::OutOfScope;
use crate::front::common::value;
use crate::shader::{Builder, Ty, Value};

pub(super) fn emit(cx: &mut Context, handle: Expr) -> Result<()> {
    let expressions = &cx.frame.function.expressions;
    cx.b.origin = origin_of(expressions.get_span(handle));
    let operand = match expressions[handle] {
        ref lasting if lasting.needs_pre_emit() => return Ok(()),
        Expression::AccessIndex { base, index } => access::access_part(cx, base, index)?,
        Expression::Access { base, index } => access::access(cx, base, index)?,
        Expression::Load { pointer } => access::load_through(cx, pointer)?,
        Expression::Compose { ref components, .. } if cx.type_of(handle).pointer_space().is_some() => {
            access::view(cx, components)?
        }
        Expression::Compose { ty, ref components } => compose(cx, ty, components)?,
        ref other => {
            let mut lanes = Lanes::new();
            compute(cx, handle, other, &mut lanes)?;
            cx.keep(&lanes)
        }
    };
    let operand = indexed::copied_if_indexed(cx, handle, operand)?;
    cx.define(handle, operand);
    cx.check_size()
}

fn compute(cx: &mut Context, handle: Expr, expression: &Expression, out: &mut Lanes) -> Result<()> {
    match *expression {
        Expression::Splat { size, value } => out.resize(size as usize, cx.single(value)?),
        Expression::Swizzle { size, vector, pattern } => {
            let first = cx.operand(vector)?.start as usize;
            out.extend(pattern[..size as usize].iter().map(|&component| cx.pool[first + component as usize]));
        }
        Expression::Binary { op, left, right } => operator::binary(cx, op, left, right, out)?,
        Expression::Unary { op, expr } => operator::unary(cx, op, expr, out)?,
        Expression::Select { condition, accept, reject } => operator::select(cx, condition, accept, reject, out)?,
        Expression::Relational { fun, argument } => operator::relational(cx, fun, argument, out)?,
        Expression::Derivative { axis, ctrl, expr } => operator::derivative(cx, axis, ctrl, expr, out)?,
        Expression::As { expr, target } => operator::convert(cx, expr, target, out)?,
        Expression::Bitcast { expr, .. } => operator::bitcast(cx, expr, cx.scalar_of(handle)?, out)?,
        Expression::Math { fun, arg, arg1, arg2, arg3 } => math::math(cx, fun, arg, [arg1, arg2, arg3], out)?,
        Expression::ArrayLength(array) => out.push(access::array_length(cx, array)?),
        Expression::ImageSample { .. } => image::sample(cx, handle, expression, out)?,
        Expression::ImageLoad { image, coordinate, array_index, sample, level } => {
            image::load_texel(cx, image, coordinate, array_index, sample.or(level), out)?;
        }
        Expression::ImageQuery { image, query } => image::query_image(cx, image, query, out)?,
        Expression::RayQueryGetIntersection { query, committed } => ray_query::intersection(cx, query, committed, out)?,
        Expression::RayQueryVertexPositions { .. } => return Err(unsupported("the vertex positions of a hit")),
        Expression::HitObjectQuery { .. } => return Err(unsupported("a hit object")),
        Expression::CooperativeLoad { .. } | Expression::CooperativeMultiplyAdd { .. } => {
            return Err(unsupported("a cooperative matrix"));
        }
        _ => *out = cx.lanes(handle)?,
    }
    Ok(())
}

fn compose(cx: &mut Context, ty: Handle<Type>, components: &[Expr]) -> Result<Operand> {
    cx.job.limits.check_scalars(cx.shape(ty).scalars.into())?;
    // A constant adds to the pool at its first use, which must not split the run.
    components.iter().try_for_each(|&component| cx.operand(component).map(drop))?;
    let start = cx.pool.len();
    for &component in components {
        let range = cx.operand(component)?.range();
        cx.pool.extend_from_within(range);
    }
    Ok(cx.since(start))
}

/// An expression that is valid in all of its function.
pub(super) fn not_emitted(cx: &mut Context, handle: Expr) -> Result<Operand> {
    let expressions = &cx.frame.function.expressions;
    let found = match expressions[handle] {
        Expression::FunctionArgument(index) => cx.operands[cx.frame.arguments + index as usize],
        Expression::LocalVariable(local) => cx.operands[cx.frame.locals + local.index()],
        Expression::GlobalVariable(global) => Some(cx.globals[global.index()].unwrap_or_else(|| {
            // Only its address is taken.
            let nowhere = cx.b.undefined(Ty::I32);
            cx.keep(&[nowhere])
        })),
        Expression::Literal(literal) => {
            let value = literal_value(&mut cx.b, literal);
            Some(cx.keep(&[value]))
        }
        Expression::Constant(named) => {
            if cx.constants[named.index()].is_none() {
                let init = cx.module.constants[named].init;
                cx.constants[named.index()] = Some(constant(cx, &cx.module.global_expressions, init)?);
            }
            cx.constants[named.index()]
        }
        // naga does not emit these in the wrapper that it makes for a SPIR-V entry point.
        Expression::AccessIndex { base, index } if matches!(expressions[base], Expression::GlobalVariable(_)) => {
            return access::access_part(cx, base, index);
        }
        _ => Some(constant(cx, expressions, handle)?),
    };
    cx.operands[cx.frame.expressions + handle.index()] = found;
    found.ok_or_else(|| OutOfScope {}.into())
}

/// Flattens a constant that naga has folded.
pub(super) fn constant<'a>(cx: &mut Context<'a, '_>, arena: &'a Arena<Expression>, root: Expr) -> Result<Operand> {
    let start = cx.pool.len();
    let mut steps = 0;
    let mut pending: SmallVec<[_; 16]> = smallvec![(arena, root)];
    while let Some((arena, handle)) = pending.pop() {
        match arena[handle] {
            Expression::Literal(literal) => {
                let value = literal_value(&mut cx.b, literal);
                cx.pool.push(value);
            }
            Expression::ZeroValue(ty) => {
                let leaves = cx.leaves(ty)?;
                cx.pool.extend(value::zeros(&mut cx.b, &cx.shapes[leaves]));
            }
            Expression::Constant(named) => {
                pending.push((&cx.module.global_expressions, cx.module.constants[named].init));
            }
            Expression::Compose { ref components, .. } => {
                pending.extend(components.iter().rev().map(|&part| (arena, part)))
            }
            Expression::Splat { size, value } => pending.extend((0..size as usize).map(|_| (arena, value))),
            Expression::Override(_) => return Err(unresolved()),
            _ => return Err(OutOfScope {}.into()),
        }
        steps += 1;
        cx.job.limits.check_scalars((cx.pool.len() - start) as u64)?;
        cx.job.limits.check_instructions(steps)?;
    }
    cx.check_size()?;
    Ok(cx.since(start))
}

fn literal_value(b: &mut Builder, literal: Literal) -> Value {
    let (ty, bits) = match literal {
        Literal::F64(number) | Literal::AbstractFloat(number) => (Ty::F64, number.to_bits()),
        Literal::F32(number) => (Ty::F32, number.to_bits().into()),
        Literal::F16(number) => (Ty::F16, number.to_bits().into()),
        Literal::U16(number) => (Ty::I16, number.into()),
        Literal::I16(number) => (Ty::I16, number as u64),
        Literal::U32(number) => (Ty::I32, number.into()),
        Literal::I32(number) => (Ty::I32, number as u64),
        Literal::U64(number) => (Ty::I64, number),
        Literal::I64(number) | Literal::AbstractInt(number) => (Ty::I64, number as u64),
        Literal::Bool(truth) => (Ty::I1, truth.into()),
    };
    b.int(ty, bits)
}
