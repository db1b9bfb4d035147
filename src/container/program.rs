//! The parts `DXIL` and `ILDB`: a header with the stage and two versions, then bitcode.

use super::Part;
use super::bytes::{pad, put, word};
use crate::diagnostic::table::ModernBitcode;
use crate::diagnostic::{Diagnostic, Limits, Place, Result};
use crate::llvm::{Dialect, Module, bitcode};
use crate::target::{DxilVersion, ShaderModel, Stage, Target};

const TAG: u32 = u32::from_le_bytes(*b"DXIL");
/// The bitcode's offset counts from the tag.
const TAG_OFFSET: u32 = 8;
const HEADER_BYTES: u32 = 24;

#[derive(Clone, Copy)]
pub(crate) struct ProgramPart<'a> {
    /// A [`Stage`]'s code, if the header is right.
    pub stage: u32,
    pub model: ShaderModel,
    pub dxil: DxilVersion,
    pub bitcode: &'a [u8],
    part: Part<'a>,
    bitcode_offset: u32,
}

impl<'a> ProgramPart<'a> {
    pub(crate) fn read(part: Part<'a>) -> Result<Self> {
        let mut reader = part.reader();
        let [version, words] = reader.words("the program's header")?;
        part.reader().has_records(words, 4, "the program")?;
        reader.code("the program's tag", |tag| (tag == u64::from(TAG)).then_some(()))?;
        let [dxil, offset, size] = reader.words("the program's header")?;
        let bitcode_offset = offset.saturating_add(TAG_OFFSET);
        Ok(Self {
            stage: version >> 16,
            model: ShaderModel::new(version >> 4 & 0xf, version & 0xf),
            dxil: DxilVersion::new(dxil >> 8, dxil & 0xff),
            bitcode: reader.at(bitcode_offset).take(size.into(), "the bitcode")?,
            part,
            bitcode_offset,
        })
    }

    pub(crate) fn known_stage(&self) -> Result<Stage> {
        Stage::from_code(self.stage.into()).ok_or_else(|| self.part.reader().bad("the program's stage", self.stage))
    }

    /// Whether a file starts as this part does.
    pub(crate) fn has_tag(file: &[u8]) -> bool {
        word(file, TAG_OFFSET as usize) == TAG
    }

    /// Reads the module, but does not verify it. An error's place is in the part.
    pub(crate) fn module(&self) -> Result<Module> {
        let module = bitcode::read(self.bitcode, &Limits::default()).map_err(|error| self.relocate(error))?;
        if module.dialect == Dialect::Dxil {
            Ok(module)
        } else {
            Err(ModernBitcode { part: self.part.code.to_string() }.into())
        }
    }

    /// Moves an error from its place in the bitcode to that place in the part.
    pub(crate) fn relocate(&self, error: Diagnostic) -> Diagnostic {
        let offset = if let Place::Binary { offset, .. } = error.place() { offset } else { 0 };
        error.moved_to(Place::Binary { part: Some(self.part.code.0), offset: offset + u64::from(self.bitcode_offset) })
    }

    pub(super) fn write(out: &mut Vec<u8>, target: Target, bitcode: &[u8]) {
        let Target { stage, model, dxil, .. } = target;
        let start = out.len();
        let size = bitcode.len() as u32;
        let version = stage.code() << 16 | (model.major & 0xf) << 4 | model.minor & 0xf;
        let dxil = dxil.major << 8 | dxil.minor & 0xff;
        put(out, &[version, (HEADER_BYTES + size).div_ceil(4), TAG, dxil, HEADER_BYTES - TAG_OFFSET, size]);
        out.extend_from_slice(bitcode);
        pad(out, start);
    }
}
