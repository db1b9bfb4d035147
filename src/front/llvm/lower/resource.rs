//! Handles, and the intrinsics that reach into buffers through them.

use hashbrown::HashMap;

use super::{Context, Operand, joined, memory, one};
use crate::arena::Arena;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadHandleType, CounterStep, NotKnown, WrongHandle};
use crate::dxil::{self, AtomicBinOp, Op, ResourceClass, ResourceKind, ResourceType};
use crate::front::common::pointer::{self, Manner};
use crate::front::common::resource::{self, Binding};
use crate::front::llvm::handle_type;
use crate::front::llvm::intrinsic::Resource;
use crate::llvm::{Module, Symbol, TypeId};
use crate::shader::{self, BinaryOp, Placement, ResourceId, Ty, Value, Values, expand};

pub(in crate::front::llvm) struct Handles {
    /// By binding and name, which may end in a zero byte.
    resources: HashMap<(Binding, Symbol), ResourceId>,
    types: Arena<TypeId, Option<ResourceType>>,
    /// The binding and the index of each handle of this function that awaits its annotation.
    untyped: HashMap<Value, (Binding, Value)>,
}

impl Handles {
    pub(super) fn new(module: &Module) -> Self {
        let types = Arena::filled(module.types.interned.arena().len(), None);
        Self { resources: HashMap::new(), types, untyped: HashMap::new() }
    }

    pub(super) fn start_function(&mut self) {
        self.untyped.clear();
    }
}

/// The handle at `index`. The first one of a binding and a name declares its resource.
pub(in crate::front::llvm) fn new_handle(cx: &mut Context, binding: Binding, name: Symbol, index: Value) -> Value {
    let Binding { placement, space, lower_bound, ty, .. } = binding;
    let declare = || {
        let name = match (cx.module.text(name).split('\0').next().unwrap_or_default(), placement) {
            ("", Placement::Fixed) if space == 0 => format!("{}{lower_bound}", ty.class.letter()),
            ("", Placement::Fixed) => format!("{}{lower_bound}_space{space}", ty.class.letter()),
            ("", Placement::Implicit(order)) => format!("resource{order}"),
            (name, _) => name.to_owned(),
        };
        binding.declare(&mut cx.b, name)
    };
    let resource = *cx.shared.handles.resources.entry((binding, name)).or_insert_with(declare);
    cx.b.handle(resource, index)
}

pub(super) fn handle_type(cx: &mut Context, ty: TypeId) -> Result<ResourceType> {
    if let Some(known) = cx.shared.handles.types[ty] {
        return Ok(known);
    }
    let read = handle_type::read(cx.module, cx.input.layout, ty);
    let read = read.map_err(|fault| BadHandleType { ty: cx.module.type_name(ty), fault })?;
    if read.element.is_16_bit() {
        cx.use_16_bit_types();
    }
    cx.shared.handles.types[ty] = Some(read);
    Ok(read)
}

/// A handle and its type, which must be as `wanted` describes it.
pub(super) fn typed_handle(
    cx: &mut Context,
    operand: Operand,
    wanted: &'static str,
    fits: impl FnOnce(ResourceType) -> bool,
) -> Result<(Value, ResourceType)> {
    let ty = handle_type(cx, operand.ty)?;
    if !fits(ty) {
        let ResourceType { class, kind, .. } = ty;
        return Err(WrongHandle { wanted, class: class.name(), kind: kind.name() }.into());
    }
    Ok((operand.first()?, ty))
}

pub(super) fn resource_intrinsic(
    cx: &mut Context,
    which: Resource,
    ty: TypeId,
    args: &[Operand],
) -> Result<Option<Values>> {
    Ok(Some(match (which, args) {
        (Resource::FromHeap, &[index]) => {
            let binding = Binding::in_heap(handle_type(cx, ty)?);
            one(new_handle(cx, binding, Symbol::default(), index.first()?))
        }
        (Resource::NonUniformIndex, &[index]) => {
            let index = index.first()?;
            one(cx.b.non_uniform(index))
        }
        (Resource::BasePointer, &[handle]) => {
            let has_bytes = |ty: ResourceType| matches!(ty.kind, ResourceKind::CBuffer | ResourceKind::RawBuffer);
            one(typed_handle(cx, handle, "a constant or byte-address buffer", has_bytes)?.0)
        }
        (Resource::Pointer, &[handle, index]) => return Ok(pointer_at(cx, handle, &[index])?.map(one)),
        (Resource::Load, &[handle, ref place @ ..]) => return load_with_status(cx, ty, handle, place),
        (Resource::Store, &[handle, ref place @ .., value]) => {
            let Some(pointer) = pointer_at(cx, handle, place)? else { return Ok(None) };
            memory::store(cx, value.ty, pointer, value.scalars, Manner::IN_BUFFER)?;
            Values::new()
        }
        (Resource::LoadRow, &[handle, row]) if cx.input.layout.size(ty) == Some(16) => {
            let (handle, _) = typed_handle(cx, handle, "a constant buffer", |ty| ty.kind == ResourceKind::CBuffer)?;
            let row = row.first()?;
            let pointer = cx.b.index(handle, row, 16);
            let leaves = memory::memory_leaves(cx, ty)?;
            pointer::load(&mut cx.b, &cx.shared.types[leaves], pointer, Manner::ALIGNED).collect()
        }
        (Resource::UpdateCounter, &[handle, step]) => one(update_counter(cx, handle, step)?),
        (Resource::Atomic, &[handle, op, ref place @ .., value]) => {
            let op = AtomicBinOp::from_code(cx.known(op, "the kind of an atomic operation")?);
            let pointer = pointer_at(cx, handle, place)?;
            let value = memory::atomic_operand(value)?;
            return Ok(op.zip(pointer).map(|(op, pointer)| one(cx.b.atomic(op, pointer, value))));
        }
        (Resource::CompareExchange, &[handle, ref place @ .., expected, new]) => {
            let expected = memory::atomic_operand(expected)?;
            let new = memory::atomic_operand(new)?;
            return Ok(pointer_at(cx, handle, place)?.map(|at| one(cx.b.compare_exchange(at, expected, new))));
        }
        (Resource::Dimensions, &[handle, ref level @ ..]) => return dimensions(cx, ty, handle, level.first()),
        _ => return Ok(None),
    }))
}

