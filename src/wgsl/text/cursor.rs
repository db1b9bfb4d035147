//! A position in the tokens.

use super::{Kind, Token};
use crate::diagnostic::{Diagnostic, Result, Span};

pub(in crate::wgsl) struct Cursor<'t> {
    text: &'t str,
    /// The last is `Kind::End`, which the cursor never passes.
    tokens: Vec<Token>,
    pub position: usize,
}

impl<'t> Cursor<'t> {
    pub(super) fn new(text: &'t str, tokens: Vec<Token>) -> Self {
        Self { text, tokens, position: 0 }
    }

    #[inline]
    pub fn at(&self, position: usize) -> Token {
        self.tokens[position.min(self.tokens.len() - 1)]
    }

    #[inline]
    pub fn token(&self) -> Token {
        self.tokens[self.position]
    }

    #[inline]
    pub fn peek(&self) -> Kind {
        self.tokens[self.position].kind
    }

    #[inline]
    pub fn ahead(&self, count: usize) -> Kind {
        self.at(self.position + count).kind
    }

    #[inline]
    pub fn advance(&mut self) -> Token {
        let token = self.token();
        self.position += usize::from(token.kind != Kind::End);
        token
    }

    #[inline]
    pub fn eat(&mut self, kind: Kind) -> bool {
        let is_there = self.peek() == kind;
        self.position += usize::from(is_there);
        is_there
    }

    #[inline]
    pub fn expect(&mut self, kind: Kind) -> Result<Token> {
        if self.peek() == kind { Ok(self.advance()) } else { Err(self.missing(kind)) }
    }

    /// After an item of a list: takes the comma and the closing bracket, as far as they are there, and says whether
    /// another item follows.
    #[inline]
    pub fn goes_on(&mut self, closing: Kind) -> Result<bool> {
        let has_comma = self.eat(Kind::Comma);
        match self.eat(closing) {
            false if !has_comma => Err(self.unclosed(closing)),
            is_closed => Ok(!is_closed),
        }
    }

    /// Passes the bracket that is next and all up to its partner, which must come before any `;` or brace.
    pub fn skip_brackets(&mut self, opening: Kind, closing: Kind) -> Result<()> {
        let mut depth = 0usize;
        loop {
            match self.peek() {
                kind if kind == opening => depth += 1,
                kind if kind == closing => depth -= 1,
                Kind::End | Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace | Kind::At | Kind::Fn | Kind::Var => {
                    return Err(self.missing(closing));
                }
                _ => {}
            }
            self.position += 1;
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// From `start` to the end of the last token that was taken.
    #[inline]
    pub fn since(&self, start: Span) -> Span {
        Span { start: start.start, end: self.tokens[self.position.saturating_sub(1)].span.end }
    }

    #[inline]
    pub fn text(&self, span: Span) -> &'t str {
        &self.text[span.start as usize..span.end as usize]
    }

    #[cold]
    pub fn expected(&self, wanted: &str) -> Diagnostic {
        let Token { kind, span, .. } = self.token();
        match kind {
            Kind::End => fault!(BadWgsl, span, "expected {wanted}, but the text ends here"),
            _ => fault!(BadWgsl, span, "expected {wanted}, found `{:.40}`", self.text(span)),
        }
    }

    /// A `;` is missing behind the last token, which may be lines before the next.
    #[cold]
    pub fn missing(&self, kind: Kind) -> Diagnostic {
        let error = self.expected(kind.description());
        let last = self.at(self.position.saturating_sub(1)).span;
        let gap = self.text.get(last.end as usize..self.token().span.start as usize).unwrap_or_default();
        if kind == Kind::Semicolon && gap.contains('\n') { error.moved_to(last) } else { error }
    }

    #[cold]
    fn unclosed(&self, closing: Kind) -> Diagnostic {
        self.expected(&format!("`,` or {}", closing.description()))
    }
}
