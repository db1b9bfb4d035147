//! The preprocessor: from the bytes of a source file to all of its tokens, with includes read and macros expanded.
//!
//! A file is cut into tokens once (`lex`, `file`) and kept by its content (`cache`). A run then walks those tokens
//! (`reader`), obeys each directive (`directive`, `condition`, `include`, `pragma`), and copies the rest, expanding the
//! macros among them (`expand`, `substitute`, `builtin`). Every token that is read or made counts against one limit, so
//! time and memory are bounded whatever the macros and includes do.

mod builtin;
mod cache;
mod condition;
mod definition;
mod directive;
mod expand;
mod file;
mod include;
mod lex;
mod literal;
mod macros;
mod pragma;
mod predefined;
mod print;
mod reader;
mod root_signature;
mod substitute;
#[cfg(test)]
mod tests;

use std::io;

use cache::Cache;
pub(super) use definition::Definition;
use expand::Expander;
pub(super) use file::File;
use include::Includes;
pub(super) use lex::token_length;
use macros::Macros;
pub(crate) use pragma::Pragmas;
use reader::Reader;
pub(crate) use root_signature::MacroText;

use super::messages::Messages;
use super::source_map::{Position, Source, SourceId, SourceMap};
use super::symbol::Symbols;
use super::token::{Token, TokenFlags, TokenKind};
use crate::diagnostic::{Diagnostic, Fixed, Result};
use crate::options::Options;
use crate::source;

/// Past this many bytes of files and symbols, a `Compiler` forgets them all.
const MOST_KEPT: usize = 64 << 20;
/// What DXC calls a source without a name.
const UNNAMED: &str = "hlsl.hlsl";

/// Gives the bytes of the file at a path.
pub(crate) type ReadFile<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

/// What is kept from one shader to the next.
#[derive(Default)]
pub(crate) struct Preprocessor {
    symbols: Symbols,
    cache: Cache,
    macros: Macros,
}

/// A source file with all that it includes: a translation unit.
pub(crate) struct Unit<'a> {
    /// The last is of the kind `End`.
    pub tokens: Vec<Token>,
    pub symbols: &'a mut Symbols,
    pub map: SourceMap,
    pub pragmas: Pragmas,
    /// From the macro that the options name, if that is defined.
    pub root_signature: Option<MacroText>,
    pub binding_table: Option<MacroText>,
    /// The paths of the files that were read, each once.
    pub included: Vec<String>,
}

/// The state of one run.
///
/// Its methods fail only with an error after which there is no going on. They `report` any other.
struct Run<'a> {
    symbols: &'a mut Symbols,
    cache: &'a mut Cache,
    macros: &'a mut Macros,
    messages: &'a mut Messages,
    options: &'a Options,
    includes: Includes<'a>,
    map: SourceMap,
    pragmas: Pragmas,
    reader: Reader,
    expander: Expander,
    output: Vec<Token>,
    /// The next value of `__COUNTER__`.
    counter: u32,
    tokens_spent: u64,
    bytes_made: usize,
}

impl Preprocessor {
    /// After an error, the unit serves only to place the messages.
    pub(crate) fn run(&mut self, input: &[u8], options: &Options, read: ReadFile, messages: &mut Messages) -> Unit<'_> {
        if self.cache.weight + self.symbols.weight() > MOST_KEPT {
            *self = Self::default();
        }
        self.macros.clear();
        let fits = options.limits.check_input_bytes(input.len() as u64);
        let main = self.cache.main_file(&source::decode(if fits.is_ok() { input } else { b"" }), &mut self.symbols);
        let mut map = SourceMap::default();
        let name = options.source_name.as_deref().unwrap_or(UNNAMED).into();
        map.sources.push(Source { name, file: main.clone() });
        let mut run = Run {
            symbols: &mut self.symbols,
            cache: &mut self.cache,
            macros: &mut self.macros,
            messages,
            options,
            includes: Includes::new(read),
            reader: Reader::new(&mut map),
            map,
            pragmas: Pragmas::default(),
            expander: Expander::default(),
            output: Vec::with_capacity(main.tokens.len() + 1),
            counter: 0,
            tokens_spent: 0,
            bytes_made: 0,
        };
        let outcome = fits.and_then(|()| run.preprocess());
        let [root_signature, binding_table] = outcome.map_err(|error| run.messages.error(error)).unwrap_or_default();
        let Run { mut output, map, pragmas, includes, reader, .. } = run;
        let included = includes.found;
        let symbol = self.symbols.intern("");
        output.push(Token { kind: TokenKind::End, flags: TokenFlags::STARTS_LINE, symbol, at: reader.position() });
        Unit { tokens: output, symbols: &mut self.symbols, map, pragmas, root_signature, binding_table, included }
    }
}

impl Run<'_> {
    /// Gives the root signature and the binding table, if macros hold them.
    fn preprocess(&mut self) -> Result<[Option<MacroText>; 2]> {
        self.predefine()?;
        self.read_to_end(SourceId::MAIN)?;
        Ok([self.root_signature()?, self.macro_text(self.options.hlsl.binding_table_define.as_deref())?])
    }

    /// Preprocesses a file that no other includes.
    fn read_to_end(&mut self, source: SourceId) -> Result<()> {
        self.enter(source, None)?;
        loop {
            if self.expander.is_idle() {
                self.copy_plain_tokens();
            }
            match self.next_unexpanded()? {
                Some(token) => {
                    let kept = self.expand(token)?;
                    self.output.extend(kept);
                }
                None if self.leave() => {}
                None => return Ok(()),
            }
        }
    }

    /// Notes an error after which preprocessing goes on, unless there are too many.
    #[cold]
    fn report(&mut self, error: Diagnostic) -> Result<()> {
        if self.messages.is_full() {
            return Err(error);
        }
        self.messages.error(error);
        Ok(())
    }

    #[cold]
    fn warn(&mut self, name: &'static str, warning: Diagnostic) -> Result<()> {
        self.spend_bytes(warning.message().len(), self.reader.position())?;
        self.messages.warn(name, warning);
        Ok(())
    }

    /// Counts work against the limit on tokens.
    #[inline]
    fn spend(&mut self, tokens: usize, at: Position) -> Result<()> {
        self.tokens_spent += tokens as u64;
        self.options.limits.check_tokens(self.tokens_spent).map_err(|error| error.moved_to(at))
    }

    /// Counts text that is put together from tokens. Few tokens can make much of it, since each paste may double one.
    fn spend_bytes(&mut self, bytes: usize, at: Position) -> Result<()> {
        self.bytes_made += bytes;
        Fixed::MADE_TEXT.check(self.bytes_made).map_err(|error| error.moved_to(at))
    }

    /// The spellings of tokens, with one space wherever white space parted them.
    fn spell(&mut self, tokens: &[Token]) -> Result<String> {
        let mut text = String::new();
        for (index, token) in tokens.iter().enumerate() {
            self.spend_bytes(self.symbols.text(token.symbol).len(), token.at)?;
            if index > 0 && token.flags.contains(TokenFlags::AFTER_SPACE) {
                text.push(' ');
            }
            text.push_str(self.symbols.text(token.symbol));
        }
        Ok(text)
    }
}
