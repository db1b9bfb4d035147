//! naga's variables and wgpu's options, in the terms of `common::bindings`.

use naga::back::hlsl::{self, BindTarget};
use naga::{
    AddressSpace, ArraySize, GlobalVariable, Handle, ImageClass, Module, ResourceBinding, StorageAccess, TypeInner,
};

use super::{Info, origin_of, stage_of};
use crate::diagnostic::Result;
use crate::front::common::bindings::{
    self, ActiveGuards, Conventions, Count, Declared, Descriptor, DynamicOffsets, DynamicSizes, ExternalTexture,
    GridLimits, Kind, Linking, Rule, SamplerHeap, Target,
};
use crate::front::common::entry::lacks_stages;
use crate::options::{Bindings, FirstIndices, Language, Options, Register, WgpuLayout};

pub(super) fn descriptor(ResourceBinding { group, binding }: ResourceBinding) -> Descriptor {
    Descriptor { set: group, binding }
}

/// The conventions that the caller's options choose for one entry point.
pub(super) fn of_options(module: &Module, info: Info, entry: usize, options: &Options) -> Result<Conventions> {
    let is_used = info.variables_used(module, entry..entry + 1);
    let describe = |handle: Handle<GlobalVariable>| declared(module, handle, is_used[handle.index()]);
    let handles = || module.global_variables.iter().map(|(handle, _)| handle);
    let all = || handles().filter_map(describe).collect::<Vec<_>>();
    let stages = module.entry_points.iter().filter_map(|point| stage_of(point.stage).ok());
    let lacks_stages = || stage_of(module.entry_points[entry].stage).is_ok_and(|own| lacks_stages(own, stages.clone()));
    let conventions = Conventions::new(options, Language::Wgsl, || Ok(all()))?;
    if options.bindings == (Bindings::Wgpu { layout: None }) && lacks_stages() {
        bindings::check_part_of_pipeline(&all())?;
    }
    let is_used_array = |variable: Declared| variable.is_used && variable.count != Count::One;
    if conventions.arrays_need_room(options) && handles().filter_map(describe).any(is_used_array) {
        let is_shared = info.variables_used(module, 0..module.entry_points.len());
        // What no entry point here uses may be meant for a stage in another file.
        let counts_all = options.bindings == Bindings::Direct && lacks_stages();
        let shared = handles().filter(|handle| counts_all || is_shared[handle.index()]);
        bindings::check_room_for_arrays(&shared.filter_map(describe).collect::<Vec<_>>())?;
    }
    Ok(conventions)
}

/// Adds all bindings of a module to wgpu's layout.
pub(super) fn add_to_layout(module: &Module, layout: &mut WgpuLayout) -> Result<()> {
    let all = module.global_variables.iter().filter_map(|(handle, _)| declared(module, handle, false));
    bindings::add_to_layout(layout, &all.collect::<Vec<_>>())
}

/// `None` for a variable that is no resource.
fn declared(module: &Module, handle: Handle<GlobalVariable>, is_used: bool) -> Option<Declared> {
    let variable = &module.global_variables[handle];
    if variable.binding.is_none() && variable.space != AddressSpace::Immediate {
        return None;
    }
    let (element, count) = match module.types[variable.ty].inner {
        TypeInner::BindingArray { base, size: ArraySize::Constant(count) } => (base, Count::Array(count.get())),
        TypeInner::BindingArray { base, .. } => (base, Count::Unbounded),
        _ => (variable.ty, Count::One),
    };
    let kind = match (variable.space, &module.types[element].inner) {
        (AddressSpace::Storage { access }, _) if access.contains(StorageAccess::STORE) => Kind::Storage,
        (AddressSpace::Storage { .. }, _) => Kind::ReadOnlyStorage,
        (_, TypeInner::Image { class: ImageClass::Storage { .. }, .. }) => Kind::StorageTexture,
        (_, TypeInner::Image { class: ImageClass::External, .. }) => Kind::ExternalTexture,
        (_, TypeInner::Image { .. }) => Kind::Texture,
        (_, TypeInner::Sampler { .. }) => Kind::Sampler,
        (_, TypeInner::AccelerationStructure { .. }) => Kind::AccelerationStructure,
        _ => Kind::Uniform,
    };
    let origin = origin_of(module.global_variables.get_span(handle));
    Some(Declared { at: variable.binding.map(descriptor), kind, count, is_used, origin })
}

fn register(target: BindTarget) -> Register {
    Register::new(target.space.into(), target.register)
}

/// The registers and the safety switches that wgpu gives naga's HLSL back end.
pub(crate) fn of_wgpu(options: &hlsl::Options, has_dynamic_sizes: bool) -> Conventions {
    let target = |&target: &BindTarget| Target {
        register: register(target),
        count: target.binding_array_size,
        dynamic_offset: target.dynamic_storage_buffer_offsets_index,
        is_root_descriptor: target.restrict_indexing,
    };
    let external = |target: &hlsl::ExternalTextureBindTarget| ExternalTexture {
        planes: target.planes.map(register),
        parameters: register(target.params),
    };
    let offsets = |target: &hlsl::OffsetsBindTarget| DynamicOffsets {
        register: Register::new(target.space.into(), target.register),
        count: target.size,
    };
    let direct = Conventions::direct(guards(options));
    Conventions {
        listed: options.binding_map.iter().map(|(&at, to)| (descriptor(at), target(to))).collect(),
        rule: if options.fake_missing_bindings { Rule::Direct } else { Rule::Listed },
        sampler_heap: Some(SamplerHeap {
            plain: register(options.sampler_heap_target.standard_samplers),
            comparing: register(options.sampler_heap_target.comparison_samplers),
            indices: options.sampler_buffer_binding_map.iter().map(|(key, &to)| (key.group, register(to))).collect(),
        }),
        external_textures: (options.external_texture_binding_map.iter())
            .map(|(&at, to)| (descriptor(at), external(to)))
            .collect(),
        dynamic_offsets: (options.dynamic_storage_buffer_offsets_targets.iter())
            .map(|(&set, to)| (set, offsets(to)))
            .collect(),
        dynamic_sizes: if has_dynamic_sizes { DynamicSizes::AfterOffsets } else { direct.dynamic_sizes },
        push_constants: options.immediates_target.map(register),
        runtime_data: options.special_constants_binding.map(register),
        first_indices: options.special_constants_binding.map_or(FirstIndices::Zero, |_| FirstIndices::RuntimeData),
        linking: Linking::Packed,
        ..direct
    }
}

fn guards(options: &hlsl::Options) -> ActiveGuards {
    ActiveGuards {
        clamp_indices: options.restrict_indexing,
        zero_workgroup_memory: options.zero_initialize_workgroup_memory,
        bound_loops: options.force_loop_bounding,
        track_ray_queries: options.ray_query_initialization_tracking,
        task_grid: options.task_dispatch_limits.map(|limits| GridLimits {
            side: limits.max_mesh_workgroups_per_dim,
            total: limits.max_mesh_workgroups_total,
        }),
        clamp_mesh_indices: options.mesh_shader_primitive_indices_clamp,
        zero_variables: true,
        define_arithmetic: true,
    }
}
