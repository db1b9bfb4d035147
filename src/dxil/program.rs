//! All that DXIL says about a module beside its code, as plain data. The ids in it belong to that module.

use super::{
    Geometry, Mesh, Node, Resources, ShaderFlags, SigPoint, SignatureKind, Signatures, Subobject, Tessellation,
    WaveSize,
};
use crate::arena::Arena;
use crate::llvm::{FunctionId, Module};
use crate::target::{Stage, Target};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Program {
    pub target: Target,
    /// A shader has one. A library has one for each function with a stage, and none for other exports.
    pub entries: Vec<Entry>,
    pub resources: Resources,
    /// Of the whole module. A producer sets only those that no analysis can know, such as `NATIVE_LOW_PRECISION`.
    pub flags: ShaderFlags,
    /// Two UAVs may be the same memory. Before DXIL 1.7 drivers assume so anyway.
    pub resources_may_alias: bool,
    /// The words of `!dx.viewIdState`, which `PSV0` repeats: the outputs that depend on the view and on each input.
    pub view_id_state: Vec<u32>,
    /// Those of `!dx.subobjects`. DXC moves them out of a finished module, into `RDAT`.
    pub subobjects: Vec<Subobject>,
}

impl Program {
    pub(crate) fn new(target: Target) -> Self {
        Self {
            target,
            entries: Default::default(),
            resources: Default::default(),
            flags: Default::default(),
            resources_may_alias: false,
            view_id_state: Default::default(),
            subobjects: Default::default(),
        }
    }

    pub(crate) fn is_library(&self) -> bool {
        self.target.stage == Stage::Library
    }

    /// The entry point that each of the module's functions is, if any.
    pub(crate) fn entries_by_function(&self, module: &Module) -> Arena<FunctionId, Option<&Entry>> {
        let mut entries = Arena::filled(module.functions.len(), None);
        for entry in &self.entries {
            if let Some(function) = entry.function {
                entries[function] = Some(entry);
            }
        }
        entries
    }

    /// The one entry point of a program that is no library.
    pub(crate) fn shader(&self) -> Option<&Entry> {
        self.entries.first().filter(|_| !self.is_library())
    }
}

/// An entry point. Fields that its stage lacks keep their defaults.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub name: String,
    /// `None` for a hull shader that passes its control points through.
    pub function: Option<FunctionId>,
    pub stage: Stage,
    pub signatures: Signatures,
    /// Of a compute, mesh, amplification or node shader.
    pub threads: [u32; 3],
    pub wave_size: Option<WaveSize>,
    /// Of a pixel shader.
    pub early_depth_stencil: bool,
    pub geometry: Geometry,
    /// Of a hull or domain shader.
    pub tessellation: Tessellation,
    pub mesh: Mesh,
    /// In bytes: the payload of a mesh, amplification or ray tracing shader, or a callable shader's parameter.
    pub payload_size: u32,
    /// In bytes: a hit shader's attributes.
    pub attribute_size: u32,
    pub node: Node,
    /// The serialised root signature of a library's entry point; empty if it has none.
    pub root_signature: Vec<u8>,
}

impl Entry {
    /// Whether its stage has [`Signatures::patch`].
    pub(crate) fn has_patch_signature(&self) -> bool {
        SigPoint::of(self.stage, SignatureKind::Patch).is_some()
    }

    pub(crate) fn new(name: String, function: Option<FunctionId>, stage: Stage) -> Self {
        Self {
            name,
            function,
            stage,
            signatures: Default::default(),
            threads: Default::default(),
            wave_size: Default::default(),
            early_depth_stencil: Default::default(),
            geometry: Default::default(),
            tessellation: Default::default(),
            mesh: Default::default(),
            payload_size: Default::default(),
            attribute_size: Default::default(),
            node: Default::default(),
            root_signature: Default::default(),
        }
    }
}
