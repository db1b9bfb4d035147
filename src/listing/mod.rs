//! A module's listing, with the comments that explain its DXIL.

mod header;
mod notes;

use crate::container::{Container, names};
use crate::diagnostic::Result;
use crate::dxil::Program;
use crate::llvm::Module;
use crate::llvm::print::Printer;

/// The listing of a module of LLVM 3.7, which `container` holds if there is one.
pub(crate) fn listing(module: &Module, container: Option<&Container>) -> Result<String> {
    let mut out = String::with_capacity(4096);
    // Broken metadata is a reason to look at a listing, so it costs only the comments that it would give.
    if let Ok((mut program, _)) = Program::read_with_faults(module) {
        if let Some(container) = container {
            program = names::with_names(program, container);
        }
        header::program(&mut out, &program);
    }
    if let Some(container) = container {
        header::parts(&mut out, container);
    }
    Printer::new(module).module(out, |inst, out| notes::instruction(out, module, &module[inst]))
}
