//! What only mesh and amplification shaders do.

use crate::dxil::Op;
use crate::shader::{Builder, Ty, Value};

/// It must come before every output.
pub(crate) fn set_counts(b: &mut Builder, vertices: Value, primitives: Value) {
    b.op(Op::SetMeshOutputCounts, Ty::Void, &[vertices, primitives]);
}

/// Says which vertices a line or a triangle has.
pub(crate) fn emit_indices(b: &mut Builder, primitive: Value, corners: &[Value]) {
    let [first, second, third] = [0, 1, 2].map(|at| corners.get(at).copied().unwrap_or_else(|| b.i32(0)));
    b.op(Op::EmitIndices, Ty::Void, &[primitive, first, second, third]);
}

/// `payload` is the address of a declared slot, or of the task payload.
pub(crate) fn dispatch(b: &mut Builder, [x, y, z]: [Value; 3], payload: Value) {
    b.op(Op::DispatchMesh, Ty::Void, &[x, y, z, payload]);
}
