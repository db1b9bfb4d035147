//! What a Vulkan or WebGPU pipeline knows, and a Direct3D shader must be told.

use super::Register;

/// Where the first vertex and the first instance of a draw come from. The indices of SPIR-V and WGSL include them, and
/// those of Direct3D do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FirstIndices {
    /// Every draw starts at vertex 0 and instance 0.
    Zero,
    /// From `SV_StartVertexLocation` and `SV_StartInstanceLocation`, which need shader model 6.8.
    Native,
    /// From words 0 and 1 of the runtime data.
    RuntimeData,
}

/// Whether a coordinate of the position that a stage writes is mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flip {
    /// It stays.
    Never,
    /// y becomes `-y`, or z becomes `w - z`.
    Always,
    /// As word 3 of the runtime data says for the viewport v: its bit v for y, and its bit 16 + v for z.
    ByMask,
}

/// The settings that bridge Vulkan's or WebGPU's pipeline and Direct3D's. `None` stands for what
/// [`Options::bindings`](crate::Options::bindings) implies.
///
/// *Runtime data* is a constant buffer in which the application tells a shader what Direct3D does not.
///
/// ```
/// let source = "@vertex fn main(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }";
/// let mut options = dixel::Options::default();
/// options.pipeline.semantic = Some("TEXCOORD".into());
/// options.pipeline.flip_y = Some(dixel::Flip::Always);
///
/// let container = dixel::Compiler::new().compile(source.as_bytes(), &options)?;
/// assert!(dixel::disassemble(&container)?.contains("TEXCOORD"));
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PipelineOptions {
    /// Where the draw's first vertex and instance come from.
    pub first_indices: Option<FirstIndices>,
    /// Whether the position's y is mirrored. Set it only for the last stage before the rasteriser.
    pub flip_y: Option<Flip>,
    /// Whether its z is.
    pub flip_z: Option<Flip>,
    /// The semantic of which a location is the index.
    pub semantic: Option<String>,
    /// The constant buffer that holds push constants, which WGSL calls immediates.
    pub push_constants: Option<Register>,
    /// The constant buffer that holds the runtime data.
    pub runtime_data: Option<Register>,
    /// SPIR-V: whether the ids of workgroups start at words 4 to 6 of the runtime data, as for `vkCmdDispatchBase`.
    pub base_group: bool,
    /// SPIR-V: whether a `NonWritable` storage image takes a `t` register.
    pub read_only_images: bool,
    /// SPIR-V: whether a fragment shader runs for each sample, whatever it declares.
    pub sample_shading: bool,
    /// SPIR-V: how many control points a tessellation control shader's input patch has. By default, as many as it gives.
    pub patch_vertices: Option<u32>,
    /// SPIR-V: the module of the stage before this one. Inputs that it does not give are dropped, and read as zeros.
    pub previous_stage: Option<Vec<u8>>,
    /// SPIR-V: the module of the stage after this one. Outputs that it does not read are dropped.
    pub next_stage: Option<Vec<u8>>,
}
