//! The nodes that all debug info made from text has: files, subprograms and the compile unit.

use super::named;
use crate::dxil::unmangled;
use crate::llvm::DebugKind::{CompileUnit, File, Location, Subprogram, SubroutineType};
use crate::llvm::FieldValue::{Int, Node};
use crate::llvm::debug::{UNITS, dwarf};
use crate::llvm::{Field, FieldValue, FunctionId, Metadata, MetadataId, Module};
use crate::shader::LineAndColumn;

const FULL_DEBUG: u64 = 1;

pub(super) fn name(module: &mut Module, text: &str) -> (Field, FieldValue) {
    (Field::Name, Node(module.md_string(text)))
}

pub(super) fn file(module: &mut Module, name: &str) -> MetadataId {
    let name = module.md_string(name);
    module.md_debug(false, File, [(Field::Filename, Node(name))])
}

/// One that is the place of a call is `distinct`, which keeps the inlined copies apart.
pub(super) fn location(
    module: &mut Module,
    distinct: bool,
    LineAndColumn { line, column }: LineAndColumn,
    scope: MetadataId,
    inlined_at: Option<MetadataId>,
) -> MetadataId {
    let fields = [(Field::Line, Int(line)), (Field::Column, Int(column)), (Field::Scope, Node(scope))];
    module.md_debug(distinct, Location, fields.into_iter().chain(inlined_at.map(|at| (Field::InlinedAt, Node(at)))))
}

/// The subprogram of a function of the module.
pub(super) fn entry_subprogram(module: &mut Module, function: FunctionId, file: MetadataId, line: u64) -> MetadataId {
    let header = module[function].header;
    let plain = unmangled(&module[header.name]).to_vec();
    let plain = module.symbol(plain);
    let mut string = |symbol| Node(module.metadata.add(Metadata::String(symbol)));
    let mut names = vec![(Field::Name, string(plain))];
    names.extend((plain != header.name).then(|| (Field::LinkageName, string(header.name))));
    names.push((Field::Function, Node(module.md_constant(header.address))));
    subprogram(module, &names, file, line)
}

pub(super) fn subprogram(
    module: &mut Module,
    names: &[(Field, FieldValue)],
    file: MetadataId,
    line: u64,
) -> MetadataId {
    let no_result = module.md_tuple(&[None]);
    let ty = module.md_debug(false, SubroutineType, [(Field::Types, Node(no_result))]);
    let fields = [
        (Field::Scope, Node(file)),
        (Field::File, Node(file)),
        (Field::Type, Node(ty)),
        (Field::IsDefinition, Int(1)),
        (Field::IsOptimized, Int(1)),
        (Field::Line, Int(line)),
        (Field::ScopeLine, Int(line)),
    ];
    module.md_debug(true, Subprogram, fields.iter().chain(names).copied())
}

/// Adds the compile unit, the flags, and the `sources` by name and text, the main one first.
pub(super) fn finish(
    module: &mut Module,
    file: MetadataId,
    subprograms: &[Option<MetadataId>],
    sources: &[(&str, &str)],
) {
    let fields = [
        (Field::Language, Int(dwarf::LANGUAGE_C_PLUS_PLUS)),
        (Field::File, Node(file)),
        (Field::Producer, Node(module.md_string(env!("CARGO_PKG_NAME")))),
        (Field::IsOptimized, Int(1)),
        (Field::EmissionKind, Int(FULL_DEBUG)),
        (Field::Subprograms, Node(module.md_tuple(subprograms))),
    ];
    let unit = module.md_debug(true, CompileUnit, fields);
    module.add_named_metadata(UNITS, [unit]);
    named::add_flags(module);
    let sources: Vec<_> = sources.iter().map(|(name, text)| (name.as_bytes(), text.as_bytes())).collect();
    named::embed_sources(module, &sources);
}
