//! The macros that are defined now. Asking whether a word is one takes no hashing, as it is asked of every token.

use super::builtin::Builtin;
use crate::arena::{Arena, ids};
use crate::hlsl::source_map::Defined;
use crate::hlsl::symbol::Symbol;

ids! {
    /// It stays valid after an `#undef`, which may come in the middle of the macro's own arguments.
    MacroId;
}

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Text(Defined),
    Builtin(Builtin),
}

pub(super) struct Macro {
    name: Symbol,
    pub meaning: Meaning,
    /// Whether its expansion is being read, in which it is not expanded again.
    pub is_expanding: bool,
}

#[derive(Default)]
pub(super) struct Macros {
    by_symbol: Vec<Option<MacroId>>,
    pub all: Arena<MacroId, Macro>,
}

impl Macros {
    #[inline(always)]
    pub(super) fn find(&self, name: Symbol) -> Option<MacroId> {
        self.by_symbol.get(name.index()).copied().flatten()
    }

    /// Returns the meaning that the name had.
    #[inline]
    pub(super) fn define(&mut self, name: Symbol, meaning: Meaning) -> Option<Meaning> {
        if self.by_symbol.len() <= name.index() {
            self.by_symbol.resize(name.index() + 1, None);
        }
        let id = self.all.push(Macro { name, meaning, is_expanding: false });
        self.by_symbol[name.index()].replace(id).map(|earlier| self.all[earlier].meaning)
    }

    pub(super) fn undefine(&mut self, name: Symbol) {
        if let Some(entry) = self.by_symbol.get_mut(name.index()) {
            *entry = None;
        }
    }

    /// Takes time for the macros of the last shader, not for the symbols of all.
    pub(super) fn clear(&mut self) {
        for Macro { name, .. } in self.all.items_mut().drain(..) {
            self.by_symbol[name.index()] = None;
        }
    }
}
