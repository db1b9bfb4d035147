//! Cuts text into tokens, and drops its comments and white space.
//!
//! A backslash at the end of a line, a *splice*, joins two lines even in the middle of a token. The text is not copied
//! to remove them: the cursor steps over each one that it meets.

use memchr::{memchr, memchr2};

use crate::hlsl::source_map::Position;
use crate::hlsl::symbol::{Symbol, Symbols};
use crate::hlsl::token::{Token, TokenFlags, TokenKind};

/// Whether a byte is an ASCII character of a word.
static IS_IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
        byte += 1;
    }
    table
};

/// Gives the tokens of a text, each with its offset as its position.
pub(super) struct Lexer<'a> {
    text: &'a str,
    at: usize,
    /// Whether the cursor has stepped over a splice since the token began.
    is_spliced: bool,
    /// The offset of a `/*` that runs to the end of the text.
    pub unclosed_comment: Option<usize>,
}

/// The bytes of the token with which `text` starts.
pub(crate) fn token_length(text: &str) -> usize {
    let mut lexer = Lexer::new(text);
    lexer.scan();
    lexer.at
}

/// The class of `text`, if it is exactly one token.
pub(super) fn single_token(text: &str) -> Option<TokenKind> {
    let mut lexer = Lexer::new(text);
    let kind = lexer.scan();
    (lexer.at == text.len()).then_some(kind)
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0, is_spliced: false, unclosed_comment: None }
    }

    /// The next token, or one of the kind `End`.
    #[inline]
    pub(super) fn next(&mut self, symbols: &mut Symbols) -> Token {
        let flags = if self.at == 0 { TokenFlags::STARTS_LINE | self.skip_space() } else { self.skip_space() };
        let start = self.at;
        self.is_spliced = false;
        let kind = self.scan();
        let symbol = match kind.spelling() {
            Some(_) => Symbol::new(kind as usize),
            None if self.is_spliced => symbols.intern(&without_splices(&self.text[start..self.at])),
            None => symbols.intern(&self.text[start..self.at]),
        };
        Token { kind, flags, symbol, at: Position::from_bits(start as u32) }
    }

    /// The offset of the line break that ends this line, once the cursor is past the line's last token.
    pub(super) fn end_of_line(text: &'a str, last_token: usize) -> usize {
        let mut lexer = Self { at: last_token, ..Self::new(text) };
        lexer.scan();
        while !matches!(lexer.peek(), None | Some(b'\n' | b'\r')) && lexer.skip_one_space() {}
        lexer.at
    }

    #[inline(always)]
    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// The next byte that is no part of a splice.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        match self.text.as_bytes().get(self.at) {
            Some(b'\\') => self.peek_past_splices(),
            byte => byte.copied(),
        }
    }

    #[cold]
    fn peek_past_splices(&mut self) -> Option<u8> {
        while let Some(length) = splice_length(self.rest()) {
            self.at += length;
            self.is_spliced = true;
        }
        self.rest().first().copied()
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        let is_there = self.peek() == Some(byte);
        self.at += usize::from(is_there);
        is_there
    }

    /// Takes the next character if it passes `test`.
    #[cold]
    fn eat_character(&mut self, test: impl FnOnce(char) -> bool) -> bool {
        let taken = self.text[self.at..].chars().next().filter(|&character| test(character));
        self.at += taken.map_or(0, char::len_utf8);
        taken.is_some()
    }

    #[inline(always)]
    fn skip_space(&mut self) -> TokenFlags {
        let mut flags = TokenFlags::empty();
        loop {
            match self.peek() {
                Some(b' ') => self.at += self.rest().iter().take_while(|&&byte| byte == b' ').count(),
                Some(b'\n' | b'\r') => {
                    self.at += 1;
                    flags |= TokenFlags::STARTS_LINE;
                }
                Some(b'!'..=b'.' | b'0'..=b'~') | None => return flags,
                Some(_) if self.skip_one_space() => {}
                Some(_) => return flags,
            }
            flags |= TokenFlags::AFTER_SPACE;
        }
    }

    /// Takes a comment, or a blank character that breaks no line.
    fn skip_one_space(&mut self) -> bool {
        let start = self.at;
        match self.peek() {
            Some(b' ' | b'\t' | b'\x0B' | b'\x0C' | 0) => self.at += 1,
            Some(b'/') => {
                self.at += 1;
                if self.eat(b'/') {
                    self.skip_line_comment();
                } else if self.eat(b'*') {
                    self.skip_block_comment(start);
                } else {
                    self.at = start;
                    return false;
                }
            }
            // Text that was pasted from a web page has spaces that do not break, and joined files have byte order marks.
            Some(0x80..) => return self.eat_character(|c| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}')),
            _ => return false,
        }
        true
    }

    fn skip_line_comment(&mut self) {
        loop {
            let start = self.at;
            self.at += memchr2(b'\n', b'\r', self.rest()).unwrap_or(self.rest().len());
            let line = self.text[start..self.at].trim_end_matches([' ', '\t']);
            let Some(before) = line.strip_suffix('\\') else { return };
            // In Shift JIS, GBK and Big5, a character may end in the byte of a backslash. That one joins no lines.
            let is_half_a_character = before.ends_with(|c: char| !c.is_ascii()) && before.contains('\u{FFFD}');
            match splice_length(&self.text.as_bytes()[start + before.len()..]) {
                Some(length) if !is_half_a_character => self.at = start + before.len() + length,
                _ => return,
            }
        }
    }

    fn skip_block_comment(&mut self, start: usize) {
        while let Some(star) = memchr(b'*', self.rest()) {
            self.at += star + 1;
            while self.eat(b'*') {}
            if self.eat(b'/') {
                return;
            }
        }
        self.at = self.text.len();
        self.unclosed_comment = Some(start);
    }

    /// Takes the longest token.
    #[inline(always)]
    fn scan(&mut self) -> TokenKind {
        let Some(first) = self.peek() else { return TokenKind::End };
        if first.is_ascii_digit() {
            return self.scan_number(false);
        }
        if IS_IN_WORD[first as usize] {
            return self.scan_word();
        }
        if !first.is_ascii() {
            if self.eat_character(char::is_alphabetic) {
                return self.scan_word();
            }
            self.eat_character(|_| true);
            return TokenKind::Stray;
        }
        self.at += 1;
        self.scan_punctuator(first)
    }

    #[inline(always)]
    fn scan_punctuator(&mut self, first: u8) -> TokenKind {
        use TokenKind::*;
        match first {
            b'(' => OpenParen,
            b')' => CloseParen,
            b'[' => OpenBracket,
            b']' => CloseBracket,
            b'{' => OpenBrace,
            b'}' => CloseBrace,
            b',' => Comma,
            b';' => Semicolon,
            b'?' => Question,
            b'~' => Tilde,
            b'.' => self.scan_after_dot(),
            b':' if self.eat(b':') => ColonColon,
            b':' => Colon,
            b'#' if self.eat(b'#') => HashHash,
            b'#' => Hash,
            b'+' if self.eat(b'+') => PlusPlus,
            b'+' => self.with_equal(Plus, PlusEqual),
            b'-' if self.eat(b'-') => MinusMinus,
            b'-' if self.eat(b'>') => Arrow,
            b'-' => self.with_equal(Minus, MinusEqual),
            b'*' => self.with_equal(Star, StarEqual),
            b'/' => self.with_equal(Slash, SlashEqual),
            b'%' => self.with_equal(Percent, PercentEqual),
            b'&' if self.eat(b'&') => AndAnd,
            b'&' => self.with_equal(And, AndEqual),
            b'|' if self.eat(b'|') => OrOr,
            b'|' => self.with_equal(Or, OrEqual),
            b'^' => self.with_equal(Caret, CaretEqual),
            b'!' => self.with_equal(Not, NotEqual),
            b'=' => self.with_equal(Equal, EqualEqual),
            b'<' if self.eat(b'<') => self.with_equal(ShiftLeft, ShiftLeftEqual),
            b'<' => self.with_equal(Less, LessEqual),
            b'>' if self.eat(b'>') => self.with_equal(ShiftRight, ShiftRightEqual),
            b'>' => self.with_equal(Greater, GreaterEqual),
            b'"' => self.scan_quoted(b'"', String),
            b'\'' => self.scan_quoted(b'\'', Character),
            _ => Stray,
        }
    }

    #[inline(always)]
    fn with_equal(&mut self, without: TokenKind, with: TokenKind) -> TokenKind {
        if self.eat(b'=') { with } else { without }
    }

    fn scan_after_dot(&mut self) -> TokenKind {
        let after_dot = self.at;
        if self.peek().is_some_and(|byte| byte.is_ascii_digit()) {
            self.scan_number(true)
        } else if self.eat(b'.') && self.eat(b'.') {
            TokenKind::Ellipsis
        } else {
            self.at = after_dot;
            TokenKind::Dot
        }
    }

    #[inline(always)]
    fn scan_word(&mut self) -> TokenKind {
        // The second range holds the accents that follow their letter.
        let goes_on = |c: char| c.is_alphanumeric() || ('\u{300}'..'\u{370}').contains(&c);
        loop {
            self.at += self.rest().iter().take_while(|&&byte| IS_IN_WORD[byte as usize]).count();
            match self.peek() {
                Some(byte) if IS_IN_WORD[byte as usize] => {}
                Some(0x80..) if self.eat_character(goes_on) => {}
                _ => return TokenKind::Word,
            }
        }
    }

    /// C's preprocessing number, with DXC's changes: a swizzle such as `.xxx` or a second dot ends it, and `1.#INF` is one.
    fn scan_number(&mut self, mut has_dot: bool) -> TokenKind {
        let is_hexadecimal = matches!(self.rest(), [b'0', b'x' | b'X', ..]);
        let mut previous = 0;
        while let Some(byte) = self.peek() {
            let after = &self.rest()[1..];
            let goes_on = match byte {
                b'.' => !std::mem::replace(&mut has_dot, true) && !matches!(after.first(), Some(b'x' | b'r')),
                b'+' | b'-' => matches!(previous, b'e' | b'E') || is_hexadecimal && matches!(previous, b'p' | b'P'),
                b'#' => previous == b'.' && after.first() != Some(&b'#'),
                _ => byte.is_ascii_alphanumeric() || byte == b'_',
            };
            if !goes_on {
                break;
            }
            previous = byte;
            self.at += 1;
        }
        TokenKind::Number
    }

    /// A quote that is not closed takes the rest of its line, so that prose under `#if 0` opens no comment.
    fn scan_quoted(&mut self, quote: u8, kind: TokenKind) -> TokenKind {
        let mut is_escaped = false;
        loop {
            let Some(byte) = self.peek().filter(|byte| !matches!(byte, b'\n' | b'\r')) else { return TokenKind::Stray };
            self.at += 1;
            if byte == quote && !is_escaped {
                return kind;
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
    }
}

/// The bytes of the splice with which `text` starts. Blanks may stand between its backslash and its line break.
fn splice_length(text: &[u8]) -> Option<usize> {
    let blanks = text.strip_prefix(b"\\")?.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    match text[1 + blanks..] {
        [b'\r', b'\n', ..] => Some(blanks + 3),
        [b'\r' | b'\n', ..] => Some(blanks + 2),
        _ => None,
    }
}

#[cold]
fn without_splices(mut text: &str) -> String {
    let mut joined = String::new();
    while let Some(backslash) = text.find('\\') {
        let (kept, skipped) = splice_length(&text.as_bytes()[backslash..]).map_or((1, 0), |length| (0, length));
        joined.push_str(&text[..backslash + kept]);
        text = &text[backslash + kept + skipped..];
    }
    joined + text
}
