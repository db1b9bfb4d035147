//! All that a shader says beside its code, as a text for each subject.

use std::collections::BTreeMap;
use std::fmt::Debug;

use super::Shader;
use super::code::without_mark;
use crate::dxil::{Entry, Program, Resource, ShaderFlags, SignatureElement, SignatureKind, Tessellation};
use crate::{BindingInfo, MemberInfo, RootSignature};

pub(super) type Facts<T = String> = BTreeMap<String, T>;

/// What stripping takes from a container.
#[derive(Clone, Copy)]
pub(super) struct Known {
    names: bool,
    members: bool,
}

impl Known {
    pub fn of(shader: &Shader) -> Self {
        let bindings = || shader.reflection.shader.iter().flat_map(|shader| &shader.bindings);
        let lacks_members = |binding: &BindingInfo| binding.size.is_some() && binding.content.is_none();
        Self { names: bindings().all(|binding| !binding.name.is_empty()), members: !bindings().any(lacks_members) }
    }

    pub fn and(self, other: Self) -> Self {
        Self { names: self.names && other.names, members: self.members && other.members }
    }
}

/// The named fields of a struct that differ from their defaults, as in `stride 16, has_counter true`.
macro_rules! fields {
    ($value:expr; $($field:ident)*) => {
        listed([$(unless_default(&$value.$field).map(|value| format!("{} {value}", stringify!($field))),)*])
    };
}

fn unless_default<T: Debug + Default + PartialEq>(value: &T) -> Option<String> {
    (*value != T::default()).then(|| format!("{value:?}"))
}

fn listed(items: impl IntoIterator<Item = Option<String>>) -> String {
    items.into_iter().flatten().filter(|item| !item.is_empty()).collect::<Vec<_>>().join(", ")
}

/// An empty text says nothing. Things with one subject, such as resources of one name, share its text.
fn add(facts: &mut Facts, subject: impl Into<String>, value: impl ToString) {
    let value = value.to_string();
    if !value.is_empty() {
        facts.entry(subject.into()).and_modify(|known| known.extend(["; ", &value])).or_insert(value);
    }
}

pub(super) fn interface(shader: &Shader, known: Known) -> Facts {
    let mut facts = Facts::new();
    if let Some(signature) = &shader.reflection.root_signature {
        add(&mut facts, "root signature", root_signature(signature));
    }
    let (Some(program), Some(info)) = (&shader.program, &shader.reflection.shader) else { return facts };
    add(&mut facts, "stage", info.stage);
    add(&mut facts, "shader model", info.model);
    add(&mut facts, "DXIL version", info.dxil_version);
    add(&mut facts, "validator version", info.validator_version);
    add(&mut facts, "payload qualifiers", &shader.code.payload_qualifiers);
    for (entry, described) in program.entries.iter().zip(&info.entry_points) {
        let owner = if program.is_library() { format!("{}: ", without_mark(&entry.name)) } else { String::new() };
        add(&mut facts, format!("{owner}entry point"), format_args!("{} ({})", described.source_name, entry.stage));
        described
            .root_signature
            .iter()
            .for_each(|it| add(&mut facts, format!("{owner}root signature"), root_signature(it)));
        entry_point(entry, &mut |subject, value| add(&mut facts, format!("{owner}{subject}"), value));
    }
    for (resource, described) in program.resources.iter().zip(&info.bindings) {
        let name = if known.names { resource.name.clone() } else { format!("{} {}", described.class, resource.id) };
        add(&mut facts, format!("binding {name}"), binding(resource, described));
        if known.members {
            members(&mut facts, &format!("binding {name}"), described.members(), 0);
        }
    }
    info.exports
        .iter()
        .for_each(|export| add(&mut facts, format!("export {}", without_mark(&export.symbol)), export.stage));
    info.subobjects.iter().for_each(|subobject| add(&mut facts, format!("subobject {}", subobject.name), subobject));
    facts
}

