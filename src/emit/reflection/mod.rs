//! Makes the module of the part `STAT`, from which Direct3D's reflection reads names, types and statistics.
//!
//! It is the finished module's metadata without the code, and with the source's types for the buffers:
//!
//! ```llvm
//! ; DXIL
//! !1 = !{i32 0, %cbuffer.Bytes20* undef, !"Scene", ...}
//! ; STAT
//! %Scene = type { <4 x float>, float }
//! !1 = !{i32 0, %Scene* undef, !"Scene", ...}
//! !dx.typeAnnotations = !{!2}
//! !2 = !{i32 0, %Scene undef, !3}
//! !3 = !{i32 20, !4, !5}                                            ; the size, then each member
//! !4 = !{i32 6, !"tint", i32 3, i32 0, i32 7, i32 9, i32 9, i1 true}  ; name, offset, component type, is read
//! ```
//!
//! No second module is built. The few nodes that differ are added to the first, where nothing leads to them, and the
//! bitcode writer starts from other roots.

mod types;

use smallvec::{SmallVec, smallvec};

use self::types::Annotator;
use crate::diagnostic::Result;
use crate::diagnostic::table::Internal;
use crate::dxil::{self, Program, Reads, Resource, ResourceClass, ShaderFlags, entry_tag};
use crate::llvm::bitcode::Encoder;
use crate::llvm::{self, ConstKind, MetadataId, Module, NamedMetadata, TypeId};
use crate::shader::{self, ResourceId, Shader};

type Operands = SmallVec<[Option<MetadataId>; 16]>;

/// The positions of operands in the nodes of a resource and of an entry point.
const SYMBOL: usize = 1;
const NAME: usize = 2;
const RESOURCES: usize = 3;
const PROPERTIES: usize = 4;

/// The named metadata that reflection reads.
const SHOWN: [&str; 7] = [
    dxil::PRODUCER,
    dxil::VERSION,
    dxil::VALIDATOR_VERSION,
    dxil::SHADER_MODEL,
    dxil::RESOURCES,
    dxil::VIEW_ID_STATE,
    dxil::ENTRY_POINTS,
];

/// `resources` are those that `program` lists.
pub(super) fn write(
    module: &mut Module,
    program: &Program,
    shader: &Shader,
    resources: &[ResourceId],
    out: &mut Encoder,
) -> Result<()> {
    let mut named = shown_metadata(module, program);

    // A buffer's only variable is read, or the buffer would be gone.
    let has_choice = |resource: &shader::Resource| {
        resource.binding.ty.kind.has_variables()
            && resource.content.is_some_and(|content| shader.data_types.members(content).len() > 1)
    };
    let needs_reads = resources.iter().any(|&id| has_choice(&shader.resources[id]));
    let reads = needs_reads.then(|| Reads::new(module, program));

    let mut annotator = Annotator::new(module, &shader.data_types);
    let mut symbols = SmallVec::<[_; 16]>::new();
    for resource in resources.iter().map(|&id| &shader.resources[id]) {
        let declared = annotator.resource(resource, reads.as_ref().filter(|_| has_choice(resource)));
        symbols.push((resource.binding.ty.class, resource.binding.id, declared));
    }
    let has_16_bit_members = annotator.has_16_bit_members;
    let annotations = annotator.finish();
    symbols.sort_unstable_by_key(|&(class, id, _)| (class, id));
    replace_symbols(module, program, &mut named, symbols.iter().map(|&(.., declared)| declared))?;
    if has_16_bit_members && !program.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION) {
        // The code can do without native 16-bit types, but their sizes depend on the flag.
        set_flags(module, &mut named, program.flags | ShaderFlags::NATIVE_LOW_PRECISION)?;
    }

    finish(module, named, annotations, out)
}

/// The same for a module that dixel has not compiled. Its buffers have members only if it annotates their types itself.
pub(crate) fn write_as_it_is(module: &mut Module, program: &Program, out: &mut Encoder) -> Result<()> {
    let mut named = shown_metadata(module, program);
    replace_symbols(module, program, &mut named, std::iter::empty())?;
    // The annotations of structs start with 0. The others are those of functions.
    let zero = Some(module.md_i32(0));
    let is_of_structs = |&node: &MetadataId| module.as_tuple(node).is_some_and(|tuple| tuple.first() == Some(&zero));
    let annotations = module.named_metadata(dxil::TYPE_ANNOTATIONS).iter().copied().find(is_of_structs);
    finish(module, named, annotations, out)
}

fn shown_metadata(module: &mut Module, program: &Program) -> Vec<NamedMetadata> {
    let mut named = dxil::reflected_metadata(module, program);
    named.retain(|named| SHOWN.iter().any(|name| module[named.name] == *name.as_bytes()));
    named
}

