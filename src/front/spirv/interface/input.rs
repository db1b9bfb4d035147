//! Input variables. One that is just what its signature holds is read where it is loaded, at any index. Any other is
//! computed into a variable first, of which the optimiser keeps what is used.

use super::{Port, Role, Varying, as_signature, built_in};
use crate::diagnostic::Result;
use crate::dxil::limits::TEXEL_OFFSETS;
use crate::dxil::{Op, SignatureKind};
use crate::front::common::stage::{Cell, pixel};
use crate::front::spirv::context::{Context, Lanes, Operand, Place};
use crate::front::spirv::{memory, unsupported, variable, wrong_type};
use crate::shader::{BinaryOp, CastOp, Home, Ty, Value};
use crate::spirv::grammar::GlslStd450Op;
use crate::spirv::{Flags, Instruction};
use crate::target::Stage;

pub(in crate::front::spirv) fn declare_inputs(cx: &mut Context) -> Result<()> {
    for position in 0..cx.interface.varyings.len() {
        let varying = cx.interface.varyings[position].clone();
        if varying.is_used && !varying.is_output() {
            cx.b.origin = varying.variable.origin;
            let operand = declare(cx, &varying).map_err(|error| error.or_at(varying.variable.origin))?;
            cx.interface.varyings[position].address = cx.pool[operand.range()].first().copied();
            cx.define_global(varying.variable.id, operand);
        }
    }
    Ok(())
}

fn operation(port: &Port) -> Op {
    if port.signature == SignatureKind::Patch { Op::LoadPatchConstant } else { Op::LoadInput }
}

fn declare(cx: &mut Context, varying: &Varying) -> Result<Operand> {
    let ports = cx.interface.ports_of(varying);
    let is_plain = |port: &Port| {
        let is_whole = port.ty.bits() < 64 && !port.flags.contains(Flags::PER_VERTEX);
        !port.is_used
            || is_whole && port.built_in().is_none_or(built_in::is_plain) && cx.interface.elements.cell(port).is_some()
    };
    let is_scalar = cx.shared.types[varying.variable.pointee].numeric.is_some() && ports.len() == 1;
    let address = match ports.first() {
        Some(first) if ports.iter().all(is_plain) => as_signature(cx, varying, operation(&first.clone())),
        // Some change while the shader runs, and each invocation of a tessellation control shader has its own id.
        Some(&Port { role: Role::BuiltIn { built_in, .. }, .. }) if is_scalar => {
            return Ok(cx.keep(&[], varying.variable.pointer, Place::BuiltIn(built_in)));
        }
        _ => computed(cx, varying)?,
    };
    Ok(variable::pointer_to(cx, &varying.variable, address))
}

fn computed(cx: &mut Context, varying: &Varying) -> Result<Value> {
    let slot = cx.b.shader.add_slot(Home::Local, cx.shared.types.shape(varying.variable.pointee).bytes.into())?;
    let address = cx.b.address(slot);
    let stride = cx.shared.types.shape(varying.element).bytes;
    let present = match cx.stage {
        Stage::Hull | Stage::Domain => cx.interface.control_points,
        Stage::Geometry => cx.interface.modes.input_vertices(),
        _ => 3,
    };
    for vertex in 0..varying.vertices.map_or(1, |declared| declared.min(present)) {
        for position in varying.ports.clone() {
            let port = cx.interface.ports[position];
            if port.is_used {
                let value = read(cx, &port, varying.vertices.map(|_| vertex))?;
                let pointer = cx.b.offset_by(address, vertex * stride + port.offset);
                cx.b.store(pointer, value);
            }
        }
        cx.check_size()?;
    }
    Ok(address)
}

pub(super) fn read(cx: &mut Context, port: &Port, vertex: Option<u32>) -> Result<Value> {
    let value = match port.role {
        Role::Location { .. } => read_cell(cx, port, vertex),
        Role::BuiltIn { built_in, index } => built_in::value(cx, built_in, index, |cx| read_cell(cx, port, vertex))?,
    };
    if cx.b.ty(value) == port.ty { Ok(value) } else { Err(wrong_type()) }
}

/// What no signature holds is zero.
fn read_cell(cx: &mut Context, port: &Port, vertex: Option<u32>) -> Value {
    let Some(spot) = cx.interface.elements.cell(port) else { return cx.b.zero(port.ty) };
    let b = &mut cx.b;
    let (op, vertex) = match vertex {
        Some(vertex) if cx.stage == Stage::Pixel => (Op::AttributeAtVertex, Some(b.i8(vertex))),
        _ => (operation(port), vertex.map(|vertex| b.i32(vertex))),
    };
    let cell = Cell { element: spot.element, row: b.i32(spot.row), column: spot.column };
    if port.ty.bits() < 64 {
        return cell.read(b, op, port.ty, vertex);
    }
    let [low, high] = [0, 1].map(|word| Cell { column: cell.column + word, ..cell }.read(b, op, Ty::I32, vertex));
    b.join(port.ty, low, high)
}

/// An input at another place in the pixel. A flat one is the same everywhere.
pub(in crate::front::spirv) fn interpolate(
    cx: &mut Context,
    function: GlslStd450Op,
    inst: &Instruction,
) -> Result<Lanes> {
    let pointer = cx.operand(inst, 0)?;
    let loaded = memory::read(cx, pointer, 0)?;
    let values = Lanes::from_slice(&cx.pool[loaded.range()]);
    let ty = Some(cx.numeric(loaded.ty)?.ty).filter(|ty| ty.is_float()).ok_or_else(wrong_type)?;
    let place = cx.b.function().place(memory::address(cx, pointer)?.0);
    let varying = cx.interface.varyings.iter().find(|varying| varying.address == Some(place.root));
    let port =
        varying.and_then(|varying| cx.interface.ports_of(varying).iter().find(|port| port.offset == place.offset));
    if port.is_some_and(|port| port.flags.contains(Flags::FLAT) || cx.interface.elements.cell(port).is_none()) {
        return Ok(values);
    }
    let (op, further) = match function {
        GlslStd450Op::InterpolateAtCentroid => (Op::EvalCentroid, Lanes::new()),
        GlslStd450Op::InterpolateAtSample => (Op::EvalSampleIndex, Lanes::from_elem(cx.word(inst, 1)?, 1)),
        _ => (Op::EvalSnapped, sixteenths(cx, inst)?),
    };
    let again = |value| pixel::read_again(&mut cx.b, value, op, ty, &further);
    values.into_iter().map(again).collect::<Option<_>>().ok_or_else(|| unsupported("interpolating this input again"))
}

/// The offset in the second operand, on Direct3D's grid of 16 by 16.
fn sixteenths(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    let (offsets, _) = cx.floats(inst, 1)?;
    let b = &mut cx.b;
    let snap = |&offset: &Value| {
        let scaled = b.float_with(BinaryOp::FMul, offset, 16.0);
        let below = b.apply(Op::Round_ni, &[scaled]);
        let whole = b.cast(CastOp::FpToSi, below, Ty::I32);
        let last = b.int(Ty::I32, *TEXEL_OFFSETS.end() as u64);
        b.apply(Op::IMin, &[whole, last])
    };
    Ok(offsets.get(..2).ok_or_else(wrong_type)?.iter().map(snap).collect())
}
