//! Debug info for WGSL: a line and a column for each instruction, and the text itself.
//!
//! An origin does not say through which calls it was reached, so every line has the entry point as its scope.

use crate::diagnostic::Origin;
use crate::emit::{Trace, debug};
use crate::llvm::DebugKind::{CompileUnit, File, Location, Subprogram, SubroutineType};
use crate::llvm::FieldValue::{Int, Node};
use crate::llvm::debug::{UNITS, dwarf};
use crate::llvm::{Field, Header, Metadata, MetadataId, Module};

const FULL_DEBUG: u64 = 1;

pub(crate) fn describe(module: &mut Module, trace: &Trace, name: &str, text: &str) {
    let starts: Vec<_> = [0].into_iter().chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1)).collect();
    let line_and_column = |offset: u32| {
        let line = starts.partition_point(|&start| start <= offset as usize);
        (line as u64, (offset as usize - starts[line - 1] + 1) as u64)
    };
    let place = |origin: Origin| origin.0.checked_sub(1).map(line_and_column);
    let Some(&(entry, origin)) = trace.functions.first() else { return };
    let scope = entry_scope(module, module[entry].header, name, place(origin).map_or(1, |(line, _)| line));
    for (inst, &origin) in module.insts.ids().zip(&trace.origins) {
        let fields =
            |(line, column)| [(Field::Line, Int(line)), (Field::Column, Int(column)), (Field::Scope, Node(scope))];
        module.insts[inst].location = place(origin).map(|place| module.md_debug(false, Location, fields(place)));
    }
    debug::add_flags(module);
    debug::embed_sources(module, &[(name.as_bytes(), text.as_bytes())]);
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
