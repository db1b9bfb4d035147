//! Debug files: a PDB from a container, and the container from a PDB.

use crate::container::debug::{self, ShaderHash};
use crate::container::{Container, Part, PartCode, ProgramPart, Writer, is_container, pdb};
use crate::diagnostic::table::NotDebugFile;
use crate::diagnostic::{Limits, Result};

/// What a debug file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DebugFile {
    /// The id of a PDB, which is its shader's hash. The other forms have none.
    pub id: Option<[u8; 16]>,
    /// A container, for [`parts`](crate::parts) and [`reflect`](crate::reflect). In a PDB it has no part `DXIL`.
    pub container: Vec<u8>,
}

/// The PDB for a container that has debug info, in the form that PIX and RenderDoc take from DXC.
///
/// Tools look for it under the name in the part `ILDN`, which [`Options::debug_name`](crate::Options::debug_name) sets.
/// The container needs its part `ILDB` no more.
///
/// ```
/// let mut options = dixel::Options::default();
/// options.debug_info = true;
/// let container = dixel::Compiler::new().compile(b"@compute @workgroup_size(8) fn main() {}", &options)?;
/// let pdb = dixel::write_debug_file(&container)?;
/// assert_eq!(dixel::read_debug_file(&pdb)?.id, dixel::reflect(&container)?.hash);
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
pub fn write_debug_file(container: &[u8]) -> Result<Vec<u8>> {
    let write = |container: Container| {
        container.required(PartCode::ILDB)?;
        Ok(debug::pdb_of(&container, ShaderHash::in_container(&container)?, None))
    };
    Container::read(container).and_then(write).map_err(|error| error.located(None))
}

/// Opens a debug file of dixel's or of DXC's: a PDB, a container, or a part `ILDB` in a file of its own.
///
/// ```
/// # let container = dixel::assemble(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/listings/fill.ll")), &Default::default())?;
/// assert_eq!(dixel::read_debug_file(&container)?.container, container);
/// assert_eq!(dixel::read_debug_file(b"text").unwrap_err().code(), "container.debug-file");
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
pub fn read_debug_file(file: &[u8]) -> Result<DebugFile> {
    open(file).map_err(|error| error.located(None))
}

fn open(file: &[u8]) -> Result<DebugFile> {
    Limits::default().check_input_bytes(file.len() as u64)?;
    let opened = if pdb::is_pdb(file) {
        let (id, container) = pdb::read(file)?;
        DebugFile { id: Some(id), container }
    } else if is_container(file) {
        DebugFile { id: None, container: file.to_vec() }
    } else if ProgramPart::has_tag(file) {
        DebugFile { id: None, container: Writer::of_parts(&[Part { code: PartCode::ILDB, offset: 0, data: file }]) }
    } else {
        return Err(NotDebugFile {}.into());
    };
    Container::read(&opened.container)?;
    Ok(opened)
}
