//! Address arithmetic, loads, stores, atomic operations and the memory intrinsics.

use super::constant_buffer::Step;
use super::{Context, Operand, arithmetic, constant_buffer, one};
use crate::arena::List;
use crate::diagnostic::Result;
use crate::diagnostic::table::{Internal, NoShaderForm, UnsupportedType};
use crate::dxil::{BarrierMode, Stages};
use crate::front::common::layout::{Leaf, Role};
use crate::front::common::pointer::{self, Manner, load_bytes, store_bytes};
use crate::front::common::resource::barrier;
use crate::front::llvm::intrinsic::Memory;
use crate::llvm::{self, Attribute, AttributeKind, Call, Flags, Inst, InstKind, Ordering, Type, TypeId};
use crate::shader::expand::Update;
use crate::shader::{BinaryOp, Sharing, Value, Values, expand};

pub(in crate::front::llvm) fn gep(
    cx: &mut Context,
    ty: TypeId,
    source: TypeId,
    mut pointers: Values,
    indices: &[Operand],
    flags: Flags,
) -> Result<Values> {
    let module = cx.module;
    let may_wrap = !flags.intersects(Flags::INBOUNDS | Flags::NUW);
    if let (Type::Vector { len, .. }, &[shared]) = (module[ty], &pointers[..]) {
        cx.leaves(ty)?;
        pointers = Values::from_elem(shared, len as usize);
    }
    let uses_rows = constant_buffer::uses_rows(cx, ty);
    let mut current = None;
    for &index in indices {
        let mut indices = arithmetic::indices(cx, index, true)?;
        let outer = current;
        // Only a struct needs its index to be known.
        let field = indices.first().and_then(|&index| cx.b.as_constant(index)).unwrap_or(0);
        let inner = outer.map_or(Some(source), |outer| module.types.member(outer, field));
        let inner = inner.ok_or(Internal { what: "an index into a type without members" })?;
        let offset = outer.and_then(|outer| cx.input.layout.offsets(outer).get(field as usize));
        let size = if uses_rows { cx.shared.rows.layout.packed_size(inner) } else { cx.input.layout.size(inner) };
        let mut stride = size.ok_or_else(|| UnsupportedType { ty: module.type_name(inner) })?;
        // The product with the stride may wrap. So may one in the index, from which an odd stride does not part it.
        let wraps = !uses_rows && offset.is_none() && may_wrap;
        if wraps || stride % 2 == 1 && !is_exact_product(cx, index) {
            let factor = if wraps { std::mem::replace(&mut stride, 1) } else { 1 };
            for index in &mut indices {
                let bytes = cx.b.binary_with(BinaryOp::Mul, *index, factor);
                *index = cx.b.wrapped(bytes);
            }
        }
        for (pointer, &index) in pointers.iter_mut().zip(indices.iter().cycle()) {
            *pointer = match offset.map_or(Step::Element { index, stride }, |&offset| Step::Field(offset)) {
                step if uses_rows => constant_buffer::step_in_rows(cx, *pointer, step)?,
                Step::Element { index, stride } if cx.input.dxil.is_some() && outer.is_some() => {
                    cx.b.subscript(*pointer, index, stride as u32, outer.and_then(|outer| length(module, outer)))
                }
                step => step.take(&mut cx.b, *pointer),
            };
        }
        current = Some(inner);
    }
    Ok(pointers)
}

/// That of an array or a vector.
fn length(module: &llvm::Module, ty: TypeId) -> Option<u32> {
    if let Type::Array { len, .. } = module[ty] { len.try_into().ok() } else { module.vector_len(ty) }
}

fn is_exact_product(cx: &Context, operand: Operand) -> bool {
    let llvm::Value::Inst(inst) = operand.source else { return false };
    let Inst { kind, flags, .. } = cx.module[inst];
    matches!(kind, InstKind::Binary { op: llvm::BinaryOp::Mul | llvm::BinaryOp::Shl, .. }) && flags.contains(Flags::NSW)
}

pub(in crate::front::llvm) fn load_instruction(
    cx: &mut Context,
    inst: &Inst,
    from: Operand,
    align: u32,
    order: Ordering,
) -> Result<Values> {
    let pointer = from.first()?;
    let manner = manner(cx, inst, inst.ty, align, order)?;
    let values = load(cx, inst.ty, pointer, manner)?;
    if order >= Ordering::Acquire {
        fence(cx, inst);
    }
    Ok(values)
}

pub(in crate::front::llvm) fn store_instruction(
    cx: &mut Context,
    inst: &Inst,
    to: Operand,
    value: Operand,
    align: u32,
    order: Ordering,
) -> Result<()> {
    if order >= Ordering::Release {
        fence(cx, inst);
    }
    let manner = manner(cx, inst, value.ty, align, order)?;
    store(cx, value.ty, to.first()?, value.scalars, manner)
}

