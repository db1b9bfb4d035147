//! Loads from constant tables.

use super::Builder;
use crate::shader::ir::*;

/// A column is a copy, so only small tables are cut.
const MOST_CUT_BYTES: u32 = 1024;

impl Builder<'_> {
    /// The value of a load from a table, if it is known or can come from a table of just one column.
    pub(super) fn look_up(&mut self, table: SlotId, place: PointerParts, access: Access, ty: Ty) -> Option<Value> {
        let initial = &self.shader.slots[table].initial;
        match place.dynamic {
            Some(dynamic) if *initial != Initial::ZERO => {
                let is_whole = ty.bytes() >= 4 && ty.bytes() == u32::from(access.bytes);
                let (index, stride) = self.function.as_multiple(dynamic).filter(|_| is_whole)?;
                self.look_up_row(table, index, stride.try_into().ok()?, place.offset as i32, ty)
            }
            _ => initial.read(place.offset, access.bytes.into()).map(|bits| self.int(ty, bits)),
        }
    }

    /// Reads `table[index].member` from a new table that holds only that member of each row.
    ///
    /// All members of a row then use `index` as it is. In the whole table each would need `index * width + column`.
    fn look_up_row(&mut self, table: SlotId, index: Value, stride: i32, offset: i32, ty: Ty) -> Option<Value> {
        let slot = &self.shader.slots[table];
        let bytes = ty.bytes();
        if stride <= bytes as i32 || slot.bytes > MOST_CUT_BYTES {
            return None;
        }
        let start = offset.rem_euclid(stride) as u32;
        let first_row = offset.div_euclid(stride);
        let offsets = (start..(slot.bytes + 1).saturating_sub(bytes)).step_by(stride as usize);
        let rows: Vec<_> = offsets.map(|offset| slot.initial.read(offset, bytes)).collect::<Option<_>>()?;
        if rows.iter().all(|&row| row == 0) {
            return Some(self.int(ty, 0));
        }
        let content = rows.iter().flat_map(|row| row.to_le_bytes().into_iter().take(bytes as usize)).collect();
        let column = self.shader.table(content, ty);
        let column = self.address(column);
        let row = self.index(column, index, bytes);
        let row = self.offset_by(row, (first_row as u32).wrapping_mul(bytes));
        Some(self.load(ty, row))
    }
}
