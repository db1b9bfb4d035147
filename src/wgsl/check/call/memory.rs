//! Atomics, barriers, and the other built-in functions of memory.

use naga::{AddressSpace, AtomicFunction, Barrier, Expression, Statement};

use super::Arguments;
use crate::diagnostic::Result;
use crate::wgsl::builtin::{MemoryFunction, Stages};
use crate::wgsl::check::value::{self, Form, Place, Value};
use crate::wgsl::check::{Context, memory};
use crate::wgsl::types::{Count, Predeclared, Scalar, Traits, Type, TypeId};

/// Takes a pointer, if `accept` makes something of its address space and the type that it points to.
pub(super) fn take_pointer<T>(
    cx: &Context,
    arguments: &mut Arguments,
    what: &str,
    accept: impl FnOnce(AddressSpace, TypeId) -> Option<T>,
) -> Result<(Place, T)> {
    let argument = arguments.take(cx, what)?;
    let found = match (argument.form, cx.types.get(argument.ty)) {
        (Form::Computed(pointer), Type::Pointer { space, to }) => {
            accept(space, to).map(|it| (Place { pointer, space }, it))
        }
        _ => None,
    };
    found.ok_or_else(|| value::mismatch(cx, argument, what))
}

pub(super) fn call(cx: &mut Context, function: MemoryFunction, arguments: &mut Arguments) -> Result<Option<Value>> {
    let span = arguments.span;
    match function {
        MemoryFunction::ArrayLength => {
            let is_array = |to| matches!(cx.types.get(to), Type::Array { count: Count::Runtime, .. }).then_some(());
            let (array, ()) = take_pointer(cx, arguments, "a pointer to a runtime-sized array", |_, to| is_array(to))?;
            Ok(Some(value::computed(cx, Expression::ArrayLength(array.pointer), TypeId::U32, span)))
        }
        MemoryFunction::UniformLoad => uniform_load(cx, arguments).map(Some),
        MemoryFunction::Barrier(memory) => {
            if memory != Barrier::SUB_GROUP {
                cx.restrict(Stages::WITH_GROUPS, arguments.name);
            }
            cx.body.push(Statement::ControlBarrier(memory), span);
            Ok(None)
        }
        _ => atomic(cx, function, arguments),
    }
}

fn uniform_load(cx: &mut Context, arguments: &mut Arguments) -> Result<Value> {
    let loaded = |space, to| match cx.types.get(to) {
        _ if space != AddressSpace::WorkGroup => None,
        Type::Atomic(scalar) => Some(scalar.ty()),
        _ => cx.types.is(to, Traits::CONSTRUCTIBLE).then_some(to),
    };
    let (place, ty) = take_pointer(cx, arguments, "a pointer to a value in `workgroup`", loaded)?;
    cx.restrict(Stages::WITH_GROUPS, arguments.name);
    let expression = Expression::WorkGroupUniformLoadResult { ty: cx.types.handle(ty) };
    let (value, result) = value::result(cx, expression, ty, arguments.span);
    cx.body.push(Statement::WorkGroupUniformLoad { pointer: place.pointer, result }, arguments.span);
    Ok(value)
}

fn atomic(cx: &mut Context, function: MemoryFunction, arguments: &mut Arguments) -> Result<Option<Value>> {
    use AtomicFunction::{Add, Exchange, Subtract};
    let span = arguments.span;
    let content = |_, to| if let Type::Atomic(scalar) = cx.types.get(to) { Some(scalar) } else { None };
    let (place, scalar) = take_pointer(cx, arguments, "a pointer to an atomic", content)?;
    let pointer = place.pointer;
    if let MemoryFunction::AtomicLoad = function
        && memory::is_writable(place.space)
    {
        return Ok(Some(memory::value_at(cx, place, scalar.ty(), span)));
    }
    memory::check_writable(cx, place.space, span)?;
    let (fun, ty) = match function {
        MemoryFunction::AtomicUpdate(fun) => (fun, scalar.ty()),
        MemoryFunction::CompareExchange => {
            let compare = Some(arguments.take_as(cx, "the expected value", scalar.ty())?);
            (Exchange { compare }, cx.types.predeclared(Predeclared::CompareExchange(scalar))?)
        }
        _ => {
            let value = arguments.take_as(cx, "the value", scalar.ty())?;
            cx.body.push(Statement::Store { pointer, value }, span);
            return Ok(None);
        }
    };
    if scalar == Scalar::F32 && !matches!(fun, Add | Subtract | Exchange { compare: None }) {
        return Err(fault!(WgslType, span, "`{}` does not take `atomic<f32>`", cx.tokens.text(arguments.name)));
    }
    let value = arguments.take_as(cx, "the value", scalar.ty())?;
    let expression = Expression::AtomicResult { ty: cx.types.handle(ty), comparison: ty != scalar.ty() };
    let (old, result) = value::result(cx, expression, ty, span);
    cx.body.push(Statement::Atomic { pointer, fun, value, result: Some(result) }, span);
    Ok(Some(old))
}
