//! Task and mesh shaders.
//!
//! A store to a mesh's output is an operation at once, where that is possible. An output that the shader reads back, or
//! whose position is mirrored, is *staged*: it lies in group memory, which the group hands on at the end. So do all
//! outputs and the counts if Direct3D's rules for the order of those operations would be broken.

use super::{Root, invoke, output_positions};
use crate::diagnostic::Result;
use crate::diagnostic::table::MeshCall;
use crate::dxil::{Entry, Mesh, MeshTopology, Op, SignatureKind};
use crate::front::common::pointer::load_at;
use crate::front::common::resource::wait_for_group;
use crate::front::common::stage::mesh::{dispatch, emit_indices, set_counts};
use crate::front::common::stage::system_value;
use crate::front::spirv::context::{Context, Operand, Place};
use crate::front::spirv::interface::{self, Port, Varying};
use crate::front::spirv::{invalid, unsupported, variable, wrong_type};
use crate::shader::{Home, Initial, Ty, Unroll, Value, Values};
use crate::spirv::Instruction;
use crate::spirv::grammar::{BuiltIn, StorageClass};
use crate::target::Stage;

/// Declares the payload, if the stage has one, and gives its address.
fn payload(cx: &mut Context, root: &Root, entry: &mut Entry) -> Result<Option<Value>> {
    let variable =
        root.all_variables(cx)?.into_iter().find(|variable| variable.class == StorageClass::TaskPayloadWorkgroupEXT);
    if variable.is_none() && cx.stage == Stage::Mesh {
        return Ok(None);
    }
    let (address, bytes) = variable::task_payload(cx, variable.as_ref())?;
    entry.payload_size = bytes;
    Ok(Some(address))
}

pub(super) fn task(cx: &mut Context, root: &Root, entry: &mut Entry) -> Result<()> {
    let payload = payload(cx, root, entry)?;
    if let (Some(&[x, y, z]), Some(payload)) = (invoke(cx, root)?.as_deref(), payload) {
        let grid = cx.guards().task_grid.map_or([x, y, z], |limits| limits.empty_if_past(&mut cx.b, [x, y, z]));
        dispatch(&mut cx.b, grid, payload);
        cx.b.ret(&[]);
    }
    Ok(())
}

fn is_index(port: &Port) -> bool {
    matches!(port.built_in(), Some(BuiltIn::PrimitiveLineIndicesEXT | BuiltIn::PrimitiveTriangleIndicesEXT))
}

fn is_staged(cx: &Context, varying: &Varying) -> bool {
    let is_mirrored = |port: &Port| port.built_in() == Some(BuiltIn::Position) && cx.job.conventions.flips();
    cx.job.stages_outputs
        || varying.variable.initializer.is_some()
        || cx.module.may_be_read(varying.variable.id)
        || cx.interface.ports_of(varying).iter().any(|port| port.ty.bits() == 64 || is_mirrored(port))
}

pub(super) fn mesh(cx: &mut Context, root: &Root, entry: &mut Entry) -> Result<()> {
    let modes = cx.interface.modes;
    if modes.mesh_topology == MeshTopology::Undefined {
        return Err(unsupported("a mesh of points"));
    }
    let max_vertices = modes.output_vertices.unwrap_or(0);
    entry.mesh = Mesh { max_vertices, max_primitives: modes.output_primitives, topology: modes.mesh_topology };
    payload(cx, root, entry)?;
    let counts = cx.b.shader.add_slot(if cx.job.stages_outputs { Home::Shared } else { Home::Local }, 8)?;
    cx.b.shader.slots[counts].initial = Initial::ZERO;
    let counts = *cx.interface.mesh_counts.insert(cx.b.address(counts));
    for position in output_positions(cx) {
        declare_output(cx, position)?;
    }
    if invoke(cx, root)?.is_some() {
        if cx.job.stages_outputs
            || cx.interface.varyings.iter().any(|varying| varying.is_output() && varying.address.is_some())
        {
            hand_on(cx, counts, entry.mesh)?;
        }
        cx.b.ret(&[]);
    }
    Ok(())
}

/// Only a staged output keeps its address in the interface.
fn declare_output(cx: &mut Context, position: usize) -> Result<()> {
    let varying = cx.interface.varyings[position].clone();
    let Some(&first) = cx.interface.ports_of(&varying).first().filter(|_| varying.is_used) else { return Ok(()) };
    if is_staged(cx, &varying) {
        return interface::declare_output(cx, position, Home::Shared);
    }
    let pointer = if is_index(&first) {
        cx.keep(&[], varying.variable.pointer, Place::Indices)
    } else {
        let op = if first.signature == SignatureKind::Patch { Op::StorePrimitiveOutput } else { Op::StoreVertexOutput };
        let address = interface::as_signature(cx, &varying, op);
        variable::pointer_to(cx, &varying.variable, address)
    };
    cx.define_global(varying.variable.id, pointer);
    Ok(())
}

