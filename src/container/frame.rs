//! The frame around the parts: `DXBC`, the digest, a version, the size, and a table of offsets.

use std::fmt;
use std::str::FromStr;

use super::bytes::{Reader, patch, put};
use super::digest::{self, DigestState};
use crate::diagnostic::table::{BadPartCode, FxcContainer, MissingPart, NotContainer, OverlappingParts, Raise};
use crate::diagnostic::{Diagnostic, Result};

const MAGIC: &[u8] = b"DXBC";
const VERSION_OFFSET: u32 = 20;
const SIZE_OFFSET: usize = 24;
const HEADER_BYTES: usize = 32;
const PART_HEADER_BYTES: usize = 8;

/// The four characters that say what a part holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartCode(pub [u8; 4]);

macro_rules! part_codes {
    ($($name:ident $holds:literal)*) => {
        impl PartCode {
            $(
                #[doc = concat!("Holds ", $holds, ".")]
                pub const $name: Self = Self(*stringify!($name).as_bytes().first_chunk().expect("four letters"));
            )*

            /// What a part of this code holds, in a few words.
            pub fn description(self) -> Option<&'static str> {
                match self {
                    $(Self::$name => Some($holds),)*
                    _ => None,
                }
            }
        }
    };
}

part_codes! {
    DXIL "the program"
    SFI0 "required features"
    ISG1 "the input signature"
    OSG1 "the output signature"
    PSG1 "the patch constant or primitive signature"
    PSV0 "pipeline state"
    RTS0 "the root signature"
    RDAT "a library's functions, resources and subobjects"
    VERS "the compiler's version"
    HASH "the program's hash"
    ILDB "the program with debug info"
    ILDN "the name of the debug file"
    STAT "reflection data"
    PRIV "private data"
    SRCI "source files"
    PDBI "compiler arguments and sources"
    RDEF "FXC's resource definitions"
    SHDR "FXC's program for shader model 4"
    SHEX "FXC's program for shader model 5"
}

impl fmt::Display for PartCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.escape_ascii().to_string())
    }
}

impl fmt::Debug for PartCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for PartCode {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        text.as_bytes().try_into().map(Self).map_err(|_| BadPartCode { found: text.to_owned() }.into())
    }
}

/// One part of a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part<'a> {
    /// What it holds.
    pub code: PartCode,
    /// Where `data` starts in the container.
    pub offset: usize,
    /// Its bytes, without the code and the size before them.
    pub data: &'a [u8],
}

impl<'a> Part<'a> {
    pub(crate) fn reader(self) -> Reader<'a> {
        Reader::new(self.data, Some(self.code))
    }
}

pub(crate) fn is_container(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// A container whose parts all lie inside it. Their contents are not checked, and a code may repeat.
pub(crate) struct Container<'a> {
    /// As many bytes as the header claims. A file may have more.
    pub bytes: &'a [u8],
    pub parts: Vec<Part<'a>>,
}

impl<'a> Container<'a> {
    pub(crate) fn read(file: &'a [u8]) -> Result<Self> {
        if !is_container(file) {
            return Err(NotContainer {}.into());
        }
        let mut header = Reader::new(file, None).at(VERSION_OFFSET);
        header.code("the container's version", |version| (version & 0xffff == 1).then_some(()))?;
        let size = header.word("the container's size")?;
        let bytes = Reader::new(file, None).take(size.into(), "the container")?;
        let mut table = Reader::new(bytes, None).at(header.offset() as u32);
        let count = table.word("the number of parts")?;
        table.has_records(count, 4, "the table of parts")?;

        let mut parts = Vec::with_capacity(count as usize);
        let mut room = table.left() - 4 * count as usize;
        for _ in 0..count {
            let entry = table;
            let part = Self::read_part(entry.at(table.word("the table of parts")?))?;
            // Otherwise a small file could list one large part many times.
            room = room
                .checked_sub(PART_HEADER_BYTES + part.data.len())
                .ok_or_else(|| OverlappingParts { part: part.code.to_string() }.at(entry.place()))?;
            parts.push(part);
        }
        Ok(Self { bytes, parts })
    }

