//! Builds the signed container of a module, with the parts in DXC's order.

use smallvec::SmallVec;

use super::debug::{self, ShaderHash};
use super::pipeline_state::{self, Binding};
use super::root_signature::RootSignatureVersion;
use super::signature::{self, Order};
use super::{Container, PartCode, ProgramPart, RootSignature, Writer, compiler_version, runtime_data};
use crate::diagnostic::Result;
use crate::diagnostic::table::{LongDebugName, RootInLibrary, RootVersion};
use crate::dxil::{Analysis, Program};
use crate::llvm::Module;

/// Room for the parts that are not bitcode: so much, and so much more for each resource and each element of a signature.
const SMALL_PARTS_BYTES: usize = 256;
const BYTES_FOR_EACH: usize = 72;

/// The parts that follow from the module. Any other can be kept from an earlier container.
const DERIVED: [PartCode; 10] = {
    use PartCode as P;
    [P::DXIL, P::ILDB, P::HASH, P::SFI0, P::ISG1, P::OSG1, P::PSG1, P::PSV0, P::RDAT, P::VERS]
};

/// What a container holds beside its module.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extras<'a> {
    pub root_signature: Option<&'a RootSignature>,
    /// The bitcode for `STAT`.
    pub reflection_bitcode: Option<&'a [u8]>,
    /// The bitcode for `ILDB`.
    pub debug_bitcode: Option<&'a [u8]>,
    /// The name for `ILDN`. With `debug_bitcode`, the default is made from the hash.
    pub debug_name: Option<&'a str>,
    /// Gives its subobjects, and each part that neither the module nor the fields above give.
    pub original: Option<&'a Container<'a>>,
}

/// `bitcode` is the module's, and `program` is what its metadata says. Refuses a root signature that is invalid or
/// misses a binding.
pub(crate) fn package(
    module: &Module,
    program: &Program,
    analysis: &Analysis,
    bitcode: &[u8],
    extras: Extras,
) -> Result<Vec<u8>> {
    let root_signature = extras.root_signature.map(RootSignature::for_shader);
    if let Some(root_signature) = &root_signature {
        check_root_signature(root_signature, program)?;
    }
    if let Some(length) = extras.debug_name.map(str::len).filter(|&length| length > u16::MAX.into()) {
        return Err(LongDebugName { length }.into());
    }
    let target = program.target;
    let hash = ShaderHash::of(bitcode);
    let mut codes = described_parts(program);
    codes.extend(extras.root_signature.map(|_| PartCode::RTS0));
    codes.extend(extras.debug_bitcode.map(|_| PartCode::ILDB));
    codes.extend(extras.reflection_bitcode.map(|_| PartCode::STAT));
    let has_name = target.has_validator(1) && (extras.debug_bitcode.is_some() || extras.debug_name.is_some());
    codes.extend(has_name.then_some(PartCode::ILDN));
    codes.extend(target.has_validator(5).then_some(PartCode::HASH));
    codes.push(PartCode::DXIL);
    let originals = extras.original.iter().flat_map(|original| &original.parts);
    let kept = originals.filter(|part| !DERIVED.contains(&part.code) && !codes.contains(&part.code));

    let modules = [Some(bitcode), extras.debug_bitcode, extras.reflection_bitcode];
    let signatures = program.entries.iter().map(|entry| &entry.signatures);
    let elements: usize = signatures.map(|all| all.input.len() + all.output.len() + all.patch.len()).sum();
    let described = SMALL_PARTS_BYTES + BYTES_FOR_EACH * (elements + program.resources.iter().count());
    let capacity = described + modules.into_iter().flatten().map(<[u8]>::len).sum::<usize>();
    let mut writer = Writer::new(codes.len() + kept.clone().count(), capacity);
    for &code in &codes {
        writer.part(code, |out| -> Result<()> {
            match code {
                PartCode::RTS0 => root_signature.iter().for_each(|signature| signature.write(out)),
                PartCode::ILDB => ProgramPart::write(out, target, extras.debug_bitcode.unwrap_or_default()),
                PartCode::STAT => ProgramPart::write(out, target, extras.reflection_bitcode.unwrap_or_default()),
                PartCode::ILDN => debug::write_name(out, extras.debug_name.unwrap_or(&hash.file_name())),
                PartCode::HASH => hash.write(out),
                PartCode::DXIL => ProgramPart::write(out, target, bitcode),
                _ => write_described(out, code, module, program, analysis, extras.original)?,
            }
            Ok(())
        })?;
    }
    kept.for_each(|part| writer.copy(part.code, part.data));
    Ok(writer.finish())
}

/// The parts in which the runtime reads about a program.
pub(crate) fn described_parts(program: &Program) -> SmallVec<[PartCode; 12]> {
    let mut codes = SmallVec::from_slice(&[PartCode::SFI0]);
    if let Some(entry) = program.shader() {
        codes.extend([PartCode::ISG1, PartCode::OSG1]);
        codes.extend((!entry.signatures.patch.is_empty()).then_some(PartCode::PSG1));
        codes.push(PartCode::PSV0);
    } else {
        codes.extend(program.target.has_validator(8).then_some(PartCode::VERS));
        codes.push(PartCode::RDAT);
    }
    codes
}

/// Appends one of [`described_parts`].
pub(crate) fn write_described(
    out: &mut Vec<u8>,
    code: PartCode,
    module: &Module,
    program: &Program,
    analysis: &Analysis,
    original: Option<&Container>,
) -> Result<()> {
    match (code, program.shader()) {
        (PartCode::SFI0, _) => out.extend(program.flags.features().to_le_bytes()),
        (PartCode::VERS, _) => compiler_version::write(out),
        (_, None) => runtime_data::write(out, module, program, analysis, original)?,
        (PartCode::PSV0, Some(entry)) => {
            pipeline_state::write(out, module, program, entry, pipeline_state::version_for(program.target));
        }
        (_, Some(entry)) => signature::write(out, program, entry, code, Order::Partitioned),
    }
    Ok(())
}

pub(crate) fn check_root_signature(root_signature: &RootSignature, program: &Program) -> Result<()> {
    if program.is_library() {
        return Err(RootInLibrary {}.into());
    }
    if root_signature.version > RootSignatureVersion::V1_1 {
        return Err(RootVersion {}.into());
    }
    let bound = root_signature.check()?;
    program
        .resources
        .iter()
        .try_for_each(|resource| bound.cover(program.target.stage, Binding::of(resource), &resource.name))
}
