//! Writes a bitstream, 64 bits at a time.

use super::*;

/// An abbreviation, with its position among those of its block.
#[derive(Clone, Copy)]
pub(crate) struct Abbreviation<const N: usize>(pub u32, pub [Encoding; N]);

pub(crate) struct BitWriter {
    bytes: Vec<u8>,
    /// What is not in `bytes` yet.
    pending: Piece,
    id_width: u32,
}

/// Fewer than 64 bits, lowest first.
#[derive(Clone, Copy, Default)]
struct Piece {
    bits: u64,
    width: u32,
}

impl Piece {
    /// Moves a word to `bytes` once it is full.
    #[inline(always)]
    fn append(&mut self, next: Piece, bytes: &mut Vec<u8>) {
        debug_assert!(next.bits >> next.width == 0, "{} does not fit in {} bits", next.bits, next.width);
        self.bits |= next.bits << self.width;
        self.width += next.width;
        if self.width >= 64 {
            bytes.extend_from_slice(&self.bits.to_le_bytes());
            self.width -= 64;
            self.bits = next.bits >> (next.width - self.width);
        }
    }

    /// A number in one chunk or two. A branch between those would be unpredictable.
    #[inline(always)]
    const fn of_chunks(value: u64, width: u32) -> Option<Self> {
        let more = 1 << (width - 1);
        if width > 16 || value >= more * more {
            return None;
        }
        let is_long = value >= more;
        Some(Self { bits: value + (value & !(more - 1)) + more * is_long as u64, width: width << is_long as u32 })
    }

    /// `None` for a number of more than two chunks.
    #[inline(always)]
    fn of(encoding: Encoding, value: u64) -> Option<Self> {
        match encoding {
            Encoding::Fixed(width) => Some(Self { bits: value, width }),
            Encoding::Chunks(width) => Self::of_chunks(value, width),
            Encoding::Char6 => Some(Self { bits: CHAR6_POSITIONS[usize::from(value as u8)].into(), width: 6 }),
            Encoding::Literal(_) | Encoding::Array | Encoding::Blob => Some(Self::default()),
        }
    }

    /// Both in a row, if they fit.
    #[inline(always)]
    fn then(self, next: Self) -> Option<Self> {
        let width = self.width + next.width;
        (width < 64).then(|| Self { bits: self.bits | next.bits << self.width, width })
    }
}

