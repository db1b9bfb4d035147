//! Adds debug info to a copy of the finished module. The module of the `DXIL` part is written first, so `-g` cannot change it.

mod calls;
mod carried;
mod lines;
mod named;
mod tabled;
mod unit;

#[cfg(feature = "hlsl")]
pub(crate) use named::record_arguments;

use super::trace::{Provenance, Trace};
use crate::diagnostic::Result;
use crate::llvm::Module;
use crate::shader::SourceText;

pub(crate) fn add_debug_info(module: &mut Module, trace: &Trace, provenance: Provenance) -> Result<()> {
    match provenance {
        Provenance::Unknown => {}
        Provenance::Text { name, text } => lines::describe(module, trace, &SourceText::new(name, text)),
        Provenance::Table { table, files, place } => tabled::describe(module, trace, table, files, place)?,
        Provenance::Llvm { module: input, origins } => carried::describe(input, origins, module, trace)?,
    }
    Ok(())
}
