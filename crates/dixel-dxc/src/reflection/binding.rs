//! A resource as `D3D12_SHADER_INPUT_BIND_DESC` describes it.

use std::ffi::{CString, c_char};

use dixel::{BindingInfo, ComponentType, ResourceClass, ResourceKind};

use super::c_string;

/// `D3D_SHADER_INPUT_FLAGS`. Two more bits hold the number of a texel's components, less one.
const USER_PACKED: u32 = 1;
const COMPARISON_SAMPLER: u32 = 2;
const COMPONENTS_SHIFT: u32 = 2;

#[repr(C)]
pub(super) struct Description {
    name: *const c_char,
    numbers: Numbers,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Numbers {
    kind: u32,
    register: u32,
    count: u32,
    flags: u32,
    return_type: u32,
    dimension: u32,
    samples: u32,
    space: u32,
    id: u32,
}

pub(super) struct Binding {
    pub name: CString,
    numbers: Numbers,
}

impl Binding {
    pub(super) fn new(info: &BindingInfo) -> Self {
        let unbounded = if info.class == ResourceClass::CBuffer { u32::MAX } else { 0 };
        let numbers = Numbers {
            kind: input_type(info),
            register: info.register.unwrap_or(u32::MAX),
            count: info.count.unwrap_or(unbounded),
            flags: flags(info),
            return_type: return_type(info),
            dimension: dimension(info.kind),
            samples: samples(info),
            space: info.space,
            id: info.id,
        };
        Self { name: c_string(&info.name), numbers }
    }

    pub(super) fn description(&self) -> Description {
        Description { name: self.name.as_ptr(), numbers: self.numbers }
    }
}

/// `D3D_SHADER_INPUT_TYPE`.
fn input_type(info: &BindingInfo) -> u32 {
    let by_class = |srv, uav| if info.class == ResourceClass::Uav { uav } else { srv };
    match info.kind {
        ResourceKind::CBuffer => 0,
        ResourceKind::TBuffer => 1,
        ResourceKind::Sampler => 3,
        ResourceKind::StructuredBuffer if info.has_counter => 11,
        ResourceKind::StructuredBuffer => by_class(5, 6),
        ResourceKind::RawBuffer => by_class(7, 8),
        ResourceKind::RTAccelerationStructure => 12,
        ResourceKind::FeedbackTexture2D | ResourceKind::FeedbackTexture2DArray => 13,
        _ => by_class(2, 4),
    }
}

fn flags(info: &BindingInfo) -> u32 {
    match (info.kind, info.components) {
        (ResourceKind::CBuffer | ResourceKind::TBuffer, _) => USER_PACKED,
        (ResourceKind::Sampler, _) if info.is_comparison => COMPARISON_SAMPLER,
        (_, Some(components @ 1..=4)) => (components - 1) << COMPONENTS_SHIFT,
        _ => 0,
    }
}

/// `D3D_RESOURCE_RETURN_TYPE`.
fn return_type(info: &BindingInfo) -> u32 {
    use ComponentType::*;
    match (info.kind, info.component) {
        (ResourceKind::CBuffer | ResourceKind::TBuffer | ResourceKind::Sampler, _) => 0,
        (_, Some(UNormF16 | UNormF32 | UNormF64)) => 1,
        (_, Some(SNormF16 | SNormF32 | SNormF64)) => 2,
        (_, Some(I16 | I32 | I64)) | (ResourceKind::RTAccelerationStructure, _) => 3,
        (_, Some(U16 | U32 | U64)) => 4,
        (_, Some(F16 | F32)) => 5,
        (_, Some(F64)) => 7,
        _ => 6,
    }
}

/// `D3D_SRV_DIMENSION`.
fn dimension(kind: ResourceKind) -> u32 {
    use ResourceKind::*;
    match kind {
        TypedBuffer | RawBuffer | StructuredBuffer => 1,
        Texture1D => 2,
        Texture1DArray => 3,
        Texture2D | FeedbackTexture2D => 4,
        Texture2DArray | FeedbackTexture2DArray => 5,
        Texture2DMS => 6,
        Texture2DMSArray => 7,
        Texture3D => 8,
        TextureCube => 9,
        TextureCubeArray => 10,
        _ => 0,
    }
}

/// A structured buffer has its stride here.
fn samples(info: &BindingInfo) -> u32 {
    use ResourceKind::*;
    match info.kind {
        StructuredBuffer => info.size.unwrap_or(0),
        Texture2DMS | Texture2DMSArray => info.sample_count.unwrap_or(0),
        CBuffer | TBuffer | Sampler | RawBuffer => 0,
        _ => u32::MAX,
    }
}
