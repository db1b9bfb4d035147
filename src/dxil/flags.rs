//! Shader flags, which the metadata holds, and the optional features that follow from them, which `SFI0` holds.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct ShaderFlags: u64 {
        const DISABLE_OPTIMIZATIONS = 1 << 0;
        const DISABLE_MATH_REFACTORING = 1 << 1;
        const DOUBLES = 1 << 2;
        const FORCE_EARLY_DEPTH_STENCIL = 1 << 3;
        const RAW_AND_STRUCTURED_BUFFERS = 1 << 4;
        const LOW_PRECISION = 1 << 5;
        const DOUBLE_EXTENSIONS = 1 << 6;
        const MSAD = 1 << 7;
        const ALL_RESOURCES_BOUND = 1 << 8;
        const VIEWPORT_AND_RT_ARRAY_INDEX = 1 << 9;
        const INNER_COVERAGE = 1 << 10;
        const STENCIL_REF = 1 << 11;
        const TILED_RESOURCES = 1 << 12;
        const UAV_LOAD_ADDITIONAL_FORMATS = 1 << 13;
        const LEVEL_9_COMPARISON_FILTERING = 1 << 14;
        const MANY_UAVS = 1 << 15;
        const UAVS_AT_EVERY_STAGE = 1 << 16;
        const RAW_AND_STRUCTURED_VIA_SHADER_4X = 1 << 17;
        const ROVS = 1 << 18;
        const WAVE_OPS = 1 << 19;
        const INT64 = 1 << 20;
        const VIEW_ID = 1 << 21;
        const BARYCENTRICS = 1 << 22;
        const NATIVE_LOW_PRECISION = 1 << 23;
        const SHADING_RATE = 1 << 24;
        const RAYTRACING_TIER_1_1 = 1 << 25;
        const SAMPLER_FEEDBACK = 1 << 26;
        const ATOMIC64_ON_TYPED_RESOURCE = 1 << 27;
        const ATOMIC64_ON_GROUP_SHARED = 1 << 28;
        const DERIVATIVES_IN_MESH_AND_AMPLIFICATION = 1 << 29;
        const RESOURCE_HEAP_INDEXING = 1 << 30;
        const SAMPLER_HEAP_INDEXING = 1 << 31;
        const ATOMIC64_ON_HEAP_RESOURCE = 1 << 32;
        const RESOURCES_MAY_NOT_ALIAS = 1 << 33;
        const ADVANCED_TEXTURE_OPS = 1 << 34;
        const WRITEABLE_MSAA_TEXTURES = 1 << 35;
        const SAMPLE_CMP_GRADIENT_OR_BIAS = 1 << 37;
        const EXTENDED_COMMAND_INFO = 1 << 38;
        const USES_DERIVATIVES = 1 << 39;
        const REQUIRES_GROUP = 1 << 40;
    }
}

