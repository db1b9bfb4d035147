//! Debug info for a shader that was read from text: a line and a column for each instruction, and the text itself.
//!
//! An origin does not say through which calls it was reached, so every line has the entry point as its scope.

use hashbrown::HashMap;

use super::named;
use crate::diagnostic::Origin;
use crate::emit::trace::{Trace, TracedFunction};
use crate::llvm::DebugKind::{CompileUnit, File, LexicalBlockFile, Location, Subprogram, SubroutineType};
use crate::llvm::FieldValue::{Int, Node};
use crate::llvm::debug::{UNITS, dwarf};
use crate::llvm::{Field, Header, Metadata, MetadataId, Module};
use crate::shader::LineAndColumn;

const FULL_DEBUG: u64 = 1;

/// `files` are names and texts, the main file first.
pub(super) fn describe<'a>(
    module: &mut Module,
    trace: &Trace,
    files: &[(&str, &str)],
    place: &dyn Fn(Origin) -> Option<(&'a str, LineAndColumn)>,
) {
    let (Some(&TracedFunction { function, origin }), Some(&(main, _))) = (trace.functions.first(), files.first())
    else {
        return;
    };
    let (entry_file, first_line) = place(origin).map_or((main, 1), |(file, place)| (file, place.line));
    let entry = entry_scope(module, module[function].header, entry_file, first_line);
    let mut scopes = HashMap::new();
    scopes.insert(entry_file, entry);
    for (inst, &origin) in module.insts.ids().zip(&trace.origins) {
        module.insts[inst].location = place(origin).map(|(file, LineAndColumn { line, column })| {
            let scope = *scopes.entry(file).or_insert_with(|| scope_in_file(module, entry, file));
            let fields = [(Field::Line, Int(line)), (Field::Column, Int(column)), (Field::Scope, Node(scope))];
            module.md_debug(false, Location, fields)
        });
    }
    named::add_flags(module);
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_bytes(), text.as_bytes())).collect();
    named::embed_sources(module, &files);
}

/// The part of a scope that lies in another file.
fn scope_in_file(module: &mut Module, scope: MetadataId, name: &str) -> MetadataId {
    let name = module.md_string(name);
    let file = module.md_debug(false, File, [(Field::Filename, Node(name))]);
    module.md_debug(false, LexicalBlockFile, [(Field::Scope, Node(scope)), (Field::File, Node(file))])
}

/// Adds a compile unit, and returns its only subprogram.
fn entry_scope(module: &mut Module, entry: Header, file_name: &str, line: u64) -> MetadataId {
    let name = module.metadata.add(Metadata::String(entry.name));
    let names = [(Field::Name, Node(name)), (Field::Function, Node(module.md_constant(entry.address)))];
    let file_name = module.md_string(file_name);
    let producer = module.md_string(env!("CARGO_PKG_NAME"));
    let no_result = module.md_tuple(&[None]);
    let file = Node(module.md_debug(false, File, [(Field::Filename, Node(file_name))]));
    let ty = Node(module.md_debug(false, SubroutineType, [(Field::Types, Node(no_result))]));
    let common = [(Field::File, file), (Field::IsOptimized, Int(1))];
    let fields = [
        (Field::Scope, file),
        (Field::Type, ty),
        (Field::IsDefinition, Int(1)),
        (Field::Line, Int(line)),
        (Field::ScopeLine, Int(line)),
    ];
    let subprogram = module.md_debug(true, Subprogram, fields.into_iter().chain(common).chain(names));
    let fields = [
        (Field::Language, Int(dwarf::LANGUAGE_C_PLUS_PLUS)),
        (Field::Producer, Node(producer)),
        (Field::EmissionKind, Int(FULL_DEBUG)),
        (Field::Subprograms, Node(module.md_tuple(&[Some(subprogram)]))),
    ];
    let unit = module.md_debug(true, CompileUnit, fields.into_iter().chain(common));
    module.add_named_metadata(UNITS, vec![unit]);
    subprogram
}
