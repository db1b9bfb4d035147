//! Value constructors, which also convert, and `bitcast`.

use naga::Expression;

use super::known;
use super::value::{self, Form, Value};
use super::{Context, access, memory};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::wgsl::constant;
use crate::wgsl::types::{Count, Numbers, Scalar, Traits, Type, TypeId, vector_size};

/// `ty(arguments)`.
pub(super) fn construct(cx: &mut Context, ty: TypeId, arguments: &mut [Value], span: Span) -> Result<Value> {
    if !cx.types.is(ty, Traits::CONSTRUCTIBLE) {
        return Err(fault!(WgslType, span, "`{}` has no constructor", cx.types.name(ty)));
    }
    let expected = match cx.types.get(ty) {
        _ if arguments.is_empty() => return Ok(known::zeros(ty, span)),
        Type::Numbers(numbers) => return of_numbers(cx, numbers, arguments, span),
        Type::Array { count: Count::Fixed(len), .. } => len as usize,
        _ => cx.types.members(ty).len(),
    };
    if arguments.len() != expected {
        let name = cx.types.name(ty);
        return Err(fault!(WgslType, span, "`{name}` is made of {expected} values, not of {}", arguments.len()));
    }
    for (index, argument) in arguments.iter_mut().enumerate() {
        let part = match cx.types.get(ty) {
            Type::Array { element, .. } => element,
            _ => cx.types.members(ty)[index].ty,
        };
        *argument = value::convert(cx, *argument, part)?;
    }
    compose(cx, ty, arguments, span)
}

/// `vec3(arguments)` or `mat2x2(arguments)`, whose scalar follows from the arguments.
pub(super) fn inferred_numbers(
    cx: &mut Context,
    columns: u8,
    rows: u8,
    arguments: &mut [Value],
    span: Span,
) -> Result<Value> {
    let least = if columns > 1 { Scalar::AbstractFloat } else { Scalar::AbstractInt };
    let mut scalars = arguments.iter().map(|argument| argument.ty.numbers().map(|numbers| numbers.scalar));
    let first = if columns > 1 { Some(least) } else { scalars.next().unwrap_or(Some(least)) };
    match first.and_then(|first| scalars.try_fold(first, |common, scalar| common.common(scalar?))) {
        Some(scalar) if columns == 1 || !arguments.is_empty() => {
            construct(cx, scalar.matrix(columns, rows), arguments, span)
        }
        _ => Err(no_constructor(cx, arguments, span)),
    }
}

/// `array(arguments)`.
pub(super) fn inferred_array(cx: &mut Context, arguments: &mut [Value], span: Span) -> Result<Value> {
    let Some(first) = arguments.first() else { return Err(no_constructor(cx, arguments, span)) };
    let element = arguments.iter().try_fold(first.ty, |common, &argument| {
        let mismatch = || value::mismatch(cx, argument, &format!("`{}`, as before it", cx.types.name(common)));
        cx.types.common(common, argument.ty).ok_or_else(mismatch)
    })?;
    let ty = cx.types.array(element, Count::Fixed(arguments.len() as u32), span)?;
    construct(cx, ty, arguments, span)
}

#[cold]
fn no_constructor(cx: &Context, arguments: &[Value], span: Span) -> Diagnostic {
    let name = cx.tokens.text(span).split('(').next().unwrap_or_default().trim_end();
    fault!(WgslType, span, "`{name}` cannot be made of ({})", value::type_list(cx, arguments))
}

fn of_numbers(cx: &mut Context, whole: Numbers, arguments: &mut [Value], span: Span) -> Result<Value> {
    let ty = whole.of(whole.scalar);
    let shapes = || arguments.iter().map(|argument| argument.ty.numbers());
    if let [only] = *arguments
        && let Some(from) = only.ty.numbers()
    {
        if from.of(whole.scalar) == ty {
            return cast(cx, only.at(span), whole);
        }
        if from.count() == 1 && whole.is_vector() {
            let component = value::convert(cx, only, whole.scalar.ty())?;
            return splat(cx, component, whole, span);
        }
    }
    // A vector is made of any scalars and vectors, and a matrix of either its scalars or its columns.
    let count: Option<usize> = shapes().map(|part| Some(part.filter(|part| !part.is_matrix())?.count())).sum();
    let all_have = |rows| shapes().flatten().all(|part| part.rows == rows);
    if count != Some(whole.count()) || whole.is_matrix() && !all_have(1) && !all_have(whole.rows) {
        return Err(no_constructor(cx, arguments, span));
    }
    for argument in arguments.iter_mut() {
        *argument = value::convert(cx, *argument, argument.ty.numbers().map_or(ty, |part| part.of(whole.scalar)))?;
    }
    compose(cx, ty, arguments, span)
}