/// How an instruction accesses a value of type `ty`. An atomic one must not be split, or it could be seen half done.
fn manner(cx: &Context, inst: &Inst, ty: TypeId, align: u32, order: Ordering) -> Result<Manner> {
    if order == Ordering::NotAtomic {
        let sharing = if inst.flags.contains(Flags::VOLATILE) { Sharing::Volatile } else { Sharing::Exclusive };
        return Ok(Manner { align, sharing });
    }
    let manner = Manner { align, sharing: Sharing::Atomic };
    let is_scalar = matches!(cx.module[ty], Type::Int(_) | Type::Float(_) | Type::Pointer { .. });
    match cx.input.layout.store_size(ty) {
        Some(bytes @ (1 | 2 | 4 | 8)) if is_scalar && (align == 0 || u64::from(align) >= bytes) => Ok(manner),
        _ => Err(NoShaderForm {
            what: "an atomic load or store of anything but an aligned scalar of 1, 2, 4 or 8 bytes",
        }
        .into()),
    }
}

/// The leaves of a type that is loaded or stored.
#[inline(always)]
pub(super) fn memory_leaves(cx: &mut Context, ty: TypeId) -> Result<List<Leaf>> {
    let leaves = cx.leaves(ty)?;
    if cx.shared.types[leaves].iter().any(|leaf| leaf.role == Role::Packed && leaf.bits > 24) {
        return Err(NoShaderForm { what: "a vector in memory whose lanes of more than 24 bits share bytes" }.into());
    }
    Ok(leaves)
}

pub(super) fn load(cx: &mut Context, ty: TypeId, pointer: Value, manner: Manner) -> Result<Values> {
    let leaves = memory_leaves(cx, ty)?;
    let Some(in_rows) = constant_buffer::row_pointer(cx, pointer) else {
        return Ok(pointer::load(&mut cx.b, &cx.shared.types[leaves], pointer, manner).collect());
    };
    let load = |at| {
        let leaf: Leaf = cx.shared.types[leaves][at];
        let loaded = constant_buffer::load_from_rows(cx, in_rows, leaf.ty, leaf.start(), leaf.bytes())?;
        Ok(leaf.cut_from(&mut cx.b, loaded))
    };
    (0..leaves.len()).map(load).collect()
}

pub(in crate::front::llvm) fn store(
    cx: &mut Context,
    ty: TypeId,
    pointer: Value,
    values: &[Value],
    manner: Manner,
) -> Result<()> {
    let leaves = memory_leaves(cx, ty)?;
    pointer::store(&mut cx.b, &cx.shared.types[leaves], pointer, values, manner);
    Ok(())
}

pub(in crate::front::llvm) fn fence(cx: &mut Context, inst: &Inst) {
    if !inst.flags.contains(Flags::SINGLE_THREAD) {
        let mut mode = BarrierMode::UAV_FENCE_GLOBAL;
        mode.set(BarrierMode::GROUP_SHARED_FENCE, Stages::GROUPS.has(cx.b.function().header.stage));
        barrier(&mut cx.b, mode);
        cx.b.shader.orders_all_buffers = true;
    }
}

/// DXIL's atomic operations order nothing, so a stronger ordering takes fences.
pub(in crate::front::llvm) fn ordered<T>(
    cx: &mut Context,
    inst: &Inst,
    order: Ordering,
    body: impl FnOnce(&mut Context) -> T,
) -> T {
    if order >= Ordering::Release {
        fence(cx, inst);
    }
    let result = body(cx);
    if order >= Ordering::Acquire && order != Ordering::Release {
        fence(cx, inst);
    }
    result
}

pub(super) fn atomic_operand(operand: Operand) -> Result<Value> {
    match operand.ty {
        TypeId::I32 | TypeId::I64 | TypeId::FLOAT | TypeId::DOUBLE => operand.first(),
        _ => Err(NoShaderForm { what: "an atomic operation on anything but a number of 32 or 64 bits" }.into()),
    }
}

pub(in crate::front::llvm) fn atomic(cx: &mut Context, op: Update, pointer: Operand, value: Operand) -> Result<Value> {
    let pointer = pointer.first()?;
    let value = atomic_operand(value)?;
    Ok(expand::atomic(&mut cx.b, op, pointer, value))
}

pub(in crate::front::llvm) fn compare_exchange(
    cx: &mut Context,
    pointer: Operand,
    expected: Operand,
    new: Operand,
) -> Result<Values> {
    let pointer = pointer.first()?;
    let expected = atomic_operand(expected)?;
    let new = atomic_operand(new)?;
    let old = cx.b.compare_exchange(pointer, expected, new);
    let [found, expected] = [old, expected].map(|value| cx.b.bitcast(value, cx.b.ty(value).as_int()));
    Ok(Values::from_slice(&[old, cx.b.eq(found, expected)]))
}

/// The alignment that a call promises for the pointer at `position`.
fn alignment(cx: &Context, call: &Call, position: usize) -> u32 {
    let attributes = &cx.module.attributes;
    match attributes.find(attributes.of_param(call.attributes, position), AttributeKind::Align) {
        Some(Attribute::Number(_, bytes @ 1..)) => bytes.min(16) as u32,
        _ => 1,
    }
}

