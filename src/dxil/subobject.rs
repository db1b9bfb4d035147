//! The parts of a ray tracing state object that a library may bring along.

use crate::codes::codes;

codes! {
    pub(crate) enum SubobjectKind {
        StateObjectConfig = 0, "StateObjectConfig";
        GlobalRootSignature = 1, "GlobalRootSignature";
        LocalRootSignature = 2, "LocalRootSignature";
        Association = 8, "SubobjectToExportsAssociation";
        ShaderConfig = 9, "RaytracingShaderConfig";
        PipelineConfig = 10, "RaytracingPipelineConfig";
        HitGroup = 11, "HitGroup";
        PipelineConfig1 = 12, "RaytracingPipelineConfig1";
    }
}

impl SubobjectKind {
    /// How many of [`Subobject::words`] and of [`Subobject::names`] it has.
    pub(crate) fn shape(self) -> (usize, usize) {
        match self {
            Self::GlobalRootSignature | Self::LocalRootSignature => (0, 0),
            Self::StateObjectConfig | Self::PipelineConfig => (1, 0),
            Self::ShaderConfig | Self::PipelineConfig1 => (2, 0),
            Self::Association => (0, 1),
            Self::HitGroup => (1, 3),
        }
    }

    pub(crate) fn is_root_signature(self) -> bool {
        matches!(self, Self::GlobalRootSignature | Self::LocalRootSignature)
    }
}

/// Fields that its kind lacks are empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Subobject {
    pub name: String,
    pub kind: SubobjectKind,
    /// The numbers of a configuration, in the order of Direct3D's struct, or the type of a hit group.
    pub words: Vec<u32>,
    /// A hit group's any hit, closest hit and intersection shaders, or the subobject of an association.
    pub names: Vec<String>,
    /// Of an association.
    pub exports: Vec<String>,
    pub root_signature: Vec<u8>,
}

impl Subobject {
    pub(crate) fn new(name: String, kind: SubobjectKind) -> Self {
        Self {
            name,
            kind,
            words: Default::default(),
            names: Default::default(),
            exports: Default::default(),
            root_signature: Default::default(),
        }
    }

    pub(crate) fn needs_tier_1_1(&self) -> bool {
        const ALLOWS_ADDITIONS: u32 = 4;
        match (self.kind, &self.words[..]) {
            (SubobjectKind::StateObjectConfig, [flags]) => flags & ALLOWS_ADDITIONS != 0,
            (kind, _) => kind == SubobjectKind::PipelineConfig1,
        }
    }
}
