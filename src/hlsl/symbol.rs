//! Interned spellings, so that comparing two words compares two integers.
//!
//! A `Compiler` keeps its symbols from one shader to the next, since the tokens of its headers name them. So the number
//! of a symbol that is not in `words` depends on what was compiled before: never sort by it.

use super::token::TokenKind;
use super::words;
use crate::arena::{HashIndex, ids};

ids! {
    /// The spelling of a token. The punctuators come first, then the rows of `words`.
    Symbol;
}

/// The text of each [`Symbol`].
pub(crate) struct Symbols {
    text: String,
    /// Where each spelling starts in `text`, and then where the last one ends.
    starts: Vec<u32>,
    index: HashIndex<Symbol>,
}

impl Default for Symbols {
    fn default() -> Self {
        const FIRST_CAPACITY: usize = 1500;
        let mut symbols =
            Self { text: String::new(), starts: vec![0], index: HashIndex::with_capacity(FIRST_CAPACITY) };
        for spelling in TokenKind::PUNCTUATORS.iter().chain(words::SPELLINGS) {
            symbols.intern(spelling);
        }
        debug_assert_eq!(
            symbols.len(),
            TokenKind::PUNCTUATORS.len() + words::SPELLINGS.len(),
            "a word is listed twice"
        );
        symbols
    }
}

impl Symbols {
    #[inline]
    pub(crate) fn intern(&mut self, spelling: &str) -> Symbol {
        let new = Symbol::new(self.len());
        let Self { text, starts, index } = self;
        let is_meant = |known: &Symbol| {
            let range = starts[known.index()] as usize..starts[known.index() + 1] as usize;
            text.as_bytes()[range] == *spelling.as_bytes()
        };
        let symbol = *index.find_or_insert(index.hash(spelling), is_meant, new);
        if symbol == new {
            text.push_str(spelling);
            starts.push(text.len() as u32);
        }
        symbol
    }

    #[inline]
    pub(crate) fn text(&self, symbol: Symbol) -> &str {
        &self.text[self.starts[symbol.index()] as usize..self.starts[symbol.index() + 1] as usize]
    }

    /// Every symbol's index is below this.
    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Roughly the memory that they hold.
    pub(super) fn weight(&self) -> usize {
        const BESIDE_THE_TEXT: usize = 24;
        self.text.len() + self.len() * BESIDE_THE_TEXT
    }
}
