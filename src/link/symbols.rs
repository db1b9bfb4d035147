//! The functions that the inputs offer each other, and their names as authors wrote them.

use hashbrown::HashMap;

use super::{UnitId, Units};
use crate::diagnostic::table::{DefinedTwice, UndefinedSymbol};
use crate::diagnostic::{Diagnostic, Result};
use crate::dxil::demangle;
use crate::llvm::{FunctionId, Header, Linkage, excerpt};

/// A function of one input.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Definition {
    pub unit: UnitId,
    pub function: FunctionId,
}

pub(super) struct Definitions<'a> {
    /// In the order of the inputs.
    pub all: Vec<Definition>,
    by_symbol: HashMap<&'a [u8], Definition>,
}

pub(super) fn is_internal(header: &Header) -> bool {
    matches!(header.linkage, Linkage::Internal | Linkage::Private) || header.name.is_empty()
}

impl<'a> Definitions<'a> {
    /// Refuses a second definition, unless both say that they may be repeated, as those of templates do.
    pub(super) fn new(units: &'a Units) -> Result<Self> {
        let mut definitions = Self { all: Vec::new(), by_symbol: HashMap::new() };
        let is_unique =
            |found: Definition| units[found.unit].module[found.function].header.linkage == Linkage::External;
        for (unit, module) in units.iter().map(|(id, unit)| (id, &unit.module)) {
            let is_offered = |&id: &FunctionId| !module[id].is_declaration() && !is_internal(&module[id].header);
            for function in module.functions.ids().filter(is_offered) {
                let symbol = &module[module[function].header.name];
                let definition = Definition { unit, function };
                let first = *definitions.by_symbol.entry(symbol).or_insert(definition);
                if first == definition {
                    definitions.all.push(definition);
                } else if is_unique(first) || is_unique(definition) {
                    let first = units[first.unit].name();
                    let second = units[unit].name();
                    return Err(DefinedTwice { name: readable(symbol), first, second }.into());
                }
            }
        }
        Ok(definitions)
    }

    pub(super) fn find(&self, symbol: &[u8]) -> Option<Definition> {
        self.by_symbol.get(symbol).copied()
    }

    /// The error for an import of `caller`. It names an overload, since that is the usual cause.
    pub(super) fn missing(&self, units: &Units, symbol: &[u8], caller: UnitId) -> Diagnostic {
        let name = readable(symbol);
        let symbol_of = |found: &Definition| {
            let module = &units[found.unit].module;
            &module[module[found.function].header.name]
        };
        let overload = self.all.iter().find(|found| readable(symbol_of(found)) == name);
        let note = overload.map(|found| format!("{} defines `{name}` with other types", units[found.unit].name()));
        let error = Diagnostic::from(UndefinedSymbol { name, library: units[caller].name() });
        note.into_iter().fold(error, Diagnostic::with_note)
    }
}

/// A symbol for a message, such as `Deep::Pick`.
pub(crate) fn readable(symbol: &[u8]) -> String {
    excerpt(demangle(&String::from_utf8_lossy(symbol)).name.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::readable;

    #[test]
    fn a_symbol_reads_as_its_author_wrote_it() {
        assert_eq!(readable(b"\x01?Pick@Deep@Very@@YAIH@Z"), "Very::Deep::Pick");
        assert_eq!(readable(b"\x01??$Twice@M@@YAMM@Z"), "Twice<float>");
        assert_eq!(readable(b"main"), "main");
    }
}
