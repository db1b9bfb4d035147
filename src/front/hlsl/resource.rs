//! Resources: what each object type is to DXIL, its registers, and its elements.

use hashbrown::HashMap;

use super::convert::component_type;
use super::layout::Layout;
use super::place::{Owner, Place};
use super::{Walk, malformed, origin_of, unsupported};
use crate::diagnostic::table::BadType;
use crate::diagnostic::{Diagnostic, Result};
use crate::dxil::{self, ComponentType, FeedbackKind, ResourceClass, ResourceKind, ResourceType, SamplerKind};
use crate::front::common::resource::Binding;
use crate::hlsl::tree::{Access, Modifiers, Object, ObjectKind, Register, Scalar, TypeId};
use crate::hlsl::{MatrixOrder, Position};
use crate::shader::{Placement, ResourceId, Value};
use crate::target::Stage;

#[derive(Default)]
pub(super) struct Resources {
    /// What has been taken from a descriptor heap.
    in_heaps: HashMap<ResourceType, ResourceId>,
    pub described: super::reflection::Described,
}

/// When a resource without a register gets one.
#[derive(Clone, Copy)]
pub(super) enum Order {
    /// `$Globals`.
    First,
    /// A constant buffer, before the global with this number.
    Before(usize),
    Global(usize),
    /// After all others, in the order of first use.
    InStruct(usize),
}

pub(super) struct Declared<'a> {
    pub name: String,
    pub at: Position,
    /// The last one counts.
    pub registers: &'a [Register],
    /// How many registers after that one it starts.
    pub skipped: u32,
    pub order: Order,
}

pub(super) fn class_of(object: Object) -> ResourceClass {
    match object.kind {
        _ if object.is_writable() => ResourceClass::Uav,
        ObjectKind::ConstantBuffer => ResourceClass::CBuffer,
        kind if kind.is_sampler() => ResourceClass::Sampler,
        _ => ResourceClass::Srv,
    }
}

pub(super) fn kind_of(kind: ObjectKind) -> Option<ResourceKind> {
    Some(match kind {
        ObjectKind::Buffer => ResourceKind::TypedBuffer,
        ObjectKind::ByteAddress => ResourceKind::RawBuffer,
        ObjectKind::Structured | ObjectKind::Append | ObjectKind::Consume => ResourceKind::StructuredBuffer,
        ObjectKind::ConstantBuffer => ResourceKind::CBuffer,
        ObjectKind::TextureBuffer => ResourceKind::TBuffer,
        ObjectKind::Sampler | ObjectKind::ComparisonSampler => ResourceKind::Sampler,
        ObjectKind::AccelerationStructure => ResourceKind::RTAccelerationStructure,
        // The textures have the same names in both.
        _ => ResourceKind::from_name(kind.name())?,
    })
}

pub(super) fn texture_buffer(size: u32) -> ResourceType {
    ResourceType { kind: ResourceKind::TBuffer, element: ComponentType::U32, size, ..ResourceType::default() }
}

impl Walk<'_, '_> {
    pub(super) fn object(&self, ty: TypeId) -> Result<Object> {
        self.types.object(ty).ok_or_else(|| malformed("a resource of no object type"))
    }

    /// The scalar of a typed resource's elements.
    pub(super) fn texel(&self, object: Object) -> Result<Scalar> {
        self.types.texel(object.element).ok_or_else(|| self.cannot_hold(object))
    }

    fn cannot_hold(&self, object: Object) -> Diagnostic {
        let element = self.types.name(object.element, self.source.symbols);
        BadType { cause: format!("`{}` cannot hold `{element}`", object.kind.name()) }.into()
    }

    /// DXC stores a matrix that is a structured buffer's element as the flags say, whatever its keyword.
    fn is_row_major_by_default(&self) -> bool {
        self.source.options.hlsl.matrix_order == MatrixOrder::RowMajor
    }

    pub(super) fn resource_type(&mut self, object: Object, modifiers: Modifiers) -> Result<ResourceType> {
        let kind = kind_of(object.kind).ok_or_else(|| unsupported(format!("a global `{}`", object.kind.name())))?;
        let mut ty = ResourceType {
            class: class_of(object),
            kind,
            globally_coherent: modifiers.contains(Modifiers::GLOBALLYCOHERENT),
            reorder_coherent: modifiers & Modifiers::COHERENCE == Modifiers::REORDERCOHERENT,
            rasterizer_ordered: object.access == Access::RasterizerOrdered,
            ..ResourceType::default()
        };
        match kind {
            ResourceKind::Sampler if object.kind == ObjectKind::ComparisonSampler => {
                ty.sampler = SamplerKind::Comparison
            }
            ResourceKind::CBuffer => ty.size = self.layouts.of(object.element, Layout::Rows, false).size,
            ResourceKind::TBuffer => ty = texture_buffer(self.layouts.of(object.element, Layout::Rows, false).size),
            ResourceKind::StructuredBuffer if self.types.contents(object.element).has_objects => {
                return Err(self.cannot_hold(object));
            }
            ResourceKind::StructuredBuffer => {
                let element = self.layouts.of(object.element, Layout::Packed, false);
                ty.stride = element.size;
                ty.align_log2 =
                    if self.types.as_struct(object.element).is_some() { element.align.ilog2() as u8 } else { 0 };
            }
            _ if kind.is_feedback() => {
                ty.feedback =
                    FeedbackKind::from_code(object.number.into()).ok_or_else(|| malformed("this kind of feedback"))?;
            }
            _ if kind.is_typed() => {
                ty.element = component_type(self.texel(object)?, object.norm);
                ty.components = self.types.contents(object.element).leaves as u8;
                ty.sample_count = object.number;
            }
            _ => {}
        }
        Ok(ty)
    }

