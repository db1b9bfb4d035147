//! Writes a bitstream, 64 bits at a time.

use super::*;

/// An abbreviation, with its position among those of its block.
#[derive(Clone, Copy)]
pub(crate) struct Abbreviation<const N: usize>(pub u32, pub [Encoding; N]);

pub(crate) struct BitWriter {
    bytes: Vec<u8>,
    /// The `used` lowest bits are not in `bytes` yet.
    pending: u64,
    used: u32,
    id_width: u32,
}

/// What [`BitWriter::leave`] needs to know of the block that it ends.
#[must_use]
pub(crate) struct OpenBlock {
    start: usize,
    outer_width: u32,
}

impl BitWriter {
    /// Starts a stream at the end of `bytes`.
    pub(crate) fn new(mut bytes: Vec<u8>) -> Self {
        bytes.extend_from_slice(&MAGIC);
        Self { bytes, pending: 0, used: 0, id_width: OUTER_WIDTH }
    }

    /// Ends a stream whose blocks have all been left.
    pub(crate) fn finish(self) -> Vec<u8> {
        self.bytes
    }

    #[inline(always)]
    fn fixed(&mut self, value: u64, width: u32) {
        debug_assert!(value >> width == 0, "{value} does not fit in {width} bits");
        self.pending |= value << self.used;
        self.used += width;
        if self.used >= 64 {
            self.bytes.extend_from_slice(&self.pending.to_le_bytes());
            self.used -= 64;
            self.pending = value >> (width - self.used);
        }
    }

    #[inline(always)]
    fn chunks(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed(value & (more - 1) | more, width);
            value >>= width - 1;
        }
        self.fixed(value, width);
    }

    fn align(&mut self) {
        self.bytes.extend_from_slice(&self.pending.to_le_bytes()[..self.used.div_ceil(32) as usize * 4]);
        self.pending = 0;
        self.used = 0;
    }

    pub(crate) fn enter(&mut self, block: u32, id_width: u32) -> OpenBlock {
        self.fixed(ENTER_BLOCK.into(), self.id_width);
        self.chunks(block.into(), 8);
        self.chunks(id_width.into(), 4);
        self.align();
        self.bytes.extend_from_slice(&[0; 4]);
        OpenBlock { start: self.bytes.len(), outer_width: std::mem::replace(&mut self.id_width, id_width) }
    }

    pub(crate) fn leave(&mut self, OpenBlock { start, outer_width }: OpenBlock) {
        self.fixed(END_BLOCK.into(), self.id_width);
        self.align();
        let words = ((self.bytes.len() - start) / 4) as u32;
        self.bytes[start - 4..start].copy_from_slice(&words.to_le_bytes());
        self.id_width = outer_width;
    }

    /// Defines an abbreviation. Those of a block must come in the order of their positions.
    pub(crate) fn define<const N: usize>(&mut self, abbreviation: Abbreviation<N>) {
        self.definition(&abbreviation.1);
    }

    fn definition(&mut self, encodings: &[Encoding]) {
        self.fixed(DEFINE_ABBREVIATION.into(), self.id_width);
        self.chunks(encodings.len() as u64, 5);
        for &encoding in encodings {
            // The lowest bit marks a literal. Otherwise three more tell the encoding.
            match encoding {
                Encoding::Literal(value) => self.tagged(1, 1, value, 8),
                Encoding::Fixed(width) => self.tagged(1 << 1, 4, width.into(), 5),
                Encoding::Chunks(width) => self.tagged(2 << 1, 4, width.into(), 5),
                Encoding::Array => self.fixed(3 << 1, 4),
                Encoding::Char6 => self.fixed(4 << 1, 4),
                Encoding::Blob => self.fixed(5 << 1, 4),
            }
        }
    }

    #[inline(always)]
    fn tagged(&mut self, tag: u64, tag_width: u32, value: u64, chunk_width: u32) {
        self.fixed(tag, tag_width);
        self.chunks(value, chunk_width);
    }

    pub(crate) fn record(&mut self, code: u32, fields: &[u64]) {
        self.record_start(code, fields.len());
        self.plain_fields(fields);
    }

    /// Writes a record whose fields are `leading`, then the bytes of `text`.
    pub(crate) fn text_record(&mut self, code: u32, leading: &[u64], text: &[u8]) {
        self.record_start(code, leading.len() + text.len());
        self.plain_fields(leading);
        self.plain_fields(text);
    }

    #[inline(always)]
    fn record_start(&mut self, code: u32, fields: usize) {
        if code < 1 << 10 && fields < 1 << 10 {
            let (code, code_width) = two_chunks(code.into());
            let (count, count_width) = two_chunks(fields as u64);
            let bits = (count << code_width | code) << self.id_width | u64::from(PLAIN_RECORD);
            return self.fixed(bits, self.id_width + code_width + count_width);
        }
        self.tagged(PLAIN_RECORD.into(), self.id_width, code.into(), 6);
        self.chunks(fields as u64, 6);
    }

    /// Gathers several fields in a register before they join the stream.
    #[inline(always)]
    fn plain_fields(&mut self, fields: &[impl Copy + Into<u64>]) {
        for group in fields.chunks(5) {
            let mut bits = 0;
            let mut used = 0;
            let mut all = 0;
            for &field in group {
                let (chunks, width) = two_chunks(field.into() % (1 << 10));
                (bits, used, all) = (bits | chunks << used, used + width, all | field.into());
            }
            if all < 1 << 10 {
                self.fixed(bits, used);
            } else {
                group.iter().for_each(|&field| self.chunks(field.into(), 6));
            }
        }
    }

    /// Writes an abbreviated record. `fields` has a value for each encoding but the literals and the array.
    #[inline(always)]
    pub(crate) fn abbreviated<const N: usize>(
        &mut self,
        abbreviation: Abbreviation<N>,
        fields: &[u64],
        array: &[impl Copy + Into<u64>],
    ) {
        let Abbreviation(position, encodings) = abbreviation;
        self.fixed((FIRST_ABBREVIATION + position).into(), self.id_width);
        let (scalars, element) = match &encodings[..] {
            [scalars @ .., Encoding::Array, element] => (scalars, Some(*element)),
            all => (all, None),
        };
        let mut fields = fields.iter();
        for &encoding in scalars {
            if !matches!(encoding, Encoding::Literal(_)) {
                self.scalar(encoding, fields.next().copied().unwrap_or(0));
            }
        }
        if let Some(element) = element {
            self.chunks(array.len() as u64, 6);
            array.iter().for_each(|&item| self.scalar(element, item.into()));
        }
    }

    /// Writes a record by an abbreviation that has no array.
    #[inline(always)]
    pub(crate) fn short<const N: usize>(&mut self, abbreviation: Abbreviation<N>, fields: &[u64]) {
        self.abbreviated(abbreviation, fields, b"");
    }

    #[inline(always)]
    fn scalar(&mut self, encoding: Encoding, value: u64) {
        match encoding {
            Encoding::Fixed(width) => self.fixed(value, width),
            Encoding::Chunks(width) => self.chunks(value, width),
            Encoding::Char6 => self.fixed(CHAR6_POSITIONS[usize::from(value as u8)].into(), 6),
            Encoding::Literal(_) | Encoding::Array | Encoding::Blob => {}
        }
    }
}

/// The bits and the width of a number below 2¹⁰ in chunks of six. A branch here would be unpredictable.
#[inline(always)]
fn two_chunks(value: u64) -> (u64, u32) {
    let is_long = value >= 32;
    (value + (value & !31) + 32 * u64::from(is_long), 6 + 6 * u32::from(is_long))
}