/// Each feature's bit, the flag that asks for it, and its name.
#[rustfmt::skip]
const FEATURES: &[(u32, ShaderFlags, &str)] = &[
    (0, ShaderFlags::DOUBLES, "Double-precision floating point"),
    (1, ShaderFlags::RAW_AND_STRUCTURED_VIA_SHADER_4X, "Raw and Structured buffers"),
    (2, ShaderFlags::UAVS_AT_EVERY_STAGE, "UAVs at every shader stage"),
    (3, ShaderFlags::MANY_UAVS, "64 UAV slots"),
    (4, ShaderFlags::LOW_PRECISION, "Minimum-precision data types"),
    (5, ShaderFlags::DOUBLE_EXTENSIONS, "Double-precision extensions for 11.1"),
    (6, ShaderFlags::MSAD, "Shader extensions for 11.1"),
    (7, ShaderFlags::LEVEL_9_COMPARISON_FILTERING, "Comparison filtering for feature level 9"),
    (8, ShaderFlags::TILED_RESOURCES, "Tiled resources"),
    (9, ShaderFlags::STENCIL_REF, "PS Output Stencil Ref"),
    (10, ShaderFlags::INNER_COVERAGE, "PS Inner Coverage"),
    (11, ShaderFlags::UAV_LOAD_ADDITIONAL_FORMATS, "Typed UAV Load Additional Formats"),
    (12, ShaderFlags::ROVS, "Raster Ordered UAVs"),
    (13, ShaderFlags::VIEWPORT_AND_RT_ARRAY_INDEX, "Viewport and render target index from any stage"),
    (14, ShaderFlags::WAVE_OPS, "Wave level operations"),
    (15, ShaderFlags::INT64, "64-Bit integer"),
    (16, ShaderFlags::VIEW_ID, "View Instancing"),
    (17, ShaderFlags::BARYCENTRICS, "Barycentrics"),
    (18, ShaderFlags::NATIVE_LOW_PRECISION, "Use native low precision"),
    (19, ShaderFlags::SHADING_RATE, "Shading Rate"),
    (20, ShaderFlags::RAYTRACING_TIER_1_1, "Raytracing tier 1.1 features"),
    (21, ShaderFlags::SAMPLER_FEEDBACK, "Sampler feedback"),
    (22, ShaderFlags::ATOMIC64_ON_TYPED_RESOURCE, "64-bit Atomics on Typed Resources"),
    (23, ShaderFlags::ATOMIC64_ON_GROUP_SHARED, "64-bit Atomics on Group Shared"),
    (24, ShaderFlags::DERIVATIVES_IN_MESH_AND_AMPLIFICATION, "Derivatives in mesh and amplification shaders"),
    (25, ShaderFlags::RESOURCE_HEAP_INDEXING, "Resource descriptor heap indexing"),
    (26, ShaderFlags::SAMPLER_HEAP_INDEXING, "Sampler descriptor heap indexing"),
    (28, ShaderFlags::ATOMIC64_ON_HEAP_RESOURCE, "64-bit Atomics on Heap Resources"),
    (29, ShaderFlags::ADVANCED_TEXTURE_OPS, "Advanced Texture Ops"),
    (30, ShaderFlags::WRITEABLE_MSAA_TEXTURES, "Writeable MSAA Textures"),
    (31, ShaderFlags::SAMPLE_CMP_GRADIENT_OR_BIAS, "SampleCmp with gradient or bias"),
    (32, ShaderFlags::EXTENDED_COMMAND_INFO, "Extended command info"),
    (40, ShaderFlags::USES_DERIVATIVES, "Function uses derivatives"),
    (41, ShaderFlags::REQUIRES_GROUP, "Function requires a visible group"),
];

impl ShaderFlags {
    /// The flags that are a producer's choice. All others follow from the module.
    pub(crate) const CHOSEN: Self = Self::DISABLE_OPTIMIZATIONS
        .union(Self::DISABLE_MATH_REFACTORING)
        .union(Self::FORCE_EARLY_DEPTH_STENCIL)
        .union(Self::ALL_RESOURCES_BOUND)
        .union(Self::LEVEL_9_COMPARISON_FILTERING)
        .union(Self::NATIVE_LOW_PRECISION);

    /// The bits of `SFI0`.
    pub(crate) fn features(mut self) -> u64 {
        // Low precision is one feature or the other, and neither if no value has it.
        if self.contains(Self::LOW_PRECISION | Self::NATIVE_LOW_PRECISION) {
            self -= Self::LOW_PRECISION;
        } else {
            self -= Self::NATIVE_LOW_PRECISION;
        }
        FEATURES.iter().filter(|feature| self.contains(feature.1)).fold(0, |bits, feature| bits | 1 << feature.0)
    }
}

/// The names of the features among the bits of `SFI0`.
pub(crate) fn feature_names(features: u64) -> impl Iterator<Item = &'static str> {
    FEATURES.iter().filter(move |feature| features >> feature.0 & 1 != 0).map(|feature| feature.2)
}