    /// A range of `count` registers, or of all that are left for the largest count.
    pub(super) fn declare_resource(&mut self, declared: Declared, ty: ResourceType, count: u32) -> ResourceId {
        let Declared { name, at, registers, skipped, order } = declared;
        let own = registers.iter().rev().find_map(|register| register.slot).map(|(_, number)| number);
        let listed = self.source.binding_table.find(&name, ty.class.letter()).filter(|_| own.is_none());
        let slot = own.map(|number| number.saturating_add(skipped)).or(listed.map(|row| row.register));
        let space = listed.map(|row| row.space).or_else(|| registers.iter().rev().find_map(|register| register.space));
        // `$Globals` is always in space 0.
        let takes_any_space = slot.is_none() && !matches!(order, Order::First);
        let order = match order {
            Order::First => 0,
            Order::Before(global) => 2 * global + 1,
            Order::Global(global) => 2 * global + 2,
            Order::InStruct(earlier) => 2 * self.tree.globals.len() + 2 + earlier,
        };
        // Texture buffers come after all textures and other buffers.
        let order = if ty.kind == ResourceKind::TBuffer { order | 1 << 31 } else { order };
        let open_space = self.b.shader.leaves_registers_open.then_some(dxil::Resource::UNBOUND);
        let default_space = self.source.options.hlsl.auto_binding_space.or(open_space).filter(|_| takes_any_space);
        let binding = Binding {
            placement: if slot.is_some() { Placement::Fixed } else { Placement::Implicit(order as u32) },
            space: space.or(default_space).unwrap_or(0),
            lower_bound: slot.unwrap_or(0),
            range_size: count,
            ty,
        };
        let outer = std::mem::replace(&mut self.b.origin, origin_of(at));
        let symbol = (self.b.shader.target.stage == Stage::Library).then(|| name.clone());
        let resource = binding.declare(&mut self.b, name);
        self.b.shader.resources[resource].symbol = symbol;
        self.b.origin = outer;
        self.b.shader.resources[resource].rank = order as u32;
        resource
    }

    /// `ExprKind::Heap`.
    pub(super) fn heap_handle(&mut self, ty: TypeId, index: Value, modifiers: Modifiers) -> Result<Value> {
        let ty = self.resource_type(self.object(ty)?, modifiers)?;
        let resource = *self
            .resources
            .in_heaps
            .entry(ty)
            .or_insert_with(|| Binding::in_heap(ty).declare(&mut self.b, String::new()));
        Ok(self.b.handle(resource, index))
    }

    /// `ExprKind::Element`. `plane` is a mip level or a sample.
    pub(super) fn element(
        &mut self,
        handle: Value,
        object: Object,
        coordinates: &[Value],
        plane: Option<Value>,
    ) -> Result<Place> {
        if object.is_records() {
            return self.record(handle, object, coordinates.first().copied());
        }
        let owner = if object.is_writable() { Owner::Many } else { Owner::Nobody };
        let is_row_major = self.is_row_major_by_default();
        let (pointer, layout, owner) = match object.kind {
            ObjectKind::ConstantBuffer => (handle, Layout::Rows, owner),
            ObjectKind::TextureBuffer => (handle, Layout::Rows, Owner::TextureBuffer),
            ObjectKind::Structured | ObjectKind::Append | ObjectKind::Consume => {
                (self.b.element(handle, coordinates), Layout::Packed, owner)
            }
            ObjectKind::InputPatch | ObjectKind::OutputPatch => {
                return Ok(self.control_point(handle, object, coordinates[0]));
            }
            kind if kind.is_multisampled() || plane.is_some() => {
                return self.texel_in_plane(handle, object, coordinates, plane);
            }
            _ => (self.b.element(handle, coordinates), Layout::Texel, owner),
        };
        Ok(Place::Memory(self.memory(pointer, object.element, layout, is_row_major, owner)))
    }
}
