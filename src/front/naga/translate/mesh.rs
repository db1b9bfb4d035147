//! How task and mesh shaders end: the body fills group memory, and after a barrier the group hands that on.

use naga::{BuiltIn, GlobalVariable, Handle, MeshOutputTopology, MeshStageInfo, Type};

use super::interface::Output;
use super::{Context, interface, malformed, unsupported};
use crate::diagnostic::Result;
use crate::dxil::{Mesh, MeshTopology, Op, SignatureKind};
use crate::front::common::bindings::Binder;
use crate::front::common::pointer::load_at;
use crate::front::common::resource::wait_for_group;
use crate::front::common::stage::mesh::{dispatch, emit_indices, set_counts};
use crate::front::common::stage::{Cell, held_as};
use crate::shader::{Builder, Ty, Value, Values};

fn address_of(cx: &Context, global: Option<Handle<GlobalVariable>>) -> Option<Value> {
    cx.globals[global?.index()].map(|operand| cx.pool[operand.start as usize])
}

pub(super) fn dispatch_mesh(cx: &mut Context, grid: &[Value]) -> Result<()> {
    let mut grid: [Value; 3] = grid.try_into().map_err(|_| malformed())?;
    let payload = address_of(cx, cx.job.entry_point().task_payload);
    let payload = payload.ok_or_else(|| unsupported("a task shader without a payload"))?;
    wait_for_group(&mut cx.b);
    let b = &mut cx.b;
    grid = cx.job.conventions.guards.task_grid.map_or(grid, |limits| limits.empty_if_past(b, grid));
    dispatch(b, grid, payload);
    Ok(())
}

pub(super) fn declare(mesh: &MeshStageInfo) -> Result<Mesh> {
    let topology = match mesh.topology {
        MeshOutputTopology::Points => return Err(unsupported("a mesh of points")),
        MeshOutputTopology::Lines => MeshTopology::Line,
        MeshOutputTopology::Triangles => MeshTopology::Triangle,
    };
    Ok(Mesh { max_vertices: mesh.max_vertices, max_primitives: mesh.max_primitives, topology })
}

/// The offset of the member of a struct that is this built-in.
fn offset_of(cx: &Context, ty: Handle<Type>, built_in: BuiltIn) -> Result<u32> {
    let mut members = Vec::new();
    interface::add_varyings(cx, ty, None, 0, &mut members)?;
    members.iter().find(|member| member.is(built_in)).map(|member| member.part.offset).ok_or_else(malformed)
}

pub(super) fn write_mesh(cx: &mut Context, outputs: &[Output]) -> Result<()> {
    let mesh = cx.job.entry_point().mesh_info.as_ref().ok_or_else(malformed)?;
    let variable = address_of(cx, Some(mesh.output_variable)).ok_or_else(malformed)?;
    let offset_in = |built_in| offset_of(cx, cx.module.global_variables[mesh.output_variable].ty, built_in);
    let counts = [
        (offset_in(BuiltIn::VertexCount)?, mesh.max_vertices),
        (offset_in(BuiltIn::PrimitiveCount)?, mesh.max_primitives),
    ];
    let arrays = [
        (SignatureKind::Output, offset_in(BuiltIn::Vertices)?, cx.shape(mesh.vertex_output_type).bytes),
        (SignatureKind::Patch, offset_in(BuiltIn::Primitives)?, cx.shape(mesh.primitive_output_type).bytes),
    ];
    let indices = offset_of(cx, mesh.primitive_output_type, mesh.topology.to_builtin())?;
    let corners = if mesh.topology == MeshOutputTopology::Lines { 2 } else { 3 };
    let is_clamped = cx.job.conventions.guards.clamp_mesh_indices;
    let last_vertex = if is_clamped { mesh.max_vertices.saturating_sub(1) } else { u32::MAX };

    wait_for_group(&mut cx.b);
    let thread = cx.b.op(Op::FlattenedThreadIdInGroup, Ty::I32, &[]);
    let threads = cx.b.function().header.thread_count();
    let b = &mut cx.b;
    let counts = counts.map(|(offset, most)| load_at_most(b, variable, offset, most));
    set_counts(b, counts[0], counts[1]);
    let mut outcome = Ok(());
    for ((signature, offset, stride), count) in arrays.into_iter().zip(counts) {
        b.count_up(thread, count, threads, |b, index| {
            let array = b.offset_by(variable, offset);
            let item = b.index(array, index, stride);
            for output in outputs.iter().filter(|output| output.signature == signature) {
                outcome = outcome.clone().and_then(|()| copy_out(b, &mut cx.resources.binder, output, item, index));
            }
            if signature == SignatureKind::Patch {
                let corner = |at: u32| load_at_most(b, item, indices + 4 * at, last_vertex);
                let corners: Values = (0..corners).map(corner).collect();
                emit_indices(b, index, &corners);
            }
        });
    }
    outcome
}

fn load_at_most(b: &mut Builder, pointer: Value, offset: u32, most: u32) -> Value {
    let most = b.i32(most);
    let value = load_at(b, Ty::I32, pointer, offset);
    b.apply(Op::UMin, &[value, most])
}

fn copy_out(b: &mut Builder, binder: &mut Binder, output: &Output, item: Value, index: Value) -> Result<()> {
    let op = if output.signature == SignatureKind::Patch { Op::StorePrimitiveOutput } else { Op::StoreVertexOutput };
    let ty = held_as(output.ty);
    let load = |column| load_at(b, ty, item, output.part.offset + column * ty.bytes());
    let mut values: Values = (0..output.part.scalars).map(load).collect();
    if output.is_position {
        let viewport = b.i32(0);
        binder.flip(b, &mut values, viewport)?;
    }
    for (column, value) in (0..).zip(values) {
        Cell { element: output.element, row: b.i32(0), column }.write(b, op, value, Some(index));
    }
    Ok(())
}