pub(super) fn memory_intrinsic(
    cx: &mut Context,
    which: Memory,
    ty: TypeId,
    call: &Call,
    arguments: &[Operand],
) -> Result<Option<Values>> {
    let mut results = Values::new();
    match (which, arguments) {
        (Memory::Copy | Memory::Move, &[to, from, len, _]) => {
            let align = alignment(cx, call, 0).min(alignment(cx, call, 1));
            let to = to.first()?;
            let from = from.first()?;
            let len = arithmetic::index(cx, len)?;
            match constant_buffer::row_pointer(cx, from) {
                Some(from) => constant_buffer::copy_from_rows(cx, to, from, len, align)?,
                None => expand::copy(&mut cx.b, to, from, len, align, which == Memory::Move),
            }
        }
        (Memory::Fill, &[to, byte, len, _]) => {
            let to = to.first()?;
            let byte = byte.first()?;
            let len = arithmetic::index(cx, len)?;
            let align = alignment(cx, call, 0);
            expand::fill(&mut cx.b, to, byte, len, align);
        }
        (Memory::Atomic(op), &[pointer, value]) => results = one(atomic(cx, op, pointer, value)?),
        (Memory::MaskedLoad, &[pointer, .., mask, kept]) => return masked(cx, pointer, mask, kept, false),
        (Memory::MaskedStore, &[values, pointer, .., mask]) => {
            return Ok(masked(cx, pointer, mask, values, true)?.map(|_| results));
        }
        (Memory::MatrixLoad, &[pointer, stride, _, rows, _]) => {
            for pointer in matrix_cells(cx, ty, pointer, stride, rows)? {
                results.extend(load(cx, cx.module.types.scalar(ty), pointer, Manner::ALIGNED)?);
            }
        }
        (Memory::MatrixStore, &[matrix, pointer, stride, _, rows, _]) => {
            let ty = matrix.ty;
            let values = matrix.values();
            for (pointer, value) in matrix_cells(cx, ty, pointer, stride, rows)?.into_iter().zip(values) {
                store(cx, cx.module.types.scalar(ty), pointer, &[value], Manner::ALIGNED)?;
            }
        }
        _ => return Ok(None),
    }
    Ok(Some(results))
}

/// The address of each element of a matrix whose columns lie `stride` elements apart.
fn matrix_cells(cx: &mut Context, ty: TypeId, pointer: Operand, stride: Operand, rows: Operand) -> Result<Values> {
    cx.narrow_lane(ty, "a matrix of integers of more than 64 bits")?;
    let size = cx.input.layout.size(cx.module.types.scalar(ty));
    let size = size.ok_or_else(|| UnsupportedType { ty: cx.module.type_name(ty) })? as u32;
    let pointer = pointer.first()?;
    let stride = arithmetic::index(cx, stride)?;
    let rows = cx.known(rows, "a matrix's size")?;
    let rows = (rows as u32).max(1);
    let count = cx.leaves(ty)?.len() as u32;
    let cell = |at: u32| {
        let column = cx.b.index(pointer, stride, at / rows * size);
        cx.b.offset_by(column, at % rows * size)
    };
    Ok((0..count).map(cell).collect())
}

/// Stores the lanes that the mask selects, or loads them in place of those of `lanes`.
fn masked(cx: &mut Context, pointer: Operand, mask: Operand, lanes: Operand, stores: bool) -> Result<Option<Values>> {
    let ty = lanes.ty;
    let mask_ty = cx.module.types.scalar(mask.ty);
    let leaf = cx.narrow_lane(ty, "a masked access to integers of more than 64 bits")?;
    let pointers = pointer.values();
    let mask = mask.values();
    let mut lanes = lanes.values();
    let fits = mask.len() == lanes.len() && [1, lanes.len()].contains(&pointers.len());
    if !fits || mask_ty != TypeId::I1 || leaf.bits % 8 != 0 {
        return Ok(None);
    }
    let bytes = leaf.bits / 8;
    let manner = Manner { align: 1, sharing: Sharing::Exclusive };
    for (at, lane) in lanes.iter_mut().enumerate() {
        let (pointer, offset) = if let [only] = pointers[..] { (only, at as u32 * bytes) } else { (pointers[at], 0) };
        let then = cx.b.block();
        let after = cx.b.block();
        cx.b.branch(mask[at], (then, &[]), (after, &[*lane]));
        if cx.b.start(then).is_some() {
            let mut value = *lane;
            match stores {
                true => store_bytes(&mut cx.b, pointer, offset, value, bytes, manner),
                false => value = load_bytes(&mut cx.b, leaf.ty, pointer, offset, bytes, manner),
            }
            cx.b.jump(after, &[value]);
        }
        *lane = cx.b.start(after).map_or(*lane, |values| values[0]);
    }
    Ok(Some(lanes))
}
