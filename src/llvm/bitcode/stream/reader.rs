//! Reads a bitstream, entry by entry.
//!
//! Every count is checked against the bits that remain before anything is allocated for it.

use std::ops::Range;

use super::bits::{Bits, Scalar};
use super::*;
use crate::diagnostic::table::BadAbbreviation;
use crate::diagnostic::{Limits, Result};

/// Literals cost no bits where an abbreviation is used, so its length needs a bound of its own. LLVM's stay under 30.
const LONGEST_ABBREVIATION: usize = 64;
/// Blocks with higher ids are only ever skipped.
const KNOWN_BLOCKS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Record(u32),
    /// A block, which must be entered or skipped next.
    Block(u32),
    End,
}

/// An abbreviation, in the form that is quickest to apply.
#[derive(Clone)]
struct Shape {
    /// In [`BitReader::scalars`]. The first is the record's code.
    scalars: Range<usize>,
    /// `Blob`, or the encoding of an array's elements.
    tail: Option<Encoding>,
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
    scalars: Vec<Scalar>,
    shared: [Vec<Shape>; KNOWN_BLOCKS],
    own: Vec<Shape>,
    /// In the info block, the block that it speaks of.
    info_target: Option<u64>,
    blob: &'a [u8],
}

/// Holds the code and the fields of the latest record. It only grows, and has room for any abbreviation's scalars.
pub(crate) struct RecordBuffer(Vec<u64>);

impl Default for RecordBuffer {
    fn default() -> Self {
        Self(vec![0; LONGEST_ABBREVIATION])
    }
}

