//! The tables that `inspect` shows a person.

use std::fmt::Display;

use dixel::{
    BindingInfo, DigestState, ElementInfo, EntryPointInfo, ExportInfo, GeometryInfo, MemberInfo, MeshInfo, Reflection,
    ResourceClass, ResourceKind, RootParameterKind, RootSignature, ShaderInfo,
};

use super::{hexadecimal, unless_largest};
use crate::commands::parts;
use crate::support::Columns;

pub fn describe(reflection: &Reflection) -> String {
    let mut tables = vec![summary(reflection)];
    if let Some(shader) = &reflection.shader {
        for entry in &shader.entry_points {
            tables.push(entry_point(entry));
            tables.extend(signature("Input", &entry.inputs));
            tables.extend(signature("Output", &entry.outputs));
            tables.extend(signature(patch_title(entry), &entry.patch_constants));
            tables.extend(entry.root_signature.as_ref().map(root_signature_text));
        }
        tables.extend((!shader.bindings.is_empty()).then(|| bindings(&shader.bindings)));
        tables.extend(shader.bindings.iter().filter_map(members));
        tables.extend((!shader.exports.is_empty()).then(|| exports(shader)));
        tables.extend((!shader.subobjects.is_empty()).then(|| lines("Subobjects", &shader.subobjects)));
    }
    tables.extend(reflection.root_signature.as_ref().map(root_signature));
    tables.extend(reflection.root_signature.as_ref().map(root_signature_text));
    tables.push(parts::table(&reflection.parts));
    joined(tables, "\n")
}

fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

pub(super) fn shown_or(value: Option<impl Display>, otherwise: &str) -> String {
    value.map_or_else(|| otherwise.to_owned(), |value| value.to_string())
}

fn register(class: ResourceClass, number: u32) -> String {
    format!("{}{number}", class.letter())
}

fn summary(reflection: &Reflection) -> Columns {
    let mut table = Columns::default();
    if reflection.is_fxc {
        table.row([&"Format", &"FXC's DXBC, for shader model 5.1 or older; not DXIL"]);
    }
    if let Some(shader) = &reflection.shader {
        table.row([&"Stage", &shader.stage]).row([&"Shader model", &shader.model]);
        table.row([&"DXIL version", &shader.dxil_version]).row([&"Validator version", &shader.validator_version]);
        if let Some(count) = shader.counters.get("insts") {
            table.row([&"Instructions", count]);
        }
        let features = Some(joined(shader.feature_names(), ", ")).filter(|names| !names.is_empty());
        table.row([&"Required features", &shown_or(features, "none")]);
    }
    if let Some(signature) = &reflection.root_signature {
        table.row([&"Root signature", &format_args!("version {}, flags {:#x}", signature.version, signature.flags)]);
    }
    if let Some(hash) = reflection.hash {
        table.row([&"Hash", &hexadecimal(hash)]);
    }
    if let Some(name) = &reflection.debug_name {
        table.row([&"Debug file", name]);
    }
    let advice = if reflection.digest == DigestState::Valid { "" } else { " (`dixel sign` writes the right one)" };
    table.row([&"Digest", &format_args!("{}{advice}", reflection.digest)]);
    table
}

fn entry_point(entry: &EntryPointInfo) -> Columns {
    let mut table = Columns::default();
    table.row([&"Entry point", &format_args!("{} ({})", entry.source_name, entry.stage)]);
    if let Some(threads) = entry.threads {
        table.row([&"Threads", &joined(threads, ", ")]);
    }
    if let Some([least, most]) = entry.wave_sizes {
        table.row([&"Wave size", &if least == most { least.to_string() } else { format!("{least} to {most}") }]);
    }
    for (title, size) in [("Payload", entry.payload_size), ("Attributes", entry.attribute_size)] {
        if let Some(size) = size {
            table.row([&title, &format_args!("{size} bytes")]);
        }
    }
    if let Some(GeometryInfo { topology, max_vertices, instances, .. }) = entry.geometry {
        table.row([&"Emits", &format_args!("at most {max_vertices} vertices, of a {topology} stream")]);
        table.row([&"Instances", &instances]);
    }
    if let Some(patch) = entry.tessellation {
        table.row([&"Domain", &patch.domain]).row([&"Input control points", &patch.input_control_points]);
        if entry.stage == dixel::Stage::Hull {
            table.row([&"Output control points", &patch.output_control_points]);
            table.row([&"Partitioning", &patch.partitioning]).row([&"Output primitive", &patch.output_primitive]);
        }
    }
    if let Some(MeshInfo { topology, max_vertices, max_primitives, .. }) = entry.mesh {
        table.row([&"Writes", &format_args!("at most {max_vertices} vertices and {max_primitives} {topology}s")]);
    }
    table
}

fn patch_title(entry: &EntryPointInfo) -> &'static str {
    if entry.stage == dixel::Stage::Mesh { "Primitive output" } else { "Patch constant" }
}

/// `None` for a signature without elements.
fn signature(title: &str, elements: &[ElementInfo]) -> Option<Columns> {
    let mut table = Columns::default();
    let has_streams = elements.iter().any(|element| element.stream != 0);
    table.row([
        &title,
        &"Index",
        &"Type",
        &"Register",
        &"Mask",
        &"Interpolation",
        &if has_streams { "Stream" } else { "" },
    ]);
    for element in elements {
        let mask: String = "xyzw".chars().skip(element.first_column as usize).take(element.columns as usize).collect();
        let indices = joined(&element.indices, ", ");
        let register = shown_or(element.register, "none");
        let stream = shown_or(has_streams.then_some(element.stream), "");
        table.row([&element.semantic, &indices, &element.component, &register, &mask, &element.interpolation, &stream]);
    }
    (!elements.is_empty()).then_some(table)
}

