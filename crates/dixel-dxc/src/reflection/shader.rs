//! `ID3D12ShaderReflection`.

use std::ffi::{CString, c_char};
use std::ptr;

use dixel::{EntryPointInfo, ShaderInfo, Stage};

use super::resources::{Listed, Resources};
use super::signature::{self, Direction, Signature};
use super::{Pointer, binding, c_string, required_flags, version};
use crate::com::{Class, Guid, Interface, NarrowText, Out, Result, interface};

const ISHADER_REFLECTION: Guid = Guid::new(0x5a58797d_a72c_478d_8ba2_efc6b0efe88e);

/// `D3D_PRIMITIVE` of a patch, less its number of control points.
const PATCH_PRIMITIVE: u32 = 7;
const FEATURE_LEVEL_12_0: u32 = 0xc000;

/// The fields from `InstructionCount` to `EmitInstructionCount`, each with the counters that it sums.
const STATISTICS: [&[&str]; 19] = [
    &["insts"],
    &[], // temporary registers
    &["array_local_bytes", "array_static_bytes", "array_tgsm_bytes"],
    &[], // definitions
    &[], // declarations
    &["tex_norm"],
    &["tex_load"],
    &["tex_cmp"],
    &["tex_bias"],
    &["tex_grad"],
    &["floats"],
    &["ints"],
    &["uints"],
    &[], // static branches
    &["branches"],
    &[], // macros
    &["array_local_ldst", "array_static_ldst", "array_tgsm_ldst"],
    &["gs_cut"],
    &["gs_emit"],
];

/// The last three fields.
const MEMORY_STATISTICS: [&[&str]; 3] = [&["barrier"], &["atomic"], &["tex_store"]];

/// `D3D12_SHADER_DESC`.
#[repr(C)]
struct Description {
    version: u32,
    creator: *const c_char,
    numbers: Numbers,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Numbers {
    flags: u32,
    buffers: u32,
    bindings: u32,
    inputs: u32,
    outputs: u32,
    statistics: [u32; STATISTICS.len()],
    topology: u32,
    max_vertices: u32,
    input_primitive: u32,
    patch_constants: u32,
    instances: u32,
    control_points: u32,
    output_primitive: u32,
    partitioning: u32,
    domain: u32,
    memory_statistics: [u32; MEMORY_STATISTICS.len()],
}

pub(super) struct Shader {
    version: u32,
    creator: Option<CString>,
    numbers: Numbers,
    resources: Listed,
    inputs: Signature,
    outputs: Signature,
    patch_constants: Signature,
    geometry_input: u32,
    threads: [u32; 3],
    required_flags: u64,
}

impl Class for Shader {
    const INTERFACES: &[Interface<Self>] = &[interface!(
        [ISHADER_REFLECTION],
        Self::get_desc,
        Self::get_constant_buffer_by_index,
        Self::get_constant_buffer_by_name,
        Self::get_resource_binding_desc,
        Self::get_input_parameter_desc,
        Self::get_output_parameter_desc,
        Self::get_patch_constant_parameter_desc,
        Self::get_variable_by_name,
        Self::get_resource_binding_desc_by_name,
        Self::only_in_fxc, // GetMovInstructionCount
        Self::only_in_fxc, // GetMovcInstructionCount
        Self::only_in_fxc, // GetConversionInstructionCount
        Self::only_in_fxc, // GetBitwiseInstructionCount
        Self::get_gs_input_primitive,
        Self::only_in_fxc, // IsSampleFrequencyShader
        Self::only_in_fxc, // GetNumInterfaceSlots
        Self::get_min_feature_level,
        Self::get_thread_group_size,
        Self::get_requires_flags,
    )];
}

impl Numbers {
    fn of_stage(entry: &EntryPointInfo) -> Self {
        let mut numbers = Self::default();
        if let Some(geometry) = entry.geometry {
            numbers.topology = geometry.topology as u32;
            numbers.max_vertices = geometry.max_vertices;
            numbers.input_primitive = geometry.input_primitive;
            numbers.instances = geometry.instances;
        }
        if let Some(patch) = entry.tessellation {
            numbers.domain = patch.domain as u32;
            numbers.control_points = patch.input_control_points;
            if entry.stage == Stage::Hull {
                numbers.input_primitive = patch.input_control_points.wrapping_add(PATCH_PRIMITIVE);
                numbers.control_points = patch.output_control_points;
                numbers.output_primitive = patch.output_primitive as u32;
                numbers.partitioning = patch.partitioning as u32;
            }
        }
        numbers
    }
}

impl Shader {
    pub(super) fn new(info: &ShaderInfo, entry: &EntryPointInfo) -> Self {
        let resources = Listed::of_shader(Resources::new(&info.bindings));
        let inputs = Signature::new(&entry.inputs, Direction::In);
        let outputs = Signature::new(&entry.outputs, Direction::Out);
        // They count as outputs even in a domain shader.
        let patch_constants = Signature::new(&entry.patch_constants, Direction::Out);
        let sum = |names: &[&str]| {
            names.iter().filter_map(|&name| info.counters.get(name)).fold(0, |sum, count| count.saturating_add(sum))
        };
        let numbers = Numbers {
            buffers: resources.buffers.len() as u32,
            bindings: resources.bindings.len() as u32,
            inputs: inputs.len(),
            outputs: outputs.len(),
            patch_constants: patch_constants.len(),
            statistics: STATISTICS.map(sum),
            memory_statistics: MEMORY_STATISTICS.map(sum),
            ..Numbers::of_stage(entry)
        };
        Self {
            version: version(info.stage, info.model),
            creator: info.producer.as_deref().map(c_string),
            numbers,
            resources,
            inputs,
            outputs,
            patch_constants,
            geometry_input: entry.geometry.map_or(0, |geometry| geometry.input_primitive),
            threads: entry.threads.unwrap_or_default(),
            required_flags: required_flags(info.features, entry.early_depth_stencil),
        }
    }

