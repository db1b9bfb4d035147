//! Reads and writes bytes of memory that is really a row of separate values: the parts of a promoted variable, the
//! members of a declared one, or the components of a texel. A varying offset becomes selects.

use super::Builder;
use super::ir::*;

/// A value that stands for some bytes.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub offset: u32,
    pub bytes: u32,
    pub ty: Ty,
}

impl Cell {
    fn end(&self) -> u32 {
        self.offset + self.bytes
    }
}

/// The positions of the cells, which are sorted, that share a byte with `bytes` bytes at `offset`.
pub(super) fn overlapping(cells: &[Cell], offset: u32, bytes: u32) -> std::ops::Range<usize> {
    let first = cells.partition_point(|cell| cell.end() <= offset);
    first..first + cells[first..].iter().take_while(|cell| cell.offset < offset.saturating_add(bytes)).count()
}

/// Where an access with a varying offset may lie in `size` bytes: the value that decides, and each offset with that value for it.
pub(super) fn candidates(
    function: &Function,
    dynamic: Value,
    offset: u32,
    access: Access,
    size: u32,
) -> (Value, impl Iterator<Item = (u32, u64)> + use<>) {
    let (index, factor) =
        function.as_multiple(dynamic).filter(|&(_, factor)| factor as u32 != 0).unwrap_or((dynamic, 1));
    let base = i64::from(offset as i32);
    let factor = Ty::I32.signed(factor);
    let align = u32::from(access.align);
    let first = base.rem_euclid(factor.abs()) as u32;
    let offsets = (first..(size + 1).saturating_sub(access.bytes.into())).step_by(factor.unsigned_abs() as usize);
    let offsets = offsets.filter(move |offset| offset % align == 0);
    (index, offsets.map(move |offset| (offset, ((i64::from(offset) - base) / factor) as u64)))
}

pub(super) trait Cells {
    /// By ascending offset.
    fn layout(&self) -> &[Cell];
    fn get(&mut self, b: &mut Builder, position: usize) -> Value;
    fn set(&mut self, b: &mut Builder, position: usize, value: Value);

    fn size(&self) -> u32 {
        self.layout().last().map_or(0, Cell::end)
    }

    fn read(&mut self, b: &mut Builder, place: Place, access: Access, ty: Ty) -> Value {
        let Some(dynamic) = place.dynamic else { return self.read_at(b, place.offset, access.bytes.into(), ty) };
        let (index, mut offsets) = candidates(b.function(), dynamic, place.offset, access, self.size());
        // With no offset in bounds, the source itself leaves the value undefined.
        let Some((first, _)) = offsets.next() else { return b.undefined(ty) };
        let first = self.read_at(b, first, access.bytes.into(), ty);
        offsets.fold(first, |chosen, (offset, number)| {
            let matches = b.icmp_with(IntPredicate::Eq, index, number);
            let value = self.read_at(b, offset, access.bytes.into(), ty);
            b.select(matches, value, chosen)
        })
    }

    fn write(&mut self, b: &mut Builder, place: Place, access: Access, value: Value) {
        let bytes = access.bytes.into();
        let Some(dynamic) = place.dynamic else { return self.write_at(b, place.offset, bytes, value) };
        let (index, offsets) = candidates(b.function(), dynamic, place.offset, access, self.size());
        // All are read before any is written, so that the stores stand together.
        let choose = |(offset, number)| {
            let value = b.reinterpret(value, self.carrier(offset, bytes, b.ty(value)));
            let matches = b.icmp_with(IntPredicate::Eq, index, number);
            let old = self.read_at(b, offset, bytes, b.ty(value));
            (offset, matches, value, b.select(matches, value, old))
        };
        let chosen: Vec<_> = offsets.map(choose).collect();
        let overlap = chosen.windows(2).any(|pair| pair[0].0 + bytes > pair[1].0);
        for (offset, matches, value, mut new) in chosen {
            if overlap {
                let current = self.read_at(b, offset, bytes, b.ty(value));
                new = b.select(matches, value, current);
            }
            self.write_at(b, offset, bytes, new);
        }
    }

    /// A type for choosing between a value of type `ty` and the old bytes at `offset`, all of whose bits it must keep.
    fn carrier(&self, offset: u32, bytes: u32, ty: Ty) -> Ty {
        match self.layout()[overlapping(self.layout(), offset, bytes)] {
            [cell] if (cell.offset, cell.bytes) == (offset, bytes) => cell.ty,
            _ if ty == Ty::I1 => Ty::I32,
            _ => ty,
        }
    }

    fn read_at(&mut self, b: &mut Builder, offset: u32, bytes: u32, ty: Ty) -> Value {
        let mut pieces = smallvec::SmallVec::<[(u32, Value); 4]>::new();
        for position in overlapping(self.layout(), offset, bytes) {
            let cell = self.layout()[position];
            let value = self.get(b, position);
            if (cell.offset, cell.bytes) == (offset, bytes) {
                return b.reinterpret(value, ty);
            }
            if b.function()[value].kind != Kind::Undefined {
                copy_bytes(
                    b,
                    value,
                    cell.offset,
                    cell.offset.max(offset)..cell.end().min(offset + bytes),
                    offset,
                    &mut pieces,
                );
            }
        }
        if pieces.is_empty() { b.undefined(ty) } else { b.assemble(ty, &pieces) }
    }

    fn write_at(&mut self, b: &mut Builder, offset: u32, bytes: u32, value: Value) {
        for position in overlapping(self.layout(), offset, bytes) {
            let cell = self.layout()[position];
            let new = if (cell.offset, cell.bytes) == (offset, bytes) {
                b.reinterpret(value, cell.ty)
            } else {
                let start = cell.offset.max(offset);
                let end = cell.end().min(offset + bytes);
                let mut pieces = smallvec::SmallVec::new();
                copy_bytes(b, value, offset, start..end, cell.offset, &mut pieces);
                for kept in [cell.offset..start, end..cell.end()].into_iter().filter(|kept| !kept.is_empty()) {
                    let old = self.get(b, position);
                    copy_bytes(b, old, cell.offset, kept, cell.offset, &mut pieces);
                }
                b.assemble(cell.ty, &pieces)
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