/// `arguments` are those before the name.
pub(in crate::front::llvm) fn bound_handle(
    cx: &mut Context,
    which: Resource,
    ty: TypeId,
    arguments: &[Operand],
    name: Symbol,
) -> Result<Value> {
    let known = |at: usize| cx.known(arguments[at], "a resource's binding").map(|number| number as u32);
    let first = known(0)?;
    let second = known(1)?;
    let size = known(2)?;
    let (placement, space, lower_bound) = match which {
        Resource::FromBinding => (Placement::Fixed, first, second),
        _ => (Placement::Implicit(first), second, 0),
    };
    let range_size = if size == 0 { dxil::Resource::UNBOUNDED } else { size };
    let resource_type = handle_type(cx, ty)?;
    let index = match *arguments {
        [_, _, _, index, non_uniform] => marked(cx, index.first()?, non_uniform)?,
        _ => arguments[3].first()?,
    };
    let if_new = cx.b.shader.resources.next_id();
    let handle = new_handle(cx, Binding { placement, space, lower_bound, range_size, ty: resource_type }, name, index);
    if cx.b.shader.resources.get(if_new).is_some() {
        cx.shared.describer.resource(cx.b.shader, if_new, ty);
    }
    Ok(handle)
}

/// A handle from a heap or a binding has no type until `AnnotateHandle` gives it one.
pub(super) fn operation_handle(cx: &mut Context, op: Op, arguments: &[Operand]) -> Result<Option<Value>> {
    let constant =
        |value| cx.b.as_constant(value).map(|bits| bits as u32).ok_or(NotKnown { what: "a resource's binding" });
    let untyped = |class| ResourceType { class, ..ResourceType::default() };
    let (binding, index) = match (op, &joined(arguments)[..]) {
        (Op::CreateHandleFromHeap, &[index, _, _]) if cx.b.ty(index) == Ty::I32 => {
            (Binding::in_heap(untyped(ResourceClass::Srv)), index)
        }
        (Op::CreateHandleFromBinding, &[first, last, space, class, register, _]) if cx.b.ty(register) == Ty::I32 => {
            let first = constant(first)?;
            let range_size = match constant(last)? {
                u32::MAX => dxil::Resource::UNBOUNDED,
                last => last.wrapping_sub(first).wrapping_add(1),
            };
            let Some(class) = ResourceClass::from_code(constant(class)?.into()) else { return Ok(None) };
            let binding = Binding { range_size, ..Binding::at(constant(space)?, first, untyped(class)) };
            (binding, cx.b.binary_with(BinaryOp::Sub, register, first.into()))
        }
        (Op::AnnotateHandle, &[handle, basics, details]) => {
            let ty = ResourceType::from_words([constant(basics)?, constant(details)?]);
            let Some(&(binding, index)) = cx.shared.handles.untyped.get(&handle) else { return Ok(Some(handle)) };
            return Ok(Some(new_handle(cx, Binding { ty, ..binding }, Symbol::default(), index)));
        }
        _ => return Ok(None),
    };
    let index = marked(cx, index, arguments[2])?;
    let handle = new_handle(cx, binding, Symbol::default(), index);
    cx.shared.handles.untyped.insert(handle, (binding, index));
    Ok(Some(handle))
}

/// An index, which may differ between lanes unless the flag is known to be false.
pub(super) fn marked(cx: &mut Context, index: Value, non_uniform: Operand) -> Result<Value> {
    let flag = non_uniform.first()?;
    Ok(if cx.b.as_constant(flag) == Some(0) { index } else { cx.b.non_uniform(index) })
}

