//! Assembling: a listing or bitcode to a signed container, or to bare LLVM 3.7 bitcode.

use super::stat;
use crate::container::{self, Container, Extras, PartCode, RootSignature, debug};
use crate::diagnostic::table::AlreadyAssembled;
use crate::diagnostic::{Limits, Result};
use crate::dxil::{self, Program};
use crate::llvm::{self, Dialect, MODULE_FLAGS, MetadataId, Module, bitcode};

/// Settings for [`assemble`]. Start from [`AssembleOptions::default`] and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AssembleOptions<'a> {
    /// The container that the listing came from. It gives what a module lacks: the root signature, subobjects, the debug
    /// file's name, and parts such as `PRIV`. Its reflection data, `STAT`, is kept only if that still describes the module.
    pub parts_from: Option<&'a [u8]>,
    /// Whether to make `STAT` of the module where none is kept, as DXC's assembler does. It has the module's names and
    /// counts of instructions, but no members of buffers that the module does not describe.
    pub add_reflection: bool,
}

/// Turns a DXIL module, as a listing or as bitcode, into a signed container.
///
/// It does not validate: [`validate`](crate::validate) the container before you hand it on, as `dixel as` does.
///
/// Each part that follows from the module is built from it. Debug info goes to `ILDB`, and is left out of `DXIL`.
///
/// ```
/// # let listing = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/listings/fill.ll"));
/// let container = dixel::assemble(listing.as_bytes(), &dixel::AssembleOptions::default())?;
/// assert!(container.starts_with(b"DXBC"));
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
pub fn assemble(module: &[u8], options: &AssembleOptions) -> Result<Vec<u8>> {
    with_module(module, |module| build(module, options.parts_from.map(Container::read).transpose()?, options))
}

/// Writes a module, as text or bitcode of DXIL or of today's LLVM, as bare LLVM 3.7 bitcode. Nothing is lowered.
///
/// ```
/// let bitcode = dixel::assemble_bitcode(b"define void @clear(ptr %p) {\n store i32 0, ptr %p\n ret void\n}")?;
/// assert!(bitcode.starts_with(b"BC\xc0\xde"));
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
pub fn assemble_bitcode(module: &[u8]) -> Result<Vec<u8>> {
    with_module(module, |module| bitcode::write(&module))
}

/// Runs `job` on the input as a checked module of LLVM 3.7.
fn with_module(input: &[u8], job: impl FnOnce(Module) -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    if container::is_container(input) {
        return Err(AlreadyAssembled {}.into());
    }
    let (module, text) = llvm::read(input, &Limits::default())?;
    let result = llvm::verify(&module)
        .and_then(|()| job(if module.dialect == Dialect::Dxil { module } else { llvm::downgrade(&module)? }));
    result.map_err(|error| error.located(text.as_deref()))
}

fn build(mut module: Module, mut original: Option<Container>, options: &AssembleOptions) -> Result<Vec<u8>> {
    let program = Program::read(&module)?;
    if let Some(original) = &mut original {
        let fits = original.part(PartCode::STAT).is_some_and(|part| stat::describes(part, &program));
        original.parts.retain(|part| fits || part.code != PartCode::STAT);
    }
    let original = original.as_ref();
    let original_part = |code| original.and_then(|original| original.part(code));
    let embedded = dxil::root_signature(&module)?;
    let root_signature = embedded.as_deref().or(original_part(PartCode::RTS0).map(|part| part.data));
    let root_signature = root_signature.map(RootSignature::read).transpose()?;
    let debug_name = original_part(PartCode::ILDN).map(debug::read_name).transpose()?;

    // What has a part of its own leaves the module. The debug info is written once, for `ILDB`, and then leaves too.
    remove_named(&mut module, &dxil::MOVED_TO_PARTS);
    let mut bitcode = bitcode::write(&module)?;
    let mut debug_bitcode = None;
    if has_debug_info(&module) {
        remove_source_metadata(&mut module);
        debug_bitcode = Some(bitcode);
        bitcode = bitcode::write_without_debug_info(&module)?;
    }

    let mut reflection =
        (options.add_reflection && original_part(PartCode::STAT).is_none()).then(bitcode::Encoder::default);
    if let Some(out) = &mut reflection {
        crate::emit::write_reflection(&mut module, &program, out)?;
    }

    let extras = Extras {
        reflection_bitcode: reflection.as_ref().map(|encoder| &encoder.bytes[..]),
        root_signature: root_signature.as_ref(),
        debug_bitcode: debug_bitcode.as_deref(),
        debug_name: debug_name.as_deref(),
        original,
    };
    container::package(&module, &program, &dxil::Analysis::new(&module, &program), &bitcode, extras)
}

fn has_debug_info(module: &Module) -> bool {
    module.metadata.named.iter().any(|named| module[named.name].starts_with(llvm::debug::PREFIX.as_bytes()))
        || module.named_metadata(MODULE_FLAGS).iter().any(|&flag| is_debug_flag(module, flag))
}

/// A module flag is a tuple of a behaviour, a key and a value, such as `!{i32 2, !"Debug Info Version", i32 3}`.
fn is_debug_flag(module: &Module, flag: MetadataId) -> bool {
    let Some(&[_, Some(key), ..]) = module.as_tuple(flag) else { return false };
    module.as_string(key).is_some_and(|key| llvm::debug::FLAGS.iter().any(|(name, _)| name.as_bytes() == key))
}

fn remove_named(module: &mut Module, prefixes: &[&str]) {
    let Module { metadata, symbols, .. } = module;
    metadata.named.retain(|named| !prefixes.iter().any(|prefix| symbols[named.name].starts_with(prefix.as_bytes())));
}

fn remove_source_metadata(module: &mut Module) {
    let mut flags = module.named_metadata(MODULE_FLAGS).to_vec();
    flags.retain(|&flag| !is_debug_flag(module, flag));
    remove_named(module, &dxil::SOURCE_METADATA);
    remove_named(module, &[MODULE_FLAGS]);
    if !flags.is_empty() {
        module.add_named_metadata(MODULE_FLAGS, flags);
    }
}
