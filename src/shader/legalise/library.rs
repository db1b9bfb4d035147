//! Refuses what breaks the rules of ray tracing, or those of a library as a whole.

use hashbrown::HashSet;

use super::check::needs;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadRayOperation, Raise, SharedMemory};
use crate::dxil::limits::GROUP_SHARED_BYTES;
use crate::dxil::{Barrier, BarrierSemantics, Op, ResourceKind};
use crate::shader::Live;
use crate::shader::ir::*;
use crate::target::{DxilVersion, Stage};

/// Before validator 1.9, a library's functions have one budget of group-shared memory between them.
pub(super) fn shared_memory(shader: &Shader, functions: &[Live]) -> Result<()> {
    let mut seen = HashSet::new();
    let mut bytes = 0;
    for function in
        functions.iter().filter(|_| shader.target.stage == Stage::Library && !shader.target.has_validator(9))
    {
        for &(_, id) in function.addresses().iter().filter(|&&(_, id)| shader.slots[id].is_shared() && seen.insert(id))
        {
            bytes += u64::from(shader.slots[id].elements()) * u64::from(shader.slots[id].element.bytes());
        }
        if bytes > GROUP_SHARED_BYTES {
            let stage = Stage::Library.name();
            return Err(SharedMemory { bytes, most: GROUP_SHARED_BYTES, stage }.at(function.header.origin));
        }
    }
    Ok(())
}

pub(super) fn ray_operation(shader: &Shader, function: &Function, op: Op, operands: &[Value]) -> Result<()> {
    let constant = |position: usize| function.constant(operands[position]);
    let is_scene = |position: usize| {
        let resource = function.resource_of(operands[position]);
        resource.is_some_and(|id| shader.resources[id].binding.ty.kind == ResourceKind::RTAccelerationStructure)
    };
    let cause = match op {
        Op::TraceRay | Op::HitObject_TraceRay if !is_scene(0) => "takes an acceleration structure",
        Op::HitObject_LoadLocalRootTableConstant if constant(1).is_some_and(|offset| offset % 4 != 0) => {
            "takes an offset that is a multiple of 4"
        }
        Op::Barrier | Op::BarrierByMemoryType | Op::BarrierByMemoryHandle
            if function.header.stage.is_ray_tracing() && Barrier::with(op, constant).needs_group =>
        {
            "waits for a thread group or orders its memory, and a ray tracing shader has none"
        }
        Op::BarrierByMemoryType | Op::BarrierByMemoryHandle
            if constant(1).is_some_and(|flags| flags & u64::from(BarrierSemantics::REORDER_SCOPE.bits()) != 0) =>
        {
            if !shader.target.has_model(9) {
                return Err(needs("`REORDER_SCOPE`".to_owned(), DxilVersion::new(1, 9), shader.target));
            }
            if matches!(function.header.stage, Stage::RayGeneration | Stage::Library) {
                return Ok(());
            }
            "has `REORDER_SCOPE`, which only a ray generation shader has"
        }
        _ if operands.first().is_some_and(|&first| is_unset_hit_object(function, first)) => {
            "takes a hit object that has not been set"
        }
        _ => return Ok(()),
    };
    Err(BadRayOperation { operation: op.name(), cause }.into())
}

fn is_unset_hit_object(function: &Function, value: Value) -> bool {
    function.ty(value) == Ty::HitObject && function[value].kind.is_blockless()
}