impl<'a> BitReader<'a> {
    /// Reads what follows the magic number.
    pub(crate) fn new(bytes: &'a [u8], limits: Limits) -> Self {
        Self {
            bits: Bits::new(bytes, MAGIC.len()),
            limits,
            entry_start: 0,
            scope: Scope { block: u32::MAX, id_width: OUTER_WIDTH, shared: 0, own: 0 },
            outer: Vec::with_capacity(4),
            scalars: Vec::with_capacity(128),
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

    /// Reads up to the next entry, and gives a record's fields.
    #[inline(always)]
    pub(crate) fn next<'f>(&mut self, buffer: &'f mut RecordBuffer) -> Result<(Entry, &'f [u64])> {
        let len = loop {
            self.entry_start = self.bits.position();
            match self.bits.fixed(self.scope.id_width)? as u32 {
                id @ FIRST_ABBREVIATION.. => break self.abbreviated((id - FIRST_ABBREVIATION) as usize, buffer)?,
                PLAIN_RECORD => break self.plain(buffer)?,
                DEFINE_ABBREVIATION => self.define()?,
                ENTER_BLOCK => return Ok((Entry::Block(self.rare_number(8)? as u32), &[])),
                END_BLOCK => return Ok((self.leave()?, &[])),
            }
        };
        Ok((Entry::Record(buffer.0[0] as u32), &buffer.0[1..len]))
    }

    /// Returns how much of the buffer the record takes, as [`Self::abbreviated`] and [`Self::tail`] do.
    #[inline(never)]
    fn plain(&mut self, buffer: &mut RecordBuffer) -> Result<usize> {
        let mut bits = self.bits;
        buffer.0[0] = bits.plain_field()?;
        let fields = self.room(buffer, 1, bits.chunks(6)?)?;
        bits.fill(fields, Bits::plain_field)?;
        self.bits.catch_up(bits);
        Ok(1 + fields.len())
    }

    #[inline(always)]
    fn abbreviated(&mut self, position: usize, buffer: &mut RecordBuffer) -> Result<usize> {
        let shape = match position.checked_sub(self.scope.shared) {
            None => self.shared[self.scope.block as usize].get(position),
            Some(position) => self.own[self.scope.own..].get(position),
        };
        let Shape { scalars, tail } = shape.ok_or(BadAbbreviation {})?;
        self.bits.scalars(&self.scalars[scalars.clone()], &mut buffer.0)?;
        match *tail {
            None => Ok(scalars.end - scalars.start),
            Some(tail) => self.tail(tail, buffer, scalars.len()),
        }
    }

    /// Reads a blob, or an array of `element` after `before` words of the buffer.
    #[inline(never)]
    fn tail(&mut self, element: Encoding, buffer: &mut RecordBuffer, before: usize) -> Result<usize> {
        if element == Encoding::Blob {
            self.blob = self.bits.blob()?;
            return Ok(before);
        }
        let mut bits = self.bits;
        let array = self.room(buffer, before, bits.chunks(6)?)?;
        match element {
            Encoding::Fixed(width) => bits.fill(array, |bits| bits.fixed(width)),
            Encoding::Chunks(width) => bits.fill(array, |bits| bits.chunks(width)),
            _ => bits.fill(array, Bits::char6),
        }?;
        self.bits.catch_up(bits);
        Ok(before + array.len())
    }

    /// The place for an array of `len` fields after `before` words.
    #[inline(always)]
    fn room<'f>(&self, buffer: &'f mut RecordBuffer, before: usize, len: u64) -> Result<&'f mut [u64]> {
        if len > (buffer.0.len() - before) as u64 {
            self.grow(buffer, before, len)?;
        }
        Ok(&mut buffer.0[before..][..len as usize])
    }

    #[cold]
    fn grow(&self, buffer: &mut RecordBuffer, before: usize, len: u64) -> Result<()> {
        self.bits.expect(len)?;
        self.limits.check_input_bytes(len * size_of::<u64>() as u64)?;
        buffer.0.resize(before + len as usize, 0);
        Ok(())
    }

    /// [`Bits::chunks`] where speed does not repay a copy of its code.
    #[inline(never)]
    fn rare_number(&mut self, width: u32) -> Result<u64> {
        self.bits.chunks(width)
    }

    /// The width of a block's ids, and the number of its bits.
    fn block_header(&mut self) -> Result<(u64, u64)> {
        let id_width = self.rare_number(4)?;
        self.bits.align()?;
        let len = self.bits.fixed(32)? * 32;
        self.bits.expect(len)?;
        Ok((id_width, len))
    }

    pub(crate) fn skip(&mut self) -> Result<()> {
        let (_, len) = self.block_header()?;
        self.bits.skip(len)
    }

    pub(crate) fn enter(&mut self, block: u32) -> Result<()> {
        let (id_width @ 1..=32, _) = self.block_header()? else { return Err(BadAbbreviation {}.into()) };
        let shared = self.shared.get(block as usize).map_or(0, Vec::len);
        let scope = Scope { block, id_width: id_width as u32, shared, own: self.own.len() };
        self.outer.push(std::mem::replace(&mut self.scope, scope));
        Ok(())
    }

    fn leave(&mut self) -> Result<Entry> {
        self.bits.align()?;
        self.own.truncate(self.scope.own);
        self.scope = self.outer.pop().unwrap_or(self.scope);
        Ok(Entry::End)
    }

    /// Reads the block that defines abbreviations for other blocks.
    pub(crate) fn read_info_block(&mut self) -> Result<()> {
        self.enter(INFO_BLOCK)?;
        let mut buffer = RecordBuffer::default();
        loop {
            match self.next(&mut buffer)? {
                (Entry::Record(INFO_TARGET), fields) => self.info_target = fields.first().copied(),
                (Entry::Record(_), _) => {}
                (Entry::Block(_), _) => self.skip()?,
                (Entry::End, _) => return Ok(()),
            }
        }
    }

    fn define(&mut self) -> Result<()> {
        let start = self.scalars.len();
        let mut tail = None;
        let mut left = self.rare_number(5)?;
        if left > LONGEST_ABBREVIATION as u64 {
            return Err(BadAbbreviation {}.into());
        }
        while left > 0 && tail.is_none() {
            left -= 1;
            match (self.encoding()?, left) {
                (Encoding::Blob, 0) => tail = Some(Encoding::Blob),
                (Encoding::Array, 1) => match self.encoding()? {
                    element @ (Encoding::Fixed(_) | Encoding::Chunks(_) | Encoding::Char6) => tail = Some(element),
                    _ => return Err(BadAbbreviation {}.into()),
                },
                (encoding, _) => self.scalars.push(Scalar::new(encoding).ok_or(BadAbbreviation {})?),
            }
        }
        let shape = Shape { scalars: start..self.scalars.len(), tail };
        let list = match (self.scope.block, self.info_target) {
            _ if shape.scalars.is_empty() => return Err(BadAbbreviation {}.into()),
            (INFO_BLOCK, None) => return Err(BadAbbreviation {}.into()),
            (INFO_BLOCK, Some(target)) => usize::try_from(target).ok().and_then(|target| self.shared.get_mut(target)),
            _ => Some(&mut self.own),
        };
        if let Some(list) = list {
            list.push(shape);
        }
        Ok(())
    }

    fn encoding(&mut self) -> Result<Encoding> {
        if self.bits.fixed(1)? == 1 {
            return self.rare_number(8).map(Encoding::Literal);
        }
        let form = self.bits.fixed(3)?;
        let width = if matches!(form, 1 | 2) { self.bits.chunks(5)? } else { 0 };
        Ok(match (form, width) {
            (1 | 2, 0) => Encoding::Literal(0),
            (1, 1..=32) => Encoding::Fixed(width as u32),
            (2, 2..=32) => Encoding::Chunks(width as u32),
            (3, _) => Encoding::Array,
            (4, _) => Encoding::Char6,
            (5, _) => Encoding::Blob,
            _ => return Err(BadAbbreviation {}.into()),
        })
    }

    /// The lengths that open a blob of metadata strings.
    pub(crate) fn lengths(bytes: &[u8]) -> impl Iterator<Item = u64> {
        let mut bits = Bits::new(bytes, 0);
        std::iter::from_fn(move || bits.chunks(6).ok())
    }
}
