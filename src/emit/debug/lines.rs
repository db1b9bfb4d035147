//! Debug info for a shader that was read from text: a line and a column for each instruction, and the text itself.
//!
//! An origin does not say through which calls it was reached, so every line has the entry point as its scope.

use super::unit;
use crate::emit::trace::{Trace, TracedFunction};
use crate::llvm::Module;
use crate::shader::SourceText;

pub(super) fn describe(module: &mut Module, trace: &Trace, source: &SourceText) {
    let Some(&TracedFunction { function, origin, .. }) = trace.functions.first() else { return };
    let file = unit::file(module, source.name);
    let entry = unit::entry_subprogram(module, function, file, source.place(origin).map_or(1, |place| place.line));
    for (inst, &origin) in module.insts.ids().zip(&trace.origins) {
        module.insts[inst].location =
            source.place(origin).map(|place| unit::location(module, false, place, entry, None));
    }
    unit::finish(module, file, &[Some(entry)], &[(source.name, source.text)]);
}
