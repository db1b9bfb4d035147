//! Views into a `buffer`, whose bytes have no type of their own.
//!
//! A view that would reach past the buffer's end is moved back until it fits, and its offset is rounded down to the
//! alignment of its type.

use naga::{BinaryOperator, Expression, MathFunction};

use super::Arguments;
use super::memory::take_pointer;
use crate::diagnostic::{Result, Span};
use crate::wgsl::builtin::BufferFunction;
use crate::wgsl::check::known::{self, Phase};
use crate::wgsl::check::value::{self, Form, Place, Value};
use crate::wgsl::check::{Context, Expr, construct};
use crate::wgsl::types::{Count, Scalar, Traits, Type, TypeId};

/// What a view needs to know of its type.
struct Extent {
    align: u32,
    /// The bytes that it needs, with one element in its runtime-sized array.
    least: u32,
    /// Of that array.
    stride: Option<u32>,
}

fn extent(cx: &Context, ty: TypeId) -> Extent {
    let whole = cx.types.properties(ty);
    let (last, offset) = cx.types.members(ty).last().map_or((ty, 0), |last| (last.ty, last.offset));
    let stride = (!whole.traits.contains(Traits::SIZED)).then(|| cx.types.properties(last).bytes);
    Extent { align: whole.align, least: stride.map_or(whole.bytes, |stride| offset + stride), stride }
}

fn number(cx: &mut Context, number: u32, span: Span) -> Expr {
    cx.add(Expression::Literal(naga::Literal::U32(number)), TypeId::U32, span)
}

fn length(cx: &mut Context, buffer: Place, size: Count, span: Span) -> Expr {
    match size.known_len() {
        Some(bytes) => number(cx, bytes, span),
        None => cx.add(Expression::ArrayLength(buffer.pointer), TypeId::U32, span),
    }
}

pub(super) fn call(
    cx: &mut Context,
    function: BufferFunction,
    template: Option<TypeId>,
    arguments: &mut Arguments,
) -> Result<Value> {
    let span = arguments.span;
    let size_of = |_, to| if let Type::Buffer(size) = cx.types.get(to) { Some(size) } else { None };
    let (buffer, capacity) = take_pointer(cx, arguments, "a pointer to a `buffer`", size_of)?;
    let length = length(cx, buffer, capacity, span);
    let Some(ty) = template else { return Ok(Value { ty: TypeId::U32, form: Form::Computed(length), span }) };
    let extent = extent(cx, ty);
    let is_array_view = function == BufferFunction::ArrayView;
    if !cx.types.is(ty, Traits::VIEWABLE) || is_array_view && extent.stride.is_none() {
        let name = cx.tokens.text(arguments.name);
        return Err(fault!(WgslType, span, "`{name}` cannot view a buffer as `{}`", cx.types.name(ty)));
    }
    let offset = take_bytes(cx, arguments, "the offset", |offset| {
        (offset % i128::from(extent.align) != 0).then(|| format!("{offset} is no multiple of {}", extent.align))
    })?;
    let holds_elements = |size: i128| {
        size >= extent.least.into() && (size - i128::from(extent.least)) % i128::from(extent.stride.unwrap_or(1)) == 0
    };
    let check_size = |size| (!holds_elements(size)).then(|| format!("{size} bytes do not end with a whole element"));
    let size = is_array_view.then(|| take_bytes(cx, arguments, "the size", check_size)).transpose()?;
    check_end(cx, capacity, offset, size, extent.least, span)?;
    let offset = value::lower(cx, offset)?;
    let size = size.map(|size| value::lower(cx, size)).transpose()?;
    let components = bounded(cx, length, offset, size, &extent, span);
    Ok(view(cx, buffer, ty, components, span))
}

/// An offset or a size, as a `u32`. If it is known, it must not be negative, and `fault` has its say.
fn take_bytes(
    cx: &mut Context,
    arguments: &mut Arguments,
    what: &str,
    fault: impl Fn(i128) -> Option<String>,
) -> Result<Value> {
    let bytes = arguments.take(cx, what).and_then(|bytes| value::integers(cx, bytes, 1))?;
    known::check_integers(cx, bytes, |it| if it < 0 { Some(format!("{what} cannot be negative")) } else { fault(it) })?;
    construct::construct(cx, Scalar::U32.ty(), &mut [bytes], bytes.span)
}