    /// As [`Self::read`], but also takes `STAT` and perhaps `RDAT` without a frame around them, and a bare program.
    pub(crate) fn read_with_loose_parts(bytes: &'a [u8]) -> Result<Self> {
        let mut parts = Vec::new();
        if bytes.starts_with(&PartCode::STAT.0) {
            let stat = Self::read_part(Reader::new(bytes, None))?;
            let rest = Reader::new(bytes, None).at((stat.offset + stat.data.len()) as u32);
            parts.push(stat);
            parts.extend((rest.left() > PART_HEADER_BYTES).then(|| Self::read_part(rest)).transpose()?);
        } else if !is_container(bytes) && super::ProgramPart::has_tag(bytes) {
            parts.push(Part { code: PartCode::DXIL, offset: 0, data: bytes });
        } else {
            return Self::read(bytes);
        }
        Ok(Self { bytes, parts })
    }

    fn read_part(mut reader: Reader<'a>) -> Result<Part<'a>> {
        let [code, size] = reader.words("the header of a part")?;
        let code = PartCode(code.to_le_bytes());
        let offset = reader.offset();
        let data =
            reader.take(size.into(), "a part").map_err(|error| error.with_note(format_args!("the part is {code}")))?;
        Ok(Part { code, offset, data })
    }

    /// The first part with this code.
    pub(crate) fn part(&self, code: PartCode) -> Option<Part<'a>> {
        self.parts.iter().copied().find(|part| part.code == code)
    }

    pub(crate) fn required(&self, code: PartCode) -> Result<Part<'a>> {
        self.part(code).ok_or_else(|| {
            if code == PartCode::DXIL && self.is_fxc() {
                return FxcContainer {}.into();
            }
            MissingPart { part: code.to_string() }.into()
        })
    }

    pub(crate) fn is_fxc(&self) -> bool {
        self.part(PartCode::SHEX).or(self.part(PartCode::SHDR)).is_some()
    }

    /// Whether the parts follow each other in the table's order with no byte to spare, as Microsoft's readers demand.
    pub(crate) fn is_packed(&self) -> bool {
        let next = |end, part: &Part| (part.offset == end + PART_HEADER_BYTES).then_some(part.offset + part.data.len());
        self.parts.iter().try_fold(HEADER_BYTES + 4 * self.parts.len(), next) == Some(self.bytes.len())
    }

    pub(crate) fn digest(&self) -> DigestState {
        digest::state(self.bytes)
    }

    /// Clears the digest of a container that has been written.
    #[cfg(feature = "dxc")]
    pub(crate) fn unsign(file: &mut [u8]) {
        file[digest::FIELD].fill(0);
    }

    /// Writes the digest of the container in `file`, and nothing else.
    pub(crate) fn sign(file: &mut [u8]) -> Result<()> {
        let size = Container::read(file)?.bytes.len();
        digest::sign(&mut file[..size]);
        Ok(())
    }
}

/// Writes the parts straight into the container's one buffer.
pub(crate) struct Writer {
    out: Vec<u8>,
    written: usize,
}

impl Writer {
    /// Exactly `parts` parts must follow. `capacity` is a guess at their bytes.
    pub(crate) fn new(parts: usize, capacity: usize) -> Self {
        let mut out = Vec::with_capacity(HEADER_BYTES + (4 + PART_HEADER_BYTES) * parts + capacity);
        out.extend_from_slice(MAGIC);
        out.resize(VERSION_OFFSET as usize, 0);
        put(&mut out, &[1, 0, parts as u32]);
        out.resize(HEADER_BYTES + 4 * parts, 0);
        Self { out, written: 0 }
    }

    /// A signed container of these parts, wherever they stood before.
    pub(crate) fn of_parts(parts: &[Part]) -> Vec<u8> {
        let mut writer = Self::new(parts.len(), parts.iter().map(|part| part.data.len()).sum());
        parts.iter().for_each(|part| writer.copy(part.code, part.data));
        writer.finish()
    }

    /// Adds a part, whose bytes `write` appends.
    pub(crate) fn part<T>(&mut self, code: PartCode, write: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        let start = self.out.len();
        patch(&mut self.out, HEADER_BYTES + 4 * self.written, start);
        self.written += 1;
        put(&mut self.out, &[u32::from_le_bytes(code.0), 0]);
        let result = write(&mut self.out);
        let size = self.out.len() - start - PART_HEADER_BYTES;
        patch(&mut self.out, start + 4, size);
        result
    }

    pub(crate) fn copy(&mut self, code: PartCode, data: &[u8]) {
        self.part(code, |out| out.extend_from_slice(data));
    }

    /// The signed container.
    pub(crate) fn finish(mut self) -> Vec<u8> {
        debug_assert_eq!(self.written, super::bytes::word(&self.out, SIZE_OFFSET + 4) as usize);
        let size = self.out.len();
        patch(&mut self.out, SIZE_OFFSET, size);
        digest::sign(&mut self.out);
        self.out
    }
}
