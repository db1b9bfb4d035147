//! Pointers: where access chains lead, and loads and stores through them.
//!
//! A pointer carries the shape of what it leads to, since a matrix lies as the member that holds it says, and its own type
//! does not tell.

use super::context::{Context, Lanes, Operand, Place};
use super::{debug, interface, invalid, resource, stage, wrong_type};
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::front::common::layout::ShapeId;
use crate::front::common::pointer::{self, Manner};
use crate::front::common::resource::dimensions;
use crate::shader::{BinaryOp, Sharing, Value};
use crate::spirv::grammar::{Capability, MemoryAccess, StorageClass};
use crate::spirv::{Decorations, Id, Instruction, Opcode, Type, TypeId};

/// Whether types lie in a storage class as their decorations say.
pub(super) fn is_explicit(cx: &Context, class: StorageClass, ty: TypeId) -> bool {
    use StorageClass::*;
    let module = cx.module;
    match class {
        Uniform | StorageBuffer | PushConstant | ShaderRecordBufferKHR => true,
        Workgroup if module.has_capability(Capability::WorkgroupMemoryExplicitLayoutKHR) => {
            module.type_decorations(ty).stride.is_some() || module.member_decorations(ty, 0).offset.is_some()
        }
        _ => false,
    }
}

/// Where a pointer leads if only its type is known, as after a phi or a select.
pub(super) fn usual_place(cx: &mut Context, class: StorageClass, pointee: TypeId) -> Result<Place> {
    let shape = match class {
        StorageClass::UniformConstant => return Ok(Place::Nowhere),
        _ if is_explicit(cx, class, pointee) => {
            cx.shared.types.explicit(cx.module, pointee, &Decorations::default())?.shape
        }
        _ => cx.shared.types[pointee].shape,
    };
    Ok(Place::Memory { shape, is_bounded: class == StorageClass::StorageBuffer })
}

#[inline]
pub(super) fn pointee(cx: &Context, pointer: Operand) -> Result<TypeId> {
    if let Type::Pointer { pointee, .. } = cx.module[pointer.ty] { Ok(pointee) } else { Err(wrong_type()) }
}

/// The address of a pointer to bytes, and their shape.
#[inline]
pub(super) fn address(cx: &Context, pointer: Operand) -> Result<(Value, ShapeId)> {
    match pointer.place {
        Place::Memory { shape, .. } | Place::Table { shape } => Ok((cx.pool[pointer.start as usize], shape)),
        _ => Err(invalid("this pointer cannot be used here")),
    }
}

pub(super) fn access_chain(cx: &mut Context, inst: &Instruction) -> Result<Operand> {
    let mut base = cx.operand(inst, 0)?;
    let mut ty = pointee(cx, base)?;
    let mut indices = inst.rest(1);
    if inst.op == Opcode::PtrAccessChain {
        base = neighbour(cx, base, inst.word(1)?)?;
        indices = inst.rest(2);
    }
    while let (Place::Resources(_) | Place::Indices, [index, rest @ ..]) = (base.place, indices) {
        let index = cx.index(*index)?;
        base = if base.place == Place::Indices {
            stage::primitive(cx, base, index)?
        } else {
            resource::element(cx, base, ty, index)?
        };
        ty = cx.module.part(ty, 0).ok_or_else(wrong_type)?;
        indices = rest;
    }
    if !indices.is_empty() {
        (base, ty) = descend(cx, base, ty, indices)?;
    }
    match (&cx.module[base.ty], &cx.module[inst.ty]) {
        (Type::Pointer { class, .. }, Type::Pointer { class: own, pointee }) if class == own && *pointee == ty => {
            Ok(Operand { ty: inst.ty, ..base })
        }
        _ => Err(wrong_type()),
    }
}

