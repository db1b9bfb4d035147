//! The extensions that `enable` and `requires` name.

use crate::codes::codes;
use crate::diagnostic::{Result, Span};
use crate::wgsl::types::Scalar;

codes! {
    /// WGSL's, and then wgpu's.
    pub(in crate::wgsl) enum Extension {
        F16 = 0, "f16";
        ClipDistances = 1, "clip_distances";
        DualSourceBlending = 2, "dual_source_blending";
        /// wgpu's shaders use subgroups without it, so nothing asks for it.
        Subgroups = 3, "subgroups";
        SubgroupSizeControl = 4, "subgroup_size_control";
        PrimitiveIndex = 5, "primitive_index";
        DrawIndex = 6, "draw_index";
        MeshShader = 7, "wgpu_mesh_shader";
        RayQuery = 8, "wgpu_ray_query";
        VertexReturn = 9, "wgpu_ray_query_vertex_return";
        RayPipeline = 10, "wgpu_ray_tracing_pipeline";
        Reorder = 11, "wgpu_ray_tracing_invocation_reorder";
        CooperativeMatrix = 12, "wgpu_cooperative_matrix";
        PerVertex = 13, "wgpu_per_vertex";
        BindingArray = 14, "wgpu_binding_array";
        F64 = 15, "wgpu_f64";
        Int16 = 16, "wgpu_int16";
        DebugPrintf = 17, "wgpu_debug_printf";
    }
}

/// These are always on.
pub(in crate::wgsl) const LANGUAGE_EXTENSIONS: &[&str] = &[
    "buffer_view",
    "fragment_depth",
    "immediate_address_space",
    "linear_indexing",
    "packed_4x8_integer_dot_product",
    "pointer_composite_access",
    "readonly_and_readwrite_storage_textures",
    "subgroup_id",
    "subgroup_uniformity",
    "swizzle_assignment",
    "texture_and_sampler_let",
    "texture_formats_tier1",
    "uniform_buffer_standard_layout",
    "unrestricted_pointer_parameters",
];

/// Those that are enabled.
#[derive(Clone, Copy, Default)]
pub(in crate::wgsl) struct Extensions(u32);

impl Extensions {
    pub fn enable(&mut self, extension: Extension) {
        self.0 |= 1 << extension.code();
    }

    pub fn has(self, extension: Extension) -> bool {
        self.0 & 1 << extension.code() != 0
    }

    pub fn require(self, extension: Extension, span: Span) -> Result<()> {
        if self.has(extension) { Ok(()) } else { Err(fault!(WgslExtension, span, "this needs `enable {extension};`")) }
    }

    #[inline]
    pub fn require_scalar(self, scalar: Scalar, span: Span) -> Result<()> {
        match scalar {
            Scalar::F16 => self.require(Extension::F16, span),
            Scalar::F64 => self.require(Extension::F64, span),
            Scalar::I16 | Scalar::U16 => self.require(Extension::Int16, span),
            _ => Ok(()),
        }
    }

    /// Queries and pipelines share their types.
    pub fn require_rays(self, span: Span) -> Result<()> {
        if self.has(Extension::RayPipeline) { Ok(()) } else { self.require(Extension::RayQuery, span) }
    }
}
