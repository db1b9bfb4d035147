//! The root signature of a pipeline: that of its sources or one made from the layout, and where each resource is in it.

use std::collections::BTreeMap;

use super::detour::Prepared;
use super::layout::{Declaration, Fault, Layout, Shared};
use super::{Binding, RootPlace};
use crate::container::root_signature::{
    DescriptorRange, RootParameter, RootParameterKind, RootSignature, STAGES, ShaderVisibility, Slot,
};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::table::{FewRootConstants, HeapWithoutFlag, Internal, LargeRootSignature, RootSignaturesDiffer};
use crate::dxil::{Resource, ResourceClass, SemanticKind};
use crate::options::Language;
use crate::shader::{Kind, Placement, Purpose};
use crate::target::Stage;

/// Direct3D's limit.
const MOST_WORDS: u64 = 64;

const ALLOWS_INPUT_LAYOUT: u32 = 0x1;
pub(super) const ALLOWS_STREAM_OUTPUT: u32 = 0x40;
const INDEXES_RESOURCE_HEAP: (u32, &str) = (0x400, "CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED");
const INDEXES_SAMPLER_HEAP: (u32, &str) = (0x800, "SAMPLER_HEAP_DIRECTLY_INDEXED");
/// No source promises that its descriptors or their data stay as they are, or that all of an array is bound.
const DESCRIPTORS_VOLATILE: u32 = 0x1;
const DATA_VOLATILE: u32 = 0x2;
/// The offset of a range that follows the one before it.
const APPEND: u32 = u32::MAX;

fn stage_of(prepared: &Prepared) -> Stage {
    prepared.shader.program.target.stage
}

fn fault_of_stage(position: usize, prepared: &Prepared, error: Diagnostic) -> Fault {
    let origin = prepared.shader.legal.functions.first().map(|function| function.header.origin);
    Fault { error: error.or_at(origin.unwrap_or_default()), stage: Some(position), other: None }
}

/// The root signature that the sources have, if any does.
pub(super) fn of_sources(stages: &[Prepared]) -> Result<Option<RootSignature>, Fault> {
    let own = stages.iter().enumerate().filter_map(|(at, it)| Some((at, it, it.shader.root_signature.as_ref()?)));
    let mut own = own.map(|(position, stage, signature)| (position, stage, signature.for_shader()));
    let Some((_, first, signature)) = own.next() else { return Ok(None) };
    if let Some((position, stage, _)) = own.find(|(.., other)| *other != signature) {
        let error = RootSignaturesDiffer { stage: stage_of(stage).name(), other: stage_of(first).name() };
        return Err(fault_of_stage(position, stage, error.into()));
    }
    for (position, stage) in stages.iter().enumerate() {
        if let Some((_, flag)) = heap_flags(stage).find(|(flag, _)| signature.flags & flag == 0) {
            return Err(fault_of_stage(
                position,
                stage,
                HeapWithoutFlag { stage: stage_of(stage).name(), flag }.into(),
            ));
        }
    }
    Ok(Some(signature.into_owned()))
}

/// A flag and its name for each handle that a stage takes from a heap.
fn heap_flags(stage: &Prepared) -> impl Iterator<Item = (u32, &'static str)> {
    let legal = &stage.shader.legal;
    let kinds = legal.functions.iter().flat_map(|function| function.instructions().map(|value| function[value].kind));
    kinds.filter_map(|kind| {
        let Kind::Handle { resource, .. } = kind else { return None };
        let resource = Some(&legal.shader.resources[resource]).filter(|it| it.placement == Placement::Heap)?;
        Some(if resource.binding.ty.class == ResourceClass::Sampler {
            INDEXES_SAMPLER_HEAP
        } else {
            INDEXES_RESOURCE_HEAP
        })
    })
}

/// Root constants come first, since they change most often. Then each group or space has a table, and one of samplers.
pub(super) fn make(layout: &Layout, stages: &[Prepared]) -> RootSignature {
    let mut constants = Vec::new();
    let mut tables = BTreeMap::<_, Vec<&Shared>>::new();
    for shared in &layout.resources {
        let is_constant = |it: &Declaration| matches!(it.purpose, Purpose::Immediates | Purpose::RuntimeData);
        match shared.declarations.iter().any(is_constant) {
            true => constants.push(shared),
            false => {
                tables.entry((shared.table, shared.first().class() == ResourceClass::Sampler)).or_default().push(shared)
            }
        }
    }
    constants.sort_by_key(|shared| shared.first().purpose == Purpose::RuntimeData);
    let mut parameters: Vec<_> = constants.into_iter().map(|shared| root_constants(shared, layout)).collect();
    for mut members in tables.into_values() {
        let class_order = |shared: &Shared| (shared.first().class() != ResourceClass::CBuffer, shared.first().class());
        members.sort_by_key(|it| {
            (it.is_unbounded(), it.group_and_binding(), class_order(it), it.register.space, it.register.number)
        });
        // Nothing can follow an array without a length, so each further one has a table of its own.
        parameters.extend(members.split_inclusive(|it| it.is_unbounded()).map(table));
    }
    RootSignature { flags: flags(layout, stages), parameters, ..RootSignature::default() }
}

