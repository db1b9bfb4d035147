//! Disassembling: a container, a debug file or bitcode to a listing.

use crate::container::{Container, Part, PartCode, ProgramPart, is_container, pdb};
use crate::diagnostic::table::NotBinary;
use crate::diagnostic::{Limits, Result};
use crate::listing::listing;
use crate::llvm::{self, Dialect, Module, bitcode};

/// The listing that DXC prints, of a container, of a PDB, of bare bitcode, or of a part `DXIL` or `ILDB` in a file of its own.
///
/// If a container has `ILDB`, that module is listed. Bitcode of today's LLVM is listed in its form for LLVM 3.7.
///
/// ```
/// # let container = dixel::assemble(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/listings/fill.ll")), &Default::default())?;
/// let listing = dixel::disassemble(&container)?;
/// assert!(listing.contains("define void @fill()"));
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
pub fn disassemble(binary: &[u8]) -> Result<String> {
    list(binary).map_err(|error| error.located(None))
}

fn list(binary: &[u8]) -> Result<String> {
    let limits = Limits::default();
    limits.check_input_bytes(binary.len() as u64)?;
    if is_container(binary) {
        let container = Container::read(binary)?;
        let part = container.part(PartCode::ILDB).map_or_else(|| container.required(PartCode::DXIL), Ok)?;
        listing(&ProgramPart::read(part)?.module()?, Some(&container))
    } else if pdb::is_pdb(binary) {
        let (_, bytes) = pdb::read(binary)?;
        let container = Container::read(&bytes)?;
        let part =
            container.required(PartCode::ILDB).map_err(|error| error.with_note("a PDB of `-Zs` holds no code"))?;
        listing(&ProgramPart::read(part)?.module()?, Some(&container))
    } else if bitcode::is_bitcode(binary) {
        listing(&in_old_dialect(bitcode::read(binary, &limits)?)?, None)
    } else if ProgramPart::has_tag(binary) {
        listing(&ProgramPart::read(Part { code: PartCode::ILDB, offset: 0, data: binary })?.module()?, None)
    } else {
        Err(NotBinary {}.into())
    }
}

/// A module that is DXIL already is not verified, since a fault is a reason to look at it.
fn in_old_dialect(module: Module) -> Result<Module> {
    if module.dialect == Dialect::Dxil {
        return Ok(module);
    }
    llvm::verify(&module)?;
    llvm::downgrade(&module)
}
