//! Reads a bitstream, entry by entry.
//!
//! Bits past the end read as zeros, and the end is checked once for each entry. Every count is checked against the
//! bits that remain before anything is allocated for it.

use std::ops::Range;

use super::*;
use crate::diagnostic::table::{BadAbbreviation, BitcodeEnds, OverlongNumber};
use crate::diagnostic::{Limits, Result};

/// Literals cost no bits where an abbreviation is used, so its length needs a bound of its own. LLVM's stay under 30.
const LONGEST_ABBREVIATION: u64 = 64;
/// Blocks with higher ids are only ever skipped.
const KNOWN_BLOCKS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Record(u32),
    /// A block, which must be entered or skipped next.
    Block(u32),
    End,
}

#[derive(Clone, Copy)]
struct Scope {
    block: u32,
    id_width: u32,
    /// How many abbreviations the info block had given this kind of block when it was entered.
    shared: usize,
    /// Where its own start in [`BitReader::own`].
    own: usize,
}

pub(crate) struct BitReader<'a> {
    bits: Bits<'a>,
    limits: Limits,
    entry_start: usize,
    scope: Scope,
    outer: Vec<Scope>,
    /// An abbreviation is a range of these.
    encodings: Vec<Encoding>,
    shared: [Vec<Range<usize>>; KNOWN_BLOCKS],
    own: Vec<Range<usize>>,
    /// In the info block, the block that it speaks of.
    info_target: Option<u64>,
    blob: &'a [u8],
}

impl<'a> BitReader<'a> {
    /// Reads what follows the magic number.
    pub(crate) fn new(bytes: &'a [u8], limits: Limits) -> Self {
        Self {
            bits: Bits { bytes, position: MAGIC.len() * 8, overlong: false },
            limits,
            entry_start: 0,
            scope: Scope { block: u32::MAX, id_width: OUTER_WIDTH, shared: 0, own: 0 },
            outer: Vec::with_capacity(4),
            encodings: Vec::with_capacity(128),
            shared: Default::default(),
            own: Vec::with_capacity(8),
            info_target: None,
            blob: &[],
        }
    }

    /// The byte in which the latest entry starts.
    pub(crate) fn offset(&self) -> usize {
        self.entry_start / 8
    }

    pub(crate) fn remaining_bits(&self) -> u64 {
        self.bits.remaining()
    }

