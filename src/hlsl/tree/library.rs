//! What only a library needs: where a name is declared, who may touch a payload's fields, and subobjects.

use super::TypeId;
use crate::hlsl::{Position, Symbol};

/// What a struct, an enumeration or a function is a member of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parent {
    Global,
    /// With the namespaces around it, as in `Scene::Lights`.
    Namespace(Symbol),
    Struct(TypeId),
}

bitflags::bitflags! {
    /// Those who handle a payload, in the order in which they do. The caller comes last again.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Handlers: u8 {
        const CALLER = 1;
        const ANYHIT = 1 << 1;
        const CLOSESTHIT = 1 << 2;
        const MISS = 1 << 3;
    }
}

/// `: read(…) : write(…)` after a field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PayloadQualifiers {
    pub readers: Handlers,
    pub writers: Handlers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SubobjectType {
    StateObjectConfig,
    GlobalRootSignature,
    LocalRootSignature,
    Association,
    ShaderConfig,
    PipelineConfig,
    PipelineConfig1,
    TriangleHitGroup,
    ProceduralHitGroup,
}

/// A part of a ray tracing pipeline, such as `TriangleHitGroup glass = { "", "refract" };`.
pub(crate) struct Subobject {
    pub name: Symbol,
    pub at: Position,
    pub ty: SubobjectType,
    /// Its fields, which are all numbers or all strings.
    pub numbers: Vec<u32>,
    pub strings: Vec<Text>,
}

#[derive(Clone, Copy)]
pub(crate) struct Text {
    pub content: Symbol,
    pub at: Position,
}
