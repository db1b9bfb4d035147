//! A table that gives registers to the resources that name none, for `-import-binding-table` and `-binding-table-define`.
//!
//! ```text
//! ResourceName, Binding, Space
//! albedo,       t3,      0x10
//! ```
//!
//! A row ends at a line break or a `;`. The first names the columns, in any order and case. Other columns are passed over.

use hashbrown::HashMap;

use crate::diagnostic::Result;
use crate::diagnostic::table::BadBindingTable;

const COLUMNS: [&str; 3] = ["ResourceName", "Binding", "Space"];

#[derive(Clone, Copy)]
pub(crate) struct TableRow {
    /// That of the register's class: `b`, `s`, `t` or `u`.
    letter: char,
    pub register: u32,
    pub space: u32,
}

/// A name may have a row for each class.
#[derive(Default)]
pub(crate) struct BindingTable(HashMap<String, Vec<TableRow>>);

impl BindingTable {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let mut rows = (1..).zip(text.split(['\n', '\r', ';']).filter(|row| !row.trim().is_empty()).map(cells));
        let fault = |row, fault: String| BadBindingTable { row, fault };
        let header = rows.next().map(|(_, header)| header).unwrap_or_default();
        let column = |name: &str| {
            let position = header.iter().position(|cell| cell.eq_ignore_ascii_case(name));
            position.ok_or_else(|| fault(1, format!("names no column `{name}`")))
        };
        let [name, binding, space] = [column(COLUMNS[0])?, column(COLUMNS[1])?, column(COLUMNS[2])?];
        let mut table = Self::default();
        for (number, cells) in rows {
            if cells.len() != header.len() {
                return Err(
                    fault(number, format!("has {} cells, and the first has {}", cells.len(), header.len())).into()
                );
            }
            let not = |cell: usize, what| fault(number, format!("has `{}` in place of {what}", cells[cell]));
            let (letter, register) = register(cells[binding]).ok_or_else(|| not(binding, "a register such as `t3`"))?;
            let space = integer(cells[space]).ok_or_else(|| not(space, "the number of a space"))?;
            let same_name = table.0.entry_ref(cells[name]).or_default();
            same_name.retain(|row| row.letter != letter);
            same_name.push(TableRow { letter, register, space });
        }
        Ok(table)
    }

    pub(crate) fn find(&self, name: &str, letter: char) -> Option<TableRow> {
        self.0.get(name)?.iter().copied().find(|row| row.letter == letter)
    }
}

/// A cell may stand in quotes, and then hold commas. The last may have a comma after it.
fn cells(row: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let is_border = |character| {
        is_quoted ^= character == '"';
        character == ',' && !is_quoted
    };
    row.trim().split_terminator(is_border).map(|cell| cell.trim().trim_matches('"')).collect()
}

fn register(cell: &str) -> Option<(char, u32)> {
    Some((cell.chars().next()?, integer(cell.strip_prefix(['b', 's', 't', 'u'])?)?))
}

/// As in C.
fn integer(text: &str) -> Option<u32> {
    match text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => u32::from_str_radix(text, if text.starts_with('0') { 8 } else { 10 }).ok(),
    }
}