/// To numbers of the same shape.
fn cast(cx: &mut Context, value: Value, to: Numbers) -> Result<Value> {
    let ty = to.of(to.scalar);
    match value.form {
        _ if value.ty == ty => Ok(value),
        Form::Known(known) => known::convert(cx, value, known, ty),
        _ => {
            let expr = value::lower(cx, value)?;
            Ok(value::computed(cx, Expression::As { expr, target: to.scalar.to_naga() }, ty, value.span))
        }
    }
}

fn splat(cx: &mut Context, component: Value, vector: Numbers, span: Span) -> Result<Value> {
    let ty = vector.of(vector.scalar);
    if let Some(known) = known::join(cx, &[component; 4][..vector.count()], ty, span)? {
        return Ok(known);
    }
    let value = value::lower(cx, component)?;
    Ok(value::computed(cx, Expression::Splat { size: vector_size(vector.rows), value }, ty, span))
}

/// The parts have their final types.
pub(super) fn compose(cx: &mut Context, ty: TypeId, parts: &[Value], span: Span) -> Result<Value> {
    if let Some(known) = known::join(cx, parts, ty, span)? {
        return Ok(known);
    }
    if cx.types.is_large(ty) {
        let whole = memory::temporary(cx, ty, span);
        for (index, &part) in (0..).zip(parts) {
            let to = access::part_of_place(cx, whole, index, part.ty, span);
            memory::store_part(cx, to, part, span)?;
        }
        return Ok(Value { ty, form: Form::Stored(whole), span });
    }
    let mut components = Vec::with_capacity(parts.len());
    for &part in parts {
        components.push(value::lower(cx, part)?);
    }
    let whole = Expression::Compose { ty: cx.types.handle(ty), components };
    Ok(value::computed(cx, whole, ty, span))
}

pub(super) fn bitcast(cx: &mut Context, ty: TypeId, argument: Value, span: Span) -> Result<Value> {
    // An abstract integer is an `i32` here, unless only the `u32` that is asked for holds it.
    let argument = match (argument.ty.lanes(), ty.lanes()) {
        (Some(from @ Numbers { scalar: Scalar::AbstractInt, .. }), Some(Numbers { scalar: Scalar::U32, .. }))
            if cx.constants.integers(argument).all(|integer| integer >= 0) =>
        {
            value::convert(cx, argument, from.of(Scalar::U32))?
        }
        _ => value::concrete(cx, argument)?,
    };
    let bytes =
        |numbers: Numbers| (numbers.scalar != Scalar::Bool).then(|| numbers.scalar.bytes() * u32::from(numbers.rows));
    let from = argument.ty.lanes().and_then(bytes);
    let Some(to) = ty.lanes().filter(|&to| from.is_some() && bytes(to) == from) else {
        let [from, to] = [argument.ty, ty].map(|ty| cx.types.name(ty));
        return Err(fault!(
            WgslType,
            span,
            "`bitcast` cannot make `{to}` of `{from}`; it takes numbers of the same size"
        ));
    };
    // No constant is infinite or a NaN, but wgpu's shaders make such values at run time in this way.
    let is_late = cx.body.signature.is_some()
        && cx.constants.operand(argument).is_some_and(|known| constant::bitcast(known, to.scalar).is_err());
    if !is_late
        && let Some(known) = known::evaluate(cx, &[argument], ty, span, |of| constant::bitcast(of[0], to.scalar))?
    {
        return Ok(known);
    }
    let bitcast = Expression::Bitcast { expr: value::lower(cx, argument)?, ty: cx.types.handle(ty) };
    Ok(value::computed(cx, bitcast, ty, span))
}