    /// The blob of the latest record that has one.
    pub(crate) fn blob(&self) -> &'a [u8] {
        self.blob
    }

    /// Reads up to the next entry. A record's fields replace `fields`.
    #[inline]
    pub(crate) fn next(&mut self, fields: &mut Vec<u64>) -> Result<Entry> {
        fields.clear();
        loop {
            self.entry_start = self.bits.position;
            let entry = match self.bits.fixed(self.scope.id_width) as u32 {
                END_BLOCK => self.leave(),
                ENTER_BLOCK => Entry::Block(self.bits.chunks(8) as u32),
                DEFINE_ABBREVIATION => {
                    self.define()?;
                    continue;
                }
                PLAIN_RECORD => {
                    let code = self.bits.chunks(6) as u32;
                    self.array(Encoding::Chunks(6), fields)?;
                    Entry::Record(code)
                }
                id => Entry::Record(self.abbreviated((id - FIRST_ABBREVIATION) as usize, fields)?),
            };
            self.bits.check()?;
            return Ok(entry);
        }
    }

    /// The width of a block's ids, and the position of its end.
    fn block_header(&mut self) -> Result<(u64, usize)> {
        let id_width = self.bits.chunks(4);
        self.bits.align();
        let len = self.bits.fixed(32) * 32;
        self.bits.check()?;
        self.bits.expect(len)?;
        Ok((id_width, self.bits.position + len as usize))
    }

    pub(crate) fn skip(&mut self) -> Result<()> {
        self.bits.position = self.block_header()?.1;
        Ok(())
    }

    pub(crate) fn enter(&mut self, block: u32) -> Result<()> {
        let (id_width @ 1..=32, _) = self.block_header()? else { return Err(BadAbbreviation {}.into()) };
        let shared = self.shared.get(block as usize).map_or(0, Vec::len);
        let scope = Scope { block, id_width: id_width as u32, shared, own: self.own.len() };
        self.outer.push(std::mem::replace(&mut self.scope, scope));
        Ok(())
    }

    fn leave(&mut self) -> Entry {
        self.bits.align();
        self.own.truncate(self.scope.own);
        self.scope = self.outer.pop().unwrap_or(self.scope);
        Entry::End
    }

    /// Reads the block that defines abbreviations for other blocks.
    pub(crate) fn read_info_block(&mut self) -> Result<()> {
        self.enter(INFO_BLOCK)?;
        let mut fields = Vec::new();
        loop {
            match self.next(&mut fields)? {
                Entry::Record(INFO_TARGET) => self.info_target = fields.first().copied(),
                Entry::Record(_) => {}
                Entry::Block(_) => self.skip()?,
                Entry::End => return Ok(()),
            }
        }
    }

    fn define(&mut self) -> Result<()> {
        let (start, len) = (self.encodings.len(), self.bits.chunks(5));
        for _ in 0..len.min(LONGEST_ABBREVIATION) {
            let encoding = self.encoding();
            self.bits.check()?;
            self.encodings.push(encoding.ok_or(BadAbbreviation {})?);
        }
        let is_scalar = |encoding: &Encoding| !matches!(encoding, Encoding::Array | Encoding::Blob);
        let scalars = match &self.encodings[start..] {
            [scalars @ .., Encoding::Array, Encoding::Fixed(_) | Encoding::Chunks(_) | Encoding::Char6] => scalars,
            [scalars @ .., Encoding::Blob] | scalars => scalars,
        };
        if len > LONGEST_ABBREVIATION || scalars.is_empty() || !scalars.iter().all(is_scalar) {
            return Err(BadAbbreviation {}.into());
        }
        let list = match (self.scope.block, self.info_target) {
            (INFO_BLOCK, None) => return Err(BadAbbreviation {}.into()),
            (INFO_BLOCK, Some(target)) => usize::try_from(target).ok().and_then(|target| self.shared.get_mut(target)),
            _ => Some(&mut self.own),
        };
        list.into_iter().for_each(|list| list.push(start..self.encodings.len()));
        Ok(())
    }

    fn encoding(&mut self) -> Option<Encoding> {
        if self.bits.fixed(1) == 1 {
            return Some(Encoding::Literal(self.bits.chunks(8)));
        }
        match self.bits.fixed(3) {
            form @ (1 | 2) => match (form, self.bits.chunks(5)) {
                (_, 0) => Some(Encoding::Literal(0)),
                (1, width @ 1..=32) => Some(Encoding::Fixed(width as u32)),
                (2, width @ 2..=32) => Some(Encoding::Chunks(width as u32)),
                _ => None,
            },
            3 => Some(Encoding::Array),
            4 => Some(Encoding::Char6),
            5 => Some(Encoding::Blob),
            _ => None,
        }
    }

    fn abbreviated(&mut self, position: usize, fields: &mut Vec<u64>) -> Result<u32> {
        let found = match position.checked_sub(self.scope.shared) {
            None => self.shared[self.scope.block as usize].get(position),
            Some(position) => self.own[self.scope.own..].get(position),
        };
        let range = found.ok_or(BadAbbreviation {})?.clone();
        let code = self.bits.scalar(self.encodings[range.start]) as u32;
        for at in range.start + 1..range.end {
            match self.encodings[at] {
                Encoding::Array => return self.array(self.encodings[at + 1], fields).map(|()| code),
                Encoding::Blob => self.blob = self.bits.blob()?,
                scalar => fields.push(self.bits.scalar(scalar)),
            }
        }
        Ok(code)
    }

    #[inline(always)]
    fn array(&mut self, element: Encoding, fields: &mut Vec<u64>) -> Result<()> {
        let len = self.bits.chunks(6);
        self.bits.expect(len)?;
        self.limits.check_input_bytes(len * size_of::<u64>() as u64)?;
        // A copy stays in registers.
        let (mut bits, items) = (self.bits, 0..len as usize);
        match element {
            // Constant widths make for shorter code, and these two are nearly all that occur.
            Encoding::Chunks(6) => fields.extend(items.map(|_| bits.chunks(6))),
            Encoding::Fixed(8) => fields.extend(items.map(|_| bits.fixed(8))),
            Encoding::Chunks(width) => fields.extend(items.map(|_| bits.chunks(width))),
            Encoding::Fixed(width) => fields.extend(items.map(|_| bits.fixed(width))),
            _ => fields.extend(items.map(|_| bits.scalar(Encoding::Char6))),
        }
        self.bits = bits;
        Ok(())
    }

    /// The lengths that open a blob of metadata strings.
    pub(crate) fn lengths(bytes: &[u8]) -> impl Iterator<Item = u64> {
        let mut bits = Bits { bytes, position: 0, overlong: false };
        std::iter::from_fn(move || Some(bits.chunks(6)).filter(|_| bits.check().is_ok()))
    }
}

