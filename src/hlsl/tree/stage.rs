//! What the source says of hull, domain, geometry and mesh shaders: their attributes, and the roles of their parameters.

use super::{EntryAttribute, Function, FunctionId, Modifiers};
use crate::hlsl::Symbol;
use crate::target::Stage;

/// An attribute of one of these stages. A word is in lower case, and is one that the attribute takes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum StageAttribute {
    Domain(&'static str),
    Partitioning(&'static str),
    OutputTopology(&'static str),
    OutputControlPoints(u32),
    MaxTessFactor(f32),
    /// The function is looked for only if the attribute stands before an entry point.
    PatchConstantFunction {
        name: Symbol,
        function: Option<FunctionId>,
    },
    MaxVertexCount(u32),
    Instance(u32),
}

impl StageAttribute {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Domain(_) => "domain",
            Self::Partitioning(_) => "partitioning",
            Self::OutputTopology(_) => "outputtopology",
            Self::OutputControlPoints(_) => "outputcontrolpoints",
            Self::MaxTessFactor(_) => "maxtessfactor",
            Self::PatchConstantFunction { .. } => "patchconstantfunc",
            Self::MaxVertexCount(_) => "maxvertexcount",
            Self::Instance(_) => "instance",
        }
    }
}

impl Modifiers {
    /// How many vertices the primitive has that a geometry shader's input is marked as.
    pub(crate) fn primitive_vertices(self) -> Option<u32> {
        match self & Self::ROLE {
            Self::POINT => Some(1),
            Self::LINE => Some(2),
            Self::TRIANGLE => Some(3),
            Self::LINEADJ => Some(4),
            Self::TRIANGLEADJ => Some(6),
            _ => None,
        }
    }
}

impl Function {
    /// In a library, an attribute that only one stage takes stands for `[shader]`.
    pub(crate) fn implied_stage(&self) -> Option<Stage> {
        let stages = self.attributes.iter().filter_map(|attribute| match attribute.meaning {
            EntryAttribute::Staged(StageAttribute::MaxVertexCount(_)) => Some(Stage::Geometry),
            EntryAttribute::Staged(StageAttribute::PatchConstantFunction { .. }) => Some(Stage::Hull),
            EntryAttribute::Staged(StageAttribute::Domain(_)) => Some(Stage::Domain),
            EntryAttribute::ClipPlanes(_) => Some(Stage::Vertex),
            EntryAttribute::EarlyDepthStencil => Some(Stage::Pixel),
            _ => None,
        });
        // A hull shader has a domain too.
        stages.min_by_key(|&stage| stage == Stage::Domain)
    }

    pub(crate) fn patch_constant_function(&self) -> Option<FunctionId> {
        self.attributes.iter().rev().find_map(|attribute| match attribute.meaning {
            EntryAttribute::Staged(StageAttribute::PatchConstantFunction { function, .. }) => function,
            _ => None,
        })
    }
}