fn visibility(members: &[&Shared]) -> ShaderVisibility {
    let mut stages = members.iter().flat_map(|shared| &shared.declarations).map(|declaration| declaration.stage);
    let only = stages.next().filter(|&first| stages.all(|stage| stage == first));
    STAGES.iter().find(|row| Some(row.0) == only).map_or(ShaderVisibility::All, |row| row.1)
}

/// All of the struct that the application gets, so that it can set that whole.
fn root_constants(shared: &Shared, layout: &Layout) -> RootParameter {
    let declared = shared.declarations.iter().map(|declaration| declaration.binding.ty.size);
    let bytes = declared.chain(shared.first().content.map(|content| layout.types.size(content))).max().unwrap_or(0);
    let (register, space) = (shared.register.number, shared.register.space);
    let kind = RootParameterKind::Constants { register, space, count: bytes.div_ceil(4) };
    RootParameter { visibility: visibility(&[shared]), kind }
}

fn table(members: &[&Shared]) -> RootParameter {
    let range = |shared: &&Shared| DescriptorRange {
        class: shared.first().class(),
        count: shared.first().binding.range_size,
        register: shared.register.number,
        space: shared.register.space,
        flags: DESCRIPTORS_VOLATILE | if shared.first().class() == ResourceClass::Sampler { 0 } else { DATA_VOLATILE },
        offset: APPEND,
    };
    RootParameter {
        visibility: visibility(members),
        kind: RootParameterKind::Table(members.iter().map(range).collect()),
    }
}

fn flags(layout: &Layout, stages: &[Prepared]) -> u32 {
    let mut flags = stages.iter().flat_map(heap_flags).fold(0, |flags, (flag, _)| flags | flag);
    for entry in stages.iter().flat_map(|stage| &stage.shader.program.entries) {
        if entry.stage == Stage::Vertex && entry.signatures.input.iter().any(|it| it.kind == SemanticKind::Arbitrary) {
            flags |= ALLOWS_INPUT_LAYOUT;
        }
        if entry.signatures.output.iter().any(|output| output.stream > 0) {
            flags |= ALLOWS_STREAM_OUTPUT;
        }
    }
    let has = |wanted| stages.iter().any(|stage| stage_of(stage) == wanted);
    for (stage, _, denial) in STAGES.into_iter().filter(|_| !has(Stage::Compute)) {
        let binds = layout.resources.iter().flat_map(|shared| &shared.declarations).any(|it| it.stage == stage);
        let indexes = stages.iter().any(|it| stage_of(it) == stage && heap_flags(it).next().is_some());
        // Runtimes without mesh shaders do not know the flags for those.
        let is_known = has(Stage::Mesh) || !matches!(stage, Stage::Amplification | Stage::Mesh);
        flags |= if is_known && !binds && !indexes { denial } else { 0 };
    }
    flags
}

/// Where each range of a table starts, and last where the table ends; `None` past an array without a length.
fn offsets(ranges: &[DescriptorRange]) -> (Vec<u32>, Option<u32>) {
    let mut next = 0;
    let mut size = Some(0);
    let place = |range: &DescriptorRange| {
        let offset = if range.offset == APPEND { next } else { range.offset };
        next = offset.saturating_add(range.count);
        size = size.filter(|_| range.count != Resource::UNBOUNDED).map(|size| next.max(size));
        offset
    };
    (ranges.iter().map(place).collect(), size)
}

/// The descriptors of a table, or the words of root constants. `None` for a table without an end.
pub(super) fn size(parameter: &RootParameter) -> Option<u32> {
    match &parameter.kind {
        RootParameterKind::Table(ranges) => offsets(ranges).1,
        RootParameterKind::Constants { count, .. } => Some(*count),
        RootParameterKind::Descriptor { .. } => Some(1),
    }
}

