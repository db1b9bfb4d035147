//! Writes a unit as text, for `-P`. Read again, the text gives the same tokens on the same lines of the same files.

use std::fmt::Write;

use super::Unit;
use super::lex::token_length;
use super::literal::quoted;
use crate::diagnostic::{Fixed, Result};
use crate::hlsl::source_map::Line;
use crate::hlsl::token::{Token, TokenFlags, TokenKind};

/// A gap of more lines becomes a `#line`.
const MOST_BLANK_LINES: u32 = 8;

struct Printer<'a> {
    text: String,
    /// The line of the source for which the text's last line stands.
    file: Option<&'a str>,
    line: u32,
    /// The last token on that line.
    previous: Option<Token>,
}

impl Unit<'_> {
    pub(crate) fn print(&self) -> Result<String> {
        let mut printer = Printer { text: String::new(), file: None, line: 0, previous: None };
        let mut pragmas = self.pragmas.written.iter().peekable();
        for (index, &token) in self.tokens.iter().enumerate() {
            while let Some(pragma) = pragmas.next_if(|pragma| pragma.before == index) {
                printer.start_line(self.map.line(pragma.at))?;
                printer.text.extend(["#pragma ", &pragma.text, "\n"]);
                printer.line = printer.line.wrapping_add(1);
            }
            match printer.previous {
                _ if token.kind == TokenKind::End => break,
                // A `#` at the start of a line would become a directive, and an open quote takes the rest of its line.
                Some(previous)
                    if previous.kind != TokenKind::Stray
                        && (token.kind == TokenKind::Hash || !token.flags.contains(TokenFlags::STARTS_LINE)) =>
                {
                    if token.flags.contains(TokenFlags::AFTER_SPACE)
                        || self.would_join(previous, token, self.tokens[index + 1])
                    {
                        printer.text.push(' ');
                    }
                }
                _ => {
                    let place = self.map.line(token.at);
                    printer.start_line(place)?;
                    printer.text.extend(std::iter::repeat_n(' ', place.column as usize - 1));
                }
            }
            printer.text.push_str(self.symbols.text(token.symbol));
            printer.previous = Some(token);
            Fixed::LISTING.check(printer.text.len())?;
        }
        printer.end_line();
        Ok(printer.text)
    }

    /// Whether the first two tokens, which a macro may have brought together, would read as others without a space.
    fn would_join(&self, first: Token, second: Token, third: Token) -> bool {
        use TokenKind::*;
        let first_text = self.symbols.text(first.symbol);
        let second_text = self.symbols.text(second.symbol);
        match (first.kind, second.kind) {
            (OpenParen | CloseParen | Comma, _) | (_, OpenParen | CloseParen | Comma | Semicolon) => false,
            (Dot, Dot | Ellipsis) => true,
            (Slash, _) if second_text.starts_with(['/', '*']) => true,
            // `1.xxx` and `L"a"` are more than one token to dixel, but not to all that read its text.
            (Number, Dot) | (Word, String | Character) => {
                let is_as_written =
                    self.map.written(first.at).plus(first_text.len() as u32) == self.map.written(second.at);
                let is_swizzle = self.symbols.text(third.symbol).starts_with(['x', 'r'])
                    && !third.flags.contains(TokenFlags::AFTER_SPACE);
                !is_as_written || first.kind == Number && !first_text.contains('.') && !is_swizzle
            }
            (Number, Hash) => true,
            _ => token_length(&[first_text, second_text].concat()) != first_text.len(),
        }
    }
}

impl<'a> Printer<'a> {
    fn end_line(&mut self) {
        if let Some(last) = self.previous.take() {
            // A backslash at the end would join the next line to this one.
            self.text.push_str(if last.kind == TokenKind::Stray && self.text.ends_with('\\') {
                "/**/\n"
            } else {
                "\n"
            });
            self.line = self.line.wrapping_add(1);
        }
    }

    fn start_line(&mut self, place: Line<'a>) -> Result<()> {
        self.end_line();
        match place.line.checked_sub(self.line) {
            Some(gap) if gap <= MOST_BLANK_LINES && self.file == Some(place.file) => {
                self.text.extend(std::iter::repeat_n('\n', gap as usize));
            }
            _ => drop(writeln!(self.text, "#line {} {}", place.line, quoted(place.file))),
        }
        self.file = Some(place.file);
        self.line = place.line;
        Fixed::LISTING.check(self.text.len())
    }
}
