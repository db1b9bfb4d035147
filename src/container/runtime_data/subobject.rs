//! The table of subobjects. It is the only part of `RDAT` that is read, since a finished module no longer has them.

use super::tables::{NULL, Section, Tables, VERSION};
use crate::container::bytes::Reader;
use crate::container::{Part, PartCode};
use crate::diagnostic::Result;
use crate::dxil::{Subobject, SubobjectKind};

/// The kind, the name, and four words whose meaning depends on the kind.
const RECORD_WORDS: usize = 6;
/// Records may share what they point to. All of it may come to this many times the part's size.
const MAX_SHARING: usize = 64;

impl Tables {
    pub(super) fn subobject(&mut self, subobject: &Subobject) {
        let mut record = vec![subobject.kind.code(), self.string(&subobject.name)];
        record.extend(&subobject.words);
        record.extend(subobject.names.iter().map(|name| self.string(name)));
        if subobject.kind == SubobjectKind::Association {
            let exports: Vec<u32> = subobject.exports.iter().map(|name| self.string(name)).collect();
            record.push(self.list(&exports));
        } else if subobject.kind.is_root_signature() {
            record.extend([self.bytes(&subobject.root_signature), subobject.root_signature.len() as u32]);
        }
        record.resize(RECORD_WORDS, 0);
        self.record(Section::Subobjects, &record);
    }
}

pub(crate) fn read_subobjects(part: Part) -> Result<Vec<Subobject>> {
    let mut sections = Sections::read(part)?;
    if sections.table.left() == 0 {
        return Ok(Vec::new());
    }
    let [count, stride] = sections.table.words("the table of subobjects")?;
    if (stride as usize) < 4 * RECORD_WORDS {
        return Err(sections.table.bad("the size of a subobject", stride));
    }
    sections.table.has_records(count, stride, "the table of subobjects")?;
    (0..count).map(|_| sections.subobject(stride)).collect()
}

/// A reader for each section that subobjects need. A section that is missing is empty.
struct Sections<'a> {
    strings: Reader<'a>,
    lists: Reader<'a>,
    bytes: Reader<'a>,
    table: Reader<'a>,
    /// How many more bytes may be copied.
    budget: usize,
}

impl<'a> Sections<'a> {
    fn read(part: Part<'a>) -> Result<Self> {
        let mut header = part.reader();
        let empty = Reader::new(&[], Some(PartCode::RDAT));
        let budget = part.data.len().saturating_mul(MAX_SHARING);
        let mut sections = Self { strings: empty, lists: empty, bytes: empty, table: empty, budget };
        header.code("the version of RDAT", |version| (version >= VERSION.into()).then_some(()))?;
        for _ in 0..header.word("the number of sections")? {
            let mut section = part.reader().at(header.word("the offset of a section")?);
            let [code, size] = section.words("the header of a section")?;
            let contents = Reader::new(section.take(size.into(), "a section")?, Some(PartCode::RDAT));
            let wanted = [
                (Section::Strings, &mut sections.strings),
                (Section::Lists, &mut sections.lists),
                (Section::Bytes, &mut sections.bytes),
                (Section::Subobjects, &mut sections.table),
            ];
            if let Some((_, reader)) = wanted.into_iter().find(|wanted| wanted.0 as u32 == code) {
                *reader = contents;
            }
        }
        Ok(sections)
    }

    fn subobject(&mut self, stride: u32) -> Result<Subobject> {
        let mut record = self.table;
        self.table.take(stride.into(), "a subobject")?;
        let kind = record.code("the kind of a subobject", SubobjectKind::from_code)?;
        let mut word = || record.word("a subobject");
        let mut subobject = Subobject::new(self.string(word()?)?, kind);
        let (words, names) = kind.shape();
        subobject.words = (0..words).map(|_| word()).collect::<Result<_>>()?;
        subobject.names = (0..names).map(|_| self.string(word()?)).collect::<Result<_>>()?;
        if kind == SubobjectKind::Association {
            subobject.exports = self.strings_of_list(word()?)?;
        } else if kind.is_root_signature() {
            let bytes = self.bytes.at(word()?).take(word()?.into(), "a root signature")?;
            subobject.root_signature = self.spend(bytes)?.to_vec();
        }
        Ok(subobject)
    }

    fn strings_of_list(&mut self, index: u32) -> Result<Vec<String>> {
        if index == NULL {
            return Ok(Vec::new());
        }
        let mut list = self.lists.at(index.saturating_mul(4));
        (0..list.word("a list of exports")?).map(|_| self.string(list.word("a list of exports")?)).collect()
    }

    fn string(&mut self, offset: u32) -> Result<String> {
        let mut reader = self.strings.at(offset);
        let rest = reader.take(reader.left() as u64, "a name")?;
        let end = memchr::memchr(0, rest).ok_or_else(|| self.table.bad("the offset of a name", offset))?;
        Ok(String::from_utf8_lossy(&self.spend(&rest[..=end])?[..end]).into_owned())
    }

    fn spend(&mut self, bytes: &'a [u8]) -> Result<&'a [u8]> {
        let too_much = || self.table.bad("the size of what subobjects share", bytes.len() as u32);
        self.budget = self.budget.checked_sub(bytes.len()).ok_or_else(too_much)?;
        Ok(bytes)
    }
}
