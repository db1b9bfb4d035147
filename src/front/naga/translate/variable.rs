//! Variables in a shader's own memory, and the values that they start with.

use naga::{AddressSpace, Expression, GlobalVariable, Handle, ShaderStage, Type, TypeInner};

use super::shape::{self, Offsets};
use super::{Context, Operand, expression, indexed, origin_of, ray_query, unsupported};
use crate::diagnostic::Result;
use crate::dxil::Entry;
use crate::front::common::layout::Shape;
use crate::front::common::resource::wait_for_group;
use crate::front::common::value;
use crate::shader::{Home, Initial, expand};

/// The most stores with which one thread zeroes a variable of its own without a loop.
const OWN_STORES: u32 = 32;

/// Gives a value to each global that the entry point uses, in the entry block so that it is valid everywhere.
pub(super) fn declare_globals(cx: &mut Context, output: &mut Entry) -> Result<()> {
    let entry = cx.job.entry_point();
    let variables = &cx.module.global_variables;
    let implied = [entry.task_payload, entry.mesh_info.as_ref().map(|mesh| mesh.output_variable)];
    let is_used = cx.job.info.variables_used(cx.module, cx.job.entry..cx.job.entry + 1);
    for (handle, variable) in variables.iter() {
        if is_used[handle.index()] || implied.contains(&Some(handle)) {
            cx.b.origin = origin_of(variables.get_span(handle));
            cx.globals[handle.index()] = Some(declare_global(cx, variable)?);
            if variable.space == AddressSpace::TaskPayload {
                output.payload_size = shape_of_global(cx, variable).bytes;
            }
        }
    }
    Ok(())
}

fn declare_global(cx: &mut Context, variable: &GlobalVariable) -> Result<Operand> {
    let shape = shape_of_global(cx, variable);
    let home = match variable.space {
        AddressSpace::Private | AddressSpace::Function => {
            let init =
                variable.init.filter(|&init| !matches!(cx.module.global_expressions[init], Expression::ZeroValue(_)));
            let init = init.map(|init| expression::constant(cx, &cx.module.global_expressions, init)).transpose()?;
            return own_variable(cx, variable.ty, init);
        }
        AddressSpace::WorkGroup => Home::Shared,
        AddressSpace::TaskPayload => {
            if cx.job.entry_point().stage == ShaderStage::Task {
                Home::TaskPayload
            } else {
                Home::MeshPayload
            }
        }
        AddressSpace::RayPayload | AddressSpace::IncomingRayPayload => return Err(unsupported("a ray payload")),
        AddressSpace::Uniform | AddressSpace::Storage { .. } | AddressSpace::Handle | AddressSpace::Immediate => {
            let handles = cx.resources.declare(&mut cx.b, variable)?;
            return Ok(cx.keep(&handles));
        }
    };
    if let TypeInner::Array { size, .. } = cx.module.types[variable.ty].inner {
        shape::length(cx.module, size)?;
    }
    let slot = cx.b.shader.add_slot(home, shape.bytes.into())?;
    // Words would make a payload larger than it is declared.
    if variable.space == AddressSpace::TaskPayload && !shape.bytes.is_multiple_of(4) {
        cx.b.shader.slots[slot].element = shape.unit;
    }
    let address = cx.b.address(slot);
    Ok(cx.keep(&[address]))
}

fn shape_of_global(cx: &Context, variable: &GlobalVariable) -> Shape {
    cx.shapes[cx.types.of(variable.ty, Offsets::of(variable.space))]
}

pub(super) fn declare_locals(cx: &mut Context) -> Result<()> {
    let function = cx.frame.function;
    let call = cx.b.origin;
    for (handle, local) in function.local_variables.iter() {
        cx.b.origin = origin_of(function.local_variables.get_span(handle));
        let operand = if let TypeInner::RayQuery { .. } = cx.module.types[local.ty].inner {
            ray_query::new_ray_query(cx)?
        } else if cx.frame.info.is_assigned(handle) {
            let slot = cx.shapes.add_local(cx.b.shader, cx.types.of(local.ty, Offsets::Packed))?;
            let address = cx.b.address(slot);
            cx.keep(&[address])
        } else {
            let init = local.init.filter(|&init| !matches!(function.expressions[init], Expression::ZeroValue(_)));
            let init = init.map(|init| cx.operand(init)).transpose()?;
            own_variable(cx, local.ty, init)?
        };
        cx.operands[cx.frame.locals + handle.index()] = Some(operand);
        cx.check_size()?;
    }
    cx.b.origin = call;
    Ok(())
}

/// A thread's variable that starts with a constant, or else with zeros.
fn own_variable(cx: &mut Context, ty: Handle<Type>, init: Option<Operand>) -> Result<Operand> {
    let id = cx.types.of(ty, Offsets::Packed);
    let shape = cx.shapes[id];
    let slot = cx.shapes.add_local(cx.b.shader, id)?;
    let address = cx.b.address(slot);
    match init {
        // Outside loops this runs once, so an array can hold its content from the start and may become a table.
        _ if shape.has_array && !cx.flow.is_in_loop() => {
            let bytes = init.map(|init| indexed::bytes_of(cx, ty, init)).transpose()?;
            cx.b.shader.slots[slot].initial = bytes.map_or(Initial::ZERO, Initial::new);
        }
        Some(init) => cx.store(id, address, init)?,
        None if shape.has_array && shape.scalars > OWN_STORES => {
            let first = cx.b.i32(0);
            let end = cx.b.i32(shape.bytes / shape.unit.bytes());
            cx.b.count_up(first, end, 1, |b, index| expand::zero_unit(b, address, shape.unit, index));
        }
        None => {
            let leaves = cx.leaves(ty)?;
            let zeros = value::zeros(&mut cx.b, &cx.shapes[leaves]);
            let zeros = cx.keep(&zeros);
            cx.store(id, address, zeros)?;
        }
    }
    Ok(cx.keep(&[address]))
}

/// The threads of a group share the work, and then wait for each other.
pub(super) fn zero_workgroup_memory(cx: &mut Context) -> Result<()> {
    let is_task = cx.job.entry_point().stage == ShaderStage::Task;
    if !cx.job.conventions.guards.zero_workgroup_memory {
        return Ok(());
    }
    let mut has_zeroed = false;
    for (handle, variable) in cx.module.global_variables.iter() {
        let is_shared =
            variable.space == AddressSpace::WorkGroup || is_task && variable.space == AddressSpace::TaskPayload;
        if let Some(operand) = cx.globals[handle.index()].filter(|_| is_shared) {
            let address = cx.pool[operand.start as usize];
            let Shape { bytes, unit, .. } = shape_of_global(cx, variable);
            expand::in_group(&mut cx.b, bytes / unit.bytes(), |b, index| expand::zero_unit(b, address, unit, index));
            cx.check_size()?;
            has_zeroed = true;
        }
    }
    if has_zeroed {
        wait_for_group(&mut cx.b);
    }
    Ok(())
}
