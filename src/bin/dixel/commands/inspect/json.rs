//! The form of `inspect --json`, which `docs/containers.md` documents.

use dixel::{
    BindingInfo, DescriptorRange, ElementInfo, EntryPointInfo, InterpolationMode, Part, Reflection, RootParameter,
    RootParameterKind, RootSignature, ShaderInfo, StaticSampler,
};
use serde_json::{Value, json};

use super::{hexadecimal, unless_largest};

pub fn describe(reflection: &Reflection) -> Value {
    json!({
        "format": if reflection.is_fxc { "fxc" } else { "dxil" },
        "digest": reflection.digest.to_string(),
        "hash": reflection.hash.map(hexadecimal),
        "debug_name": reflection.debug_name,
        "shader": reflection.shader.as_ref().map(shader),
        "root_signature": reflection.root_signature.as_ref().map(root_signature),
        "parts": list(&reflection.parts, part),
    })
}

fn list<T>(items: &[T], describe: impl Fn(&T) -> Value) -> Value {
    items.iter().map(describe).collect()
}

fn part(part: &Part) -> Value {
    json!({ "code": part.code.to_string(), "offset": part.offset, "size": part.data.len() })
}

fn shader(shader: &ShaderInfo) -> Value {
    json!({
        "stage": shader.stage.to_string(),
        "shader_model": shader.model.to_string(),
        "dxil_version": shader.dxil_version.to_string(),
        "validator_version": shader.validator_version.to_string(),
        "feature_bits": shader.features,
        "features": shader.feature_names().collect::<Vec<_>>(),
        "entry_points": list(&shader.entry_points, entry_point),
        "bindings": list(&shader.bindings, binding),
    })
}

fn entry_point(entry: &EntryPointInfo) -> Value {
    json!({
        "name": entry.name,
        "stage": entry.stage.to_string(),
        "threads": entry.threads,
        "wave_sizes": entry.wave_sizes,
        "inputs": list(&entry.inputs, element),
        "outputs": list(&entry.outputs, element),
        "patch_constants": list(&entry.patch_constants, element),
    })
}

fn element(element: &ElementInfo) -> Value {
    let interpolation = Some(element.interpolation).filter(|&mode| mode != InterpolationMode::Undefined);
    json!({
        "semantic": element.semantic,
        "indices": element.indices,
        "is_system_value": element.is_system_value,
        "component": element.component.to_string(),
        "columns": element.columns,
        "register": element.register,
        "first_column": element.first_column,
        "interpolation": interpolation.map(|mode| mode.to_string()),
        "stream": element.stream,
    })
}

fn binding(binding: &BindingInfo) -> Value {
    json!({
        "name": binding.name,
        "class": binding.class.to_string(),
        "kind": binding.kind.to_string(),
        "space": binding.space,
        "register": binding.register,
        "count": binding.count,
        "component": binding.component.map(|component| component.to_string()),
        "size": binding.size,
        "has_counter": binding.has_counter,
        "is_comparison": binding.is_comparison,
    })
}

fn root_signature(signature: &RootSignature) -> Value {
    json!({
        "version": signature.version.to_string(),
        "flags": signature.flags,
        "parameters": list(&signature.parameters, parameter),
        "static_samplers": list(&signature.static_samplers, sampler),
    })
}

fn parameter(parameter: &RootParameter) -> Value {
    let mut value = match &parameter.kind {
        RootParameterKind::Table(ranges) => json!({ "kind": "table", "ranges": list(ranges, range) }),
        RootParameterKind::Constants { register, space, count, .. } => {
            json!({ "kind": "constants", "register": register, "space": space, "count": count })
        }
        RootParameterKind::Descriptor { class, register, space, flags, .. } => {
            json!({ "kind": "descriptor", "class": class.to_string(), "register": register, "space": space, "flags": flags })
        }
        _ => json!({ "kind": null }),
    };
    value["visibility"] = parameter.visibility.to_string().into();
    value
}

fn range(range: &DescriptorRange) -> Value {
    json!({
        "class": range.class.to_string(),
        "register": range.register,
        "space": range.space,
        "count": unless_largest(range.count),
        "offset": unless_largest(range.offset),
        "flags": range.flags,
    })
}

fn sampler(sampler: &StaticSampler) -> Value {
    json!({
        "register": sampler.register,
        "space": sampler.space,
        "visibility": sampler.visibility.to_string(),
        "filter": sampler.filter,
        "address": sampler.address,
        "mip_bias": sampler.mip_bias,
        "max_anisotropy": sampler.max_anisotropy,
        "comparison": sampler.comparison,
        "border_color": sampler.border_color,
        "min_lod": sampler.min_lod,
        "max_lod": sampler.max_lod,
        "flags": sampler.flags,
    })
}
