//! Output variables. SPIR-V may read, index and partly write them, so they are memory until they are handed on.

use super::{Port, Role, Varying};
use crate::diagnostic::Result;
use crate::dxil::{Op, SignatureKind};
use crate::front::common::pointer::load_at;
use crate::front::common::stage::Cell;
use crate::front::spirv::context::{Context, Lanes};
use crate::front::spirv::{unsupported, variable};
use crate::shader::{Home, Initial, Ty, Value};
use crate::spirv::grammar::BuiltIn;
use crate::target::Stage;

/// Gives the output at this position among the varyings its memory.
pub(in crate::front::spirv) fn declare_output(cx: &mut Context, position: usize, home: Home) -> Result<()> {
    let variable = cx.interface.varyings[position].variable;
    cx.b.origin = variable.origin;
    let slot = cx.b.shader.add_slot(home, cx.shared.types.shape(variable.pointee).bytes.into())?;
    cx.b.shader.slots[slot].initial = match variable.initializer {
        Some(initializer) => variable::initial(cx, &variable, initializer)?,
        None if cx.guards().zero_variables => zeros(cx, position),
        None => Initial::Undefined,
    };
    let address = cx.b.address(slot);
    let pointer = variable::pointer_to(cx, &variable, address);
    cx.define_global(variable.id, pointer);
    cx.interface.varyings[position].address = Some(address);
    Ok(())
}

/// What the guard lets an output start with: zeros, and a position at the origin.
fn zeros(cx: &Context, position: usize) -> Initial {
    let is_w =
        |port: &&Port| port.ty == Ty::F32 && port.role == Role::BuiltIn { built_in: BuiltIn::Position, index: 3 };
    let Some(w) = cx.interface.ports_of(&cx.interface.varyings[position]).iter().find(is_w) else {
        return Initial::ZERO;
    };
    Initial::Bytes([vec![0; w.offset as usize], 1f32.to_le_bytes().to_vec()].concat())
}

/// Hands on the outputs of one signature and stream that are in memory. `vertex` picks among those of each vertex or
/// primitive.
pub(in crate::front::spirv) fn write_outputs(
    cx: &mut Context,
    signature: SignatureKind,
    stream: u32,
    vertex: Option<Value>,
) -> Result<()> {
    for position in 0..cx.interface.varyings.len() {
        let varying = cx.interface.varyings[position].clone();
        let is_meant = |port: &Port| port.signature == signature && port.stream == stream;
        let Some(mut address) = varying.address.filter(|_| cx.interface.ports_of(&varying).iter().any(is_meant)) else {
            continue;
        };
        if let Some(vertex) = vertex.filter(|_| varying.vertices.is_some()) {
            address = cx.b.index(address, vertex, cx.shared.types.shape(varying.element).bytes);
        }
        let ports = cx.interface.ports_of(&varying).iter();
        let mut values: Lanes = ports.map(|port| load_at(&mut cx.b, port.ty, address, port.offset)).collect();
        flip(cx, &varying, &mut values)?;
        for (position, value) in varying.ports.clone().zip(values) {
            let port = cx.interface.ports[position];
            if is_meant(&port) {
                write_cell(cx, &port, value, vertex);
            }
        }
        cx.check_size()?;
    }
    Ok(())
}

fn flip(cx: &mut Context, varying: &Varying, values: &mut [Value]) -> Result<()> {
    let is_position = |port: &Port| port.is_used && port.ty == Ty::F32 && port.built_in() == Some(BuiltIn::Position);
    let ports = cx.interface.ports_of(varying);
    let Some(first) =
        ports.iter().position(is_position).filter(|_| cx.stage != Stage::Hull && cx.job.conventions.flips())
    else {
        return Ok(());
    };
    let count = ports[first..].iter().take_while(|port| is_position(port)).count();
    let viewport = viewport(cx)?;
    cx.shared.resources.binder.flip(&mut cx.b, &mut values[first..first + count], viewport)
}

/// The viewport that the shader has chosen, or else the first.
fn viewport(cx: &mut Context) -> Result<Value> {
    let interface = &cx.interface;
    let is_index = |port: &&Port| port.is_used && port.ty == Ty::I32 && port.built_in() == Some(BuiltIn::ViewportIndex);
    let mut outputs = interface.varyings.iter().filter(|varying| varying.is_output());
    match outputs.find_map(|varying| Some((varying.address, interface.ports_of(varying).iter().find(is_index)?))) {
        Some(_) if !cx.job.conventions.flips_by_mask() => Ok(cx.b.i32(0)),
        Some((Some(address), port)) if cx.stage != Stage::Mesh => Ok(load_at(&mut cx.b, Ty::I32, address, port.offset)),
        Some(_) => Err(unsupported("a flip by the mask, in a mesh whose primitives choose their viewports,")),
        None => Ok(cx.b.i32(0)),
    }
}

fn write_cell(cx: &mut Context, port: &Port, value: Value, vertex: Option<Value>) {
    let Some(spot) = cx.interface.elements.cell(port) else { return };
    let (op, vertex) = match (cx.stage, port.signature) {
        (Stage::Mesh, SignatureKind::Patch) => (Op::StorePrimitiveOutput, vertex),
        (Stage::Mesh, _) => (Op::StoreVertexOutput, vertex),
        (_, SignatureKind::Patch) => (Op::StorePatchConstant, None),
        _ => (Op::StoreOutput, None),
    };
    let b = &mut cx.b;
    let cell = Cell { element: spot.element, row: b.i32(spot.row), column: spot.column };
    if port.ty.bits() < 64 {
        return cell.write(b, op, value, vertex);
    }
    for (column, word) in (cell.column..).zip(b.split(value)) {
        Cell { column, ..cell }.write(b, op, word, vertex);
    }
}
