//! The words of a root signature's text, with Direct3D 12's numbers.

use super::{ShaderVisibility, StaticSampler};
use crate::dxil::ResourceClass;

pub(super) type Words<T> = &'static [(&'static str, T)];

/// What stands before the `=` of an argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Space,
    Visibility,
    Flags,
    Constants,
    Descriptors,
    Offset,
    Filter,
    Address(usize),
    MipBias,
    MaxAnisotropy,
    Comparison,
    BorderColor,
    MinLod,
    MaxLod,
}

const SPACE: (&str, Key) = ("space", Key::Space);
pub(super) const VISIBILITY: (&str, Key) = ("visibility", Key::Visibility);
const FLAGS: (&str, Key) = ("flags", Key::Flags);

pub(super) const OF_CONSTANTS: Words<Key> = &[("num32BitConstants", Key::Constants), SPACE, VISIBILITY];
pub(super) const OF_DESCRIPTOR: Words<Key> = &[SPACE, VISIBILITY, FLAGS];
pub(super) const OF_RANGE: Words<Key> = &[("numDescriptors", Key::Descriptors), SPACE, ("offset", Key::Offset), FLAGS];
pub(super) const OF_STATIC_SAMPLER: Words<Key> = &[
    ("filter", Key::Filter),
    ("addressU", Key::Address(0)),
    ("addressV", Key::Address(1)),
    ("addressW", Key::Address(2)),
    ("mipLODBias", Key::MipBias),
    ("maxAnisotropy", Key::MaxAnisotropy),
    ("comparisonFunc", Key::Comparison),
    ("borderColor", Key::BorderColor),
    ("minLOD", Key::MinLod),
    ("maxLOD", Key::MaxLod),
    SPACE,
    VISIBILITY,
    FLAGS,
];

/// For arguments that are left out: anisotropic, wrapping, less or equal, and opaque white.
pub(super) const DEFAULTS: StaticSampler = StaticSampler {
    filter: 0x55,
    address: [1; 3],
    mip_bias: 0.0,
    max_anisotropy: 16,
    comparison: 4,
    border_color: 2,
    min_lod: 0.0,
    max_lod: f32::MAX,
    register: 0,
    space: 0,
    visibility: ShaderVisibility::All,
    flags: 0,
};

pub(super) const CLASSES: Words<ResourceClass> = &[
    ("CBV", ResourceClass::CBuffer),
    ("SRV", ResourceClass::Srv),
    ("UAV", ResourceClass::Uav),
    ("Sampler", ResourceClass::Sampler),
];

pub(super) const LOCAL: u32 = 0x80;

pub(super) const ROOT_FLAGS: Words<u32> = &[
    ("ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", 0x1),
    ("DENY_VERTEX_SHADER_ROOT_ACCESS", 0x2),
    ("DENY_HULL_SHADER_ROOT_ACCESS", 0x4),
    ("DENY_DOMAIN_SHADER_ROOT_ACCESS", 0x8),
    ("DENY_GEOMETRY_SHADER_ROOT_ACCESS", 0x10),
    ("DENY_PIXEL_SHADER_ROOT_ACCESS", 0x20),
    ("ALLOW_STREAM_OUTPUT", 0x40),
    ("LOCAL_ROOT_SIGNATURE", LOCAL),
    ("DENY_AMPLIFICATION_SHADER_ROOT_ACCESS", 0x100),
    ("DENY_MESH_SHADER_ROOT_ACCESS", 0x200),
    ("CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", 0x400),
    ("SAMPLER_HEAP_DIRECTLY_INDEXED", 0x800),
];

pub(super) const RANGE_FLAGS: Words<u32> = &[
    ("DATA_VOLATILE", 0x2),
    ("DATA_STATIC_WHILE_SET_AT_EXECUTE", 0x4),
    ("DATA_STATIC", 0x8),
    ("DESCRIPTORS_VOLATILE", 0x1),
    ("DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS", 0x1_0000),
];

/// A root descriptor has only those about its data.
pub(super) const DESCRIPTOR_FLAGS: Words<u32> = RANGE_FLAGS.split_at(3).0;

pub(super) const SAMPLER_FLAGS: Words<u32> = &[("UINT_BORDER_COLOR", 0x1), ("NON_NORMALIZED_COORDINATES", 0x2)];

pub(super) const ADDRESS_MODES: Words<u32> = &[
    ("TEXTURE_ADDRESS_WRAP", 1),
    ("TEXTURE_ADDRESS_MIRROR", 2),
    ("TEXTURE_ADDRESS_CLAMP", 3),
    ("TEXTURE_ADDRESS_BORDER", 4),
    ("TEXTURE_ADDRESS_MIRROR_ONCE", 5),
];

pub(super) const COMPARISONS: Words<u32> = &[
    ("COMPARISON_NEVER", 1),
    ("COMPARISON_LESS", 2),
    ("COMPARISON_EQUAL", 3),
    ("COMPARISON_LESS_EQUAL", 4),
    ("COMPARISON_GREATER", 5),
    ("COMPARISON_NOT_EQUAL", 6),
    ("COMPARISON_GREATER_EQUAL", 7),
    ("COMPARISON_ALWAYS", 8),
];

pub(super) const BORDER_COLORS: Words<u32> = &[
    ("STATIC_BORDER_COLOR_TRANSPARENT_BLACK", 0),
    ("STATIC_BORDER_COLOR_OPAQUE_BLACK", 1),
    ("STATIC_BORDER_COLOR_OPAQUE_WHITE", 2),
    ("STATIC_BORDER_COLOR_OPAQUE_BLACK_UINT", 3),
    ("STATIC_BORDER_COLOR_OPAQUE_WHITE_UINT", 4),
];

/// A filter's name is one of these and then one of `FILTERS`, and its number is the sum of theirs.
const REDUCTIONS: Words<u32> =
    &[("FILTER_COMPARISON_", 0x80), ("FILTER_MINIMUM_", 0x100), ("FILTER_MAXIMUM_", 0x180), ("FILTER_", 0)];

const FILTERS: Words<u32> = &[
    ("MIN_MAG_MIP_POINT", 0x00),
    ("MIN_MAG_POINT_MIP_LINEAR", 0x01),
    ("MIN_POINT_MAG_LINEAR_MIP_POINT", 0x04),
    ("MIN_POINT_MAG_MIP_LINEAR", 0x05),
    ("MIN_LINEAR_MAG_MIP_POINT", 0x10),
    ("MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x11),
    ("MIN_MAG_LINEAR_MIP_POINT", 0x14),
    ("MIN_MAG_MIP_LINEAR", 0x15),
    ("MIN_MAG_ANISOTROPIC_MIP_POINT", 0x54),
    ("ANISOTROPIC", 0x55),
];

pub(super) fn find<T: Copy>(words: &[(&str, T)], name: &str) -> Option<T> {
    words.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
}

pub(super) fn name_of<T: PartialEq>(words: Words<T>, value: T) -> Option<&'static str> {
    words.iter().find(|(_, known)| *known == value).map(|&(name, _)| name)
}

pub(super) fn filter_name(filter: u32) -> Option<String> {
    let named =
        |&(prefix, reduction): &(&str, u32)| Some([prefix, name_of(FILTERS, filter.checked_sub(reduction)?)?].concat());
    REDUCTIONS.iter().find_map(named)
}

pub(super) fn filter(name: &str) -> Option<u32> {
    let name = name.to_ascii_uppercase();
    REDUCTIONS.iter().find_map(|(prefix, reduction)| Some(reduction + find(FILTERS, name.strip_prefix(prefix)?)?))
}
