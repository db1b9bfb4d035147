//! The registers of a signature, and the rules for what may share one.

use std::ops::Range;

use super::{InterpolationMode, Interpretation, SignatureElement};
use crate::dxil::limits::SIGNATURE_ROWS;

/// Why an element cannot stand at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conflict {
    OutOfRange,
    /// A system value would share a row with an array, whose rows may be chosen at run time.
    Indexing,
    Interpolation,
    /// 16-bit and 32-bit components would share a row.
    Width,
    Overlap,
    /// In a row, plain data comes first, then system values, then generated ones.
    Order,
}

/// What matters about an element when it is placed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    pub rows: u32,
    pub columns: u8,
    pub interpretation: Interpretation,
    pub interpolation: InterpolationMode,
    /// `None` for 64 bits, which suit only a row that has no width yet.
    pub is_16_bit: Option<bool>,
}

impl Footprint {
    pub(crate) fn of(element: &SignatureElement, interpretation: Interpretation, native_16_bit: bool) -> Self {
        let &SignatureElement { rows, columns, interpolation, component, .. } = element;
        let is_16_bit = (!component.is_64_bit()).then_some(native_16_bit && component.is_16_bit());
        Self { rows, columns, interpretation, interpolation, is_16_bit }
    }

    /// Ranks never fall from left to right.
    fn rank(self) -> u8 {
        match self.interpretation {
            Interpretation::Arbitrary => 0,
            Interpretation::Generated => 2,
            _ => 1,
        }
    }

    /// A bit for each neighbour of its `row`, above and below, that is part of the same array.
    fn links(self, row: u32) -> u8 {
        u8::from(row > 0) | u8::from(row + 1 < self.rows) << 1
    }

    /// Whether no other array may run through its rows.
    fn fixes_links(self) -> bool {
        matches!(self.interpretation, Interpretation::System | Interpretation::Generated | Interpretation::TessFactor)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Row {
    /// The rank of what stands in each column.
    ranks: [Option<u8>; 4],
    interpolation: InterpolationMode,
    is_16_bit: Option<bool>,
    links: u8,
    has_fixed_links: bool,
}

impl Row {
    fn sharing_conflict(&self, footprint: Footprint, links: u8) -> Option<Conflict> {
        let adds_links = links & !self.links != 0;
        let meets_links = self.links & !links != 0;
        if self.has_fixed_links && adds_links || footprint.fixes_links() && meets_links {
            Some(Conflict::Indexing)
        } else if ![InterpolationMode::Undefined, footprint.interpolation].contains(&self.interpolation) {
            Some(Conflict::Interpolation)
        } else {
            self.is_16_bit.filter(|&is_16_bit| Some(is_16_bit) != footprint.is_16_bit).map(|_| Conflict::Width)
        }
    }

    fn column_conflict(&self, rank: u8, column: usize) -> Option<Conflict> {
        let (left, right) = self.ranks.split_at(column);
        if right[0].is_some() {
            return Some(Conflict::Overlap);
        }
        let is_ordered = left.iter().flatten().all(|&r| r <= rank) && right.iter().flatten().all(|&r| r >= rank);
        (!is_ordered).then_some(Conflict::Order)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid([Row; SIGNATURE_ROWS as usize]);

impl Grid {
    fn conflict(&self, footprint: Footprint, (row, column): (u32, u8)) -> Option<Conflict> {
        let end = row.checked_add(footprint.rows);
        let Some(rows) = end.and_then(|end| self.0.get(row as usize..end as usize)) else {
            return Some(Conflict::OutOfRange);
        };
        let columns = usize::from(column)..usize::from(column) + usize::from(footprint.columns);
        let in_row = |row: &Row| columns.clone().find_map(|column| row.column_conflict(footprint.rank(), column));
        (rows.iter().zip(0..).find_map(|(row, index)| row.sharing_conflict(footprint, footprint.links(index))))
            .or((columns.end > 4).then_some(Conflict::OutOfRange))
            .or_else(|| rows.iter().find_map(in_row))
    }

    /// Takes the registers that start at a row and column, unless something forbids it.
    pub(crate) fn place(&mut self, footprint: Footprint, start: (u32, u8)) -> Result<(), Conflict> {
        if let Some(conflict) = self.conflict(footprint, start) {
            return Err(conflict);
        }
        for (row, index) in self.0[start.0 as usize..].iter_mut().zip(0..footprint.rows) {
            row.ranks[start.1.into()..][..footprint.columns.into()].fill(Some(footprint.rank()));
            row.interpolation = footprint.interpolation;
            row.is_16_bit = footprint.is_16_bit;
            row.links |= footprint.links(index);
            row.has_fixed_links |= footprint.fixes_links();
        }
        Ok(())
    }

    /// Takes the first free place that lies within `rows`, and returns its row and column.
    pub(crate) fn place_first(&mut self, footprint: Footprint, rows: Range<u32>) -> Option<(u32, u8)> {
        let last_row = rows.end.checked_sub(footprint.rows)?;
        let last_column = 4u8.checked_sub(footprint.columns)?;
        let mut places = (rows.start..=last_row).flat_map(|row| (0..=last_column).map(move |column| (row, column)));
        places.find(|&start| self.place(footprint, start).is_ok())
    }

    /// Takes the first free place within `rows` for each in turn, or for none.
    pub(crate) fn place_all(&mut self, footprints: &[Footprint], rows: Range<u32>) -> Option<Vec<(u32, u8)>> {
        let mut trial = self.clone();
        let starts = footprints.iter().map(|&each| trial.place_first(each, rows.clone())).collect::<Option<_>>()?;
        *self = trial;
        Some(starts)
    }
}