fn finish(
    module: &mut Module,
    mut named: Vec<NamedMetadata>,
    annotations: Option<MetadataId>,
    out: &mut Encoder,
) -> Result<()> {
    // Version 0.0 is that of no validator, and counts as the latest.
    let zero = Some(module.md_i32(0));
    let no_version = module.md_tuple(&[zero, zero]);
    if let Ok(version) = first_node(module, &mut named, dxil::VALIDATOR_VERSION) {
        *version = no_version;
    }
    let counts: SmallVec<[_; 12]> = dxil::count_instructions(module).collect();
    let counts: Operands = counts
        .iter()
        .flat_map(|&(counter, count)| [module.md_string(counter.name()), module.md_i32(count)])
        .map(Some)
        .collect();
    let counters = (!counts.is_empty()).then(|| module.md_tuple(&counts));
    for (name, node) in [(dxil::TYPE_ANNOTATIONS, annotations), (dxil::COUNTERS, counters)] {
        named.extend(node.map(|node| NamedMetadata { name: module.symbol(name), operands: smallvec![node] }));
    }
    out.write_interface(module, &named, llvm::layout::DEFAULT)
}

/// Blanks the names of the resources in the module itself, as DXC does. A library keeps them for the linker.
pub(crate) fn strip_resource_names(module: &mut Module, program: &Program) -> Result<()> {
    if program.is_library() {
        return Ok(());
    }
    let mut named = std::mem::take(&mut module.metadata.named);
    edit_resources(module, program, &mut named, |module, _, fields| fields[NAME] = Some(module.md_string("")))?;
    module.metadata.named = named;
    Ok(())
}

/// Makes each resource's symbol an `undef`, since a library's is a variable and this module has none. It points to the next
/// of `declared`, or else to the same type as before.
fn replace_symbols(
    module: &mut Module,
    program: &Program,
    named: &mut [NamedMetadata],
    mut declared: impl Iterator<Item = Option<TypeId>>,
) -> Result<()> {
    edit_resources(module, program, named, |module, resource, fields| {
        if let Some(ty) = declared.next().flatten().or_else(|| resource.declared_type(module)) {
            let pointer = module.types.pointer_to(ty, 0);
            fields[SYMBOL] = undefined(module, pointer);
        }
    })
}

/// Leads `named` to copies of the resources' nodes, which `edit` gets class by class.
fn edit_resources(
    module: &mut Module,
    program: &Program,
    named: &mut [NamedMetadata],
    mut edit: impl FnMut(&mut Module, &Resource, &mut Operands),
) -> Result<()> {
    if program.resources.is_empty() {
        return Ok(());
    }
    let root = first_node(module, named, dxil::RESOURCES)?;
    let mut lists = operands(module, Some(*root))?;
    for (&class, list) in ResourceClass::ALL.iter().zip(&mut lists).filter(|(_, list)| list.is_some()) {
        let mut nodes = operands(module, *list)?;
        for (resource, node) in program.resources[class].iter().zip(&mut nodes) {
            let mut fields = operands(module, *node)?;
            edit(module, resource, &mut fields);
            *node = Some(module.md_tuple(&fields));
        }
        *list = Some(module.md_tuple(&nodes));
    }
    let edited = module.md_tuple(&lists);
    *root = edited;
    let entry = first_node(module, named, dxil::ENTRY_POINTS)?;
    let mut fields = operands(module, Some(*entry))?;
    fields[RESOURCES] = Some(edited);
    *entry = module.md_tuple(&fields);
    Ok(())
}

fn set_flags(module: &mut Module, named: &mut [NamedMetadata], flags: ShaderFlags) -> Result<()> {
    let entry = first_node(module, named, dxil::ENTRY_POINTS)?;
    let mut fields = operands(module, Some(*entry))?;
    let tag = Some(module.md_i32(entry_tag::FLAGS));
    let bits = module.constants.intern(TypeId::I64, ConstKind::Int(flags.bits()));
    let mut properties = Operands::from_slice(&[tag, Some(module.md_constant(bits))]);
    if fields[PROPERTIES].is_some() {
        properties
            .extend(operands(module, fields[PROPERTIES])?.chunks(2).filter(|pair| pair[0] != tag).flatten().copied());
    }
    fields[PROPERTIES] = Some(module.md_tuple(&properties));
    *entry = module.md_tuple(&fields);
    Ok(())
}

fn first_node<'n>(module: &Module, named: &'n mut [NamedMetadata], name: &str) -> Result<&'n mut MetadataId> {
    let found = named.iter_mut().find(|named| module[named.name] == *name.as_bytes());
    Ok(found.and_then(|named| named.operands.first_mut()).ok_or(Internal { what: "named metadata is missing" })?)
}

fn operands(module: &Module, node: Option<MetadataId>) -> Result<Operands> {
    let tuple = node.and_then(|node| module.as_tuple(node)).ok_or(Internal { what: "a node is no tuple" })?;
    Ok(Operands::from_slice(tuple))
}

/// Metadata names a type by a value of it.
fn undefined(module: &mut Module, ty: TypeId) -> Option<MetadataId> {
    let value = module.constants.intern(ty, ConstKind::Undef);
    Some(module.md_constant(value))
}
