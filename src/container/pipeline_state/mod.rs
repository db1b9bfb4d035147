//! The part `PSV0`: all that the runtime knows of a shader, since it reads no bitcode.
//!
//! In order: facts about the stage, bindings, strings, semantic indices, signature elements, and the tables of which
//! outputs depend on the view and on each input. Records carry their size, and each version only appends to them.

mod read;
mod write;

pub(crate) use read::PipelineState;
pub(crate) use write::{has_whole_dependencies, version_for, write};

use crate::codes::codes;
use crate::dxil::{Resource, ResourceClass, ResourceKind};

/// The size of the facts about the stage, by version.
const INFO_BYTES: [usize; 5] = [24, 36, 48, 52, 56];
/// Where these facts count the elements of the three signatures, a byte for each.
const ELEMENT_COUNTS_OFFSET: usize = 28;
const ENTRY_NAME_OFFSET: usize = 48;
/// The size of a binding before version 2, which adds two words.
const BINDING_BYTES: u32 = 16;
const ELEMENT_BYTES: u32 = 16;

codes! {
    /// What the runtime needs to know of a resource to bind it.
    pub(crate) enum BindingType {
        Sampler = 1, "sampler";
        ConstantBuffer = 2, "constant buffer";
        TypedSrv = 3, "texture or typed buffer";
        RawSrv = 4, "raw buffer";
        StructuredSrv = 5, "structured buffer";
        TypedUav = 6, "writable texture or typed buffer";
        RawUav = 7, "writable raw buffer";
        StructuredUav = 8, "writable structured buffer";
        CountedUav = 9, "structured buffer with a counter";
    }
}

/// The registers of one resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Binding {
    pub ty: BindingType,
    pub space: u32,
    pub first: u32,
    /// `u32::MAX` for an unbounded array.
    pub last: u32,
}

impl Binding {
    pub(crate) fn of(resource: &Resource) -> Self {
        use ResourceClass::{Srv, Uav};
        let ty = match (resource.ty.class, resource.ty.kind) {
            (ResourceClass::Sampler, _) => BindingType::Sampler,
            (ResourceClass::CBuffer, _) => BindingType::ConstantBuffer,
            (Srv, ResourceKind::StructuredBuffer) => BindingType::StructuredSrv,
            (Srv, ResourceKind::RawBuffer | ResourceKind::RTAccelerationStructure) => BindingType::RawSrv,
            (Srv, _) => BindingType::TypedSrv,
            (Uav, ResourceKind::StructuredBuffer) if resource.ty.has_counter => BindingType::CountedUav,
            (Uav, ResourceKind::StructuredBuffer) => BindingType::StructuredUav,
            (Uav, ResourceKind::RawBuffer) => BindingType::RawUav,
            (Uav, _) => BindingType::TypedUav,
        };
        Self { ty, space: resource.space, first: resource.lower_bound, last: resource.upper_bound() }
    }
}
