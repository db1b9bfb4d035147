//! The form of `inspect --json`, which `docs/reflection.md` documents.

use dixel::{
    BindingInfo, BitFieldInfo, DescriptorRange, ElementInfo, EntryPointInfo, ExportInfo, InterpolationMode, MemberInfo,
    Part, Reflection, ResourceKind, RootParameter, RootParameterKind, RootSignature, ShaderInfo, StaticSampler,
    SubobjectInfo, SubobjectKind, TypeClass, TypeInfo,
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
        "producer": shader.producer,
        "feature_bits": shader.features,
        "features": shader.feature_names().collect::<Vec<_>>(),
        "entry_points": list(&shader.entry_points, entry_point),
        "bindings": list(&shader.bindings, binding),
        "exports": list(&shader.exports, export),
        "subobjects": list(&shader.subobjects, subobject),
        "counters": shader.counters,
    })
}

fn entry_point(entry: &EntryPointInfo) -> Value {
    json!({
        "name": entry.name,
        "source_name": entry.source_name,
        "stage": entry.stage.to_string(),
        "threads": entry.threads,
        "wave_sizes": entry.wave_sizes,
        "inputs": list(&entry.inputs, element),
        "outputs": list(&entry.outputs, element),
        "patch_constants": list(&entry.patch_constants, element),
        "payload_size": entry.payload_size,
        "attribute_size": entry.attribute_size,
        "early_depth_stencil": entry.early_depth_stencil,
        "geometry": entry.geometry.map(|geometry| json!({
            "input_primitive": geometry.input_primitive,
            "topology": geometry.topology.to_string(),
            "max_vertices": geometry.max_vertices,
            "instances": geometry.instances,
        })),
        "tessellation": entry.tessellation.map(|tessellation| json!({
            "domain": tessellation.domain.to_string(),
            "input_control_points": tessellation.input_control_points,
            "output_control_points": tessellation.output_control_points,
            "partitioning": tessellation.partitioning.to_string(),
            "output_primitive": tessellation.output_primitive.to_string(),
        })),
        "mesh": entry.mesh.map(|mesh| json!({
            "topology": mesh.topology.to_string(),
            "max_vertices": mesh.max_vertices,
            "max_primitives": mesh.max_primitives,
        })),
        "root_signature": entry.root_signature.as_ref().map(root_signature),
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
        "used_columns": element.used_columns,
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
        "components": binding.components,
        "sample_count": binding.sample_count,
        "size": binding.size,
        "members": binding.content.as_ref().map(|content| list(content.members(), member)),
        "element": binding.content.as_ref().filter(|_| binding.kind == ResourceKind::StructuredBuffer).map(data_type),
        "has_counter": binding.has_counter,
        "is_comparison": binding.is_comparison,
    })
}

fn member(info: &MemberInfo) -> Value {
    json!({
        "name": info.name,
        "offset": info.offset,
        "size": info.size,
        "is_used": info.is_used,
        "type": data_type(&info.ty),
        "members": list(info.ty.members(), member),
        "bit_fields": list(&info.bit_fields, bit_field),
    })
}

fn data_type(ty: &TypeInfo) -> Value {
    let class = match ty.class {
        TypeClass::Scalar => Some("scalar"),
        TypeClass::Vector => Some("vector"),
        TypeClass::RowMajorMatrix => Some("row_major"),
        TypeClass::ColumnMajorMatrix => Some("column_major"),
        TypeClass::Struct => Some("struct"),
        _ => None,
    };
    json!({
        "name": ty.name(),
        "class": class,
        "component": ty.component.map(|component| component.to_string()),
        "is_minimum_precision": ty.is_minimum_precision,
        "rows": ty.rows,
        "columns": ty.columns,
        "array_lengths": ty.array_lengths,
        "array_stride": ty.array_stride,
    })
}

fn bit_field(part: &BitFieldInfo) -> Value {
    json!({ "name": part.name, "component": part.component.to_string(), "offset": part.offset, "width": part.width })
}

fn export(export: &ExportInfo) -> Value {
    json!({
        "name": export.name,
        "symbol": export.symbol,
        "declaration": export.declaration,
        "stage": export.stage.to_string(),
        "feature_bits": export.features,
        "bindings": export.bindings,
        "imports": export.imports,
    })
}

fn subobject(info: &SubobjectInfo) -> Value {
    let mut value = match &info.kind {
        SubobjectKind::StateObjectConfig(flags) => json!({ "flags": flags }),
        SubobjectKind::GlobalRootSignature(signature) | SubobjectKind::LocalRootSignature(signature) => {
            json!({ "root_signature": root_signature(signature) })
        }
        SubobjectKind::Association { subobject, exports, .. } => json!({ "subobject": subobject, "exports": exports }),
        SubobjectKind::ShaderConfig { max_payload_size, max_attribute_size, .. } => {
            json!({ "max_payload_size": max_payload_size, "max_attribute_size": max_attribute_size })
        }
        SubobjectKind::PipelineConfig { max_recursion_depth, flags, .. } => {
            json!({ "max_recursion_depth": max_recursion_depth, "flags": flags })
        }
        SubobjectKind::HitGroup { any_hit, closest_hit, intersection, .. } => {
            json!({ "any_hit": any_hit, "closest_hit": closest_hit, "intersection": intersection })
        }
        _ => json!({}),
    };
    value["name"] = info.name.as_str().into();
    value["kind"] = info.kind.name().into();
    value["text"] = info.to_string().into();
    value
}

fn root_signature(signature: &RootSignature) -> Value {
    json!({
        "version": signature.version.to_string(),
        "text": signature.to_string().replace('\n', " "),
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
