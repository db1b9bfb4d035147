//! Declaring resources, measuring them, and ordering accesses to them.

use crate::dxil::{self, BarrierMode, Op, ResourceType};
use crate::shader::{self, Builder, Placement, ResourceId, Ty, Value};

/// A resource, but for its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Binding {
    pub placement: Placement,
    pub space: u32,
    pub lower_bound: u32,
    pub range_size: u32,
    pub ty: ResourceType,
}

impl Binding {
    /// One resource in one register.
    pub(crate) fn at(space: u32, register: u32, ty: ResourceType) -> Self {
        Self { placement: Placement::Fixed, space, lower_bound: register, range_size: 1, ty }
    }

    pub(crate) fn in_heap(ty: ResourceType) -> Self {
        Self { placement: Placement::Heap, range_size: dxil::Resource::UNBOUNDED, ..Self::at(0, 0, ty) }
    }

    /// What the function's parameter at `position` passes.
    pub(crate) fn passed(position: u32, ty: ResourceType) -> Self {
        Self { placement: Placement::Parameter(position), ..Self::at(0, 0, ty) }
    }

    pub(crate) fn declare(self, b: &mut Builder, name: String) -> ResourceId {
        let Self { placement, space, lower_bound, range_size, ty } = self;
        let binding = dxil::Resource { name, space, lower_bound, range_size, ty, ..Default::default() };
        b.shader.resources.push(shader::Resource {
            binding,
            placement,
            symbol: None,
            origin: b.origin,
            rank: 0,
            content: None,
            array_lengths: Vec::new(),
            purpose: shader::Purpose::Register,
            host_type: None,
        })
    }
}

/// The handle of a resource that is no array.
pub(crate) fn only_handle(b: &mut Builder, resource: ResourceId) -> Value {
    let first = b.i32(0);
    b.handle(resource, first)
}

/// The four sizes of a resource at a mip `level`, if it takes one. The last is the number of levels or samples.
pub(crate) fn dimensions(b: &mut Builder, handle: Value, level: Option<Value>) -> Value {
    let level = level.unwrap_or_else(|| b.unused(Ty::I32));
    b.op(Op::GetDimensions, Ty::Void, &[handle, level])
}

pub(crate) fn barrier(b: &mut Builder, mode: BarrierMode) {
    let mode = b.i32(mode.bits());
    b.op(Op::Barrier, Ty::Void, &[mode]);
}

/// Waits until every thread of the group has come here, and has written its share of group-shared memory.
pub(crate) fn wait_for_group(b: &mut Builder) {
    barrier(b, BarrierMode::GROUP_SHARED_FENCE | BarrierMode::SYNC_THREAD_GROUP);
}
