//! Handles, and the intrinsics that reach into buffers through them.

use super::memory::Manner;
use super::{Walk, one};
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadHandleType, CounterStep, WrongHandle};
use crate::dxil::{self, AtomicBinOp, Op, ResourceClass, ResourceKind, ResourceType};
use crate::front::llvm::handle_type;
use crate::front::llvm::intrinsic::Resource;
use crate::llvm::{Symbol, TypeId, Value as Operand};
use crate::shader::{self, BinaryOp, Placement, ResourceId, Sharing, Ty, Value, Values, expand};

/// What tells resources apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ResourceKey {
    pub placement: Placement,
    pub space: u32,
    pub lower_bound: u32,
    pub range_size: u32,
    pub ty: ResourceType,
    /// It may end in a zero byte.
    pub name: Symbol,
}

impl ResourceKey {
    pub(super) fn in_heap(ty: ResourceType) -> Self {
        let (space, lower_bound, name) = Default::default();
        Self { placement: Placement::Heap, space, lower_bound, range_size: dxil::Resource::UNBOUNDED, ty, name }
    }
}

impl Walk<'_, '_> {
    pub(super) fn resource(&mut self, key: ResourceKey) -> Result<ResourceId> {
        if let Some(&known) = self.state.resources.get(&key) {
            return Ok(known);
        }
        let ResourceKey { placement, space, lower_bound, range_size, ty, name } = key;
        let name = match (self.module.text(name).split('\0').next().unwrap_or_default(), placement) {
            ("", Placement::Fixed) if space == 0 => format!("{}{lower_bound}", ty.class.letter()),
            ("", Placement::Fixed) => format!("{}{lower_bound}_space{space}", ty.class.letter()),
            ("", Placement::Implicit(order)) => format!("resource{order}"),
            (name, _) => name.to_owned(),
        };
        let binding = dxil::Resource { name, space, lower_bound, range_size, ty, ..dxil::Resource::default() };
        let id = self.b.shader.resources.push(shader::Resource { binding, placement, origin: self.b.origin });
        self.state.resources.insert(key, id);
        Ok(id)
    }

    pub(super) fn handle_type(&mut self, ty: TypeId) -> Result<ResourceType> {
        if let Some(known) = self.state.handle_types[ty] {
            return Ok(known);
        }
        let read = handle_type::read(self.module, self.input.layout, ty);
        let read = read.map_err(|fault| BadHandleType { ty: self.module.type_name(ty), fault })?;
        if read.element.is_16_bit() {
            self.use_16_bit_types();
        }
        self.state.handle_types[ty] = Some(read);
        Ok(read)
    }

    /// A handle and its type, which must be as `wanted` describes it.
    pub(super) fn handle(
        &mut self,
        operand: Operand,
        wanted: &'static str,
        fits: impl FnOnce(ResourceType) -> bool,
    ) -> Result<(Value, ResourceType)> {
        let ty = self.handle_type(self.module.type_of(operand))?;
        if !fits(ty) {
            let ResourceType { class, kind, .. } = ty;
            return Err(WrongHandle { wanted, class: class.name(), kind: kind.name() }.into());
        }
        Ok((self.value(operand)?, ty))
    }

    pub(super) fn resource_intrinsic(
        &mut self,
        which: Resource,
        ty: TypeId,
        args: &[Operand],
    ) -> Result<Option<Values>> {
        Ok(Some(match (which, args) {
            (Resource::FromBinding | Resource::FromImplicitBinding, _) => one(self.bound_handle(which, ty, args)?),
            (Resource::FromHeap, &[index]) => {
                let key = ResourceKey::in_heap(self.handle_type(ty)?);
                let resource = self.resource(key)?;
                let index = self.value(index)?;
                one(self.b.handle(resource, index))
            }
            (Resource::NonUniformIndex, &[index]) => {
                let index = self.value(index)?;
                one(self.b.non_uniform(index))
            }
            (Resource::BasePointer, &[handle]) => {
                let has_bytes = |ty: ResourceType| matches!(ty.kind, ResourceKind::CBuffer | ResourceKind::RawBuffer);
                one(self.handle(handle, "a constant or byte-address buffer", has_bytes)?.0)
            }
            (Resource::Pointer, &[handle, index]) => return Ok(self.place(handle, &[index])?.map(one)),
            (Resource::Load, &[handle, ref place @ ..]) => return self.load_with_status(ty, handle, place),
            (Resource::Store, &[handle, ref place @ .., value]) => {
                let pointer = self.place(handle, place)?;
                let values = self.values(value)?;
                let Some(pointer) = pointer else { return Ok(None) };
                self.store(self.module.type_of(value), pointer, &values, Self::BUFFER_MANNER)?;
                Values::new()
            }
            (Resource::LoadRow, &[handle, row]) if self.input.layout.size(ty) == Some(16) => {
                let (handle, _) = self.handle(handle, "a constant buffer", |ty| ty.kind == ResourceKind::CBuffer)?;
                let row = self.value(row)?;
                let pointer = self.b.index(handle, row, 16);
                self.load(ty, pointer, Manner::ALIGNED)?
            }
            (Resource::UpdateCounter, &[handle, step]) => one(self.update_counter(handle, step)?),
            (Resource::Atomic, &[handle, op, ref place @ .., value]) => {
                let op = AtomicBinOp::from_code(self.known(op, "the kind of an atomic operation")?);
                let pointer = self.place(handle, place)?;
                let value = self.atomic_operand(value)?;
                return Ok(op.zip(pointer).map(|(op, pointer)| one(self.b.atomic(op, pointer, value))));
            }
            (Resource::CompareExchange, &[handle, ref place @ .., expected, new]) => {
                let expected = self.atomic_operand(expected)?;
                let new = self.atomic_operand(new)?;
                return Ok(self.place(handle, place)?.map(|at| one(self.b.compare_exchange(at, expected, new))));
            }
            (Resource::Dimensions, &[handle, ref level @ ..]) => return self.dimensions(ty, handle, level.first()),
            _ => return Ok(None),
        }))
    }