/// The pointer that coordinates select. After a buffer's index, one more may give an offset in the element.
fn pointer_at(cx: &mut Context, handle: Operand, coordinates: &[Operand]) -> Result<Option<Value>> {
    let has_elements = |ty: ResourceType| {
        ty.kind.is_raw_or_structured() || ty.kind.is_typed() && !ty.kind.is_cube() && !ty.kind.is_multisampled()
    };
    let (handle, ty) = typed_handle(cx, handle, "a buffer or a texture with one value a texel", has_elements)?;
    let coordinates = joined(coordinates);
    Ok(match (ty.kind, &coordinates[..]) {
        (ResourceKind::RawBuffer, &[offset, ..]) => Some(cx.b.offset(handle, offset)),
        (ResourceKind::StructuredBuffer, &[index, ref within @ ..]) => {
            let element = cx.b.element(handle, &[index]);
            Some(within.first().map_or(element, |&offset| cx.b.offset(element, offset)))
        }
        (kind, all) => all.get(..kind.coordinates()).map(|coordinates| cx.b.element(handle, coordinates)),
    })
}

/// A value, and whether all of it was mapped. A load of its own gives the second, and vanishes unless that is used.
fn load_with_status(cx: &mut Context, ty: TypeId, handle: Operand, place: &[Operand]) -> Result<Option<Values>> {
    let (Some(&[value, TypeId::I1]), Some(pointer)) = (cx.module.types.fields(ty), pointer_at(cx, handle, place)?)
    else {
        return Ok(None);
    };
    let mut results = memory::load(cx, value, pointer, Manner::IN_BUFFER)?;
    let (handle, resource) = typed_handle(cx, handle, "a buffer", |ty| !ty.kind.is_texture())?;
    let place = joined(place);
    let b = &mut cx.b;
    let words = cx.input.layout.store_size(value).map_or(0, |bytes| bytes.div_ceil(4) as u32);
    let unused = b.unused(Ty::I32);
    let mut is_mapped = b.bool(true);
    for first in (0..words).step_by(4) {
        let moved = |b: &mut shader::Builder, base| b.binary_with(BinaryOp::Add, base, (4 * first).into());
        let (index, offset) = match (resource.kind, &place[..]) {
            (ResourceKind::StructuredBuffer, &[index, offset]) => (index, moved(b, offset)),
            (ResourceKind::StructuredBuffer, _) => (place[0], b.i32(4 * first)),
            _ => (moved(b, place[0]), unused),
        };
        let loaded = if resource.kind.is_typed() {
            let overload = Ty::of_component(resource.element).filter(|ty| ty.bits() < 64).unwrap_or(Ty::I32);
            b.op(Op::BufferLoad, overload, &[handle, index, offset])
        } else {
            let mask = b.i8((1 << (words - first).min(4)) - 1);
            let align = b.i32(4);
            expand::operation(b, Op::RawBufferLoad, Ty::I32, &[handle, index, offset, mask, align])
        };
        let status = b.extract(loaded, 4);
        let has_all = b.apply(Op::CheckAccessFullyMapped, &[status]);
        is_mapped = b.and(is_mapped, has_all);
    }
    results.push(is_mapped);
    Ok(Some(results))
}

fn update_counter(cx: &mut Context, handle: Operand, step: Operand) -> Result<Value> {
    let counts = |ty: ResourceType| ty.class == ResourceClass::Uav && ty.kind == ResourceKind::StructuredBuffer;
    let (handle, _) = typed_handle(cx, handle, "a writable structured buffer", counts)?;
    let step = match cx.known(step, "a counter's step")? as i8 {
        step @ (1 | -1) => cx.b.i8(step as u32),
        step => return Err(CounterStep { step }.into()),
    };
    Ok(cx.b.op(Op::BufferUpdateCounter, Ty::Void, &[handle, step]))
}

/// The first sizes; with a mip level, the last result is the number of levels.
fn dimensions(cx: &mut Context, ty: TypeId, handle: Operand, level: Option<&Operand>) -> Result<Option<Values>> {
    let has_size = |ty: ResourceType| ty.kind.is_typed() || ty.kind.is_raw_or_structured() || ty.kind.is_feedback();
    let (handle, resource) = typed_handle(cx, handle, "a buffer or a texture", has_size)?;
    let has_levels = resource.kind.is_texture() && !resource.kind.is_multisampled();
    let mip = level.map_or_else(|| Ok(cx.b.i32(0)), |level| level.first())?;
    let sizes = resource::dimensions(&mut cx.b, handle, has_levels.then_some(mip));
    let count = cx.leaves(ty)?.len() as u32;
    let field = |at| cx.b.extract(sizes, if level.is_some() && at + 1 == count { 3 } else { at });
    Ok((count <= 4).then(|| (0..count).map(field).collect()))
}
