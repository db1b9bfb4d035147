//! Reads and writes bytes of memory that is really a row of separate values, its *segments*: the parts of a promoted
//! variable, the members of a declared one, or the components of a texel.
//!
//! An access at a varying offset becomes selects. With the segments `%a` and `%b`, of four bytes each:
//!
//! ```text
//! %1: i32 = shl %0, 2       =>   %1: i1 = icmp.eq %0, 1
//! %2: i32 = offset $0, %1        %2: i32 = select %1, %b, %a
//! %3: i32 = load %2
//! ```

use super::Builder;
use super::ir::*;

/// A value that stands for some bytes.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub offset: u32,
    pub bytes: u32,
    pub ty: Ty,
}

impl Segment {
    fn end(&self) -> u32 {
        self.offset + self.bytes
    }
}

/// The positions of the segments, which are sorted, that share a byte with `bytes` bytes at `offset`.
pub(super) fn overlapping(segments: &[Segment], offset: u32, bytes: u32) -> std::ops::Range<usize> {
    let first = segments.partition_point(|segment| segment.end() <= offset);
    first..first + segments[first..].iter().take_while(|segment| segment.offset < offset.saturating_add(bytes)).count()
}

/// An offset at which an access with a varying offset may lie.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub offset: u32,
    /// What the access's index is if it lies there.
    index: u64,
}

/// A write that happens only if a candidate is the one meant.
struct Choice {
    offset: u32,
    is_meant: Value,
    written: Value,
    /// `written`, or what the candidate held before any was written.
    selected: Value,
}

/// The index that decides where an access at `dynamic + offset` lies, and the candidates within `size` bytes.
pub(super) fn candidates(
    function: &Function,
    dynamic: Value,
    offset: u32,
    access: Access,
    size: u32,
) -> (Value, impl Iterator<Item = Candidate> + use<>) {
    let (index, factor) =
        function.as_multiple(dynamic).filter(|&(_, factor)| factor as u32 != 0).unwrap_or((dynamic, 1));
    let base = i64::from(offset as i32);
    let factor = Ty::I32.signed(factor);
    let align = u32::from(access.align);
    let first = base.rem_euclid(factor.abs()) as u32;
    let offsets = (first..(size + 1).saturating_sub(access.bytes.into())).step_by(factor.unsigned_abs() as usize);
    let offsets = offsets.filter(move |offset| offset % align == 0);
    (index, offsets.map(move |offset| Candidate { offset, index: ((i64::from(offset) - base) / factor) as u64 }))
}

pub(super) trait Segments {
    /// By ascending offset.
    fn layout(&self) -> &[Segment];
    fn get(&mut self, b: &mut Builder, position: usize) -> Value;
    fn set(&mut self, b: &mut Builder, position: usize, value: Value);

    fn size(&self) -> u32 {
        self.layout().last().map_or(0, Segment::end)
    }

    fn read(&mut self, b: &mut Builder, place: PointerParts, access: Access, ty: Ty) -> Value {
        let Some(dynamic) = place.dynamic else { return self.read_at(b, place.offset, access.bytes.into(), ty) };
        let (index, mut offsets) = candidates(b.function(), dynamic, place.offset, access, self.size());
        // With no offset in bounds, the source itself leaves the value undefined.
        let Some(Candidate { offset: first, .. }) = offsets.next() else { return b.undefined(ty) };
        let first = self.read_at(b, first, access.bytes.into(), ty);
        offsets.fold(first, |chosen, Candidate { offset, index: number }| {
            let matches = b.icmp_with(IntPredicate::Eq, index, number);
            let value = self.read_at(b, offset, access.bytes.into(), ty);
            b.select(matches, value, chosen)
        })
    }

    fn write(&mut self, b: &mut Builder, place: PointerParts, access: Access, value: Value) {
        let bytes = access.bytes.into();
        let Some(dynamic) = place.dynamic else { return self.write_at(b, place.offset, bytes, value) };
        let (index, offsets) = candidates(b.function(), dynamic, place.offset, access, self.size());
        // All are read before any is written, so that the stores stand together.
        let choose = |Candidate { offset, index: number }| {
            let written = b.reinterpret(value, self.carrier(offset, bytes, b.ty(value)));
            let is_meant = b.icmp_with(IntPredicate::Eq, index, number);
            let old = self.read_at(b, offset, bytes, b.ty(written));
            Choice { offset, is_meant, written, selected: b.select(is_meant, written, old) }
        };
        let choices: Vec<_> = offsets.map(choose).collect();
        // If candidates overlap, writing one changes what the next must keep.
        let overlap = choices.windows(2).any(|pair| pair[0].offset + bytes > pair[1].offset);
        for Choice { offset, is_meant, written, mut selected } in choices {
            if overlap {
                let current = self.read_at(b, offset, bytes, b.ty(written));
                selected = b.select(is_meant, written, current);
            }
            self.write_at(b, offset, bytes, selected);
        }
    }

    /// A type for choosing between a value of type `ty` and the old bytes at `offset`, all of whose bits it must keep.
    fn carrier(&self, offset: u32, bytes: u32, ty: Ty) -> Ty {
        match self.layout()[overlapping(self.layout(), offset, bytes)] {
            [segment] if (segment.offset, segment.bytes) == (offset, bytes) => segment.ty,
            _ if ty == Ty::I1 => Ty::I32,
            _ => ty,
        }
    }

    fn read_at(&mut self, b: &mut Builder, offset: u32, bytes: u32, ty: Ty) -> Value {
        let mut pieces = smallvec::SmallVec::<[(u32, Value); 4]>::new();
        for position in overlapping(self.layout(), offset, bytes) {
            let segment = self.layout()[position];
            let value = self.get(b, position);
            if (segment.offset, segment.bytes) == (offset, bytes) {
                return b.reinterpret(value, ty);
            }
            if b.function()[value].kind != Kind::Undefined {
                copy_bytes(
                    b,
                    value,
                    segment.offset,
                    segment.offset.max(offset)..segment.end().min(offset + bytes),
                    offset,
                    &mut pieces,
                );
            }
        }
        if pieces.is_empty() { b.undefined(ty) } else { b.assemble(ty, &pieces) }
    }

    fn write_at(&mut self, b: &mut Builder, offset: u32, bytes: u32, value: Value) {
        for position in overlapping(self.layout(), offset, bytes) {
            let segment = self.layout()[position];
            let new = if (segment.offset, segment.bytes) == (offset, bytes) {
                b.reinterpret(value, segment.ty)
            } else {
                let start = segment.offset.max(offset);
                let end = segment.end().min(offset + bytes);
                let mut pieces = smallvec::SmallVec::new();
                copy_bytes(b, value, offset, start..end, segment.offset, &mut pieces);
                for kept in [segment.offset..start, end..segment.end()].into_iter().filter(|kept| !kept.is_empty()) {
                    let old = self.get(b, position);
                    copy_bytes(b, old, segment.offset, kept, segment.offset, &mut pieces);
                }
                b.assemble(segment.ty, &pieces)
            };
            self.set(b, position, new);
        }
    }
}

/// Takes the bytes `range` from a value that starts at `from`, as pieces of one that starts at `to`.
fn copy_bytes(
    b: &mut Builder,
    value: Value,
    from: u32,
    range: std::ops::Range<u32>,
    to: u32,
    pieces: &mut smallvec::SmallVec<[(u32, Value); 4]>,
) {
    pieces.extend(range.clone().step_by(4).map(|at| (at - to, b.bytes_of(value, at - from, (range.end - at).min(4)))));
}
