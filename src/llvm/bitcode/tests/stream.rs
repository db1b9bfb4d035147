//! The bitstream alone.

use fastrand::Rng;

use super::super::stream::Encoding::*;
use super::super::stream::{Abbreviation, BitReader, BitWriter, Entry, RecordBuffer};
use crate::diagnostic::{Limits, Result};

const BLOCK: u32 = 8;
const EVERY_ENCODING: Abbreviation<8> =
    Abbreviation(0, [Literal(5), Fixed(32), Chunks(2), Chunks(32), Char6, Literal(u64::MAX), Array, Chunks(7)]);

type Records = Vec<(Entry, Vec<u64>)>;

fn records(bytes: &[u8]) -> Result<Records> {
    let mut reader = BitReader::new(bytes, Limits::default());
    let mut buffer = RecordBuffer::default();
    let mut records = vec![];
    reader.next(&mut buffer)?;
    reader.enter(BLOCK)?;
    while let (entry @ Entry::Record(_), fields) = reader.next(&mut buffer)? {
        records.push((entry, fields.to_vec()));
    }
    Ok(records)
}

#[test]
fn numbers_of_every_size_read_back_at_every_position() {
    let mut dice = Rng::with_seed(1);
    let mut bits = BitWriter::new(Vec::new());
    let mut expected = Records::new();
    let open = bits.enter(BLOCK, 3);
    bits.define(EVERY_ENCODING);
    for len in 0..100 {
        let mut number = || dice.u64(..) >> dice.u32(..64);
        let scalars = [number() >> 32, number(), number(), b'_'.into()];
        let array = Vec::from_iter((0..len).map(|_| number()));
        bits.abbreviated(EVERY_ENCODING, &scalars, &array);
        bits.record(99, &array);
        expected.extend([(Entry::Record(5), [&scalars, &[u64::MAX][..], &array].concat()), (Entry::Record(99), array)]);
    }
    bits.leave(open);
    let mut bytes = bits.finish();
    assert_eq!(records(&bytes).unwrap(), expected);

    // With a length of 0 in its header, only the records show that the block is cut short.
    bytes[8..12].fill(0);
    for len in 4..300 {
        assert_eq!(records(&bytes[..len]).unwrap_err().code(), "bitcode.truncated", "{len}");
    }
}
