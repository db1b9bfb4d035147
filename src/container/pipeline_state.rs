//! The part `PSV0`.

use crate::codes::codes;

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
