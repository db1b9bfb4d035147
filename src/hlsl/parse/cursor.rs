//! Moves over the tokens.

use super::{Context, Parser};
use crate::diagnostic::table::{Raise, UnexpectedToken};
use crate::diagnostic::{Diagnostic, Result};
use crate::hlsl::check::{ScopeId, ScopeKind};
use crate::hlsl::{Symbol, Token, TokenKind};

#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub index: u32,
    /// The token at the index, or what is left of it once a `>` has been split off.
    pub token: Token,
}

impl Parser<'_> {
    #[inline]
    pub(super) fn kind(&self) -> TokenKind {
        self.cursor.token.kind
    }

    #[inline]
    pub(super) fn symbol(&self) -> Symbol {
        self.cursor.token.symbol
    }

    /// The token so many after the current one. Past the end there is only `End`.
    #[inline]
    pub(super) fn ahead(&self, count: u32) -> Token {
        self.tokens[((self.cursor.index + count) as usize).min(self.tokens.len() - 1)]
    }

    #[inline]
    pub(super) fn seek(&mut self, index: u32) {
        let index = (index as usize).min(self.tokens.len() - 1);
        self.cursor = Cursor { index: index as u32, token: self.tokens[index] };
    }

    /// Takes the current token.
    #[inline]
    pub(super) fn advance(&mut self) -> Token {
        let token = self.cursor.token;
        self.seek(self.cursor.index + 1);
        token
    }

    #[inline]
    pub(super) fn eat(&mut self, kind: TokenKind) -> bool {
        let is_there = self.kind() == kind;
        if is_there {
            self.advance();
        }
        is_there
    }

    #[inline]
    pub(super) fn eat_word(&mut self, word: Symbol) -> bool {
        self.symbol() == word && self.eat(TokenKind::Word)
    }

    #[inline]
    pub(super) fn expect(&mut self, kind: TokenKind) -> Result<Token> {
        if self.kind() == kind { Ok(self.advance()) } else { Err(self.missing(kind)) }
    }

    #[inline]
    pub(super) fn is_identifier(&self) -> bool {
        self.kind() == TokenKind::Word && !self.symbol().is_reserved()
    }

    #[inline]
    pub(super) fn identifier(&mut self) -> Result<Token> {
        if self.is_identifier() { Ok(self.advance()) } else { Err(self.unexpected("a name")) }
    }

    #[cold]
    fn missing(&self, kind: TokenKind) -> Diagnostic {
        let error = self.unexpected(&format!("`{}`", kind.spelling().unwrap_or_default()));
        // A forgotten `;` belongs to the line before the token that shows it.
        match self.cursor.index.checked_sub(1).filter(|_| kind == TokenKind::Semicolon) {
            Some(previous) => error.moved_to(self.tokens[previous as usize].at),
            None => error,
        }
    }

    #[cold]
    pub(super) fn unexpected(&self, expected: &str) -> Diagnostic {
        let found = match self.kind() {
            TokenKind::End => "the end of the source".to_owned(),
            _ => format!("`{}`", self.check.symbols.text(self.symbol())),
        };
        UnexpectedToken { expected: expected.to_owned(), found }.at(self.cursor.token.at)
    }

    pub(super) fn at_closing_angle(&self) -> bool {
        use TokenKind::*;
        matches!(self.kind(), Greater | GreaterEqual | ShiftRight | ShiftRightEqual)
    }

    /// Takes a `>`, even from the front of a longer token as in `Buffer<vector<int, 2>>`.
    pub(super) fn close_angle(&mut self) -> Result<()> {
        self.cursor.token.kind = match self.kind() {
            TokenKind::ShiftRight => TokenKind::Greater,
            TokenKind::ShiftRightEqual => TokenKind::GreaterEqual,
            TokenKind::GreaterEqual => TokenKind::Equal,
            _ => return self.expect(TokenKind::Greater).map(drop),
        };
        Ok(())
    }

    /// Skips from an opening parenthesis, bracket or brace to after the one that closes it.
    pub(super) fn skip_group(&mut self) -> Result<()> {
        let open = self.cursor.token;
        let close = match open.kind {
            TokenKind::OpenParen => TokenKind::CloseParen,
            TokenKind::OpenBracket => TokenKind::CloseBracket,
            _ => TokenKind::CloseBrace,
        };
        let mut depth = 0;
        let len = self.tokens[self.cursor.index as usize..].iter().position(|token| {
            depth += i32::from(token.kind == open.kind) - i32::from(token.kind == close);
            depth == 0
        });
        self.seek(len.map_or(u32::MAX, |len| self.cursor.index + len as u32));
        self.expect(close).map(drop).map_err(|error| error.with_label(open.at, "this is never closed"))
    }

    /// Goes one level deeper, within the limit that protects the stack.
    #[inline]
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.check_depth(1)?;
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    #[inline]
    pub(super) fn check_depth(&self, further: u32) -> Result<()> {
        let limits = &self.check.settings.limits;
        limits.check_nesting((self.depth + further).into()).map_err(|error| error.or_at(self.cursor.token.at))
    }

    /// Bounds a row of operators or of `else if`.
    #[inline]
    pub(super) fn check_chain(&self, len: usize) -> Result<()> {
        self.check.settings.limits.check_chain(len as u64).map_err(|error| error.or_at(self.cursor.token.at))
    }

    #[inline]
    pub(super) fn with_context<T>(&mut self, context: Context, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = read(self);
        self.context = outer;
        result
    }

    #[inline]
    pub(super) fn in_scope<T>(&mut self, scope: ScopeId, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.check.scopes.current, scope);
        let result = read(self);
        self.check.scopes.current = outer;
        result
    }

    #[inline]
    pub(super) fn in_new_scope<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.check.scopes.nested(ScopeKind::Local);
        self.in_scope(scope, read)
    }

    /// Reads `item, item, …` and then `close`. There may be none.
    #[inline]
    pub(super) fn comma_list(&mut self, close: TokenKind, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if !self.eat(TokenKind::Comma) {
                return self.expect(close).map(drop);
            }
        }
    }
}
