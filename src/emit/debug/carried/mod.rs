//! Carries the input's debug info over to the output: locations through inlining, variables through scalarising.

mod location;
mod variable;

use hashbrown::HashSet;

use self::location::Locator;
use super::{calls, named};
use crate::diagnostic::Result;
use crate::emit::trace::Trace;
use crate::llvm::debug::UNITS;
use crate::llvm::downgrade::Importer;
use crate::llvm::inlining::Origins;
use crate::llvm::{DebugKind, Field, Metadata, Module};

/// Adds debug info to `output`, if `input` has any.
pub(super) fn describe(input: &Module, origins: &Origins, output: &mut Module, trace: &Trace) -> Result<()> {
    if input.named_metadata(UNITS).is_empty() {
        return Ok(());
    }
    let mut locator = Locator::new(input, origins, Importer::new(input), output, trace)?;
    for (inst, &origin) in output.insts.ids().zip(&trace.origins) {
        output.insts[inst].location = locator.at(output, origin)?;
    }
    let calls = variable::calls(&mut locator, output, trace)?;
    calls::insert_all(output, trace, calls);

    let mut importer = locator.importer;
    input.named_metadata(UNITS).iter().try_for_each(|&unit| importer.node(output, unit).map(drop))?;
    sources(input, &mut importer, output)?;
    importer.finish(output);
    named::add_flags(output);
    Ok(())
}

/// Clang 23 lists the sources as DXC does. Other producers can put each file's text into its `DIFile`.
fn sources(input: &Module, importer: &mut Importer, output: &mut Module) -> Result<()> {
    let listed: Vec<_> =
        input.metadata.named.iter().filter(|named| input[named.name].starts_with(b"dx.source.")).collect();
    for named in &listed {
        let nodes = named
            .operands
            .iter()
            .filter_map(|&node| importer.node(output, node).transpose())
            .collect::<Result<Vec<_>>>()?;
        output.add_named_metadata(&input.text(named.name), nodes);
    }
    if !listed.is_empty() {
        return Ok(());
    }
    let nodes = input.metadata.nodes.arena().iter();
    let files = nodes.filter(|(_, node)| matches!(node, Metadata::Debug { kind: DebugKind::File, .. }));
    let mut files: Vec<_> = files
        .map(|(file, _)| (input.debug_string(file, Field::Filename), input.debug_string(file, Field::Source)))
        .collect();
    let main = input.named_metadata(UNITS).first().and_then(|&unit| input.debug_ref(unit, Field::File));
    let main = main.map(|file| input.debug_string(file, Field::Filename));
    let mut names = HashSet::new();
    files.retain(|&(name, text)| !text.is_empty() && names.insert(name));
    files.sort_by_key(|&(name, _)| (Some(name) != main, name));
    named::embed_sources(output, &files);
    Ok(())
}
