//! Reads and writes any bytes of a memory that can only be accessed in whole, aligned units, such as words.

use smallvec::SmallVec;

use crate::dxil::AtomicBinOp;
use crate::shader::BinaryOp::{And, Shl};
use crate::shader::Builder;
use crate::shader::ir::*;

/// What it takes to write a field.
struct Insertion {
    /// A mask of the unit's bits that lie outside the field.
    others: Value,
    /// The new bits, moved into the field.
    placed: Value,
}

/// One access, in a memory of such units.
pub(super) struct Units {
    pub unit: Ty,
    pub access: Access,
}

/// Up to four bytes within one unit.
pub(super) struct Field {
    /// Points to the unit.
    pub pointer: Value,
    /// How many of the unit's bits lie below the field. It is an integer as wide as the unit.
    below: Value,
    bytes: u32,
}

impl Field {
    /// The field of a unit's bits, as an `I32`.
    pub(super) fn read(&self, b: &mut Builder, unit: Value) -> Value {
        let shifted = b.lshr(unit, self.below);
        b.bytes_of(shifted, 0, self.bytes)
    }

    /// A unit's bits with `new`, which has no bits beyond the field's size, in the field.
    pub(super) fn replace(&self, b: &mut Builder, unit: Value, new: Value) -> Value {
        let Insertion { others, placed } = self.insertion(b, new);
        let kept = b.and(unit, others);
        b.or(kept, placed)
    }

    fn insertion(&self, b: &mut Builder, new: Value) -> Insertion {
        let ty = b.ty(self.below);
        let new = b.resize(new, ty, false);
        let ones = b.int(ty, (1 << (8 * self.bytes)) - 1);
        let field = b.shl(ones, self.below);
        let placed = b.shl(new, self.below);
        Insertion { others: b.not(field), placed }
    }
}

impl Units {
    /// The size of the pieces of the access, none of which straddles two units.
    fn piece_bytes(&self) -> u32 {
        u32::from(self.access.align).min(self.unit.bytes()).min(4)
    }

    /// Where each piece starts in the value.
    fn pieces(&self) -> impl Iterator<Item = u32> + use<> {
        (0..self.access.bytes.into()).step_by(self.piece_bytes() as usize)
    }

    fn whole(&self) -> Access {
        Access { sharing: self.access.sharing, ..Access::of(self.unit) }
    }

    /// The field that holds `bytes` bytes, `at` bytes after a place.
    pub(super) fn locate(&self, b: &mut Builder, place: PointerParts, at: u32, bytes: u32) -> Field {
        let place = PointerParts { offset: place.offset.wrapping_add(at), ..place };
        // The low bits of an offset, which say where in a unit it lies.
        let spare = self.unit.bytes() - 1;
        let (start, below) = if bytes > spare {
            (place, b.i32(0))
        } else if b.function().alignment(PointerParts { offset: 0, ..place }) > spare {
            (PointerParts { offset: place.offset & !spare, ..place }, b.i32(8 * (place.offset & spare)))
        } else {
            let distance = b.distance(place);
            let start = b.binary_with(And, distance, (!spare).into());
            let within = b.binary_with(And, distance, spare.into());
            (PointerParts { dynamic: Some(start), offset: 0, ..place }, b.binary_with(Shl, within, 3))
        };
        Field { pointer: b.pointer_to(start), below: b.resize(below, self.unit.as_int(), false), bytes }
    }

    fn load_bits(&self, b: &mut Builder, pointer: Value) -> Value {
        let unit = b.load_with(self.unit, pointer, self.whole());
        b.bitcast(unit, self.unit.as_int())
    }

    pub(super) fn read(&self, b: &mut Builder, place: PointerParts, ty: Ty) -> Value {
        let read = |at| {
            let field = self.locate(b, place, at, self.piece_bytes());
            let bits = self.load_bits(b, field.pointer);
            (at, field.read(b, bits))
        };
        let pieces: SmallVec<[_; 4]> = self.pieces().map(read).collect();
        b.assemble(ty, &pieces)
    }

    /// With `is_shared`, other threads may be writing the rest of a unit, so a part of one is written with atomics.
    pub(super) fn write(&self, b: &mut Builder, place: PointerParts, value: Value, is_shared: bool) {
        let bytes = self.piece_bytes();
        for at in self.pieces() {
            let field = self.locate(b, place, at, bytes);
            let piece = b.bytes_of(value, at, bytes);
            let bits = if bytes == self.unit.bytes() {
                b.resize(piece, self.unit.as_int(), false)
            } else if is_shared {
                let Insertion { others, placed } = field.insertion(b, piece);
                b.atomic(AtomicBinOp::And, field.pointer, others);
                b.atomic(AtomicBinOp::Or, field.pointer, placed);
                continue;
            } else {
                let old = self.load_bits(b, field.pointer);
                field.replace(b, old, piece)
            };
            let unit = b.bitcast(bits, self.unit);
            b.store_with(field.pointer, unit, self.whole());
        }
    }
}