/// Refuses a view that is known to pass the end of a buffer of fixed size.
fn check_end(
    cx: &mut Context,
    capacity: Count,
    offset: Value,
    size: Option<Value>,
    least: u32,
    span: Span,
) -> Result<()> {
    let end = cx.constants.integer(offset).unwrap_or(0)
        + size.and_then(|it| cx.constants.integer(it)).unwrap_or(least.into());
    let Some(bytes) = capacity.known_len().filter(|&bytes| end > bytes.into()) else { return Ok(()) };
    let phases = [Some(offset), size].into_iter().filter_map(|value| Some(value?.known()?.phase));
    let own = if let Count::Fixed(_) = capacity { Phase::Const } else { Phase::Override };
    known::fail(cx, phases.fold(own, Phase::max), span, format!("the view ends at byte {end} of a buffer of {bytes}"))
        .map(drop)
}

/// The view's offset and size within `length` bytes, and whether those have room for it.
fn bounded(cx: &mut Context, length: Expr, offset: Expr, size: Option<Expr>, extent: &Extent, span: Span) -> [Expr; 3] {
    use {BinaryOperator::*, MathFunction::*};
    let [least, mask] = [extent.least, !(extent.align - 1)].map(|constant| number(cx, constant, span));
    let has_room = cx.add(Expression::Binary { op: GreaterEqual, left: length, right: least }, TypeId::BOOL, span);
    let math = |fun, arg, other| Expression::Math { fun, arg, arg1: Some(other), arg2: None, arg3: None };
    let binary = |op, left, right| Expression::Binary { op, left, right };
    let mut add = |expression| cx.add(expression, TypeId::U32, span);
    let end = add(math(Max, length, least));
    let last_start = add(binary(Subtract, end, least));
    let within = add(math(Min, offset, last_start));
    let start = add(binary(And, within, mask));
    let rest = add(binary(Subtract, end, start));
    let Some(size) = size else { return [start, rest, has_room] };
    let enough = add(math(Max, size, least));
    [start, add(math(Min, enough, rest)), has_room]
}

fn view(cx: &mut Context, buffer: Place, to: TypeId, [offset, size, has_room]: [Expr; 3], span: Span) -> Value {
    let ty = cx.types.pointer(buffer.space, to);
    let view =
        Expression::Compose { ty: cx.types.handle(ty), components: vec![buffer.pointer, offset, size, has_room] };
    value::computed(cx, view, ty, span)
}

/// A pointer to a buffer of fixed size may be passed for one to a smaller buffer, or to one of any size.
pub(super) fn adapted(cx: &mut Context, argument: Value, wanted: TypeId) -> Option<Value> {
    let (Form::Computed(pointer), Type::Pointer { space, to }) = (argument.form, cx.types.get(argument.ty)) else {
        return None;
    };
    let Type::Pointer { space: wanted_space, to: wanted_buffer } = cx.types.get(wanted) else { return None };
    let (Type::Buffer(size), Type::Buffer(wanted_size)) = (cx.types.get(to), cx.types.get(wanted_buffer)) else {
        return None;
    };
    let bytes = match (size, wanted_size) {
        _ if space != wanted_space => return None,
        (Count::Fixed(bytes), Count::Fixed(fewer)) if fewer < bytes => fewer,
        (_, Count::Runtime) => size.known_len().or((size != Count::Runtime).then_some(0))?,
        _ => return None,
    };
    let span = argument.span;
    let [offset, size] = [0, bytes].map(|constant| number(cx, constant, span));
    let has_room = cx.add(Expression::Literal(naga::Literal::Bool(true)), TypeId::BOOL, span);
    Some(view(cx, Place { pointer, space }, wanted_buffer, [offset, size, has_room], span))
}
