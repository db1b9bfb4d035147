//! Takes words, names, numbers and punctuation from the text. Between calls it rests on the first byte of a token.

use std::borrow::Cow;

use crate::arena::ListInterner;
use crate::diagnostic::table::{Expected, OutOfRange, Raise};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::llvm::{Symbol, excerpt};

/// What follows a sigil, or stands before a label's colon.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Name {
    Number(u32),
    Text(Symbol),
}

impl Name {
    pub(super) fn symbol(self) -> Symbol {
        if let Self::Text(symbol) = self { symbol } else { Symbol::EMPTY }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Word,
    Other,
    Blank,
    MayOpenComment,
}

const CLASSES: [Class; 256] = {
    let mut classes = [Class::Other; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'$' | b'.' | b'_' => Class::Word,
            b' ' | b'\t' | b'\n' | b'\r' | 0u8 => Class::Blank,
            b';' | b'/' => Class::MayOpenComment,
            _ => Class::Other,
        };
        byte += 1;
    }
    classes
};

#[inline]
fn class(byte: u8) -> Class {
    CLASSES[usize::from(byte)]
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    text: &'a str,
    position: usize,
    /// Where the last token ended.
    end: usize,
    /// The byte at `position`, or 0 at the end.
    next: u8,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut scanner = Self { text, position: 0, end: 0, next: 0 };
        scanner.continue_at(0);
        scanner
    }

    #[inline]
    pub(super) fn here(&self) -> usize {
        self.position
    }

    #[inline]
    pub(super) fn peek(&self) -> u8 {
        self.next
    }

    #[inline]
    pub(super) fn peek_second(&self) -> u8 {
        self.byte(self.position + 1)
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.next == 0
    }

    /// From `start` to the end of the last token.
    #[inline]
    pub(super) fn since(&self, start: usize) -> Span {
        (start..self.end.max(start)).into()
    }

    pub(super) fn text_since(&self, start: usize) -> &'a str {
        self.text.get(start..self.end).unwrap_or_default()
    }

    pub(super) fn excerpt(&self, start: usize) -> String {
        excerpt(self.text_since(start).as_bytes())
    }

    #[inline]
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.position..).unwrap_or_default()
    }

    /// Passes a token of `len` bytes.
    #[inline(always)]
    pub(super) fn advance(&mut self, len: usize) {
        self.continue_at(self.position + len);
    }

    #[inline(always)]
    fn continue_at(&mut self, end: usize) {
        self.end = end;
        if let Some(&[first, second]) = self.text.as_bytes().get(end..).and_then(<[u8]>::first_chunk) {
            (self.position, self.next) = if first == b' ' { (end + 1, second) } else { (end, first) };
            if matches!(class(self.next), Class::Word | Class::Other) {
                return;
            }
        }
        self.skip_blanks();
    }

    #[inline(never)]
    fn skip_blanks(&mut self) {
        let mut rest = self.text.as_bytes().get(self.end..).unwrap_or_default();
        match *rest {
            [b'\n', b' ', b' ', next @ (b'%' | b'a'..=b'z'), ..] => return self.rest_at(self.end + 3, next),
            [b'\n', next @ (b'!' | b'@' | b'a'..=b'z'), ..] => return self.rest_at(self.end + 1, next),
            _ => {}
        }
        loop {
            rest = match rest {
                [blank, after @ ..] if class(*blank) == Class::Blank => after,
                [b';', after @ ..] => &after[memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len())..],
                [b'/', b'*', after @ ..] => match memchr::memmem::find(after, b"*/") {
                    Some(len) => &after[len + 2..],
                    None => break,
                },
                _ => break,
            };
        }
        self.rest_at(self.text.len() - rest.len(), rest.first().copied().unwrap_or(0));
    }

    #[inline(always)]
    fn rest_at(&mut self, position: usize, next: u8) {
        self.position = position;
        self.next = next;
    }

    #[inline]
    fn word_end(&self, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        let mut at = start;
        let is_end = |&byte: &u8| class(byte) != Class::Word;
        // A chunk needs one test of the bounds, and its loop unrolls.
        while let Some(chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk::<8>) {
            match chunk.iter().position(is_end) {
                Some(len) => return at + len,
                None => at += chunk.len(),
            }
        }
        while !is_end(&self.byte(at)) {
            at += 1;
        }
        at
    }

    /// The next word, which is empty if something else comes next.
    #[inline]
    pub(super) fn peek_word(&self) -> &'a str {
        self.text.get(self.position..self.word_end(self.position)).unwrap_or_default()
    }

    #[inline]
    pub(super) fn word(&mut self) -> &'a str {
        let word = self.peek_word();
        self.advance(word.len());
        word
    }

    /// The next number in any spelling, as far as letters, digits, points and signs go.
    pub(super) fn literal(&mut self) -> &'a str {
        let start = self.position;
        let len = self.rest().iter().take_while(|&&byte| class(byte) == Class::Word || byte == b'+').count();
        self.advance(len);
        self.text_since(start)
    }

    #[inline(always)]
    pub(super) fn eat(&mut self, byte: u8) -> bool {
        let found = self.next == byte;
        if found {
            self.advance(1);
        }
        found
    }

    #[inline(always)]
    pub(super) fn is_word(&self, word: &str) -> bool {
        Some(&self.next) == word.as_bytes().first()
            && self.rest().starts_with(word.as_bytes())
            && class(self.byte(self.position + word.len())) != Class::Word
    }

    #[inline(always)]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        let found = self.is_word(word);
        if found {
            self.advance(word.len());
        }
        found
    }

    /// Takes the next word if `read` knows it.
    #[inline]
    pub(super) fn eat_with<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let word = self.peek_word();
        read(word).filter(|_| !word.is_empty()).inspect(|_| self.advance(word.len()))
    }

    /// Takes a comma, unless it leads to the attachments.
    #[inline]
    pub(super) fn eat_comma_before_operand(&mut self) -> bool {
        if self.next != b',' {
            return false;
        }
        let position = self.position;
        let end = self.end;
        self.advance(1);
        let found = self.next != b'!';
        if !found {
            (self.position, self.end, self.next) = (position, end, b',');
        }
        found
    }

    /// Takes exactly this text, which must end where a token ends, if it comes next.
    #[inline(always)]
    pub(super) fn eat_text(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text.as_bytes());
        if found {
            self.advance(text.len());
        }
        found
    }

    /// The distance to the first `byte` that lies at least `skipped` bytes ahead, if it is near.
    #[inline]
    pub(super) fn distance_to(&self, byte: u8, skipped: usize) -> Option<usize> {
        let rest = self.rest().get(skipped..)?;
        memchr::memchr(byte, &rest[..rest.len().min(256)]).map(|len| skipped + len)
    }

    #[inline]
    pub(super) fn expect(&mut self, byte: u8) -> Result<()> {
        if self.eat(byte) { Ok(()) } else { Err(self.expected_token(&[byte])) }
    }

    #[inline]
    pub(super) fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected_token(word.as_bytes())) }
    }

    /// Takes a number that follows `skipped` bytes, such as a sigil or a sign, if it is a whole word and fits.
    #[inline(always)]
    pub(super) fn eat_number<T: TryFrom<u64>>(&mut self, skipped: usize) -> Option<T> {
        let start = self.position + skipped;
        let digit = |byte: u8| u64::from(byte - b'0');
        let (end, number) = match *self.text.as_bytes().get(start..)? {
            [one @ b'0'..=b'9', next, ..] if class(next) != Class::Word => (start + 1, digit(one)),
            [ten @ b'0'..=b'9', one @ b'0'..=b'9', next, ..] if class(next) != Class::Word => {
                (start + 2, 10 * digit(ten) + digit(one))
            }
            [b'0'..=b'9', ..] => self.many_digits(start)?,
            _ => return None,
        };
        T::try_from(number).ok().inspect(|_| self.continue_at(end))
    }

    /// The end and the value of the digits at `start`.
    #[inline(never)]
    fn many_digits(&self, start: usize) -> Option<(usize, u64)> {
        let mut at = start;
        let mut number = 0u64;
        while let digit @ b'0'..=b'9' = self.byte(at) {
            number = number.checked_mul(10)?.checked_add((digit - b'0').into())?;
            at += 1;
        }
        (class(self.byte(at)) != Class::Word).then_some((at, number))
    }

    #[inline]
    pub(super) fn unsigned<T: TryFrom<u64>>(&mut self) -> Result<T> {
        self.eat_number(0).ok_or_else(|| self.bad_number())
    }

    #[cold]
    fn bad_number(&self) -> Diagnostic {
        let word = self.peek_word();
        if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.expected("a whole number");
        }
        OutOfRange { text: excerpt(word.as_bytes()), what: "this place".into() }.at(self.next_span())
    }

    /// `(number)`.
    pub(super) fn bracketed<T: TryFrom<u64>>(&mut self) -> Result<T> {
        self.expect(b'(')?;
        let number = self.unsigned()?;
        self.expect(b')').map(|()| number)
    }

    pub(super) fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        self.string_after(0)
    }

    /// A string that follows `skipped` bytes, such as a sigil.
    pub(super) fn string_after(&mut self, skipped: usize) -> Result<Cow<'a, [u8]>> {
        let Some([b'"', rest @ ..]) = self.rest().get(skipped..) else { return Err(self.expected("a string")) };
        if let Some(len) = memchr::memchr2(b'"', b'\\', rest).filter(|&len| rest[len] == b'"') {
            self.advance(skipped + len + 2);
            return Ok(rest[..len].into());
        }
        let len = memchr::memchr(b'"', rest).ok_or_else(|| self.expected("a string that ends"))?;
        self.advance(skipped + len + 2);
        Ok(unescape(&rest[..len]))
    }

    /// The name after the sigil that comes next.
    #[inline(always)]
    pub(super) fn name(&mut self, symbols: &mut ListInterner<u8>) -> Result<Name> {
        match self.eat_number(1) {
            Some(number) => Ok(Name::Number(number)),
            None => self.text_name(symbols),
        }
    }

    fn text_name(&mut self, symbols: &mut ListInterner<u8>) -> Result<Name> {
        let start = self.position;
        let name = match self.peek_second() {
            b'"' => self.string_after(1)?,
            b'0'..=b'9' => Cow::default(),
            _ => {
                self.continue_at(self.word_end(start + 1));
                self.text.as_bytes().get(start + 1..self.end).unwrap_or_default().into()
            }
        };
        if name.is_empty() { Err(self.expected_at(start, "a name")) } else { Ok(Name::Text(symbols.intern(&name))) }
    }

    /// Takes the label that comes next, if one does.
    pub(super) fn label(&mut self, symbols: &mut ListInterner<u8>) -> Result<Option<Name>> {
        let name = if self.next == b'"' {
            Name::Text(symbols.intern(&self.string()?))
        } else {
            let word = self.peek_word();
            if word.is_empty() || self.byte(self.position + word.len()) != b':' {
                return Ok(None);
            }
            self.eat_number(0).map_or_else(|| Name::Text(symbols.intern(self.word().as_bytes())), Name::Number)
        };
        self.expect(b':').map(|()| Some(name))
    }

    /// The name in `!name`, which may hold escapes.
    pub(super) fn metadata_name(&mut self) -> Result<Cow<'a, [u8]>> {
        let start = self.position + 1;
        let plain_end = self.word_end(start);
        let mut end = plain_end;
        while self.byte(end) == b'\\' {
            end = self.word_end(end + 1);
        }
        if self.next != b'!' || end == start || self.byte(start).is_ascii_digit() {
            return Err(self.expected("the name of metadata"));
        }
        self.continue_at(end);
        let name = &self.text.as_bytes()[start..end];
        Ok(if end == plain_end { name.into() } else { unescape(name) })
    }

    /// Passes everything up to the first `open` bracket, and on through the one that closes it.
    pub(super) fn skip_through(&mut self, open: u8, close: u8) -> Result<()> {
        let mut depth = 0usize;
        loop {
            let byte = self.next;
            match byte {
                0 => return Err(self.expected_token(&[close])),
                b'"' => drop(self.string()?),
                _ => self.continue_at(self.word_end(self.position + 1)),
            }
            depth += usize::from(byte == open);
            if byte == close {
                depth = depth.saturating_sub(1);
                if depth == 0 {
                    return Ok(());
                }
            }
        }
    }

    /// Passes an argument in round brackets, if one comes next.
    #[inline]
    pub(super) fn skip_argument(&mut self) -> Result<()> {
        if self.next == b'(' { self.skip_through(b'(', b')') } else { Ok(()) }
    }

    /// The next token, roughly: enough to point at.
    pub(super) fn next_span(&self) -> Span {
        let first = self.text.get(self.position..).and_then(|rest| rest.chars().next()).map_or(0, char::len_utf8);
        let goes_on = class(self.next) == Class::Word || b"%@!#".contains(&self.next);
        (self.position..if goes_on { self.word_end(self.position + 1) } else { self.position + first }).into()
    }

    #[cold]
    fn expected_token(&self, token: &[u8]) -> Diagnostic {
        self.expected(&format!("`{}`", token.escape_ascii()))
    }

    #[cold]
    pub(super) fn expected(&self, what: &str) -> Diagnostic {
        let span = self.next_span();
        match self.text.as_bytes().get(span.start as usize..span.end as usize) {
            Some(found @ [_, ..]) => Expected { what: what.into(), found: format!("`{}`", excerpt(found)) }.at(span),
            _ => Expected { what: what.into(), found: "the end of the file".into() }.at(self.since(self.end)),
        }
    }

    /// As [`Self::expected`], for a token that has been passed.
    #[cold]
    pub(super) fn expected_at(&self, start: usize, what: &str) -> Diagnostic {
        Self { position: start, next: self.byte(start), ..*self }.expected(what)
    }
}

/// Undoes `\\` and `\XX`. Any other backslash stands for itself.
fn unescape(mut text: &[u8]) -> Cow<'_, [u8]> {
    let digit = |byte: u8| char::from(byte).to_digit(16).unwrap_or(0) as u8;
    let mut bytes = Vec::with_capacity(text.len());
    loop {
        let (byte, rest) = match *text {
            [b'\\', b'\\', ref rest @ ..] => (b'\\', rest),
            [b'\\', high, low, ref rest @ ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                (digit(high) << 4 | digit(low), rest)
            }
            [byte, ref rest @ ..] => (byte, rest),
            [] => return bytes.into(),
        };
        bytes.push(byte);
        text = rest;
    }
}
