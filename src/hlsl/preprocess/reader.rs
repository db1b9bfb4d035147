//! The place at which a run stands in its files, and the stack of those that wait for an include to end.

use std::sync::Arc;

use super::Run;
use super::file::{Directive, File};
use crate::diagnostic::{Fixed, Result};
use crate::hlsl::source_map::{Position, Segment, SourceId, SourceMap};
use crate::hlsl::token::Token;

/// A place in one file.
pub(super) struct Cursor {
    pub file: Arc<File>,
    pub segment: Segment,
    /// The index of the next token.
    token: usize,
    /// The index of the next directive.
    directive: usize,
    /// The token at which that directive starts, or else the number of tokens.
    text_end: usize,
}

pub(super) struct Reader {
    pub current: Cursor,
    /// The files that include the current one, outermost first.
    pub waiting: Vec<Cursor>,
    /// The length of the files that have been entered, as often as they were.
    bytes: u64,
}

impl Cursor {
    /// `start` is the position of the file's first byte.
    fn new(map: &mut SourceMap, source: SourceId, start: u32, included_at: Option<Position>) -> Self {
        let name = map.sources[source].name.clone();
        let segment = Segment { source, offset: 0, shift: start, included_at, name, line_shift: 0 };
        map.start_segment(segment.clone());
        let mut cursor = Self { file: map.sources[source].file.clone(), segment, token: 0, directive: 0, text_end: 0 };
        cursor.find_text_end();
        cursor
    }

    fn find_text_end(&mut self) {
        let next = self.file.directives.get(self.directive);
        self.text_end = next.map_or(self.file.tokens.len(), |directive| directive.line.range().start);
    }

    /// The tokens up to the next directive, with offsets as their positions.
    #[inline]
    pub(super) fn text(&self) -> &[Token] {
        &self.file.tokens.items()[self.token..self.text_end]
    }

    /// A token of the file, with its true position.
    #[inline]
    pub(super) fn placed(&self, token: Token) -> Token {
        Token { at: token.at.plus(self.segment.shift), ..token }
    }

    #[inline]
    pub(super) fn next_in_text(&mut self) -> Option<Token> {
        let token = self.placed(*self.text().first()?);
        self.token += 1;
        Some(token)
    }

    /// For the end of `text`.
    #[inline]
    pub(super) fn next_directive(&mut self) -> Option<Directive> {
        (self.directive < self.file.directives.len()).then(|| self.jump_past(self.directive as u32))
    }

    /// Goes on after the directive with this index, and returns it.
    #[inline]
    pub(super) fn jump_past(&mut self, index: u32) -> Directive {
        let directive = self.file.directives[index as usize];
        self.token = directive.line.range().end;
        self.directive = index as usize + 1;
        self.find_text_end();
        directive
    }

    /// The offset of the next token, or of the file's end.
    fn offset(&self) -> u32 {
        self.file.tokens.items().get(self.token).map_or(self.file.text.len() as u32, |token| token.at.bits())
    }

    /// Starts a segment at the next token, after a change to `segment`.
    pub(super) fn start_segment(&mut self, map: &mut SourceMap) {
        self.segment.offset = self.offset();
        map.start_segment(self.segment.clone());
    }
}

impl Reader {
    /// Stands before the main file, so that there is a position even if that is never entered.
    pub(super) fn new(map: &mut SourceMap) -> Self {
        Self { current: Cursor::new(map, SourceId::MAIN, 0, None), waiting: Vec::new(), bytes: 0 }
    }

    /// That of the next token, or of the file's end.
    pub(super) fn position(&self) -> Position {
        Position::from_bits(self.current.offset() + self.current.segment.shift)
    }
}

impl Run<'_> {
    pub(super) fn enter(&mut self, source: SourceId, included_at: Option<Position>) -> Result<()> {
        let here = self.reader.position();
        let at = included_at.unwrap_or(here);
        let file = &self.map.sources[source].file;
        self.reader.bytes += file.text.len() as u64;
        self.options.limits.check_input_bytes(self.reader.bytes).map_err(|error| error.moved_to(at))?;
        Fixed::INCLUDE_DEPTH.check(self.reader.waiting.len() + 1).map_err(|error| error.moved_to(at))?;

        let cursor = Cursor::new(&mut self.map, source, here.bits() + 1, included_at);
        let left = std::mem::replace(&mut self.reader.current, cursor);
        self.reader.waiting.extend(included_at.map(|_| left));
        let Cursor { file, segment, .. } = &self.reader.current;
        if let Some(fault) = &file.fault {
            return Err(fault.diagnostic.clone().moved_to(fault.at.plus(segment.shift)));
        }
        self.spend(file.tokens.len(), included_at.unwrap_or(self.reader.position()))
    }

    /// At the end of a file, returns to the one that includes it, if there is one.
    pub(super) fn leave(&mut self) -> bool {
        let end = self.reader.position();
        let Some(mut cursor) = self.reader.waiting.pop() else { return false };
        cursor.segment.shift = end.bits() + 1 - cursor.offset();
        cursor.start_segment(&mut self.map);
        self.reader.current = cursor;
        true
    }

    /// The way of nearly all tokens: copies up to the next macro or directive.
    #[inline]
    pub(super) fn copy_plain_tokens(&mut self) {
        let cursor = &mut self.reader.current;
        let text = cursor.text();
        let plain = text.iter().position(|token| self.macros.find(token.symbol).is_some()).unwrap_or(text.len());
        self.output.extend(text[..plain].iter().map(|&token| cursor.placed(token)));
        cursor.token += plain;
    }
}
