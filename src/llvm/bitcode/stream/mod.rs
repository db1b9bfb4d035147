//! The bitstream that every version of LLVM shares: nested blocks of records, some of them abbreviated.

mod bits;
mod reader;
mod writer;

pub(super) use reader::{BitReader, Entry, RecordBuffer};
pub(super) use writer::{Abbreviation, BitWriter};

pub(super) const MAGIC: [u8; 4] = *b"BC\xC0\xDE";

// What the id that opens an entry of a block says. Higher ids name abbreviations.
const END_BLOCK: u32 = 0;
const ENTER_BLOCK: u32 = 1;
const DEFINE_ABBREVIATION: u32 = 2;
const PLAIN_RECORD: u32 = 3;
const FIRST_ABBREVIATION: u32 = 4;

/// The width of those ids outside any block.
const OUTER_WIDTH: u32 = 2;

/// The block that defines abbreviations for other blocks, and its record that says for which.
pub(super) const INFO_BLOCK: u32 = 0;
pub(super) const INFO_TARGET: u32 = 1;

/// How an abbreviation stores one field of a record. The record's code is the first field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    /// Not stored at all.
    Literal(u64),
    Fixed(u32),
    /// In chunks of this width, whose highest bit says that another follows.
    Chunks(u32),
    /// A count, then all remaining fields in the encoding that follows.
    Array,
    /// One of [`CHAR6`].
    Char6,
    /// A count, then bytes between 32-bit boundaries.
    Blob,
}

const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// Each byte's position in [`CHAR6`], or 255.
const CHAR6_POSITIONS: [u8; 256] = {
    let mut positions = [u8::MAX; 256];
    let mut position = 0;
    while position < CHAR6.len() {
        positions[CHAR6[position] as usize] = position as u8;
        position += 1;
    }
    positions
};

pub(super) fn is_char6(text: &[u8]) -> bool {
    text.iter().all(|&byte| CHAR6_POSITIONS[usize::from(byte)] != u8::MAX)
}
