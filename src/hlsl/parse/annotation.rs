//! What follows a declared name after colons: semantics, `register` and `packoffset`. And the syntax of effect files, which
//! is skipped.

use smallvec::SmallVec;

use super::Parser;
use crate::diagnostic::table::*;
use crate::diagnostic::{Diagnostic, Result};
use crate::hlsl::builtin::EFFECT_TYPES;
use crate::hlsl::check::Declarator;
use crate::hlsl::tree::{Modifiers, Register, Semantic, TypeId};
use crate::hlsl::{Symbol, Token, TokenKind};

#[cold]
fn bad_binding(token: Token, cause: &str) -> Diagnostic {
    BadBinding { cause: cause.to_owned() }.at(token.at)
}

impl Parser<'_> {
    /// Stops before a colon that no word follows, which is a bit-field's.
    pub(super) fn annotations(&mut self, declarator: &mut Declarator) -> Result<()> {
        let mut registers = SmallVec::<[Register; 2]>::new();
        while self.kind() == TokenKind::Colon
            && self.ahead(1).kind == TokenKind::Word
            && self.ahead(1).symbol != Symbol::SIZEOF
        {
            self.advance();
            let word = self.advance();
            match word.symbol {
                Symbol::REGISTER => registers.push(self.register(word)?),
                Symbol::PACKOFFSET => declarator.offset = Some(self.pack_offset()?),
                _ if self.kind() == TokenKind::OpenParen => self.payload_qualifier(word, declarator)?,
                name => declarator.semantic = Some(Semantic { name, at: word.at }),
            }
        }
        let is_named = |text: &String| {
            declarator.semantic.is_some_and(|own| self.check.symbols.text(own.name).eq_ignore_ascii_case(text))
        };
        if self.check.settings.precise_semantics.iter().any(is_named) {
            declarator.modifiers |= Modifiers::PRECISE;
        }
        declarator.registers = self.check.tree.registers.add(registers);
        Ok(())
    }

    /// `(t3, space1)`, perhaps with a profile first.
    fn register(&mut self, keyword: Token) -> Result<Register> {
        self.expect(TokenKind::OpenParen)?;
        let mut register = Register { slot: None, space: None, profile: None, at: keyword.at };
        loop {
            let word = self.identifier()?;
            let text = self.check.symbols.text(word.symbol);
            let is_first = register.profile.is_none() && register.slot.is_none();
            if let Some(number) = text.strip_prefix("space") {
                register.space = Some(number.parse().map_err(|_| bad_binding(word, "a space needs its number"))?);
                break;
            } else if is_first && text.get(1..2) == Some("s") && self.kind() == TokenKind::Comma {
                register.profile = Some(word.symbol);
            } else if register.slot.is_none() {
                let (letter, number) =
                    lettered(text).ok_or_else(|| bad_binding(word, "a register is a letter and a number"))?;
                register.slot = Some((letter, number));
                if self.kind() == TokenKind::OpenBracket {
                    self.skip_register_offset()?;
                }
            } else {
                return Err(bad_binding(word, "only a space can follow the register"));
            }
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        self.expect(TokenKind::CloseParen)?;
        Ok(register)
    }

    /// The `[2]` of `t3[2]`. FXC binds `t5`, but DXC `t3`.
    fn skip_register_offset(&mut self) -> Result<()> {
        self.advance();
        let first = self.cursor.token;
        let offset = self.expression()?;
        let offset = self.check.cast(offset, TypeId::INT, first.at)?;
        if self.check.integer(offset, "a register's offset")? < 0 {
            return Err(bad_binding(first, "a register's offset cannot be negative"));
        }
        self.check.warn("ignored-attributes", IgnoredHlsl { what: "a register's offset".to_owned() }.at(first.at));
        self.expect(TokenKind::CloseBracket).map(drop)
    }

    /// `(c2.y)`, in bytes.
    fn pack_offset(&mut self) -> Result<u32> {
        self.expect(TokenKind::OpenParen)?;
        let word = self.identifier()?;
        let text = self.check.symbols.text(word.symbol);
        let row = lettered(text).filter(|&(letter, row)| letter == 'c' && row < 1 << 24);
        let (_, row) = row.ok_or_else(|| bad_binding(word, "a row is `c` and its number"))?;
        let mut component = 0;
        if self.eat(TokenKind::Dot) {
            let word = self.identifier()?;
            let text = self.check.symbols.text(word.symbol);
            let found = "xyzwrgba".find(text).filter(|_| text.len() == 1);
            component = found.ok_or_else(|| bad_binding(word, "a component is one of `xyzw` or `rgba`"))? as u32 % 4;
        }
        self.expect(TokenKind::CloseParen)?;
        Ok(16 * row + 4 * component)
    }

    /// Whether a `technique`, or a variable of a type that only effects have, starts here.
    pub(super) fn at_effect(&mut self) -> bool {
        if !self.is_identifier() || self.check.find(self.symbol(), |_| true).is_some() {
            return false;
        }
        let text = self.check.symbols.text(self.symbol());
        let is_technique = matches!(text, "technique" | "Technique" | "technique10" | "technique11");
        is_technique || (EFFECT_TYPES.contains(&text) && self.ahead(1).kind == TokenKind::Word)
    }

    pub(super) fn skip_effect(&mut self) -> Result<()> {
        let is_technique = !EFFECT_TYPES.contains(&self.check.symbols.text(self.symbol()));
        self.warn_of_effect();
        loop {
            match self.kind() {
                TokenKind::OpenBrace if is_technique => return self.skip_group(),
                TokenKind::OpenBrace | TokenKind::OpenParen => self.skip_group()?,
                TokenKind::Less => self.skip_effect_annotations()?,
                TokenKind::Semicolon | TokenKind::End => return self.expect(TokenKind::Semicolon).map(drop),
                _ => _ = self.advance(),
            }
        }
    }

    /// Skips `<…>`, a state block, and `= sampler_state {…}` after a variable.
    pub(super) fn skip_effect_states(&mut self) -> Result<()> {
        if self.kind() == TokenKind::Less {
            self.warn_of_effect();
            self.skip_effect_annotations()?;
        }
        if self.kind() == TokenKind::Equal && self.ahead(1).symbol == Symbol::SAMPLER_STATE {
            self.seek(self.cursor.index + 2);
        }
        if self.kind() == TokenKind::OpenBrace {
            self.warn_of_effect();
            self.skip_group()?;
            if self.kind() == TokenKind::Equal {
                return Err(self.unexpected("`;`"));
            }
        }
        Ok(())
    }

    pub(super) fn skip_effect_annotations(&mut self) -> Result<()> {
        // Each annotation ends in a semicolon, so a `>` before that is a comparison.
        let mut previous = self.advance().kind;
        while self.kind() != TokenKind::End
            && !(self.at_closing_angle() && matches!(previous, TokenKind::Less | TokenKind::Semicolon))
        {
            previous = self.advance().kind;
        }
        self.close_angle()
    }

    fn warn_of_effect(&mut self) {
        let what = "the syntax of effect files".to_owned();
        self.check.warn("effects-syntax", IgnoredHlsl { what }.at(self.cursor.token.at));
    }
}

/// `T3` as `('t', 3)`, and `T` as `('t', 0)`.
fn lettered(text: &str) -> Option<(char, u32)> {
    let letter = text.chars().next().filter(char::is_ascii_alphabetic)?;
    Some((letter.to_ascii_lowercase(), if text.len() == 1 { 0 } else { text[1..].parse().ok()? }))
}
