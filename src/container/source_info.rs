//! `SRCI`, the part of a PDB from which a debugger can compile the shader again: its source files and its arguments.
//!
//! It has three sections: the files' names, their texts, and the arguments. The part, each section and each record of a
//! file is a *frame*, which starts with its own size and is padded to whole words.

use super::bytes::{Reader, pad, patch, put};
use super::{Part, PartCode};
use crate::diagnostic::table::{BadCompression, Raise};
use crate::diagnostic::{Limits, Result};

const TEXTS: u32 = 0;
const NAMES: u32 = 1;
const ARGUMENTS: u32 = 2;
const ZLIB: u32 = 1;

/// A file that a shader was compiled from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceFile {
    /// The path by which the compiler knew it.
    pub name: String,
    /// Its text.
    pub text: String,
}

/// One flag of a command line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Argument {
    /// The flag without its `-`, such as `T`. It is empty for a word that is no flag.
    pub name: String,
    /// Empty if it has none.
    pub value: String,
}

impl Argument {
    /// The one or two words that spell it.
    pub fn words(&self) -> impl Iterator<Item = String> {
        let flag = (!self.name.is_empty()).then(|| format!("-{}", self.name));
        flag.into_iter().chain((!self.value.is_empty()).then(|| self.value.clone()))
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct SourceInfo {
    /// The main one is first.
    pub files: Vec<SourceFile>,
    pub arguments: Vec<Argument>,
}

impl SourceInfo {
    pub(crate) fn to_part(&self) -> Vec<u8> {
        let mut out = Vec::new();
        frame(&mut out, 3, |out| {
            frame(out, NAMES, |out| self.write_names(out));
            frame(out, TEXTS, |out| self.write_texts(out));
            frame(out, ARGUMENTS, |out| self.write_arguments(out));
        });
        out
    }

    /// Whether the records of the names fit the 16 bits that their size has. DXC reads no further.
    pub(crate) fn suits_dxc(&self) -> bool {
        self.name_records().len() <= u16::MAX.into()
    }

    fn name_records(&self) -> Vec<u8> {
        let mut records = Vec::new();
        for SourceFile { name, text } in &self.files {
            frame(&mut records, 0, |out| {
                put(out, &[name.len() as u32 + 1, text.len() as u32 + 1]);
                put_string(out, name);
            });
        }
        records
    }

    fn write_names(&self, out: &mut Vec<u8>) {
        let records = self.name_records();
        put(out, &[0, self.files.len() as u32]);
        out.extend(u16::try_from(records.len()).unwrap_or(u16::MAX).to_le_bytes());
        out.extend(records);
    }

    /// Plain, since compressing would take longer than compiling.
    fn write_texts(&self, out: &mut Vec<u8>) {
        frame(out, 0, |out| {
            let sizes = out.len();
            put(out, &[0, 0, self.files.len() as u32]);
            let start = out.len();
            for SourceFile { text, .. } in &self.files {
                frame(out, 0, |out| {
                    put(out, &[text.len() as u32 + 1]);
                    put_string(out, text);
                });
            }
            let size = out.len() - start;
            patch(out, sizes, size);
            patch(out, sizes + 4, size);
        });
    }

    fn write_arguments(&self, out: &mut Vec<u8>) {
        let strings = self.arguments.iter().flat_map(|argument| [&argument.name, &argument.value]);
        let size: usize = strings.clone().map(|string| string.len() + 1).sum();
        put(out, &[0, size as u32, self.arguments.len() as u32]);
        strings.for_each(|string| put_string(out, string));
    }

    pub(crate) fn read(part: Part) -> Result<Self> {
        let mut info = Self::default();
        let mut texts = Vec::new();
        let (sections, mut rest) = read_frame(&mut part.reader())?;
        for _ in 0..sections {
            match read_frame(&mut rest)? {
                (NAMES, section) => info.files = read_names(section)?,
                (TEXTS, section) => texts = read_texts(section)?,
                (ARGUMENTS, section) => info.arguments = read_arguments(section)?,
                _ => {}
            }
        }
        if texts.len() != info.files.len() {
            return Err(part.reader().bad("the number of source texts", texts.len() as u32));
        }
        info.files.iter_mut().zip(texts).for_each(|(file, text)| file.text = text);
        Ok(info)
    }
}

/// `tag` is the half-word after the size and the flags: a count, a kind, or nothing.
fn frame(out: &mut Vec<u8>, tag: u32, write: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len();
    put(out, &[0, tag << 16]);
    write(out);
    pad(out, start);
    let size = out.len() - start;
    patch(out, start, size);
}

fn put_string(out: &mut Vec<u8>, string: &str) {
    out.extend_from_slice(string.as_bytes());
    out.push(0);
}

/// The tag of the next frame, and a reader that stands after it. `frames` moves on to the frame that follows.
fn read_frame<'a>(frames: &mut Reader<'a>) -> Result<(u32, Reader<'a>)> {
    let mut inside = *frames;
    let size = inside.code("the size of a record", |size| (size >= 8).then_some(size))?;
    let tag = inside.word("a record")? >> 16;
    frames.take(size, "a record")?;
    Ok((tag, inside.until(frames.offset())))
}

fn read_string(reader: &mut Reader, size: u32) -> Result<String> {
    let bytes = reader.take(size.into(), "a string")?;
    Ok(String::from_utf8_lossy(bytes.strip_suffix(&[0]).unwrap_or(bytes)).into_owned())
}

fn read_names(mut section: Reader) -> Result<Vec<SourceFile>> {
    let [_, count] = section.words("the names of the sources")?;
    section.take(2, "the names of the sources")?;
    let read_file = |_| {
        let (_, mut record) = read_frame(&mut section)?;
        let [size, _] = record.words("the name of a source")?;
        Ok(SourceFile { name: read_string(&mut record, size)?, text: String::new() })
    };
    (0..count).map(read_file).collect()
}

fn read_texts(mut section: Reader) -> Result<Vec<String>> {
    // DXC leaves the first of these 0, so it is no frame to a reader.
    let [_, compression, stored_size, size, count] = section.words("the texts of the sources")?;
    Limits::default().check_input_bytes(size.into())?;
    let place = section.place();
    let stored = section.take(stored_size.into(), "the texts of the sources")?;
    let expanded = match compression >> 16 {
        0 => None,
        ZLIB => {
            let expanded = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(stored, size as usize);
            Some(expanded.map_err(|_| BadCompression {}.at(place))?)
        }
        other => return Err(section.bad("the compression of the sources", other)),
    };
    let mut records = Reader::new(expanded.as_deref().unwrap_or(stored), Some(PartCode::SRCI));
    let read_text = |_| {
        let (_, mut record) = read_frame(&mut records)?;
        let size = record.word("the text of a source")?;
        read_string(&mut record, size)
    };
    (0..count).map(read_text).collect()
}

fn read_arguments(mut section: Reader) -> Result<Vec<Argument>> {
    let [_, size, count] = section.words("the arguments")?;
    let start = section;
    let mut strings = section.take(size.into(), "the arguments")?.split(|&byte| byte == 0).map(String::from_utf8_lossy);
    let read_argument = |_| Some(Argument { name: strings.next()?.into(), value: strings.next()?.into() });
    (0..count).map(read_argument).collect::<Option<_>>().ok_or_else(|| start.bad("the number of arguments", count))
}