fn root_signature(signature: &RootSignature) -> String {
    format!("version {}, {}", signature.version, signature.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
}

fn entry_point(entry: &Entry, add: &mut dyn FnMut(&str, String)) {
    add("threads", listed(entry.threads.map(|count| unless_default(&count))));
    add("wave size", fields!(entry.wave_size.unwrap_or_default(); min max preferred));
    add("properties", fields!(entry; early_depth_stencil payload_size attribute_size));
    add("geometry", fields!(entry.geometry; input_primitive max_vertices stream_mask topology instances));
    let patch: &Tessellation = &entry.tessellation;
    add(
        "patch",
        fields!(patch; domain input_control_points output_control_points partitioning output_primitive max_factor),
    );
    add("mesh", fields!(entry.mesh; max_vertices max_primitives topology));
    let node = &entry.node;
    add("node", fields!(node; launch is_program_entry id local_root_table_index shares_input_of max_recursion_depth));
    add("node's grid", fields!(node; dispatch_grid max_dispatch_grid));
    for (side, records) in [("input", &node.inputs), ("output", &node.outputs)] {
        for (position, io) in records.iter().enumerate() {
            let record =
                fields!(io; flags record_size record_alignment dispatch_grid max_records max_records_shared_with);
            let target = fields!(io; output_id output_array_size allows_sparse_nodes);
            add(&format!("node's {side} {position}"), listed([Some(record), Some(target)]));
        }
    }
    for (kind, side) in
        [(SignatureKind::Input, "input"), (SignatureKind::Output, "output"), (SignatureKind::Patch, "patch value")]
    {
        for element in &entry.signatures[kind] {
            let index = element.indices.first().copied().unwrap_or(0);
            add(&format!("{side} {}{index}", element.name), signature_element(element));
        }
    }
}

fn signature_element(element: &SignatureElement) -> String {
    let place = element.start.map(|(row, column)| format!("register {row} from column {column}"));
    let shape = format!("element {}, {}x{} {}", element.id, element.rows, element.columns, element.component);
    let indices = (element.indices.len() > 1).then(|| fields!(element; indices));
    listed([Some(shape), place, indices, Some(fields!(element; kind interpolation stream))])
}

fn binding(resource: &Resource, described: &BindingInfo) -> String {
    let ty = resource.ty;
    let register =
        described.register.map(|register| format!("{}{register}, space{}", ty.class.letter(), resource.space));
    let count =
        (described.count != Some(1)).then(|| described.count.map_or("unbounded".into(), |it| format!("count {it}")));
    listed([
        Some(format!("{} {} {}", ty.class, resource.id, ty.kind)),
        register,
        count,
        Some(fields!(ty; element sample_count stride size sampler feedback has_counter)),
        Some(fields!(ty; globally_coherent reorder_coherent rasterizer_ordered)),
        Some(fields!(resource; has_atomic64_use)),
    ])
}

/// It recurses no deeper than types nest, and reflection bounds the number of members.
fn members(facts: &mut Facts, owner: &str, list: &[MemberInfo], start: u64) {
    for member in list {
        let subject = format!("{owner}.{}", crate::llvm::excerpt(member.name.as_bytes()));
        let offset = start + u64::from(member.offset);
        let bits = member.bit_fields.iter().map(|it| Some(format!("{}: {} at bit {}", it.name, it.width, it.offset)));
        add(facts, &subject, listed([Some(format!("{} at byte {offset}", member.ty))].into_iter().chain(bits)));
        members(facts, &subject, member.ty.members(), offset);
    }
}

pub(super) fn features(shader: &Shader) -> Facts {
    let mut facts = Facts::new();
    let names = shader.reflection.shader.iter().flat_map(|shader| shader.feature_names());
    names.for_each(|name| add(&mut facts, name, "needed"));
    let Some(Program { flags, resources_may_alias, .. }) = &shader.program else { return facts };
    for (name, _) in flags.iter_names().filter(|(_, flag)| flag.features() == 0) {
        add(&mut facts, format!("flag {name}"), "set");
    }
    add(&mut facts, "unknown flags", unless_default(&(*flags - ShaderFlags::all()).bits()).unwrap_or_default());
    add(&mut facts, "resources may alias", unless_default(resources_may_alias).unwrap_or_default());
    facts
}

/// What a compiler works out from the code.
pub(super) fn derived(shader: &Shader) -> Facts {
    let mut facts = Facts::new();
    let Some(program) = &shader.program else { return facts };
    add(&mut facts, "shader flags", format_args!("{:#x}", program.flags.bits()));
    add(&mut facts, "outputs that depend on inputs", unless_default(&program.view_id_state).unwrap_or_default());
    for entry in &program.entries {
        for element in SignatureKind::ALL.iter().flat_map(|&kind| &entry.signatures[kind]) {
            add(&mut facts, format!("columns of {}", element.name), fields!(element; usage_mask dynamic_mask));
        }
    }
    facts
}