    /// Buffers promise no more than the alignment of a word.
    const BUFFER_MANNER: Manner = Manner { align: 4, sharing: Sharing::Exclusive };

    fn bound_handle(&mut self, which: Resource, ty: TypeId, arguments: &[Operand]) -> Result<Value> {
        let mut known =
            |at: usize| Ok::<_, crate::Diagnostic>(self.known(arguments[at], "a resource's binding")? as u32);
        let first = known(0)?;
        let second = known(1)?;
        let size = known(2)?;
        let (placement, space, lower_bound) = match which {
            Resource::FromBinding => (Placement::Fixed, first, second),
            _ => (Placement::Implicit(first), second, 0),
        };
        let range_size = if size == 0 { dxil::Resource::UNBOUNDED } else { size };
        let ty = self.handle_type(ty)?;
        let name = self.text_at(arguments[arguments.len() - 1])?;
        let resource = self.resource(ResourceKey { placement, space, lower_bound, range_size, ty, name })?;
        let mut index = self.value(arguments[3])?;
        if let [.., _, _, _, _, non_uniform, _] = *arguments {
            index = self.marked(index, non_uniform)?;
        }
        Ok(self.b.handle(resource, index))
    }

    /// An index, which may differ between lanes unless the flag is known to be false.
    pub(super) fn marked(&mut self, index: Value, non_uniform: Operand) -> Result<Value> {
        let flag = self.value(non_uniform)?;
        Ok(if self.b.as_constant(flag) == Some(0) { index } else { self.b.non_uniform(index) })
    }

    /// The pointer that coordinates select. After a buffer's index, one more may give an offset in the element.
    fn place(&mut self, handle: Operand, coordinates: &[Operand]) -> Result<Option<Value>> {
        let has_elements = |ty: ResourceType| {
            ty.kind.is_raw_or_structured() || ty.kind.is_typed() && !ty.kind.is_cube() && !ty.kind.is_multisampled()
        };
        let (handle, ty) = self.handle(handle, "a buffer or a texture with one value a texel", has_elements)?;
        let coordinates = self.all_values(coordinates.iter().copied())?;
        Ok(match (ty.kind, &coordinates[..]) {
            (ResourceKind::RawBuffer, &[offset, ..]) => Some(self.b.offset(handle, offset)),
            (ResourceKind::StructuredBuffer, &[index, ref within @ ..]) => {
                let element = self.b.element(handle, &[index]);
                Some(within.first().map_or(element, |&offset| self.b.offset(element, offset)))
            }
            (kind, all) => all.get(..kind.coordinates()).map(|coordinates| self.b.element(handle, coordinates)),
        })
    }

    /// A value, and whether all of it was mapped. A load of its own gives the second, and vanishes unless that is used.
    fn load_with_status(&mut self, ty: TypeId, handle: Operand, place: &[Operand]) -> Result<Option<Values>> {
        let (Some(&[value, TypeId::I1]), Some(pointer)) = (self.module.types.fields(ty), self.place(handle, place)?)
        else {
            return Ok(None);
        };
        let mut results = self.load(value, pointer, Self::BUFFER_MANNER)?;
        let (handle, resource) = self.handle(handle, "a buffer", |ty| !ty.kind.is_texture())?;
        let place = self.all_values(place.iter().copied())?;
        let b = &mut self.b;
        let words = self.input.layout.store_size(value).unwrap_or(0).div_ceil(4) as u32;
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

    fn update_counter(&mut self, handle: Operand, step: Operand) -> Result<Value> {
        let counts = |ty: ResourceType| ty.class == ResourceClass::Uav && ty.kind == ResourceKind::StructuredBuffer;
        let (handle, _) = self.handle(handle, "a writable structured buffer", counts)?;
        let step = match self.known(step, "a counter's step")? as i8 {
            step @ (1 | -1) => self.b.i8(step as u32),
            step => return Err(CounterStep { step }.into()),
        };
        Ok(self.b.op(Op::BufferUpdateCounter, Ty::Void, &[handle, step]))
    }

    /// The first sizes; with a mip level, the last result is the number of levels.
    fn dimensions(&mut self, ty: TypeId, handle: Operand, level: Option<&Operand>) -> Result<Option<Values>> {
        let has_size = |ty: ResourceType| ty.kind.is_typed() || ty.kind.is_raw_or_structured() || ty.kind.is_feedback();
        let (handle, resource) = self.handle(handle, "a buffer or a texture", has_size)?;
        let has_levels = resource.kind.is_texture() && !resource.kind.is_multisampled();
        let mip = match level {
            _ if !has_levels => self.b.unused(Ty::I32),
            Some(&level) => self.value(level)?,
            None => self.b.i32(0),
        };
        let sizes = self.b.op(Op::GetDimensions, Ty::Void, &[handle, mip]);
        let count = self.shape(ty)?.len() as u32;
        let field = |at| self.b.extract(sizes, if level.is_some() && at + 1 == count { 3 } else { at });
        Ok((count <= 4).then(|| (0..count).map(field).collect()))
    }
}
