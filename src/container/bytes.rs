//! Little-endian fields: a reader that checks every length and knows its place, and the matching writes.

use super::PartCode;
use crate::diagnostic::table::{BadField, CutShort, Raise};
use crate::diagnostic::{Diagnostic, Place, Result};

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    part: Option<PartCode>,
    offset: usize,
}

impl<'a> Reader<'a> {
    /// Reads a part's bytes, or without `part` those of the whole file.
    pub(crate) fn new(bytes: &'a [u8], part: Option<PartCode>) -> Self {
        Self { bytes, part, offset: 0 }
    }

    /// A reader of the same bytes that stands at `offset`.
    pub(crate) fn at(self, offset: u32) -> Self {
        Self { offset: offset as usize, ..self }
    }

    /// A reader that stops at `end`.
    #[cfg(feature = "dxc")]
    pub(crate) fn until(self, end: usize) -> Self {
        Self { bytes: &self.bytes[..end.min(self.bytes.len())], ..self }
    }

    pub(crate) fn offset(&self) -> usize {
        self.offset
    }

    pub(crate) fn place(&self) -> Place {
        Place::Binary { part: self.part.map(|code| code.0), offset: self.offset as u64 }
    }

    pub(crate) fn left(&self) -> usize {
        self.bytes.len().saturating_sub(self.offset)
    }

    pub(crate) fn take(&mut self, size: u64, what: &'static str) -> Result<&'a [u8]> {
        let taken = usize::try_from(size).ok().and_then(|size| self.bytes.get(self.offset..)?.get(..size));
        let taken = taken.ok_or_else(|| CutShort { what, size, left: self.left() }.at(self.place()))?;
        self.offset += taken.len();
        Ok(taken)
    }

    /// Checks that `count` records of `size` bytes follow.
    pub(crate) fn has_records(mut self, count: u32, size: u32, what: &'static str) -> Result<()> {
        self.take(u64::from(count) * u64::from(size), what).map(drop)
    }

    pub(crate) fn words<const N: usize>(&mut self, what: &'static str) -> Result<[u32; N]> {
        let bytes = self.take(4 * N as u64, what)?;
        Ok(std::array::from_fn(|index| word(bytes, 4 * index)))
    }

    pub(crate) fn word(&mut self, what: &'static str) -> Result<u32> {
        self.words(what).map(|[word]| word)
    }

    /// Reads a word that must be one of an enumeration's codes.
    pub(crate) fn code<T>(&mut self, what: &'static str, from_code: impl FnOnce(u64) -> Option<T>) -> Result<T> {
        let start = *self;
        let found = self.word(what)?;
        from_code(found.into()).ok_or_else(|| start.bad(what, found))
    }

    /// The error for a field at this place whose value the format does not allow.
    pub(crate) fn bad(&self, what: &'static str, found: u32) -> Diagnostic {
        BadField { what, found }.at(self.place())
    }
}

/// The word at `offset`; 0 past the end, as for a field that an older, shorter record lacks.
pub(crate) fn word(bytes: &[u8], offset: usize) -> u32 {
    bytes.get(offset..).and_then(<[u8]>::first_chunk).map_or(0, |word| u32::from_le_bytes(*word))
}

pub(crate) fn put(out: &mut Vec<u8>, words: &[u32]) {
    out.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}

/// Fills in a word that was written before its value was known.
pub(crate) fn patch(out: &mut [u8], offset: usize, value: usize) {
    out[offset..offset + 4].copy_from_slice(&(value as u32).to_le_bytes());
}

/// Pads what was written since `start` to whole words.
pub(crate) fn pad(out: &mut Vec<u8>, start: usize) {
    out.resize(start + (out.len() - start).next_multiple_of(4), 0);
}