/// Follows indices into memory of the type `ty`, and gives the type that they lead to.
fn descend(cx: &mut Context, base: Operand, mut ty: TypeId, indices: &[Id]) -> Result<(Operand, TypeId)> {
    let (mut pointer, mut shape) = address(cx, base)?;
    let is_bounded = matches!(base.place, Place::Memory { is_bounded: true, .. });
    // Constant steps are added up, so that they make one pointer.
    let mut offset = 0u32;
    for &id in indices {
        let index = cx.index(id)?;
        let constant = cx.b.as_constant(index).map(|index| index as u32);
        let is_struct = matches!(cx.module[ty], Type::Struct(_));
        let part = cx.module.part(ty, constant.unwrap_or(0)).filter(|_| constant.is_some() || !is_struct);
        let whole = ty;
        ty = part.ok_or_else(|| invalid("an index leads to no member or element"))?;
        let shapes = &cx.shared.types.shapes;
        // Past the declared end of an array in a buffer, there may be more of the buffer.
        if let Some(index) = constant.filter(|_| is_struct || !is_bounded) {
            let member = shapes.member(shape, index)?;
            if is_struct {
                cx.shared.resources.describer.note_access(&mut cx.b.shader.data_types, whole, member.offset);
            }
            offset = offset.wrapping_add(member.offset);
            shape = member.shape;
            continue;
        }
        let sequence = shapes.sequence(shape)?;
        let last = sequence.len.filter(|_| cx.guards().clamp_indices && !is_bounded).map(|len| cx.b.i32(len - 1));
        let index = last.map_or(index, |last| cx.b.apply(Op::UMin, &[index, last]));
        match constant {
            Some(index) => offset = offset.wrapping_add(index.wrapping_mul(sequence.stride())),
            None => {
                let start = cx.b.offset_by(pointer, std::mem::take(&mut offset));
                pointer = cx.b.subscript(start, index, sequence.stride(), sequence.len);
            }
        }
        shape = sequence.element;
    }
    let pointer = cx.b.offset_by(pointer, offset);
    Ok((cx.keep(&[pointer], base.ty, Place::Memory { shape, is_bounded }), ty))
}

/// How far apart the elements are among which a pointer steps.
fn stride(cx: &Context, pointer: Operand) -> Result<u32> {
    let (_, shape) = address(cx, pointer)?;
    Ok(cx.module.type_decorations(pointer.ty).stride.unwrap_or(cx.shared.types.shapes[shape].bytes))
}

/// The pointer to the element so many after the one that `base` leads to.
fn neighbour(cx: &mut Context, base: Operand, distance: Id) -> Result<Operand> {
    let (pointer, _) = address(cx, base)?;
    let stride = stride(cx, base)?;
    let distance = cx.index(distance)?;
    let moved = cx.b.index(pointer, distance, stride);
    Ok(cx.keep(&[moved], base.ty, base.place))
}

/// An access that others must see, or that must see theirs, makes its buffer coherent.
#[inline]
fn manner(operands: u32) -> Manner {
    let shared = MemoryAccess::VOLATILE | MemoryAccess::NON_PRIVATE_POINTER;
    if operands & shared.bits() == 0 {
        Manner::ALIGNED
    } else {
        Manner { sharing: Sharing::Volatile, ..Manner::ALIGNED }
    }
}

/// `operands` is the mask of memory operands.
#[inline]
pub(super) fn read(cx: &mut Context, pointer: Operand, operands: u32) -> Result<Operand> {
    let ty = pointee(cx, pointer)?;
    let scalars = match pointer.place {
        Place::Handles => return Ok(Operand { ty, place: Place::Nowhere, ..pointer }),
        Place::BuiltIn(built_in) => interface::read_built_in(cx, built_in, ty)?,
        Place::Resources(_) => resource::all_elements(cx, pointer, ty)?,
        _ => {
            let (address, shape) = address(cx, pointer)?;
            let leaves = cx.shared.types.shapes.leaves(shape)?;
            let start = cx.pool.len() as u32;
            cx.pool.extend(pointer::load(&mut cx.b, &cx.shared.types.shapes[leaves], address, manner(operands)));
            let loaded = Operand { start, len: leaves.len() as u32, ty, place: Place::Nowhere };
            debug::access(cx, address, leaves, loaded, false);
            return cx.with_usual_place(loaded);
        }
    };
    cx.value(&scalars, ty)
}

#[inline]
pub(super) fn write(cx: &mut Context, pointer: Operand, value: Operand, operands: u32) -> Result<()> {
    let Type::Pointer { class, pointee } = cx.module[pointer.ty] else { return Err(wrong_type()) };
    cx.check_type(value, pointee)?;
    if pointer.place == Place::Indices {
        return stage::write_indices(cx, pointer, &Lanes::from_slice(&cx.pool[value.range()]));
    }
    if class == StorageClass::Input {
        return Err(invalid("an input is written"));
    }
    let (address, shape) = address(cx, pointer)?;
    let leaves = cx.shared.types.shapes.leaves(shape)?;
    cx.shared.work += u64::from(value.len);
    pointer::store(&mut cx.b, &cx.shared.types.shapes[leaves], address, &cx.pool[value.range()], manner(operands));
    debug::access(cx, address, leaves, value, true);
    Ok(())
}

