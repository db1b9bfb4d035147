//! Takes numbers from a string of bits.

use super::{CHAR6, Encoding};
use crate::diagnostic::Result;
use crate::diagnostic::table::{BitcodeEnds, OverlongNumber};

/// An encoding of one number, as masks that make literals, fixed widths and single chunks all one case.
#[derive(Clone, Copy)]
pub(super) struct Scalar {
    width: u32,
    mask: u64,
    /// A literal's value, or 0.
    literal: u64,
    /// The first value of `width` bits that is not the number itself: any for `Char6`, and a chunk that has more.
    first_indirect: u64,
}

impl Scalar {
    pub(super) fn new(encoding: Encoding) -> Option<Self> {
        let (width, literal, first_indirect) = match encoding {
            Encoding::Literal(value) => (0, value, u64::MAX),
            Encoding::Fixed(width) => (width, 0, u64::MAX),
            Encoding::Chunks(width) => (width, 0, 1 << (width - 1)),
            Encoding::Char6 => (6, 0, 0),
            Encoding::Array | Encoding::Blob => return None,
        };
        Some(Self { width, mask: (1 << width) - 1, literal, first_indirect })
    }
}

/// It is `Copy` so that a loop can keep it in registers.
#[derive(Clone, Copy)]
pub(super) struct Bits<'a> {
    bytes: &'a [u8],
    /// In bits. It is never past the end.
    position: usize,
}

impl<'a> Bits<'a> {
    pub(super) fn new(bytes: &'a [u8], first_byte: usize) -> Self {
        Self { bytes, position: 8 * first_byte.min(bytes.len()) }
    }

    #[inline(always)]
    pub(super) fn position(&self) -> usize {
        self.position
    }

    pub(super) fn remaining(&self) -> u64 {
        (8 * self.bytes.len() - self.position()) as u64
    }

    pub(super) fn expect(&self, bits: u64) -> Result<()> {
        if bits > self.remaining() { Err(BitcodeEnds {}.into()) } else { Ok(()) }
    }

    pub(super) fn skip(&mut self, bits: u64) -> Result<()> {
        self.expect(bits)?;
        self.position += bits as usize;
        Ok(())
    }

    /// Moves to a multiple of 32 bits.
    pub(super) fn align(&mut self) -> Result<()> {
        self.skip(self.position().wrapping_neg() as u64 % 32)
    }

    /// At most 32 bits.
    #[inline(always)]
    pub(super) fn fixed(&mut self, width: u32) -> Result<u64> {
        self.masked(width, (1 << width) - 1)
    }

    #[inline(always)]
    fn masked(&mut self, width: u32, mask: u64) -> Result<u64> {
        let word = match self.ahead() {
            Some(word) => word,
            None => last_bits(self.bytes, self.position, width)?,
        };
        self.position += width as usize;
        Ok(word & mask)
    }

    /// The next 57 bits or more, lowest first, unless the end is that near.
    #[inline(always)]
    fn ahead(&self) -> Option<u64> {
        let first = self.position / 8;
        let word = self.bytes.get(first..first + 8)?.first_chunk()?;
        Some(u64::from_le_bytes(*word) >> (self.position % 8))
    }

    /// [`Self::chunks`] of six bits. One chunk is about as likely as two, so no branch tells those apart.
    #[inline(always)]
    pub(super) fn plain_field(&mut self) -> Result<u64> {
        const MORE: u64 = 1 << 5 | 1 << 11;
        let Some(word) = self.ahead().filter(|word| word & MORE != MORE) else { return self.chunks(6) };
        let has_second = word >> 5 & 1;
        self.position += 6 << has_second;
        Ok(word & 31 | word >> 1 & 31 << 5 & has_second.wrapping_neg())
    }

    /// See [`Encoding::Chunks`].
    #[inline(always)]
    pub(super) fn chunks(&mut self, width: u32) -> Result<u64> {
        let more = 1 << (width - 1);
        let first = self.fixed(width)?;
        if first < more { Ok(first) } else { self.further_chunks(width, first - more) }
    }

    #[inline(always)]
    fn further_chunks(&mut self, width: u32, mut value: u64) -> Result<u64> {
        let more = 1 << (width - 1);
        let mut shift = width - 1;
        while shift < u64::BITS {
            let chunk = self.fixed(width)?;
            value |= (chunk & (more - 1)) << shift;
            if chunk < more {
                return Ok(value);
            }
            shift += width - 1;
        }
        Err(OverlongNumber {}.into())
    }

    #[inline(always)]
    pub(super) fn char6(&mut self) -> Result<u64> {
        Ok(CHAR6[self.fixed(6)? as usize].into())
    }

    /// Reads a number for each of `scalars` into the start of `fields`.
    #[inline(never)]
    pub(super) fn scalars(&mut self, scalars: &[Scalar], fields: &mut [u64]) -> Result<()> {
        let mut bits = *self;
        for (field, scalar) in fields.iter_mut().zip(scalars) {
            *field = match bits.masked(scalar.width, scalar.mask)? {
                value if value < scalar.first_indirect => value | scalar.literal,
                value if scalar.first_indirect == 0 => CHAR6[value as usize].into(),
                value => bits.further_chunks(scalar.width, value - scalar.first_indirect)?,
            };
        }
        self.catch_up(bits);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, fields: &mut [u64], read: impl Fn(&mut Self) -> Result<u64>) -> Result<()> {
        for field in fields {
            *field = read(self)?;
        }
        Ok(())
    }

    /// Moves to where a copy has got.
    #[inline(always)]
    pub(super) fn catch_up(&mut self, copy: Self) {
        self.position = copy.position;
    }

    pub(super) fn blob(&mut self) -> Result<&'a [u8]> {
        let len = self.chunks(6)?;
        self.align()?;
        let start = self.position() / 8;
        self.skip(len.saturating_mul(8))?;
        self.align()?;
        Ok(&self.bytes[start..][..len as usize])
    }
}

/// The bits from `position` on, which are less than a word.
#[cold]
fn last_bits(bytes: &[u8], position: usize, needed: u32) -> Result<u64> {
    if 8 * bytes.len() - position < needed as usize {
        return Err(BitcodeEnds {}.into());
    }
    Ok(bytes[position / 8..].iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)) >> (position % 8))
}
