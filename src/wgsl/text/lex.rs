//! Cuts the text into tokens, numbers its names, and tells template lists from comparisons.
//!
//! A `<` after a name opens a template list if a `>` follows within the same brackets, with no `;`, `{`, `:`, `=`, `&&`
//! or `||` between. So `array<f32, 4>` has one, and `a < b || c > d` has none.

use hashbrown::HashMap;
use naga::BinaryOperator::*;

use super::{Cursor, Kind, Symbol, Token};
use crate::diagnostic::{Result, Span};
use crate::wgsl::builtin::{Word, word};

/// A `<` that may still open a template list.
struct Candidate {
    token: usize,
    brackets: u32,
}

struct Lexer<'t> {
    text: &'t str,
    at: usize,
    tokens: Vec<Token>,
    symbols: HashMap<&'t str, (Kind, Symbol)>,
    words: Vec<Option<Word>>,
    candidates: Vec<Candidate>,
    /// How many round and square brackets are open.
    brackets: u32,
    /// Whether anything but CR and LF breaks a line.
    has_rare_breaks: bool,
}

/// Gives the tokens, and for each symbol what WGSL itself means by it.
pub(in crate::wgsl) fn tokenize(text: &str) -> Result<(Cursor<'_>, Vec<Option<Word>>)> {
    let names = (text.len() / 32).clamp(32, 1024);
    let mut lexer = Lexer {
        text,
        at: 0,
        tokens: Vec::with_capacity((text.len() / 3 + 16).min(1 << 16)),
        symbols: HashMap::with_capacity(names),
        words: Vec::with_capacity(names),
        candidates: Vec::new(),
        brackets: 0,
        has_rare_breaks: has_rare_breaks(text),
    };
    lexer.run()?;
    // A message about the end belongs behind the last token, and not on a blank line.
    let end = lexer.tokens.last().map_or(0, |last| last.span.end);
    lexer.tokens.push(Token { kind: Kind::End, symbol: 0, span: Span { start: end, end } });
    Ok((Cursor::new(text, lexer.tokens), lexer.words))
}

const IN_NAME: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

