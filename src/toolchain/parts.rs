//! Listing, extracting, removing and adding the parts of a container.

use crate::container::pipeline_state::PipelineState;
use crate::container::{Container, Part, PartCode, ProgramPart, RootSignature, Writer, is_container};
use crate::diagnostic::table::{RootInLibrary, RootVersion, UnalignedPart};
use crate::diagnostic::{Limits, Result};
use crate::target::{RootSignatureVersion, Stage};

/// Its offset in the table of parts, its code and its size.
const BYTES_TO_FRAME_A_PART: u64 = 12;

/// Lists the parts of a container, also of one that FXC wrote.
///
/// ```
/// # let container = dixel::assemble(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/listings/fill.ll")), &Default::default())?;
/// let codes: Vec<_> = dixel::parts(&container)?.iter().map(|part| part.code.to_string()).collect();
/// assert_eq!(codes, ["SFI0", "ISG1", "OSG1", "PSV0", "HASH", "DXIL"]);
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
pub fn parts(container: &[u8]) -> Result<Vec<Part<'_>>> {
    with_container(container, |container| Ok(container.parts))
}

/// The bytes of one part.
///
/// ```
/// # let container = dixel::assemble(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/listings/fill.ll")), &Default::default())?;
/// let features = dixel::extract_part(&container, dixel::PartCode::SFI0)?;
/// assert_eq!(features, 0_u64.to_le_bytes());
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
pub fn extract_part(container: &[u8], code: PartCode) -> Result<&[u8]> {
    with_container(container, |container| Ok(container.required(code)?.data))
}

/// A signed copy of a container, without this part if it has it. Like [`sign`](crate::sign), it does not validate.
///
/// ```
/// # let container = dixel::assemble(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/listings/fill.ll")), &Default::default())?;
/// let smaller = dixel::remove_part(&container, dixel::PartCode::HASH)?;
/// assert_eq!(dixel::parts(&smaller)?.len(), 5);
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
pub fn remove_part(container: &[u8], code: PartCode) -> Result<Vec<u8>> {
    with_container(container, |container| Ok(Writer::of_parts(&parts_without(&container, code))))
}

/// A signed copy of a container, with `data` as the part `code`. It replaces a part of that code. Like
/// [`sign`](crate::sign), it does not validate.
///
/// For any part but [`PartCode::PRIV`], `data` may also be a container that has the part, such as one compiled for
/// `rootsig_1_1`. A root signature must be valid and cover the shader's bindings.
///
/// ```
/// # let container = dixel::assemble(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/listings/fill.ll")), &Default::default())?;
/// let tagged = dixel::add_part(&container, dixel::PartCode::PRIV, b"build 1234")?;
/// assert_eq!(dixel::extract_part(&tagged, dixel::PartCode::PRIV)?, b"build 1234");
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
pub fn add_part(container: &[u8], code: PartCode, data: &[u8]) -> Result<Vec<u8>> {
    let data = if code != PartCode::PRIV && is_container(data) { extract_part(data, code)? } else { data };
    with_container(container, |container| {
        if code == PartCode::RTS0 {
            check_root_signature(&container, data)?;
        }
        // Old validator versions leave signatures unaligned, so a part may stay as unaligned as it was.
        let old_size = container.part(code).map_or(0, |part| part.data.len());
        if code != PartCode::PRIV && data.len() % 4 != 0 && old_size % 4 == 0 {
            return Err(UnalignedPart { part: code.to_string(), size: data.len() }.into());
        }
        // A larger container could not be read again.
        let size = container.bytes.len() as u64 + data.len() as u64;
        Limits::default().check_input_bytes(match container.part(code) {
            Some(old) => size - old.data.len() as u64,
            None => size + BYTES_TO_FRAME_A_PART,
        })?;
        let position = |code| container.parts.iter().position(|part| part.code == code);
        let mut parts = parts_without(&container, code);
        // Private data may have any size, so it stays last.
        let place = position(code).or(position(PartCode::PRIV)).unwrap_or(parts.len());
        parts.insert(place, Part { code, offset: 0, data });
        Ok(Writer::of_parts(&parts))
    })
}

/// Runs `job` on the parsed container, and gives an error its place in the file.
fn with_container<'a, T>(container: &'a [u8], job: impl FnOnce(Container<'a>) -> Result<T>) -> Result<T> {
    Container::read(container).and_then(job).map_err(|error| error.located(None))
}

fn parts_without<'a>(container: &Container<'a>, code: PartCode) -> Vec<Part<'a>> {
    container.parts.iter().filter(|part| part.code != code).copied().collect()
}

/// Checks it as the runtime does, against `PSV0`.
fn check_root_signature(container: &Container, data: &[u8]) -> Result<()> {
    let signature = RootSignature::read(data)?;
    let bound = signature.check()?;
    let Some(program) = container.part(PartCode::DXIL) else { return Ok(()) };
    let stage = ProgramPart::read(program)?.known_stage()?;
    if stage == Stage::Library {
        return Err(RootInLibrary {}.into());
    }
    if signature.version > RootSignatureVersion::V1_1 {
        return Err(RootVersion {}.into());
    }
    let state = PipelineState::read(container.required(PartCode::PSV0)?.data)?;
    state.bindings().try_for_each(|binding| bound.cover(stage, binding, ""))
}
