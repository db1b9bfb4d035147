//! Finds the sections of `RDAT`, and reads from its pools.

use super::tables::{NULL, Section, VERSION};
use crate::container::bytes::{Reader, word};
use crate::container::{Part, PartCode};
use crate::diagnostic::Result;

/// Records may share what they point to. All of it may come to this many times the part's size.
const MAX_SHARING: usize = 64;
/// Many functions of a small part may share one long list.
const LEAST_BUDGET: usize = 1 << 24;

/// A reader for each section that is ever read. A section that is missing is empty.
pub(super) struct Sections<'a> {
    strings: Reader<'a>,
    lists: Reader<'a>,
    bytes: Reader<'a>,
    pub resources: Reader<'a>,
    pub functions: Reader<'a>,
    pub subobjects: Reader<'a>,
    /// How many more bytes may be copied.
    budget: usize,
}

/// A reader for each record of a table, whose records have at least this many words.
pub(super) fn records<'a>(mut table: Reader<'a>, words: u32, what: &'static str) -> Result<Vec<Reader<'a>>> {
    if table.left() == 0 {
        return Ok(Vec::new());
    }
    let [count, stride] = table.words(what)?;
    if stride < 4 * words {
        return Err(table.bad("the size of a record", stride));
    }
    table.has_records(count, stride, what)?;
    Ok((0..count).map(|row| table.at(table.offset() as u32 + row * stride)).collect())
}

impl<'a> Sections<'a> {
    pub(super) fn read(part: Part<'a>) -> Result<Self> {
        let mut header = part.reader();
        let empty = Reader::new(&[], Some(PartCode::RDAT));
        let budget = part.data.len().saturating_mul(MAX_SHARING).max(LEAST_BUDGET);
        let mut sections = Self {
            strings: empty,
            lists: empty,
            bytes: empty,
            resources: empty,
            functions: empty,
            subobjects: empty,
            budget,
        };
        header.code("the version of RDAT", |version| (version >= VERSION.into()).then_some(()))?;
        for _ in 0..header.word("the number of sections")? {
            let mut section = part.reader().at(header.word("the offset of a section")?);
            let [code, size] = section.words("the header of a section")?;
            let contents = Reader::new(section.take(size.into(), "a section")?, Some(PartCode::RDAT));
            let wanted = [
                (Section::Strings, &mut sections.strings),
                (Section::Lists, &mut sections.lists),
                (Section::Bytes, &mut sections.bytes),
                (Section::Resources, &mut sections.resources),
                (Section::Functions, &mut sections.functions),
                (Section::Subobjects, &mut sections.subobjects),
            ];
            if let Some((_, reader)) = wanted.into_iter().find(|wanted| wanted.0 as u32 == code) {
                *reader = contents;
            }
        }
        Ok(sections)
    }

    pub(super) fn list(&mut self, index: u32) -> Result<Vec<u32>> {
        if index == NULL {
            return Ok(Vec::new());
        }
        let mut list = self.lists.at(index.saturating_mul(4));
        let len = list.word("a list")?;
        let items = self.spend(list.take(4 * u64::from(len), "a list")?)?;
        Ok(items.chunks(4).map(|item| word(item, 0)).collect())
    }

    pub(super) fn strings_of_list(&mut self, index: u32) -> Result<Vec<String>> {
        self.list(index)?.into_iter().map(|offset| self.string(offset)).collect()
    }

    pub(super) fn string(&mut self, offset: u32) -> Result<String> {
        let mut reader = self.strings.at(offset);
        let rest = reader.take(reader.left() as u64, "a name")?;
        let end = memchr::memchr(0, rest).ok_or_else(|| self.strings.bad("the offset of a name", offset))?;
        Ok(String::from_utf8_lossy(&self.spend(&rest[..=end])?[..end]).into_owned())
    }

    pub(super) fn bytes(&mut self, offset: u32, size: u32, what: &'static str) -> Result<Vec<u8>> {
        Ok(self.spend(self.bytes.at(offset).take(size.into(), what)?)?.to_vec())
    }

    fn spend(&mut self, bytes: &'a [u8]) -> Result<&'a [u8]> {
        let too_much = || self.strings.bad("the size of what records share", bytes.len() as u32);
        self.budget = self.budget.checked_sub(bytes.len()).ok_or_else(too_much)?;
        Ok(bytes)
    }
}