/// The threads take turns to hand on what is staged.
fn hand_on(cx: &mut Context, counts: Value, mesh: Mesh) -> Result<()> {
    wait_for_group(&mut cx.b);
    let b = &mut cx.b;
    let [vertices, primitives] = [(0, mesh.max_vertices), (4, mesh.max_primitives)].map(|(offset, most)| {
        let count = load_at(b, Ty::I32, counts, offset);
        let most = b.i32(most);
        b.apply(Op::UMin, &[count, most])
    });
    if cx.job.stages_outputs {
        set_counts(b, vertices, primitives);
    }
    in_turns(cx, vertices, |cx, vertex| interface::write_outputs(cx, SignatureKind::Output, 0, Some(vertex)))?;
    in_turns(cx, primitives, |cx, primitive| {
        interface::write_outputs(cx, SignatureKind::Patch, 0, Some(primitive))?;
        let interface = &cx.interface;
        let staged = interface
            .varyings
            .iter()
            .find(|varying| varying.address.is_some() && interface.ports_of(varying).iter().any(is_index));
        let Some((varying, address)) = staged.and_then(|varying| Some((varying, varying.address?))) else {
            return Ok(());
        };
        let item = cx.b.index(address, primitive, cx.shared.types.shape(varying.element).bytes);
        let corners: Values =
            interface.ports_of(varying).iter().map(|port| load_at(&mut cx.b, port.ty, item, port.offset)).collect();
        emit_corners(cx, primitive, &corners)
    })
}

/// Builds `body` to run once for each index below `count`, among the threads of the group.
fn in_turns(cx: &mut Context, count: Value, body: impl FnOnce(&mut Context, Value) -> Result<()>) -> Result<()> {
    let first = system_value(&mut cx.b, Op::FlattenedThreadIdInGroup, 0);
    let [round, after] = [(); 2].map(|()| cx.b.block());
    let enters = cx.b.ult(first, count);
    cx.b.branch(enters, (round, &[first]), (after, &[]));
    if let Some(&[index]) = cx.b.start_loop(round, Unroll::Unsaid).as_deref() {
        body(cx, index)?;
        let b = &mut cx.b;
        let threads = b.i32(b.function().header.thread_count());
        let next = b.add(index, threads);
        let repeats = b.ult(next, count);
        b.branch(repeats, (round, &[next]), (after, &[]));
    }
    cx.b.start(after);
    Ok(())
}

pub(in crate::front::spirv) fn set_mesh_counts(cx: &mut Context, inst: &Instruction) -> Result<()> {
    let address =
        cx.interface.mesh_counts.ok_or_else(|| invalid("only a mesh shader sets the counts of its outputs"))?;
    let vertices = cx.word(inst, 0)?;
    let primitives = cx.word(inst, 1)?;
    let second = cx.b.offset_by(address, 4);
    cx.b.store(address, vertices);
    cx.b.store(second, primitives);
    if !cx.job.stages_outputs {
        set_counts(&mut cx.b, vertices, primitives);
    }
    Ok(())
}

/// Indices that are not written a whole primitive at a time must be staged.
fn in_parts() -> MeshCall {
    MeshCall { operation: Op::EmitIndices.name(), cause: "takes the indices of one primitive" }
}

/// The pointer to the indices of one primitive.
pub(in crate::front::spirv) fn primitive(cx: &mut Context, all: Operand, index: Value) -> Result<Operand> {
    if all.len == 0 { Ok(cx.keep(&[index], all.ty, Place::Indices)) } else { Err(in_parts().into()) }
}

pub(in crate::front::spirv) fn write_indices(cx: &mut Context, pointer: Operand, corners: &[Value]) -> Result<()> {
    let &[primitive] = &cx.pool[pointer.range()] else { return Err(in_parts().into()) };
    emit_corners(cx, primitive, corners)
}

fn emit_corners(cx: &mut Context, primitive: Value, corners: &[Value]) -> Result<()> {
    if corners.iter().any(|&corner| cx.b.ty(corner) != Ty::I32) {
        return Err(wrong_type());
    }
    let vertices = cx.interface.modes.output_vertices.unwrap_or(0);
    let last = cx.b.i32(if cx.guards().clamp_mesh_indices { vertices.saturating_sub(1) } else { u32::MAX });
    let corners: Values = corners.iter().map(|&corner| cx.b.apply(Op::UMin, &[corner, last])).collect();
    emit_indices(&mut cx.b, primitive, &corners);
    Ok(())
}