fn check_size(signature: &RootSignature, layout: &Layout) -> Result<(), Fault> {
    let (mut words, mut constants) = (0, 0);
    for parameter in &signature.parameters {
        match parameter.kind {
            RootParameterKind::Table(_) => words += 1,
            RootParameterKind::Descriptor { .. } => words += 2,
            RootParameterKind::Constants { count, .. } => constants += u64::from(count),
        }
    }
    if words + constants <= MOST_WORDS {
        return Ok(());
    }
    let error = Diagnostic::from(LargeRootSignature { words: words + constants, constants });
    let mut declarations = layout.resources.iter().flat_map(|shared| &shared.declarations);
    let immediates = declarations.find(|declaration| declaration.purpose == Purpose::Immediates);
    Err(immediates.map_or_else(|| error.clone().into(), |immediates| immediates.fault(error.clone())))
}

/// Checks that the root signature serves every stage, and finds each resource in it.
pub(super) fn bindings(signature: &RootSignature, layout: &Layout, stages: &[Prepared]) -> Result<Vec<Binding>, Fault> {
    check_size(signature, layout)?;
    let bound = signature.check()?;
    let starts = signature.parameters.iter().map(|parameter| match &parameter.kind {
        RootParameterKind::Table(ranges) => offsets(ranges).0,
        _ => Vec::new(),
    });
    let starts: Vec<_> = starts.collect();
    let mut bindings = Vec::<Binding>::new();
    for shared in &layout.resources {
        let mut places = Vec::new();
        for declaration in &shared.declarations {
            let slot = bound.slot_of(declaration.stage, declaration.bound_at(shared.register), &declaration.name);
            let place = slot.and_then(|slot| place(signature, &starts, slot, shared, declaration, stages));
            places.push(place.map_err(|error| declaration.fault(error))?);
        }
        let placed = || shared.declarations.iter().zip(places.iter().copied());
        let first = bindings.len();
        for (declaration, place) in placed() {
            if bindings[first..].iter().any(|known| known.name == declaration.name && known.place == place) {
                continue;
            }
            bindings.push(Binding {
                name: declaration.name.clone(),
                group_and_binding: shared.group_and_binding(),
                class: declaration.class(),
                kind: declaration.binding.ty.kind,
                register: shared.register,
                count: Some(declaration.binding.range_size).filter(|&count| count != Resource::UNBOUNDED),
                stages: placed().filter(|&(_, other)| other == place).map(|(it, _)| it.stage).collect(),
                place,
                content: declaration.content,
                pads_to_rows: declaration.language != Language::Wgsl,
            });
        }
    }
    bindings.sort_by_key(|binding| binding.place.parameter_and_offset().ok_or(binding.register.number));
    Ok(bindings)
}

/// `starts` are the offsets of each table's ranges.
fn place(
    signature: &RootSignature,
    starts: &[Vec<u32>],
    slot: Slot,
    shared: &Shared,
    declaration: &Declaration,
    stages: &[Prepared],
) -> Result<RootPlace, Diagnostic> {
    let (index, range) = match slot {
        Slot::Sampler(index) => return Ok(RootPlace::StaticSampler { index: index as u32 }),
        Slot::Whole => return Err(Internal { what: "a binding has no place" }.into()),
        Slot::Parameter(index) => (index, 0),
        Slot::Range(index, range) => (index, range),
    };
    let parameter = index as u32;
    match signature.parameters[index].kind {
        RootParameterKind::Table(ref ranges) => {
            let offset = starts[index][range].saturating_add(shared.register.number - ranges[range].register);
            Ok(RootPlace::Table { parameter, offset })
        }
        RootParameterKind::Descriptor { .. } => Ok(RootPlace::Descriptor { parameter }),
        RootParameterKind::Constants { count: given, .. } => {
            match words_read(declaration, &stages[declaration.position]) {
                read if read > given => Err(FewRootConstants { name: declaration.name.clone(), read, given }.into()),
                _ => Ok(RootPlace::Constants { parameter }),
            }
        }
    }
}

/// Up to the end of the last variable that the source names.
fn words_read(declaration: &Declaration, stage: &Prepared) -> u32 {
    let shader = &stage.shader.legal.shader;
    let members =
        shader.resources[declaration.id].content.map_or(&[][..], |content| shader.data_types.members(content));
    let read = members.iter().filter(|member| member.may_be_read);
    let end = read.map(|member| member.offset.saturating_add(shader.data_types.extent(member.ty).in_rows)).max();
    end.unwrap_or(0).min(declaration.binding.ty.size).div_ceil(4)
}
