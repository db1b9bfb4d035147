//! A stage's inputs and outputs: how their elements are described, read and written.

use crate::dxil::{ComponentType, InterpolationMode, Op, SemanticKind};
use crate::shader::{Builder, Ty, Value};

/// One scalar of a signature.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub element: u32,
    pub row: Value,
    pub column: u32,
}

impl Cell {
    /// The operands that every operation on a signature starts with, and `last`.
    pub(crate) fn operands(self, b: &mut Builder, last: Value) -> [Value; 4] {
        [b.i32(self.element), self.row, b.i8(self.column), last]
    }

    pub(crate) fn load(self, b: &mut Builder, ty: Ty) -> Value {
        let no_vertex = b.unused(Ty::I32);
        let operands = self.operands(b, no_vertex);
        let value = b.op(Op::LoadInput, held_as(ty), &operands);
        b.reinterpret(value, ty)
    }

    pub(crate) fn store(self, b: &mut Builder, value: Value) {
        let ty = held_as(b.ty(value));
        let value = b.reinterpret(value, ty);
        let operands = self.operands(b, value);
        b.op(Op::StoreOutput, ty, &operands);
    }
}

/// A signature holds a boolean as a word.
pub(crate) fn held_as(ty: Ty) -> Ty {
    if ty == Ty::I1 { Ty::I32 } else { ty }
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

/// The operation that reads a system value, for those that have one of their own.
pub(crate) fn operation(semantic: SemanticKind) -> Option<Op> {
    Some(match semantic {
        SemanticKind::SampleIndex => Op::SampleIndex,
        SemanticKind::Coverage => Op::Coverage,
        SemanticKind::InnerCoverage => Op::InnerCoverage,
        SemanticKind::ViewId => Op::ViewID,
        SemanticKind::StartVertexLocation => Op::StartVertexLocation,
        SemanticKind::StartInstanceLocation => Op::StartInstanceLocation,
        _ => return None,
    })
}