fn is_line_break(letter: char) -> bool {
    matches!(letter, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn has_rare_breaks(text: &str) -> bool {
    /// What U+0085, and U+2028 and U+2029, start with.
    const FIRST_BYTES: [u8; 2] = [0xC2, 0xE2];
    let bytes = text.as_bytes();
    memchr::memchr2(b'\x0B', b'\x0C', bytes).is_some()
        || memchr::memchr2_iter(FIRST_BYTES[0], FIRST_BYTES[1], bytes).any(|at| text[at..].starts_with(is_line_break))
}

impl Lexer<'_> {
    #[inline]
    fn byte(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    #[inline]
    fn skip_while(&mut self, goes_on: impl Fn(u8) -> bool) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += rest.iter().position(|&byte| !goes_on(byte)).unwrap_or(rest.len());
    }

    #[inline]
    fn push(&mut self, kind: Kind, symbol: Symbol, start: usize) {
        self.tokens.push(Token { kind, symbol, span: (start..self.at).into() });
    }

    fn run(&mut self) -> Result<()> {
        loop {
            self.skip_while(|byte| matches!(byte, b' ' | b'\t'..=b'\r'));
            let Some(&first) = self.text.as_bytes().get(self.at) else { return Ok(()) };
            match first {
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.name(),
                b'0'..=b'9' => self.number(),
                b'.' if self.byte(1).is_ascii_digit() => self.number(),
                b'/' if self.byte(1) == b'/' => self.line_comment(),
                b'/' if self.byte(1) == b'*' => self.block_comment()?,
                _ => match self.sign(first) {
                    Some((kind, length)) => {
                        self.at += length;
                        self.push(kind, 0, self.at - length);
                    }
                    None => self.rare_character()?,
                },
            }
        }
    }

    #[inline]
    fn name(&mut self) {
        let start = self.at;
        self.skip_while(|byte| IN_NAME[usize::from(byte)]);
        if !self.byte(0).is_ascii() {
            let rest = &self.text[self.at..];
            self.at += rest.find(|letter| !unicode_ident::is_xid_continue(letter)).unwrap_or(rest.len());
        }
        let spelling = &self.text[start..self.at];
        let (kind, symbol) = *self.symbols.entry(spelling).or_insert_with(|| match word(spelling) {
            Some(Word::Keyword(kind)) => (kind, 0),
            meaning => {
                self.words.push(meaning);
                (Kind::Name, self.words.len() as Symbol - 1)
            }
        });
        self.push(kind, symbol, start);
    }

    /// Takes all that could belong to a number. `literal` judges it.
    fn number(&mut self) {
        let start = self.at;
        let is_hexadecimal = self.byte(0) == b'0' && self.byte(1) | 0x20 == b'x';
        let exponent = if is_hexadecimal { b'p' } else { b'e' };
        loop {
            self.skip_while(|byte| IN_NAME[usize::from(byte)] || byte == b'.');
            let follows_exponent = self.text.as_bytes()[self.at - 1] | 0x20 == exponent;
            if !(follows_exponent && matches!(self.byte(0), b'+' | b'-')) {
                return self.push(Kind::Number, 0, start);
            }
            self.at += 1;
        }
    }

    fn line_comment(&mut self) {
        let rest = &self.text[self.at..];
        let end = match self.has_rare_breaks {
            true => rest.find(is_line_break),
            false => memchr::memchr2(b'\n', b'\r', rest.as_bytes()),
        };
        self.at += end.unwrap_or(rest.len());
    }

    /// Block comments nest.
    fn block_comment(&mut self) -> Result<()> {
        let start = self.at;
        let mut depth = 0usize;
        while let Some(skipped) = memchr::memchr2(b'/', b'*', &self.text.as_bytes()[self.at..]) {
            self.at += skipped;
            match [self.byte(0), self.byte(1)] {
                [b'/', b'*'] => depth += 1,
                [b'*', b'/'] => depth -= 1,
                _ => {
                    self.at += 1;
                    continue;
                }
            }
            self.at += 2;
            if depth == 0 {
                return Ok(());
            }
        }
        Err(fault!(BadWgsl, Span::from(start..start + 2), "this comment has no `*/`"))
    }

    #[cold]
    fn rare_character(&mut self) -> Result<()> {
        let start = self.at;
        let rest = &self.text[start..];
        let letter = rest.chars().next().unwrap_or_default();
        if is_line_break(letter) || matches!(letter, '\u{200e}' | '\u{200f}') {
            self.at += letter.len_utf8();
        } else if unicode_ident::is_xid_start(letter) {
            self.name();
        } else if let Some(length) = rest.strip_prefix('"').and_then(|quoted| quoted.find('"')) {
            self.at += length + 2;
            self.push(Kind::Quoted, 0, start);
        } else {
            let hint = match letter {
                '#' => "; WGSL has no preprocessor",
                '?' => "; `select(if_false, if_true, condition)` chooses between values",
                char::REPLACEMENT_CHARACTER => "; the file is not UTF-8",
                _ => "",
            };
            let span = Span::from(start..start + letter.len_utf8());
            return Err(fault!(BadWgsl, span, "{letter:?} cannot stand outside a comment{hint}"));
        }
        Ok(())
    }

    /// An operator or a mark of punctuation, and its length.
    #[inline]
    fn sign(&mut self, first: u8) -> Option<(Kind, usize)> {
        let second = self.byte(1);
        let either = |op| if second == b'=' { (Kind::Update(op), 2) } else { (Kind::Operator(op), 1) };
        let (kind, length) = match first {
            b'(' => (Kind::OpenParen, 1),
            b')' => (Kind::CloseParen, 1),
            b'[' => (Kind::OpenBracket, 1),
            b']' => (Kind::CloseBracket, 1),
            b'{' => (Kind::OpenBrace, 1),
            b'}' => (Kind::CloseBrace, 1),
            b',' => (Kind::Comma, 1),
            b'.' => (Kind::Dot, 1),
            b':' => (Kind::Colon, 1),
            b';' => (Kind::Semicolon, 1),
            b'@' => (Kind::At, 1),
            b'~' => (Kind::Tilde, 1),
            b'!' if second == b'=' => (Kind::Operator(NotEqual), 2),
            b'!' => (Kind::Bang, 1),
            b'=' if second == b'=' => (Kind::Operator(Equal), 2),
            b'=' => (Kind::Equals, 1),
            b'-' if second == b'>' => (Kind::Arrow, 2),
            b'&' if second == b'&' => (Kind::Operator(LogicalAnd), 2),
            b'|' if second == b'|' => (Kind::Operator(LogicalOr), 2),
            b'+' => either(Add),
            b'-' => either(Subtract),
            b'*' => either(Multiply),
            b'/' => either(Divide),
            b'%' => either(Modulo),
            b'&' => either(And),
            b'|' => either(InclusiveOr),
            b'^' => either(ExclusiveOr),
            b'<' | b'>' => self.angle(first),
            _ => return None,
        };
        self.track_templates(kind);
        Some((kind, length))
    }

    fn angle(&mut self, first: u8) -> (Kind, usize) {
        let brackets = self.brackets;
        if first == b'>'
            && let Some(opening) = self.candidates.pop_if(|candidate| candidate.brackets == brackets)
        {
            self.tokens[opening.token].kind = Kind::OpenTemplate;
            return (Kind::CloseTemplate, 1);
        }
        let [strict, or_equal, shift] =
            if first == b'<' { [Less, LessEqual, ShiftLeft] } else { [Greater, GreaterEqual, ShiftRight] };
        match self.byte(1) {
            b'=' => (Kind::Operator(or_equal), 2),
            second if second != first => (Kind::Operator(strict), 1),
            _ if self.byte(2) == b'=' => (Kind::Update(shift), 3),
            _ => (Kind::Operator(shift), 2),
        }
    }

    #[inline]
    fn track_templates(&mut self, kind: Kind) {
        match kind {
            Kind::Operator(Less)
                if self.tokens.last().is_some_and(|last| matches!(last.kind, Kind::Name | Kind::Var)) =>
            {
                self.candidates.push(Candidate { token: self.tokens.len(), brackets: self.brackets });
            }
            Kind::OpenParen | Kind::OpenBracket => self.brackets += 1,
            Kind::CloseParen | Kind::CloseBracket | Kind::Operator(LogicalAnd | LogicalOr) => {
                while self.candidates.pop_if(|candidate| candidate.brackets >= self.brackets).is_some() {}
                self.brackets = self.brackets.saturating_sub(u32::from(!matches!(kind, Kind::Operator(_))));
            }
            Kind::Semicolon | Kind::OpenBrace | Kind::Colon | Kind::Equals | Kind::Update(_) => {
                self.candidates.clear();
                self.brackets = 0;
            }
            _ => {}
        }
    }
}
