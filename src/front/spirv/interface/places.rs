//! Which element of a signature a port belongs to.

use super::{Port, Role};
use crate::dxil::{SemanticKind, SignatureElement, SignatureKind};
use crate::spirv::grammar::BuiltIn;
use crate::target::Stage;

/// What tells an element from the others of its signature.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Key {
    pub semantic: SemanticKind,
    pub index: u32,
    pub stream: u32,
}

impl Key {
    /// The row of `element`, whose key this is, at which the semantic and the index of `other` lie.
    pub(super) fn row_of(self, element: &SignatureElement, other: Self) -> Option<u32> {
        let row = other.index.wrapping_sub(self.index);
        (self.semantic == other.semantic && row < element.rows).then_some(row)
    }
}

/// What that depends on, beside the port.
#[derive(Clone, Copy, Default)]
pub(super) struct Places {
    pub stage: Option<Stage>,
    /// How many outer and inner tessellation factors the domain has.
    pub factors: [u32; 2],
    pub depth: SemanticKind,
}

impl Places {
    /// The key of a port's element, and its row and column there. `None` if no signature holds it.
    pub(super) fn of(&self, port: &Port) -> Option<(Key, u32, u32)> {
        let key = |semantic, index| Key { semantic, index, stream: port.stream };
        let (built_in, index) = match port.role {
            Role::Location { location, column } => {
                let is_target = self.stage == Some(Stage::Pixel) && port.signature == SignatureKind::Output;
                return Some((
                    key(if is_target { SemanticKind::Target } else { SemanticKind::Arbitrary }, location),
                    0,
                    column,
                ));
            }
            Role::BuiltIn { built_in, index } => (built_in, index),
        };
        let semantic = self.semantic(built_in, port.signature)?;
        match semantic {
            SemanticKind::ClipDistance | SemanticKind::CullDistance => Some((key(semantic, index / 4), 0, index % 4)),
            SemanticKind::TessFactor => (index < self.factors[0]).then(|| (key(semantic, 0), index, 0)),
            SemanticKind::InsideTessFactor => (index < self.factors[1]).then(|| (key(semantic, 0), index, 0)),
            SemanticKind::Barycentrics => {
                (index < 3).then(|| (key(semantic, (built_in == BuiltIn::BaryCoordNoPerspKHR).into()), 0, index))
            }
            SemanticKind::Position => (index < 4).then(|| (key(semantic, 0), 0, index)),
            _ => (index == 0).then(|| (key(semantic, 0), 0, 0)),
        }
    }

    fn semantic(&self, built_in: BuiltIn, signature: SignatureKind) -> Option<SemanticKind> {
        use SemanticKind::*;
        let is_input = signature == SignatureKind::Input;
        Some(match built_in {
            BuiltIn::Position | BuiltIn::FragCoord => Position,
            BuiltIn::ClipDistance => ClipDistance,
            BuiltIn::CullDistance => CullDistance,
            BuiltIn::Layer => RenderTargetArrayIndex,
            BuiltIn::ViewportIndex => ViewportArrayIndex,
            BuiltIn::ShadingRateKHR | BuiltIn::PrimitiveShadingRateKHR => ShadingRate,
            BuiltIn::PrimitiveId if matches!(self.stage?, Stage::Pixel | Stage::Geometry | Stage::Mesh) => PrimitiveId,
            BuiltIn::VertexIndex => VertexId,
            BuiltIn::InstanceIndex => InstanceId,
            BuiltIn::FrontFacing => IsFrontFace,
            BuiltIn::SampleId | BuiltIn::SamplePosition => SampleIndex,
            BuiltIn::BaryCoordKHR | BuiltIn::BaryCoordNoPerspKHR => Barycentrics,
            BuiltIn::SampleMask if !is_input => Coverage,
            BuiltIn::FragDepth => self.depth,
            BuiltIn::FragStencilRefEXT => StencilRef,
            BuiltIn::CullPrimitiveEXT => CullPrimitive,
            BuiltIn::TessLevelOuter => TessFactor,
            BuiltIn::TessLevelInner => InsideTessFactor,
            _ => return None,
        })
    }
}
