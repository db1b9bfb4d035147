//! What surrounds the module: a wrapper, the magic number, the producer's name and the table of strings.

use super::super::records::block;
use super::super::stream::{BitReader, Entry, INFO_BLOCK, MAGIC, RecordBuffer};
use super::{Fields, Reader};
use crate::diagnostic::Result;
use crate::diagnostic::table::{BitcodeEnds, BitcodeLacks, NotBitcode, OtherVersion};
use crate::llvm::{Dialect, excerpt};

const WRAPPER_MAGIC: [u8; 4] = 0x0B17_C0DE_u32.to_le_bytes();
const OLDEST_MODERN_VERSION: u32 = 15;

// The records of the identification block.
const PRODUCER: u32 = 1;
const EPOCH: u32 = 2;

pub(crate) fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC) || bytes.starts_with(&WRAPPER_MAGIC)
}

/// The bitstream, and where it starts. Producers for Apple's systems put a header before it.
pub(super) fn unwrapped(bytes: &[u8]) -> Result<(usize, &[u8])> {
    let (start, stream) = match bytes.as_chunks::<4>().0 {
        [WRAPPER_MAGIC, _, start, len, ..] => {
            let [start, len] = [start, len].map(|&word| u32::from_le_bytes(word) as usize);
            (start, bytes.get(start..).and_then(|rest| rest.get(..len)).ok_or(BitcodeEnds {})?)
        }
        _ => (0, bytes),
    };
    if stream.starts_with(&MAGIC) { Ok((start, stream)) } else { Err(NotBitcode {}.into()) }
}

impl<'a> Reader<'a> {
    /// Reads up to the end of the first module.
    pub(super) fn file(&mut self, bytes: &'a [u8]) -> Result<()> {
        loop {
            match self.outer_block("a module")? {
                INFO_BLOCK => self.stream.read_info_block()?,
                block::IDENTIFICATION if !self.is_modern() => {
                    self.records(block::IDENTIFICATION, Self::identification)?;
                    self.module.dialect = Dialect::Modern;
                    // The names follow the module.
                    let resume = std::mem::replace(&mut self.stream, BitReader::new(bytes, self.limits));
                    self.string_table()?;
                    self.stream = resume;
                }
                block::MODULE => return self.module_block(),
                _ => self.stream.skip()?,
            }
        }
    }

    fn outer_block(&mut self, sought: &'static str) -> Result<u32> {
        let has_more = self.stream.remaining_bits() > 0;
        let entry = if has_more { Some(self.stream.next(&mut RecordBuffer::default())?.0) } else { None };
        if let Some(Entry::Block(block)) = entry { Ok(block) } else { Err(BitcodeLacks { what: sought }.into()) }
    }

    fn identification(&mut self, code: u32, mut fields: Fields) -> Result<()> {
        let producer: Vec<u8> = fields.0.iter().map(|&character| character as u8).collect();
        let major = || str::from_utf8(&producer).ok()?.strip_prefix("LLVM")?.split('.').next()?.parse::<u32>().ok();
        let found = match code {
            PRODUCER if major().is_some_and(|major| major < OLDEST_MODERN_VERSION) => excerpt(&producer),
            EPOCH if fields.0 != [0] => format!("epoch {}", fields.next()?),
            _ => return Ok(()),
        };
        Err(OtherVersion { found }.into())
    }

    fn string_table(&mut self) -> Result<()> {
        while self.outer_block("a table of names")? != block::STRINGS {
            self.stream.skip()?;
        }
        self.records(block::STRINGS, |_, _, _| Ok(()))?;
        self.strings = self.stream.blob();
        Ok(())
    }
}
