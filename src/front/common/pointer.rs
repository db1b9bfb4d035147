//! Loads and stores of whole values, leaf by leaf.

use super::layout::{Leaf, Role};
use crate::shader::expand::odd_width::Int;
use crate::shader::{Access, BinaryOp, Builder, Sharing, Ty, Value};

/// How the source touches memory.
#[derive(Clone, Copy)]
pub(crate) struct Manner {
    /// In bytes; 0 stands for that of each scalar.
    pub align: u32,
    pub sharing: Sharing,
}

impl Manner {
    pub(crate) const ALIGNED: Self = Self { align: 0, sharing: Sharing::Exclusive };
    /// Buffers promise no more than the alignment of a word.
    pub(crate) const IN_BUFFER: Self = Self { align: 4, ..Self::ALIGNED };

    #[inline]
    fn access(self, offset: u32, bytes: u32) -> Access {
        Access { sharing: self.sharing, ..Access::new(bytes, self.align | offset) }
    }
}

impl Leaf {
    /// The first byte that it touches.
    pub(crate) fn start(self) -> u32 {
        (self.offset / 8) as u32
    }

    /// How many bytes it touches.
    pub(crate) fn bytes(self) -> u32 {
        (self.bits + (self.offset % 8) as u32).div_ceil(8)
    }

    /// Its value, given the bytes that it touches.
    #[inline]
    pub(crate) fn cut_from(self, b: &mut Builder, mut loaded: Value) -> Value {
        if self.role == Role::Packed {
            loaded = b.binary_with(BinaryOp::LShr, loaded, self.offset % 8);
            loaded = b.resize(loaded, self.ty, false);
        }
        if self.bits.is_multiple_of(8) { loaded } else { Int::unsigned(self.bits).wrap(b, loaded) }
    }
}

pub(crate) fn load(b: &mut Builder, leaves: &[Leaf], pointer: Value, manner: Manner) -> impl Iterator<Item = Value> {
    leaves.iter().map(move |leaf| {
        let ty = if leaf.role == Role::Packed { Ty::I32 } else { leaf.ty };
        let loaded = load_bytes(b, ty, pointer, leaf.start(), leaf.bytes(), manner);
        leaf.cut_from(b, loaded)
    })
}

pub(crate) fn store(b: &mut Builder, leaves: &[Leaf], pointer: Value, values: &[Value], manner: Manner) {
    for (leaf, &(mut value)) in leaves.iter().zip(values) {
        if leaf.role == Role::Packed {
            let shift = leaf.offset % 8;
            value = b.resize(value, Ty::I32, false);
            value = b.binary_with(BinaryOp::Shl, value, shift);
            if shift > 0 {
                let earlier_lanes = load_bytes(b, Ty::I32, pointer, leaf.start(), 1, manner);
                value = b.or(earlier_lanes, value);
            }
        }
        if leaf.continues_vector && leaf.bytes().is_power_of_two() {
            let lane = b.offset_by(pointer, leaf.start());
            b.store_with(lane, value, Access { continues_vector: true, ..manner.access(leaf.start(), leaf.bytes()) });
        } else {
            store_bytes(b, pointer, leaf.start(), value, leaf.bytes(), manner);
        }
    }
}

/// Splits up to seven bytes into accesses of four, two and one: the start and the size of each.
fn pieces(bytes: u32) -> impl Iterator<Item = (u32, u32)> {
    [(0, bytes & 4), (bytes & 4, bytes & 2), (bytes & 6, bytes & 1)].into_iter().filter(|&(_, size)| size > 0)
}

pub(crate) fn load_bytes(b: &mut Builder, ty: Ty, base: Value, offset: u32, bytes: u32, manner: Manner) -> Value {
    let pointer = b.offset_by(base, offset);
    if bytes.is_power_of_two() {
        return b.load_with(ty, pointer, manner.access(offset, bytes));
    }
    let load = |(start, size)| (start, load_bytes(b, Ty::I32, base, offset.wrapping_add(start), size, manner));
    let pieces: Vec<_> = pieces(bytes).map(load).collect();
    b.assemble(ty, &pieces)
}

pub(crate) fn store_bytes(b: &mut Builder, base: Value, offset: u32, value: Value, bytes: u32, manner: Manner) {
    let pointer = b.offset_by(base, offset);
    if bytes.is_power_of_two() {
        return b.store_with(pointer, value, manner.access(offset, bytes));
    }
    for (start, size) in pieces(bytes) {
        let piece = b.bytes_of(value, start, size);
        store_bytes(b, base, offset.wrapping_add(start), piece, size, manner);
    }
}

/// One whole scalar, `offset` bytes further on.
pub(crate) fn load_at(b: &mut Builder, ty: Ty, base: Value, offset: u32) -> Value {
    let pointer = b.offset_by(base, offset);
    b.load(ty, pointer)
}
