//! Refuses what breaks the rules of ray tracing, or those of a library as a whole.

use hashbrown::{HashMap, HashSet};

use super::{check, node};
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadRayOperation, Raise, SharedMemory};
use crate::dxil::limits::GROUP_SHARED_BYTES;
use crate::dxil::{Entry, Op, ResourceKind};
use crate::shader::Live;
use crate::shader::ir::*;
use crate::target::Stage;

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

/// What an entry point calls in its own library must fit its stage too. Validators before 1.8 do not look.
pub(super) fn callees(shader: &Shader, functions: &[Live], entries: &[Entry]) -> Result<()> {
    let plain = functions.iter().filter(|function| function.header.stage == Stage::Library);
    let defined: HashMap<_, _> = plain.map(|function| (function.header.prototype, function)).collect();
    if defined.is_empty() || !shader.target.has_validator(8) {
        return Ok(());
    }
    let mut seen = HashSet::new();
    let owners = shader.entry_positions(functions.iter().map(|function| function.header));
    for (root, entry) in functions.iter().zip(owners).filter_map(|(root, owner)| Some((root, entries.get(owner?)?))) {
        let mut pending = vec![root];
        while let Some(caller) = pending.pop() {
            for value in caller.instructions() {
                let Kind::Call(id) = caller[value].kind else { continue };
                let setting = (id, entry.stage, entry.threads, entry.node.launch as u32);
                let Some(&callee) = defined.get(&id).filter(|_| seen.insert(setting)) else { continue };
                check::as_part_of(shader, callee, root.header)?;
                if entry.stage == Stage::Node {
                    node::check(shader, callee, entry)?;
                }
                pending.push(callee);
            }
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
