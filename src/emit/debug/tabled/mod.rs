//! Debug info from a front end's [`DebugTable`]: lines with their inlining chains, and variables with their values.

mod changes;
mod scopes;
mod types;

use hashbrown::{HashMap, HashSet};

use self::changes::Change;
use self::scopes::Scopes;
use super::{calls, unit};
use crate::arena::Arena;
use crate::diagnostic::Result;
use crate::diagnostic::table::Internal;
use crate::emit::trace::{Locate, Trace};
use crate::llvm::FieldValue::{Int, Node};
use crate::llvm::debug::dwarf;
use crate::llvm::downgrade::{DebugFunctions, Expression};
use crate::llvm::{DebugKind, Field, MetadataId, Module};
use crate::shader::{DebugTable, Site, SourceTypeId, SourceVariable, Subject};

/// `files` are names and texts, the main file first.
pub(super) fn describe<'a>(
    module: &mut Module,
    trace: &Trace,
    table: &DebugTable,
    files: &[(&'a str, &str)],
    locate: Locate<'a>,
) -> Result<()> {
    let Some(&(main, _)) = files.first() else { return Ok(()) };
    let sites: Option<Vec<Site>> = trace.origins.iter().map(|&origin| table.site(origin)).collect();
    let sites = sites.ok_or(Internal { what: "an instruction has no site" })?;
    let scopes = Scopes::new(module, table, &trace.functions, main, locate)?;
    for (inst, site) in module.insts.ids().zip(&sites) {
        module.insts[inst].location = scopes.location(module, site.scope, site.place);
    }
    let changes = changes::find(module, trace, table, &sites);
    add_calls(module, table, &scopes, &changes);
    let main = unit::file(module, main);
    unit::finish(module, main, &scopes.subprograms, files);
    Ok(())
}

/// The nodes that all calls for one variable share.
#[derive(Clone, Copy)]
struct Declared {
    variable: MetadataId,
    location: MetadataId,
}

/// What never has a value is left out.
fn add_calls(module: &mut Module, table: &DebugTable, scopes: &Scopes, changes: &[Change]) {
    let with_values = changes.iter().filter(|change| change.value.is_some());
    let ever_known: HashSet<_> =
        with_values.flat_map(|change| [change.subject, Subject { piece: None, ..change.subject }]).collect();
    let types = types::describe(module, table);
    let mut functions = DebugFunctions::default();
    let mut declared = HashMap::new();
    let mut placed = Vec::new();
    let mut wrappers = Vec::new();
    for &Change { before, subject, value } in changes.iter().filter(|change| ever_known.contains(&change.subject)) {
        let listed = &table.variables[subject.variable];
        let declared = declared.entry(subject.variable).or_insert_with(|| declare(module, scopes, &types, listed));
        let Some(Declared { variable, location }) = *declared else { continue };
        let piece = subject.piece.filter(|piece| piece.size < table.types[listed.ty].size);
        let expression = Expression::of_piece(piece.map(|piece| (piece.offset.into(), piece.size.into())));
        let wrapper = calls::wrap(module, value);
        let mut call = functions.call(module, false, wrapper, variable, &expression);
        call.location = Some(location);
        placed.push((before, call));
        wrappers.push(wrapper);
    }
    calls::insert_placed(module, &placed, wrappers);
}

/// `None` if the variable has no place in the source.
fn declare(
    module: &mut Module,
    scopes: &Scopes,
    types: &Arena<SourceTypeId, MetadataId>,
    listed: &SourceVariable,
) -> Option<Declared> {
    let location = scopes.location(module, listed.scope, listed.place)?;
    let (file, place) = scopes.place(module, listed.place);
    let tag = if listed.parameter.is_some() { dwarf::TAG_ARG_VARIABLE } else { dwarf::TAG_AUTO_VARIABLE };
    let fields = [
        (Field::Tag, Int(tag)),
        unit::name(module, &listed.name),
        (Field::Arg, Int(listed.parameter.unwrap_or(0).into())),
        (Field::Scope, Node(scopes.node(listed.scope))),
        (Field::File, Node(file)),
        (Field::Line, Int(place.line)),
        (Field::Type, Node(types[listed.ty])),
    ];
    Some(Declared { variable: module.md_debug(false, DebugKind::LocalVariable, fields), location })
}
