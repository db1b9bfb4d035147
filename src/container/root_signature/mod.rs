//! Root signatures as typed data. Flags and sampler states keep Direct3D 12's numbers.

mod check;
mod encoding;
mod print;
#[cfg(test)]
mod tests;
#[cfg(feature = "hlsl")]
mod text;
mod words;

pub(crate) use check::{STAGES, Slot};

use crate::codes::codes;
use crate::dxil::ResourceClass;
pub(crate) use crate::target::RootSignatureVersion;

codes! {
    /// The stages that see a root parameter or a static sampler.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum ShaderVisibility {
        #[default]
        All = 0, "all";
        Vertex = 1, "vertex";
        Hull = 2, "hull";
        Domain = 3, "domain";
        Geometry = 4, "geometry";
        Pixel = 5, "pixel";
        Amplification = 6, "amplification";
        Mesh = 7, "mesh";
    }
}

/// What a pipeline binds, and where. It displays as the text that HLSL has for it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RootSignature {
    /// Which fields it has. Flags that a version lacks are not written, and read as 0.
    pub version: RootSignatureVersion,
    /// `D3D12_ROOT_SIGNATURE_FLAGS`.
    pub flags: u32,
    /// The root parameters, by index.
    pub parameters: Vec<RootParameter>,
    /// The static samplers.
    pub static_samplers: Vec<StaticSampler>,
}

impl RootSignature {
    pub(crate) fn without_local_flag(&self) -> Self {
        Self { flags: self.flags & !words::LOCAL, ..self.clone() }
    }
}

/// One slot of a root signature.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RootParameter {
    /// The stages that see it.
    pub visibility: ShaderVisibility,
    /// What it holds.
    pub kind: RootParameterKind,
}

/// What a root parameter holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RootParameterKind {
    /// A descriptor table.
    Table(Vec<DescriptorRange>),
    /// Root constants, seen as one constant buffer.
    #[non_exhaustive]
    Constants {
        /// The `b` register.
        register: u32,
        /// The register's space.
        space: u32,
        /// The number of 32-bit values.
        count: u32,
    },
    /// A root descriptor.
    #[non_exhaustive]
    Descriptor {
        /// Any class but that of samplers.
        class: ResourceClass,
        /// The register.
        register: u32,
        /// The register's space.
        space: u32,
        /// `D3D12_ROOT_DESCRIPTOR_FLAGS`.
        flags: u32,
    },
}

/// Consecutive registers in a descriptor table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DescriptorRange {
    /// The class of the registers.
    pub class: ResourceClass,
    /// The number of descriptors; `u32::MAX` if it is unbounded.
    pub count: u32,
    /// The first register.
    pub register: u32,
    /// The registers' space.
    pub space: u32,
    /// `D3D12_DESCRIPTOR_RANGE_FLAGS`.
    pub flags: u32,
    /// Descriptors from the start of the table; `u32::MAX` to follow the range before.
    pub offset: u32,
}

/// A sampler that is part of the root signature.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StaticSampler {
    /// `D3D12_FILTER`.
    pub filter: u32,
    /// `D3D12_TEXTURE_ADDRESS_MODE` for u, v and w.
    pub address: [u32; 3],
    /// Added to the mip level.
    pub mip_bias: f32,
    /// The limit of anisotropic filtering.
    pub max_anisotropy: u32,
    /// `D3D12_COMPARISON_FUNC`.
    pub comparison: u32,
    /// `D3D12_STATIC_BORDER_COLOR`.
    pub border_color: u32,
    /// The lowest mip level.
    pub min_lod: f32,
    /// The highest mip level.
    pub max_lod: f32,
    /// The `s` register.
    pub register: u32,
    /// The register's space.
    pub space: u32,
    /// The stages that see it.
    pub visibility: ShaderVisibility,
    /// `D3D12_SAMPLER_FLAGS`.
    pub flags: u32,
}
