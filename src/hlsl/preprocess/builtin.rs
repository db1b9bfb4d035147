//! The macros that have no text, but ask the preprocessor: `__LINE__`, `__has_include` and their kin, and `defined`.

use super::Run;
use super::expand::Context;
use super::literal::{quoted, unquoted};
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadDirective, Raise};
use crate::hlsl::source_map::SourceId;
use crate::hlsl::symbol::Symbol;
use crate::hlsl::token::{Token, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Builtin {
    Line,
    File,
    BaseFile,
    IncludeLevel,
    Counter,
    HasInclude,
    IsIdentifier,
    /// A question about one of Clang's extensions, none of which is HLSL.
    HasExtension,
    Pragma,
}

pub(super) const BUILTINS: [(Symbol, Builtin); 15] = [
    (Symbol::MACRO_LINE, Builtin::Line),
    (Symbol::MACRO_FILE, Builtin::File),
    (Symbol::MACRO_BASE_FILE, Builtin::BaseFile),
    (Symbol::MACRO_INCLUDE_LEVEL, Builtin::IncludeLevel),
    (Symbol::MACRO_COUNTER, Builtin::Counter),
    (Symbol::MACRO_HAS_INCLUDE, Builtin::HasInclude),
    (Symbol::MACRO_IS_IDENTIFIER, Builtin::IsIdentifier),
    (Symbol::MACRO_HAS_ATTRIBUTE, Builtin::HasExtension),
    (Symbol::MACRO_HAS_BUILTIN, Builtin::HasExtension),
    (Symbol::MACRO_HAS_CPP_ATTRIBUTE, Builtin::HasExtension),
    (Symbol::MACRO_HAS_DECLSPEC_ATTRIBUTE, Builtin::HasExtension),
    (Symbol::MACRO_HAS_EXTENSION, Builtin::HasExtension),
    (Symbol::MACRO_HAS_FEATURE, Builtin::HasExtension),
    (Symbol::MACRO_HAS_WARNING, Builtin::HasExtension),
    (Symbol::MACRO_PRAGMA, Builtin::Pragma),
];

impl Run<'_> {
    /// The token that takes the place of `name` and its operand.
    #[inline(never)]
    pub(super) fn expand_builtin(&mut self, builtin: Builtin, name: Token) -> Result<Option<Token>> {
        // In a macro's text, the line is that on which the call ends.
        let here = self.map.last_in_file(name.at);
        let number = match builtin {
            Builtin::Line => self.map.line(here).line,
            Builtin::File => return self.string(quoted(self.map.line(here).file), name).map(Some),
            Builtin::BaseFile => return self.string(quoted(&self.map.sources[SourceId::MAIN].name), name).map(Some),
            Builtin::IncludeLevel => self.reader.waiting.len() as u32,
            Builtin::Counter => {
                self.counter += 1;
                self.counter - 1
            }
            Builtin::HasInclude => match self.operand(name)? {
                Some(operand) => self.has_include(&operand, name)?.into(),
                None => 0,
            },
            Builtin::IsIdentifier => {
                let is_name = |token: &Token| token.kind == TokenKind::Word && !token.symbol.is_reserved();
                matches!(self.operand(name)?.as_deref(), Some([token]) if is_name(token)).into()
            }
            Builtin::HasExtension => self.operand(name).map(|_| 0)?,
            // In an argument it waits until the argument has its place in the text.
            Builtin::Pragma if self.expander.is_in_list() => return Ok(Some(name)),
            Builtin::Pragma => return self.apply_pragma_operator(name).map(|()| None),
        };
        Ok(Some(self.number(number, name)))
    }

    /// Reads the operand of `defined`, which is not expanded.
    #[inline(never)]
    pub(super) fn apply_defined(&mut self, operator: Token) -> Result<Token> {
        let has_parentheses = self.eat_open_paren()?;
        let name = self.next_unexpanded()?.filter(|name| name.kind == TokenKind::Word);
        let is_closed =
            !has_parentheses || self.next_unexpanded()?.is_some_and(|end| end.kind == TokenKind::CloseParen);
        if name.is_none() || !is_closed {
            self.report(BadDirective { what: "`defined NAME` or `defined(NAME)`" }.at(operator.at))?;
        }
        let is_defined = name.is_some_and(|name| self.macros.find(name.symbol).is_some());
        Ok(self.number(is_defined.into(), operator))
    }

    fn apply_pragma_operator(&mut self, name: Token) -> Result<()> {
        let Some(operand) = self.operand(name)? else { return Ok(()) };
        match self.expanded(&operand, Context::Text)?[..] {
            [string] if string.kind == TokenKind::String => {
                let text = unquoted(self.symbols.text(string.symbol));
                self.expander.spacing = name.flags;
                self.obey_pragma_in_string(&text, name)
            }
            _ => self.report(BadDirective { what: "a string in the parentheses of `_Pragma`" }.at(name.at)),
        }
    }

    /// The tokens in the parentheses after `name`.
    fn operand(&mut self, name: Token) -> Result<Option<Vec<Token>>> {
        if !self.eat_open_paren()? {
            return self.report(BadDirective { what: "an operand in parentheses" }.at(name.at)).map(|()| None);
        }
        let call = self.read_arguments(name, 1)?;
        let operand = self.expander.lists[self.expander.arguments[call.first_argument].written.clone()].to_vec();
        self.expander.end_call(&call);
        Ok(Some(operand))
    }

    fn number(&mut self, value: u32, replaced: Token) -> Token {
        Token { kind: TokenKind::Number, symbol: self.symbols.intern(itoa::Buffer::new().format(value)), ..replaced }
    }

    fn string(&mut self, literal: String, replaced: Token) -> Result<Token> {
        self.spend_bytes(literal.len(), replaced.at)?;
        Ok(Token { kind: TokenKind::String, symbol: self.symbols.intern(&literal), ..replaced })
    }
}
