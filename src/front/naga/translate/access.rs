//! Members and elements of values and of memory, with WebGPU's clamps; loads and stores of whole values.
//!
//! A pointer into a view of WGSL's `buffer` has a second scalar: the bytes from there to the view's end.

use naga::{AddressSpace, TypeInner};

use super::shape::{Offsets, scalar_type};
use super::{Context, Expr, Operand, indexed, malformed, unsupported};
use crate::diagnostic::Result;
use crate::dxil::{AtomicBinOp, Op};
use crate::front::common::layout::ShapeId;
use crate::front::common::resource::dimensions;
use crate::front::naga::conventions::descriptor;
use crate::shader::{BinaryOp, Value};

/// What an expression holds or points to.
#[derive(Clone, Copy)]
struct Subject<'a> {
    inner: &'a TypeInner,
    shape: ShapeId,
    /// `None` for a value.
    space: Option<AddressSpace>,
}

#[inline]
fn subject<'a>(cx: &mut Context<'a, '_>, expression: Expr) -> Subject<'a> {
    let own = cx.type_of(expression);
    let space = own.pointer_space();
    let offsets = match space {
        Some(AddressSpace::WorkGroup) if is_view(cx, expression) => Offsets::Host,
        _ => space.map_or(Offsets::Packed, Offsets::of),
    };
    let (ty, inner) = match *own {
        TypeInner::Pointer { base, .. } => (Some(base), &cx.module.types[base].inner),
        _ => (cx.frame.info.handle_of(expression), own),
    };
    let shape = match ty {
        Some(ty) => cx.types.of(ty, offsets),
        None => cx.types.describe(&mut cx.shapes, inner, offsets),
    };
    Subject { inner, shape, space }
}

fn is_view(cx: &mut Context, pointer: Expr) -> bool {
    cx.operand(pointer).is_ok_and(|operand| view_size(cx, operand).is_some())
}

fn view_size(cx: &Context, pointer: Operand) -> Option<Value> {
    cx.pool[pointer.range()].get(1).copied()
}

pub(super) fn view(cx: &mut Context, components: &[Expr]) -> Result<Operand> {
    let &[buffer, offset, size, has_room] = components else { return Err(malformed()) };
    let has_room = cx.single(has_room)?;
    if cx.b.as_constant(has_room) == Some(0) {
        return Err(unsupported("a view that is larger than its buffer"));
    }
    let [buffer, offset, size] = [cx.single(buffer)?, cx.single(offset)?, cx.single(size)?];
    let pointer = cx.b.offset(buffer, offset);
    Ok(cx.keep(&[pointer, size]))
}

/// The pointer to a part of `whole`. Only the last member of a struct needs to know where a view ends.
fn pointer_into(cx: &mut Context, whole: Operand, pointer: Value, member_offset: u32) -> Operand {
    let Some(size) = view_size(cx, whole) else { return cx.keep(&[pointer]) };
    let rest = cx.b.binary_with(BinaryOp::Sub, size, member_offset.into());
    cx.keep(&[pointer, rest])
}

/// Keeps an index into a view's runtime-sized array within the view.
fn clamp_to_view(cx: &mut Context, size: Value, index: Value, stride: u32) -> Value {
    let len = cx.b.binary_with(BinaryOp::UDiv, size, stride.into());
    let last = cx.b.binary_with(BinaryOp::Sub, len, 1);
    cx.b.apply(Op::UMin, &[index, last])
}

pub(super) fn access_part(cx: &mut Context, base: Expr, index: u32) -> Result<Operand> {
    let subject = subject(cx, base);
    let whole = cx.operand(base)?;
    if let TypeInner::BindingArray { .. } = subject.inner {
        let index = cx.b.i32(index);
        return element_of_bindings(cx, whole, index);
    }
    let part = cx.shapes.member(subject.shape, index)?;
    if let Some(space) = subject.space {
        if matches!(space, AddressSpace::Uniform | AddressSpace::Immediate) {
            let pointer_type = cx.type_of(base);
            cx.resources.describer.note_access(cx.b.shader, pointer_type, index);
        }
        let pointer = cx.b.offset_by(cx.pool[whole.start as usize], part.offset);
        return Ok(pointer_into(cx, whole, pointer, part.offset));
    }
    let copy = whole.copy.map(|copy| cx.b.offset_by(copy, part.offset));
    Ok(Operand { start: whole.start + part.first, len: part.scalars, copy })
}

