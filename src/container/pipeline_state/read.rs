//! Reads `PSV0`: for its bindings, and to compare two parts by what they say.

use super::{BINDING_BYTES, Binding, BindingType, ELEMENT_BYTES, ELEMENT_COUNTS_OFFSET, ENTRY_NAME_OFFSET, INFO_BYTES};
use crate::container::PartCode;
use crate::container::bytes::{Reader, word};
use crate::diagnostic::Result;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Records<'a> {
    bytes: &'a [u8],
    size: usize,
}

impl<'a> Records<'a> {
    /// A list that is not empty starts with the size of a record.
    fn read(reader: &mut Reader<'a>, count: u32, least: u32, what: &'static str) -> Result<Self> {
        if count == 0 {
            return Ok(Self::default());
        }
        let size = reader.code("the size of a record", |size| (size >= least.into()).then_some(size))?;
        Ok(Self { bytes: reader.take(u64::from(count) * size, what)?, size: size as usize })
    }

    fn iter(self) -> impl Iterator<Item = &'a [u8]> {
        self.bytes.chunks_exact(self.size.max(1))
    }
}

#[derive(Default)]
pub(crate) struct PipelineState<'a> {
    info: &'a [u8],
    bindings: Records<'a>,
    strings: &'a [u8],
    indices: &'a [u8],
    elements: Records<'a>,
    dependencies: &'a [u8],
}

impl<'a> PipelineState<'a> {
    pub(crate) fn read(part: &'a [u8]) -> Result<Self> {
        let reader = &mut Reader::new(part, Some(PartCode::PSV0));
        let size =
            reader.code("the size of the stage's facts", |size| (size >= INFO_BYTES[0] as u64).then_some(size))?;
        let mut state = Self { info: reader.take(size, "the record of the stage's facts")?, ..Self::default() };
        let count = reader.word("the number of bindings")?;
        state.bindings = Records::read(reader, count, BINDING_BYTES, "the list of bindings")?;
        if state.version() >= 1 {
            let size = reader.code("the size of the string table", |size| (size % 4 == 0).then_some(size))?;
            state.strings = reader.take(size, "the string table")?;
            let count = reader.word("the number of semantic indices")?;
            state.indices = reader.take(4 * u64::from(count), "the table of semantic indices")?;
            let count = state.info[ELEMENT_COUNTS_OFFSET..][..3].iter().copied().map(u32::from).sum();
            state.elements = Records::read(reader, count, ELEMENT_BYTES, "the list of signature elements")?;
        }
        state.dependencies = &part[reader.offset()..];
        Ok(state)
    }

    pub(crate) fn version(&self) -> usize {
        INFO_BYTES[1..].iter().filter(|&&size| self.info.len() >= size).count()
    }

    /// The bindings whose type is known.
    pub(crate) fn bindings(&self) -> impl Iterator<Item = Binding> {
        self.bindings.iter().filter_map(|record| {
            let ty = BindingType::from_code(word(record, 0).into())?;
            Some(Binding { ty, space: word(record, 4), first: word(record, 8), last: word(record, 12) })
        })
    }

    /// Names the first section in which two parts say different things. The order of strings and indices is free.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        let sections = [
            (self.facts() == other.facts(), "facts about the stage"),
            (self.entry_name() == other.entry_name(), "name of the entry point"),
            (self.bindings == other.bindings, "bindings"),
            (self.elements().eq(other.elements()), "signature elements"),
            (self.dependencies == other.dependencies, "dependencies of the outputs"),
        ];
        sections.into_iter().find(|(is_equal, _)| !is_equal).map(|(_, name)| name)
    }

    /// Whether each string and each index is one that something names, as validators from 1.9 demand.
    pub(crate) fn uses_all_tables(&self) -> bool {
        let mut strings: Vec<_> = self.strings.iter().map(|&byte| byte == 0).collect();
        let mut indices = vec![false; self.indices.len() / 4];
        let mark = |used: &mut [bool], start: u32, count: usize| {
            used.iter_mut().skip(start as usize).take(count).for_each(|flag| *flag = true);
        };
        let names = self.elements.iter().map(|record| word(record, 0)).chain([word(self.info, ENTRY_NAME_OFFSET)]);
        names.for_each(|name| mark(&mut strings, name, self.string(name).map_or(0, <[u8]>::len)));
        self.elements.iter().for_each(|record| mark(&mut indices, word(record, 4), record[8].into()));
        strings.into_iter().chain(indices).all(|is_used| is_used)
    }

    /// The facts before and after the offset of the entry point's name.
    fn facts(&self) -> (&[u8], Option<&[u8]>) {
        (self.info.get(..ENTRY_NAME_OFFSET).unwrap_or(self.info), self.info.get(ENTRY_NAME_OFFSET + 4..))
    }

    fn entry_name(&self) -> Option<&[u8]> {
        self.string(word(self.info, ENTRY_NAME_OFFSET)).filter(|_| self.version() >= 3)
    }

    fn string(&self, offset: u32) -> Option<&[u8]> {
        let rest = self.strings.get(offset as usize..)?;
        rest.get(..memchr::memchr(0, rest)?)
    }

    /// Each element's name, indices and other fields.
    fn elements(&self) -> impl Iterator<Item = [Option<&[u8]>; 3]> {
        self.elements.iter().map(|record| {
            let indices = self.indices.get((word(record, 4) as usize).saturating_mul(4)..);
            [
                self.string(word(record, 0)),
                indices.and_then(|rest| rest.get(..4 * usize::from(record[8]))),
                record.get(8..),
            ]
        })
    }
}