/// The fields of a plain record have chunks of six bits, and nearly all need at most two. An entry has those in its low
/// 12 bits, and their width above.
static PLAIN_FIELDS: [u16; 1 << 10] = {
    let mut table = [0; _];
    let mut value = 0;
    while let Some(Piece { bits, width }) = Piece::of_chunks(value, 6) {
        table[value as usize] = bits as u16 | (width as u16) << 12;
        value += 1;
    }
    table
};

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
        Self { bytes, pending: Piece::default(), id_width: OUTER_WIDTH }
    }

    /// Ends a stream whose blocks have all been left.
    pub(crate) fn finish(self) -> Vec<u8> {
        self.bytes
    }

    #[inline(never)]
    fn fixed(&mut self, bits: u64, width: u32) {
        self.pending.append(Piece { bits, width }, &mut self.bytes);
    }

    #[inline(never)]
    fn chunks(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed(value & (more - 1) | more, width);
            value >>= width - 1;
        }
        self.fixed(value, width);
    }

    fn align(&mut self) {
        let Piece { bits, width } = std::mem::take(&mut self.pending);
        let end = self.bytes.len() + width.div_ceil(32) as usize * 4;
        self.bytes.extend_from_slice(&bits.to_le_bytes());
        self.bytes.truncate(end);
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
    ///
    /// Nearly all of a definition is known at compile time, so little is left of this once it is inlined.
    #[inline(always)]
    pub(crate) fn define<const N: usize>(&mut self, Abbreviation(_, encodings): Abbreviation<N>) {
        let mut gathered = self.start(DEFINE_ABBREVIATION);
        self.gather(&mut gathered, Encoding::Chunks(5), N as u64);
        for encoding in encodings {
            // The lowest bit marks a literal. Otherwise three more tell the encoding.
            let (tag, tag_width, operand) = match encoding {
                Encoding::Literal(value) => (1, 1, Some((8, value))),
                Encoding::Fixed(width) => (1 << 1, 4, Some((5, width.into()))),
                Encoding::Chunks(width) => (2 << 1, 4, Some((5, width.into()))),
                Encoding::Array => (3 << 1, 4, None),
                Encoding::Char6 => (4 << 1, 4, None),
                Encoding::Blob => (5 << 1, 4, None),
            };
            self.gather(&mut gathered, Encoding::Fixed(tag_width), tag);
            if let Some((width, value)) = operand {
                self.gather(&mut gathered, Encoding::Chunks(width), value);
            }
        }
        self.fixed(gathered.bits, gathered.width);
    }

    /// The id that opens an entry.
    #[inline(always)]
    fn start(&self, id: u32) -> Piece {
        Piece { bits: id.into(), width: self.id_width }
    }

    /// Adds a number to bits that wait in a register. If it does not fit there, all of them join the stream.
    #[inline(always)]
    fn gather(&mut self, gathered: &mut Piece, encoding: Encoding, value: u64) {
        *gathered = Piece::of(encoding, value).and_then(|piece| gathered.then(piece)).unwrap_or_else(|| {
            self.overflow(*gathered, encoding, value);
            Piece::default()
        });
    }

    #[cold]
    fn overflow(&mut self, gathered: Piece, encoding: Encoding, value: u64) {
        self.fixed(gathered.bits, gathered.width);
        self.array(encoding, &[value]);
    }

    #[inline(never)]
    pub(crate) fn record(&mut self, code: u32, fields: &[u64]) {
        self.record_start(code, fields.len());
        self.plain_fields(fields);
    }

    /// Writes a record whose fields are `leading`, then the bytes of `text`.
    pub(crate) fn text_record(&mut self, code: u32, leading: &[u64], text: &[u8]) {
        self.record_start(code, leading.len() + text.len());
        leading.iter().for_each(|&field| self.chunks(field, 6));
        self.plain_fields(text);
    }

    #[inline(always)]
    fn record_start(&mut self, code: u32, fields: usize) {
        let mut gathered = self.start(PLAIN_RECORD);
        self.gather(&mut gathered, Encoding::Chunks(6), code.into());
        self.gather(&mut gathered, Encoding::Chunks(6), fields as u64);
        self.pending.append(gathered, &mut self.bytes);
    }

    #[inline(always)]
    fn plain_fields(&mut self, fields: &[impl Copy + Into<u64>]) {
        /// The bits that say of two chunks that another follows.
        const BOTH_GO_ON: u64 = 1 << 5 | 1 << 11;
        // A copy stays in registers.
        let mut pending = self.pending;
        for &field in fields {
            let mut value: u64 = field.into();
            while value >= PLAIN_FIELDS.len() as u64 {
                let bits = value & 31 | (value >> 5 & 31) << 6 | BOTH_GO_ON;
                pending.append(Piece { bits, width: 12 }, &mut self.bytes);
                value >>= 10;
            }
            let entry = PLAIN_FIELDS[value as usize];
            pending.append(Piece { bits: (entry & 0xfff).into(), width: (entry >> 12).into() }, &mut self.bytes);
        }
        self.pending = pending;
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
        let (scalars, element) = match &encodings[..] {
            [scalars @ .., Encoding::Array, element] => (scalars, Some(*element)),
            all => (all, None),
        };
        let mut gathered = self.start(FIRST_ABBREVIATION + position);
        let mut fields = fields.iter();
        for &encoding in scalars {
            if !matches!(encoding, Encoding::Literal(_)) {
                self.gather(&mut gathered, encoding, fields.next().copied().unwrap_or(0));
            }
        }
        if element.is_some() {
            self.gather(&mut gathered, Encoding::Chunks(6), array.len() as u64);
        }
        self.fixed(gathered.bits, gathered.width);
        element.inspect(|&element| self.array(element, array));
    }

    /// Writes a record by an abbreviation that has no array.
    #[inline(always)]
    pub(crate) fn short<const N: usize>(&mut self, abbreviation: Abbreviation<N>, fields: &[u64]) {
        self.abbreviated(abbreviation, fields, b"");
    }

    #[inline(never)]
    fn array(&mut self, element: Encoding, items: &[impl Copy + Into<u64>]) {
        let values = items.iter().map(|&item| item.into());
        match element {
            Encoding::Fixed(width) => self.pieces(values.map(|bits| Piece { bits, width })),
            Encoding::Chunks(width) => values.for_each(|value| self.chunks(value, width)),
            Encoding::Char6 => self.pieces(values.filter_map(|value| Piece::of(Encoding::Char6, value))),
            Encoding::Literal(_) | Encoding::Array | Encoding::Blob => {}
        }
    }

    #[inline(always)]
    fn pieces(&mut self, pieces: impl Iterator<Item = Piece>) {
        let mut pending = self.pending;
        pieces.for_each(|piece| pending.append(piece, &mut self.bytes));
        self.pending = pending;
    }
}