pub(super) fn access(cx: &mut Context, base: Expr, index: Expr) -> Result<Operand> {
    let subject = subject(cx, base);
    let whole = cx.operand(base)?;
    let position = cx.word(index)?;
    if let TypeInner::BindingArray { .. } = subject.inner {
        return element_of_bindings(cx, whole, position);
    }
    let sequence = cx.shapes.sequence(subject.shape)?;
    let Some(space) = subject.space else {
        return match cx.b.as_constant(position) {
            Some(position) => access_part(cx, base, position as u32),
            None => indexed::element_of_value(cx, base, sequence, position),
        };
    };
    let pointer = cx.pool[whole.start as usize];
    // Direct3D checks the bounds of a buffer's view, but a root descriptor has none.
    let is_clamped = match space {
        AddressSpace::Storage { .. } => false,
        AddressSpace::Uniform => is_root_descriptor(cx, base),
        _ => true,
    };
    let position = match view_size(cx, whole) {
        _ if !is_clamped => position,
        Some(size) if sequence.len.is_none() => clamp_to_view(cx, size, position, sequence.stride()),
        _ => indexed::clamp_index(cx, position, sequence),
    };
    let pointer = cx.b.index(pointer, position, sequence.stride());
    Ok(pointer_into(cx, whole, pointer, 0))
}

fn element_of_bindings(cx: &mut Context, array: Operand, index: Value) -> Result<Operand> {
    let handle = cx.resources.element(&mut cx.b, cx.pool[array.start as usize], index)?;
    Ok(cx.keep(&[handle]))
}

fn is_root_descriptor(cx: &Context, mut pointer: Expr) -> bool {
    use naga::Expression::{Access, AccessIndex, GlobalVariable};
    loop {
        match cx.frame.function.expressions[pointer] {
            Access { base, .. } | AccessIndex { base, .. } => pointer = base,
            GlobalVariable(global) => {
                let binding = cx.module.global_variables[global].binding;
                return binding.is_some() && cx.resources.binder.is_in_root_signature(binding.map(descriptor));
            }
            _ => return true,
        }
    }
}

/// Only an atomic operation is sure to see what other groups wrote, so atomics are read with one that changes nothing.
pub(super) fn load_through(cx: &mut Context, pointer: Expr) -> Result<Operand> {
    let address = cx.single(pointer)?;
    let subject = subject(cx, pointer);
    if let TypeInner::Atomic(scalar) = *subject.inner {
        let ty = scalar_type(scalar);
        let zero = cx.b.zero(ty.as_int());
        let bits = cx.b.atomic(AtomicBinOp::Or, address, zero);
        let value = cx.b.bitcast(bits, ty);
        return Ok(cx.keep(&[value]));
    }
    cx.load(subject.shape, address)
}

pub(super) fn store_through(cx: &mut Context, pointer: Expr, value: Expr) -> Result<()> {
    let address = cx.single(pointer)?;
    let value = cx.operand(value)?;
    let subject = subject(cx, pointer);
    if let TypeInner::Atomic(_) = subject.inner {
        cx.b.atomic(AtomicBinOp::Exchange, address, cx.pool[value.start as usize]);
    } else {
        cx.store(subject.shape, address, value)?;
    }
    Ok(())
}

pub(super) fn array_length(cx: &mut Context, array: Expr) -> Result<Value> {
    let shape = subject(cx, array).shape;
    let stride = cx.shapes.sequence(shape)?.stride();
    let operand = cx.operand(array)?;
    if let Some(bytes) = view_size(cx, operand) {
        return Ok(cx.b.binary_with(BinaryOp::UDiv, bytes, stride.into()));
    }
    let pointer = cx.single(array)?;
    let place = cx.b.function().place(pointer);
    let bytes = match cx.resources.bound_size(place.root) {
        Some(bytes) => bytes,
        None => {
            let sizes = dimensions(&mut cx.b, place.root, None);
            let view = cx.b.extract(sizes, 0);
            // Only a dynamic offset moves the start of an array that has no size.
            place.dynamic.map_or(view, |offset| cx.b.sub(view, offset))
        }
    };
    let bytes = cx.b.binary_with(BinaryOp::Sub, bytes, place.offset.into());
    Ok(cx.b.binary_with(BinaryOp::UDiv, bytes, stride.into()))
}
