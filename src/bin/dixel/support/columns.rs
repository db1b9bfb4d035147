//! Lays out rows of text in columns.

use std::fmt;

use dixel::printable;

/// A table that shows its cells left-aligned and with control characters escaped.
#[derive(Default)]
pub struct Columns {
    rows: Vec<Vec<String>>,
}

impl Columns {
    /// A longer cell overhangs, so that one long name does not widen every row.
    const WIDEST: usize = 48;

    pub fn row<const N: usize>(&mut self, cells: [&dyn fmt::Display; N]) -> &mut Self {
        self.rows.push(cells.map(|cell| printable(&cell.to_string()).into_owned()).into());
        self
    }

    fn width(&self, column: usize) -> usize {
        let cells = self.rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0).min(Self::WIDEST)
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let widths: Vec<_> = (0..count).map(|column| self.width(column)).collect();
        self.rows.iter().try_for_each(|row| {
            let cells: Vec<_> = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
            writeln!(f, "{}", cells.join("  ").trim_end())
        })
    }
}
