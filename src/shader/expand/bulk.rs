//! Copying and filling runs of bytes. Short runs become single accesses, which keeps their slots promotable.

use crate::dxil::Op;
use crate::shader::{Access, BinaryOp, Builder, IntPredicate, Ty, Value};

/// The longest runs that are spelt out, in bytes.
const COPIED_STRAIGHT: u64 = 1024;
const FILLED_STRAIGHT: u64 = 256;
/// The most turns that a thread of a group takes without a loop.
const TURNS_STRAIGHT: u32 = 4;

/// Words, then what is left of `len` bytes: the offset and the access of each.
fn pieces(len: u32, align: u32) -> impl Iterator<Item = (u32, Access)> {
    let words = (0..len / 4).map(|word| (4 * word, 4));
    let rest = [(len & !3, len & 2), (len & !1, len & 1)].into_iter().filter(|&(_, bytes)| bytes > 0);
    words.chain(rest).map(move |(offset, bytes)| (offset, Access::new(bytes, align)))
}

/// The largest access of which `len` bytes surely hold a whole number.
fn unit(b: &Builder, len: Value, align: u32) -> Access {
    Access::new(1 << b.trailing_zeros(len).min(2), align)
}

/// Copies an `I32` number of bytes between pointers that are multiples of `align`. With `may_overlap`, it is `memmove`.
pub(crate) fn copy(b: &mut Builder, to: Value, from: Value, len: Value, align: u32, may_overlap: bool) {
    if let Some(len) = b.as_constant(len).filter(|&len| len <= COPIED_STRAIGHT) {
        let load = |(offset, access)| {
            let source = b.offset_by(from, offset);
            (offset, access, b.load_with(Ty::I32, source, access))
        };
        for (offset, access, value) in pieces(len as u32, align).map(load).collect::<Vec<_>>() {
            let destination = b.offset_by(to, offset);
            b.store_with(destination, value, access);
        }
        return;
    }
    let access = unit(b, len, align);
    let zero = b.i32(0);
    let count = b.binary_with(BinaryOp::UDiv, len, access.bytes.into());
    let [to_offset, from_offset] = [to, from].map(|pointer| if may_overlap { b.pointer_offset(pointer) } else { zero });
    let backwards = b.ult(from_offset, to_offset);
    let last = b.binary_with(BinaryOp::Sub, count, 1);
    b.count_up(zero, count, 1, |b, step| {
        let mirrored = b.sub(last, step);
        let index = b.select(backwards, mirrored, step);
        let [destination, source] = [to, from].map(|pointer| b.index(pointer, index, access.bytes.into()));
        let value = b.load_with(Ty::I32, source, access);
        b.store_with(destination, value, access);
    });
}

/// Writes the low byte of the `I32` `byte` to an `I32` number of bytes from a pointer that is a multiple of `align`.
pub(crate) fn fill(b: &mut Builder, to: Value, byte: Value, len: Value, align: u32) {
    let byte = b.low_bytes(byte, 1);
    let word = b.binary_with(BinaryOp::Mul, byte, 0x0101_0101);
    if let Some(len) = b.as_constant(len).filter(|&len| len <= FILLED_STRAIGHT) {
        for (offset, access) in pieces(len as u32, align) {
            let destination = b.offset_by(to, offset);
            b.store_with(destination, word, access);
        }
        return;
    }
    let access = unit(b, len, align);
    let zero = b.i32(0);
    let count = b.binary_with(BinaryOp::UDiv, len, access.bytes.into());
    b.count_up(zero, count, 1, |b, index| {
        let destination = b.index(to, index, access.bytes.into());
        b.store_with(destination, word, access);
    });
}

/// Builds `body` for each index below `count`, with the threads of a group taking turns.
pub(crate) fn in_group(b: &mut Builder, count: u32, mut body: impl FnMut(&mut Builder, Value)) {
    let thread = b.op(Op::FlattenedThreadIdInGroup, Ty::I32, &[]);
    let threads = b.function().header.thread_count();
    if count.div_ceil(threads) > TURNS_STRAIGHT {
        let end = b.i32(count);
        return b.count_up(thread, end, threads, body);
    }
    for start in (0..count).step_by(threads as usize) {
        let left = count - start;
        let has_turn = if left < threads { b.icmp_with(IntPredicate::Ult, thread, left.into()) } else { b.bool(true) };
        b.when(has_turn, |b| {
            let index = if left == 1 { b.i32(start) } else { b.binary_with(BinaryOp::Add, thread, start.into()) };
            body(b, index);
        });
    }
}

/// Zeroes one element of the array of `unit`s at `address`.
pub(crate) fn zero_unit(b: &mut Builder, address: Value, unit: Ty, index: Value) {
    b.index_across_members(address);
    let place = b.index(address, index, unit.bytes());
    let zero = b.zero(unit);
    b.store(place, zero);
}