#[inline]
pub(super) fn load(cx: &mut Context, inst: &Instruction) -> Result<Operand> {
    let pointer = cx.operand(inst, 0)?;
    let loaded = read(cx, pointer, inst.operands.get(1).copied().unwrap_or(0))?;
    cx.check_type(loaded, inst.ty)?;
    Ok(if loaded.place == Place::Nowhere { Operand { ty: inst.ty, ..loaded } } else { loaded })
}

#[inline]
pub(super) fn store(cx: &mut Context, inst: &Instruction) -> Result<()> {
    let pointer = cx.operand(inst, 0)?;
    if let Place::Table { .. } = pointer.place {
        return Ok(());
    }
    let value = cx.operand(inst, 1)?;
    write(cx, pointer, value, inst.operands.get(2).copied().unwrap_or(0))
}

pub(super) fn copy(cx: &mut Context, inst: &Instruction) -> Result<()> {
    let to = cx.operand(inst, 0)?;
    let from = cx.operand(inst, 1)?;
    let operands = inst.operands.get(2).copied().unwrap_or(0);
    // A second mask, for the source, follows the operands of the first.
    let with_operand =
        MemoryAccess::ALIGNED | MemoryAccess::MAKE_POINTER_AVAILABLE | MemoryAccess::MAKE_POINTER_VISIBLE;
    let of_source = inst.operands.get(3 + (operands & with_operand.bits()).count_ones() as usize);
    let value = read(cx, from, of_source.copied().unwrap_or(operands))?;
    write(cx, to, value, operands)
}

/// How many elements the last member of a buffer has room for.
pub(super) fn array_length(cx: &mut Context, inst: &Instruction) -> Result<Value> {
    let buffer = cx.operand(inst, 0)?;
    let (pointer, shape) = address(cx, buffer)?;
    let array = cx.module.fields(pointee(cx, buffer)?).get(inst.word(1)? as usize);
    if !array.is_some_and(|&array| matches!(cx.module[array], Type::Array { length: None, .. })) {
        return Err(wrong_type());
    }
    let member = cx.shared.types.shapes.member(shape, inst.word(1)?)?;
    let stride = cx.shared.types.shapes.sequence(member.shape)?.stride();
    let handle = cx.b.function().place(pointer).root;
    if cx.b.function().slot_of(pointer).is_some() || !cx.numeric(inst.ty)?.is_integer() {
        return Err(wrong_type());
    }
    let bytes = cx.shared.resources.bound_size(handle).unwrap_or_else(|| {
        let sizes = dimensions(&mut cx.b, handle, None);
        let whole = cx.b.extract(sizes, 0);
        let skipped = cx.b.pointer_offset(pointer);
        cx.b.sub(whole, skipped)
    });
    let room = cx.b.binary_with(BinaryOp::Sub, bytes, member.offset.into());
    let len = cx.b.binary_with(BinaryOp::UDiv, room, stride.max(1).into());
    Ok(cx.b.resize(len, cx.numeric(inst.ty)?.ty, false))
}

pub(super) fn compare_pointers(cx: &mut Context, inst: &Instruction) -> Result<Value> {
    let first = cx.operand(inst, 0)?;
    let second = cx.operand(inst, 1)?;
    let pointers = [address(cx, first)?.0, address(cx, second)?.0];
    let offsets = pointers.map(|pointer| cx.b.pointer_offset(pointer));
    if inst.op == Opcode::PtrDiff {
        let result = Some(cx.numeric(inst.ty)?).filter(|result| result.is_integer()).ok_or_else(wrong_type)?;
        let bytes = cx.b.sub(offsets[0], offsets[1]);
        let elements = cx.b.binary_with(BinaryOp::SDiv, bytes, stride(cx, first)?.max(1).into());
        return Ok(cx.b.resize(elements, result.ty, true));
    }
    let roots = pointers.map(|pointer| cx.b.pointer_root(pointer));
    let [same_root, same_offset] = [roots, offsets].map(|[x, y]| cx.b.eq(x, y));
    let same = cx.b.and(same_root, same_offset);
    Ok(if inst.op == Opcode::PtrEqual { same } else { cx.b.not(same) })
}
