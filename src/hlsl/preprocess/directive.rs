//! Obeys one line that starts with `#`.

use smallvec::SmallVec;

use super::Run;
use super::expand::Context;
use super::file::{Directive, DirectiveKind};
use super::lex::Lexer;
use super::literal::unquoted;
use super::macros::Meaning;
use crate::diagnostic::table::{
    BadDirective, DirectiveIgnored, ErrorDirective, MacroRedefined, Raise, SourceMessage, UnknownDirective,
};
use crate::diagnostic::{Fixed, Result};
use crate::hlsl::source_map::Defined;
use crate::hlsl::symbol::Symbol;
use crate::hlsl::token::{Token, TokenKind};

/// The tokens of a directive, after the `#`.
type Words = SmallVec<[Token; 16]>;

impl Run<'_> {
    pub(super) fn obey(&mut self, directive: Directive) -> Result<()> {
        let cursor = &mut self.reader.current;
        match directive.kind {
            DirectiveKind::Define(index) => self.define(index),
            DirectiveKind::Malformed(index) => {
                let malformed = cursor.file.malformed[index as usize];
                let error = BadDirective { what: malformed.expected }.at(malformed.at.plus(cursor.segment.shift));
                self.report(error)
            }
            DirectiveKind::If { .. } => self.choose_branch(directive),
            // The branch before it was taken, so all the others are skipped.
            DirectiveKind::Else { mut next } => loop {
                match cursor.jump_past(next) {
                    Directive { kind: DirectiveKind::Else { next: later }, .. } => next = later,
                    _ => return Ok(()),
                }
            },
            DirectiveKind::Other => self.obey_other(&self.words(directive)),
        }
    }

    fn words(&self, directive: Directive) -> Words {
        let cursor = &self.reader.current;
        cursor.file.tokens[directive.line][1..].iter().map(|&token| cursor.placed(token)).collect()
    }

    fn obey_other(&mut self, words: &[Token]) -> Result<()> {
        let Some((&name, operands)) = words.split_first() else { return Ok(()) };
        match name.symbol {
            Symbol::ENDIF => self.expect_no_more(operands),
            Symbol::INCLUDE => self.include(name, operands),
            Symbol::PRAGMA => self.obey_pragma(name, operands),
            Symbol::UNDEF => {
                self.macro_name(name, operands).map(|name| name.into_iter().for_each(|name| self.macros.undefine(name)))
            }
            Symbol::LINE => self.set_line(words, operands),
            // What other preprocessors write: `# 12 "file" 1`.
            _ if name.kind == TokenKind::Number => self.set_line(words, &words[..words.len().min(2)]),
            Symbol::ERROR => {
                let text = self.spell(operands)?;
                self.report(ErrorDirective { text }.at(name.at))
            }
            Symbol::WARNING => {
                let text = self.spell(operands)?;
                self.warn("#warnings", SourceMessage { text }.at(name.at))
            }
            _ => {
                let error = UnknownDirective { name: self.symbols.text(name.symbol).to_owned() }.at(name.at);
                self.report(error)
            }
        }
    }

    fn define(&mut self, index: u32) -> Result<()> {
        let segment = &self.reader.current.segment;
        let defined = Defined { source: segment.source, index, shift: segment.shift };
        let (file, definition) = self.map.definition(defined);
        let name = self.reader.current.placed(definition.name);
        let Some(earlier) = self.macros.define(name.symbol, Meaning::Text(defined)) else { return Ok(()) };
        let redefined = || MacroRedefined { name: self.symbols.text(name.symbol).to_owned() }.at(name.at);
        match earlier {
            Meaning::Builtin(_) => self.warn("builtin-macro-redefined", redefined()),
            Meaning::Text(earlier) => match self.map.definition(earlier) {
                (earlier_file, same) if definition.is_same(file, same, earlier_file) => Ok(()),
                (_, other) => {
                    let warning = redefined().with_label(other.name.at.plus(earlier.shift), "the earlier definition");
                    self.warn("macro-redefined", warning)
                }
            },
        }
    }

    /// Goes on in the first branch whose condition holds, or after the `#endif`.
    fn choose_branch(&mut self, mut directive: Directive) -> Result<()> {
        while let DirectiveKind::If { next } | DirectiveKind::Else { next } = directive.kind {
            let words = self.words(directive);
            let name = words[0];
            let operands = &words[1..];
            let holds = match name.symbol {
                Symbol::IF | Symbol::ELIF => self.condition_holds(name, operands)?,
                Symbol::ELSE => self.expect_no_more(operands).map(|()| true)?,
                _ => self
                    .macro_name(name, operands)?
                    .is_some_and(|tested| self.macros.find(tested).is_some() == (name.symbol == Symbol::IFDEF)),
            };
            if holds {
                break;
            }
            directive = self.reader.current.jump_past(next);
        }
        Ok(())
    }

    /// The one operand of `#ifdef`, `#ifndef` or `#undef`.
    fn macro_name(&mut self, directive: Token, operands: &[Token]) -> Result<Option<Symbol>> {
        match operands {
            [name, rest @ ..] if name.kind == TokenKind::Word => self.expect_no_more(rest).map(|()| Some(name.symbol)),
            _ => {
                let at = operands.first().unwrap_or(&directive).at;
                self.report(BadDirective { what: "the name of a macro" }.at(at)).map(|()| None)
            }
        }
    }

    pub(super) fn expect_no_more(&mut self, rest: &[Token]) -> Result<()> {
        let Some((first, last)) = rest.first().zip(rest.last()) else { return Ok(()) };
        self.warn("extra-tokens", DirectiveIgnored { what: "the rest of this directive" }.at(first.at.to(last.at)))
    }

    /// `words` are those of the whole directive.
    fn set_line(&mut self, words: &[Token], operands: &[Token]) -> Result<()> {
        if self.options.hlsl.ignore_line_directives {
            return Ok(());
        }
        let operands = self.expanded(operands, Context::Text)?;
        let digits = self.spell(&operands[..operands.len().min(1)])?;
        let Ok(number) = digits.parse::<u32>() else {
            return self
                .report(BadDirective { what: "the number of a line" }.at(operands.first().unwrap_or(&words[0]).at));
        };
        if let Some(name) = operands.get(1) {
            if name.kind != TokenKind::String {
                return self.report(BadDirective { what: "the name of a file, in quotes" }.at(name.at));
            }
            let text = unquoted(&self.spell(&[*name])?);
            Fixed::FILE_NAME.check(text.len()).map_err(|error| error.moved_to(name.at))?;
            self.reader.current.segment.name = text.into();
            self.expect_no_more(&operands[2..])?;
        }
        let cursor = &mut self.reader.current;
        let last_word = words[words.len() - 1].at.bits() - cursor.segment.shift;
        let (own_line, _) = cursor.file.line_at(Lexer::end_of_line(&cursor.file.text, last_word as usize) as u32);
        cursor.segment.line_shift = number.wrapping_sub(own_line + 1);
        cursor.start_segment(&mut self.map);
        Ok(())
    }
}