    fn get_desc(&self, out: Out<Description>) -> Result {
        let creator = self.creator.as_ref().map_or(ptr::null(), |creator| creator.as_ptr());
        out.set(Description { version: self.version, creator, numbers: self.numbers })
    }

    fn get_constant_buffer_by_index(&self, index: u32) -> Pointer {
        self.resources.buffer_by_index(index)
    }

    fn get_constant_buffer_by_name(&self, name: NarrowText) -> Pointer {
        self.resources.buffer_by_name(&name)
    }

    fn get_resource_binding_desc(&self, index: u32, out: Out<binding::Description>) -> Result {
        self.resources.binding_by_index(index, &out)
    }

    fn get_input_parameter_desc(&self, index: u32, out: Out<signature::Description>) -> Result {
        self.inputs.describe(index, &out)
    }

    fn get_output_parameter_desc(&self, index: u32, out: Out<signature::Description>) -> Result {
        self.outputs.describe(index, &out)
    }

    fn get_patch_constant_parameter_desc(&self, index: u32, out: Out<signature::Description>) -> Result {
        self.patch_constants.describe(index, &out)
    }

    fn get_variable_by_name(&self, name: NarrowText) -> Pointer {
        self.resources.variable_by_name(&name)
    }

    fn get_resource_binding_desc_by_name(&self, name: NarrowText, out: Out<binding::Description>) -> Result {
        self.resources.binding_by_name(&name, &out)
    }

    /// DXC answers 0 for every shader.
    fn only_in_fxc(&self) -> u32 {
        0
    }

    fn get_gs_input_primitive(&self) -> u32 {
        self.geometry_input
    }

    fn get_min_feature_level(&self, level: Out<u32>) -> Result {
        level.set(FEATURE_LEVEL_12_0)
    }

    fn get_thread_group_size(&self, x: Out<u32>, y: Out<u32>, z: Out<u32>) -> u32 {
        [x, y, z].iter().zip(self.threads).for_each(|(out, threads)| out.set_if_wanted(threads));
        self.threads.into_iter().fold(1, u32::wrapping_mul)
    }

    fn get_requires_flags(&self) -> u64 {
        self.required_flags
    }
}