fn bindings(bindings: &[BindingInfo]) -> Columns {
    let mut table = Columns::default();
    table.row([&"Binding", &"Register", &"Space", &"Count", &"Kind"]);
    for binding in bindings {
        let details = [
            Some(binding.kind.to_string()),
            binding.component.map(|component| component.to_string()),
            binding.size.map(|size| format!("{size} bytes")),
            binding.has_counter.then(|| "with a counter".into()),
            binding.is_comparison.then(|| "comparison".into()),
        ];
        let place = shown_or(binding.register.map(|number| register(binding.class, number)), "unbound");
        let kind = joined(details.into_iter().flatten(), ", ");
        let space = shown_or(unless_largest(binding.space), "unbound");
        table.row([&binding.name, &place, &space, &shown_or(binding.count, "unbounded"), &kind]);
    }
    table
}

/// `None` for a resource whose content is unknown.
fn members(binding: &BindingInfo) -> Option<Columns> {
    let content = binding.content.as_ref()?;
    let mut table = Columns::default();
    let is_structured = binding.kind == ResourceKind::StructuredBuffer;
    let title = format!("Member of {}", binding.name);
    table.row([&title, &"Type", &"Offset", &"Size", &if is_structured { "" } else { "Used" }]);
    if is_structured {
        table.row([&"[i]", content, &0, &shown_or(binding.size, "")]);
    }
    add_members(&mut table, content.members(), usize::from(is_structured), 0);
    Some(table)
}

/// Offsets count from the start of the buffer or of its element. Inside an array they are those of its first element.
fn add_members(table: &mut Columns, members: &[MemberInfo], depth: usize, start: u64) {
    let indented = |name: &str| "  ".repeat(depth) + name;
    for member in members {
        let offset = start + u64::from(member.offset);
        let used = shown_or(member.is_used.map(|is_used| if is_used { "yes" } else { "no" }), "");
        if member.bit_fields.is_empty() {
            table.row([&indented(&member.name), &member.ty, &offset, &member.size, &used]);
        }
        for part in member.bit_fields.iter().filter(|part| !part.name.is_empty()) {
            let ty = format!("{} : {} at bit {}", part.component, part.width, part.offset);
            table.row([&indented(&part.name), &ty, &offset, &member.size, &used]);
        }
        add_members(table, member.ty.members(), depth + 1, offset);
    }
}

fn exports(shader: &ShaderInfo) -> Columns {
    let mut table = Columns::default();
    table.row([&"Export", &"Stage", &"Uses", &"Declaration"]);
    for ExportInfo { name, declaration, stage, bindings, imports, .. } in &shader.exports {
        let resources = bindings.iter().map(|&position| shader.bindings[position].name.clone());
        let uses = joined(resources.chain(imports.iter().map(|import| format!("{import}()"))), ", ");
        let stage = shown_or(Some(stage).filter(|&&stage| stage != dixel::Stage::Library), "");
        table.row([name, &stage, &uses, &shown_or(declaration.as_ref(), "")]);
    }
    table
}

fn lines(title: &str, lines: impl IntoIterator<Item = impl Display>) -> Columns {
    let mut table = Columns::default();
    table.row([&title]);
    lines.into_iter().for_each(|line| _ = table.row([&format_args!("  {line}")]));
    table
}

fn root_signature_text(signature: &RootSignature) -> Columns {
    lines("Root signature in HLSL", signature.to_string().lines())
}

fn root_signature(signature: &RootSignature) -> Columns {
    let mut table = Columns::default();
    table.row([&"Root parameter", &"Visibility", &"Register", &"Space", &"Count", &"Details"]);
    for (index, parameter) in signature.parameters.iter().enumerate() {
        let mut row = |kind, register: String, space: &dyn Display, count: &dyn Display, details: String| {
            table.row([&format_args!("{index}: {kind}"), &parameter.visibility, &register, space, count, &details]);
        };
        match parameter.kind {
            RootParameterKind::Table(ref ranges) if ranges.is_empty() => {
                row("table", String::new(), &"", &0, String::new())
            }
            RootParameterKind::Table(ref ranges) => {
                for range in ranges {
                    let details = format!(
                        "flags {:#x}, offset {}",
                        range.flags,
                        shown_or(unless_largest(range.offset), "append")
                    );
                    let count = shown_or(unless_largest(range.count), "unbounded");
                    row("table", register(range.class, range.register), &range.space, &count, details);
                }
            }
            RootParameterKind::Constants { register: number, space, count, .. } => {
                row("constants", register(ResourceClass::CBuffer, number), &space, &1, format!("{count} values"));
            }
            RootParameterKind::Descriptor { class, register: number, space, flags, .. } => {
                row("descriptor", register(class, number), &space, &1, format!("flags {flags:#x}"));
            }
            _ => row("unknown", String::new(), &"", &"", String::new()),
        }
    }
    for sampler in &signature.static_samplers {
        let place = register(ResourceClass::Sampler, sampler.register);
        let details = format!("filter {:#x}, address modes {}", sampler.filter, joined(sampler.address, " "));
        table.row([&"static sampler", &sampler.visibility, &place, &sampler.space, &1, &details]);
    }
    table
}
