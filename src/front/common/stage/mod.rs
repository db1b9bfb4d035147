//! A stage's inputs and outputs: how their elements are described, read and written.

pub(crate) mod geometry;
pub(crate) mod mesh;
pub(crate) mod pixel;
pub(crate) mod tessellation;

use crate::dxil::{ComponentType, InterpolationMode, Op, OpType, SemanticKind};
pub(crate) use crate::shader::SignatureCell as Cell;
use crate::shader::{Builder, Home, SignatureVariable, Slot, Ty, Value};

/// A signature holds a boolean as a word.
pub(crate) fn held_as(ty: Ty) -> Ty {
    ty.in_signature()
}

/// The pointer to inputs or outputs. Index it with [`Builder::subscript`], and load or store whole scalars.
pub(crate) fn variable(b: &mut Builder, mut variable: SignatureVariable) -> Value {
    variable.ports.sort_by_key(|port| port.offset);
    // Vertices without any scalar have no size to divide by.
    variable.vertex_bytes = variable.vertex_bytes.map(|bytes| bytes.max(1));
    let home = Home::Signature(b.shader.signature_variables.push(variable));
    let slot = b.shader.slots.push(Slot::new(home, 0));
    b.address(slot)
}

/// `None` for 64 bits, which no signature holds.
pub(crate) fn component(ty: Ty, is_signed: bool) -> Option<ComponentType> {
    Some(match (ty, is_signed) {
        (Ty::I1, _) => ComponentType::I1,
        (Ty::F16, _) => ComponentType::F16,
        (Ty::F32, _) => ComponentType::F32,
        (Ty::I16, true) => ComponentType::I16,
        (Ty::I16, false) => ComponentType::U16,
        (Ty::I32, true) => ComponentType::I32,
        (Ty::I32, false) => ComponentType::U32,
        _ => return None,
    })
}

/// Where in a pixel a value is interpolated.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sampling {
    Centre,
    Centroid,
    Sample,
}

pub(crate) fn interpolation(has_perspective: bool, sampling: Sampling) -> InterpolationMode {
    match (has_perspective, sampling) {
        (true, Sampling::Centre) => InterpolationMode::Linear,
        (true, Sampling::Centroid) => InterpolationMode::LinearCentroid,
        (true, Sampling::Sample) => InterpolationMode::LinearSample,
        (false, Sampling::Centre) => InterpolationMode::LinearNoperspective,
        (false, Sampling::Centroid) => InterpolationMode::LinearNoperspectiveCentroid,
        (false, Sampling::Sample) => InterpolationMode::LinearNoperspectiveSample,
    }
}

/// The operation that reads a system value where no register holds it, as [`SemanticKind::interpretation`] says.
pub(crate) fn operation(semantic: SemanticKind) -> Option<Op> {
    Some(match semantic {
        SemanticKind::DispatchThreadId => Op::ThreadId,
        SemanticKind::GroupId => Op::GroupId,
        SemanticKind::GroupThreadId => Op::ThreadIdInGroup,
        SemanticKind::GroupIndex => Op::FlattenedThreadIdInGroup,
        SemanticKind::OutputControlPointId => Op::OutputControlPointID,
        SemanticKind::DomainLocation => Op::DomainLocation,
        SemanticKind::PrimitiveId => Op::PrimitiveID,
        SemanticKind::GsInstanceId => Op::GSInstanceID,
        SemanticKind::SampleIndex => Op::SampleIndex,
        SemanticKind::Coverage => Op::Coverage,
        SemanticKind::InnerCoverage => Op::InnerCoverage,
        SemanticKind::ViewId => Op::ViewID,
        SemanticKind::StartVertexLocation => Op::StartVertexLocation,
        SemanticKind::StartInstanceLocation => Op::StartInstanceLocation,
        _ => return None,
    })
}

/// A component of the system value that an [`operation`] reads: a float for a domain location, and else a word.
pub(crate) fn system_value(b: &mut Builder, op: Op, component: u32) -> Value {
    let ty = if op == Op::DomainLocation { Ty::F32 } else { Ty::I32 };
    match op.params().first().map(|axis| axis.ty) {
        None => b.op(op, ty, &[]),
        Some(axis) => {
            let axis = if axis == OpType::I8 { b.i8(component) } else { b.i32(component) };
            b.op(op, ty, &[axis])
        }
    }
}