#[derive(Clone, Copy)]
struct Bits<'a> {
    bytes: &'a [u8],
    position: usize,
    /// Some number has had more than 64 bits.
    overlong: bool,
}

impl<'a> Bits<'a> {
    #[inline]
    fn remaining(&self) -> u64 {
        (self.bytes.len() * 8).saturating_sub(self.position) as u64
    }

    #[inline]
    fn expect(&self, bits: u64) -> Result<()> {
        if bits > self.remaining() { Err(BitcodeEnds {}.into()) } else { Ok(()) }
    }

    #[inline]
    fn check(&self) -> Result<()> {
        match (self.position > self.bytes.len() * 8, self.overlong) {
            (_, true) => Err(OverlongNumber {}.into()),
            (true, _) => Err(BitcodeEnds {}.into()),
            _ => Ok(()),
        }
    }

    /// At least the next 57 bits.
    #[inline(always)]
    fn peek(&self) -> u64 {
        let at = self.position / 8;
        let word = match self.bytes.get(at..at + 8).and_then(<[u8]>::first_chunk) {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => last_word(self.bytes, at),
        };
        word >> (self.position % 8)
    }

    /// At most 32 bits.
    #[inline(always)]
    fn fixed(&mut self, width: u32) -> u64 {
        let value = self.peek() & ((1 << width) - 1);
        self.position = self.position.saturating_add(width as usize);
        value
    }

    /// Nearly every number has one or two chunks, which one load holds.
    #[inline(always)]
    fn chunks(&mut self, width: u32) -> u64 {
        let (word, more) = (self.peek(), 1 << (width - 1));
        let (first, second) = (word & (more - 1), word >> width);
        let (value, count) = match (word & more, second & more) {
            (0, _) => (first, 1),
            (_, 0) if width <= 28 => (first | (second & (more - 1)) << (width - 1), 2),
            _ => return self.many_chunks(width),
        };
        self.position = self.position.saturating_add(count * width as usize);
        value
    }

    #[inline(always)]
    fn many_chunks(&mut self, width: u32) -> u64 {
        let more = 1 << (width - 1);
        let mut chunk = self.fixed(width);
        let (mut value, mut shift) = (chunk & (more - 1), 0);
        while chunk >= more {
            shift += width - 1;
            if shift >= 64 {
                self.overlong = true;
                break;
            }
            chunk = self.fixed(width);
            value |= (chunk & (more - 1)) << shift;
        }
        value
    }

    #[inline(always)]
    fn scalar(&mut self, encoding: Encoding) -> u64 {
        match encoding {
            Encoding::Literal(value) => value,
            Encoding::Fixed(width) => self.fixed(width),
            Encoding::Chunks(width) => self.chunks(width),
            Encoding::Char6 | Encoding::Array | Encoding::Blob => CHAR6[self.fixed(6) as usize].into(),
        }
    }

    fn align(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }

    fn blob(&mut self) -> Result<&'a [u8]> {
        let len = self.chunks(6);
        self.align();
        self.check()?;
        self.expect(len.saturating_mul(8))?;
        let blob = &self.bytes[self.position / 8..][..len as usize];
        self.position += blob.len() * 8;
        self.align();
        Ok(blob)
    }
}

#[cold]
fn last_word(bytes: &[u8], at: usize) -> u64 {
    bytes.iter().skip(at).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}
