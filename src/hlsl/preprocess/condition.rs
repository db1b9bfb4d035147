//! Evaluates the condition of `#if` and `#elif`: C's operators on integers of 64 bits, signed unless an operand is not.

use super::Run;
use super::expand::Context;
use super::literal::unquoted;
use crate::diagnostic::table::{BadDirective, DivisionInCondition, Raise};
use crate::diagnostic::{Diagnostic, Limits, Result};
use crate::hlsl::symbol::{Symbol, Symbols};
use crate::hlsl::token::{Token, TokenKind};

const COMMA: u8 = 1;
const CONDITIONAL: u8 = 2;
const UNARY: u8 = 13;

#[derive(Clone, Copy)]
struct Value {
    bits: u64,
    is_unsigned: bool,
}

impl From<bool> for Value {
    fn from(holds: bool) -> Self {
        Self { bits: holds.into(), is_unsigned: false }
    }
}

struct Evaluator<'a> {
    rest: &'a [Token],
    /// The last token that was taken.
    previous: Token,
    symbols: &'a Symbols,
    limits: &'a Limits,
    depth: u64,
}

impl Run<'_> {
    /// A faulty condition is reported, and does not hold.
    pub(super) fn condition_holds(&mut self, directive: Token, operands: &[Token]) -> Result<bool> {
        let start = self.expander.lists.len();
        self.expander.lists.extend(operands);
        let range = self.expand_list(start..start + operands.len(), Context::Condition)?;
        let tokens = &self.expander.lists[range.clone()];
        let literals = tokens.iter().filter(|token| matches!(token.kind, TokenKind::Number | TokenKind::Character));
        self.spend_bytes(literals.map(|token| self.symbols.text(token.symbol).len()).sum(), directive.at)?;

        let rest = &self.expander.lists[range];
        let limits = &self.options.limits;
        let value = Evaluator { rest, previous: directive, symbols: self.symbols, limits, depth: 0 }.whole();
        self.expander.lists.truncate(start);
        value.map(|value| value.bits != 0).or_else(|error| self.report(error).map(|()| false))
    }
}

impl Evaluator<'_> {
    fn whole(&mut self) -> Result<Value> {
        let value = self.expression(COMMA, true)?;
        match self.rest.first() {
            None => Ok(value),
            // An unknown word counts as 0, so the parenthesis is the first sign of a macro that is not defined.
            Some(next) if next.kind == TokenKind::OpenParen && self.previous.kind == TokenKind::Word => {
                Err(BadDirective { what: "a macro that is defined, before `(`" }.at(self.previous.at))
            }
            Some(_) => Err(self.expected("an operator, or the end of the condition")),
        }
    }

    fn expected(&self, what: &'static str) -> Diagnostic {
        BadDirective { what }.at(self.rest.first().unwrap_or(&self.previous).at)
    }

    fn take_if(&mut self, test: impl FnOnce(TokenKind) -> bool) -> Option<Token> {
        let (&next, rest) = self.rest.split_first().filter(|(next, _)| test(next.kind))?;
        self.rest = rest;
        self.previous = next;
        Some(next)
    }

    fn expect(&mut self, kind: TokenKind, what: &'static str) -> Result<()> {
        self.take_if(|next| next == kind).map(drop).ok_or_else(|| self.expected(what))
    }

    /// Takes the operators that bind at least as tightly as `loosest`. An operand that `&&`, `||` or `?:` passes over is
    /// not `live`, and may divide by zero.
    fn expression(&mut self, loosest: u8, is_live: bool) -> Result<Value> {
        self.depth += 1;
        self.limits.check_nesting(self.depth).map_err(|error| error.moved_to(self.previous.at))?;
        let mut left = self.operand(is_live)?;
        while let Some(operator) = self.take_if(|kind| precedence(kind) >= loosest) {
            let holds = left.bits != 0;
            let tighter = precedence(operator.kind) + 1;
            left = match operator.kind {
                TokenKind::Question => {
                    let then = self.expression(COMMA, is_live && holds)?;
                    self.expect(TokenKind::Colon, "`:`")?;
                    let otherwise = self.expression(CONDITIONAL, is_live && !holds)?;
                    let bits = if holds { then.bits } else { otherwise.bits };
                    Value { bits, is_unsigned: then.is_unsigned || otherwise.is_unsigned }
                }
                TokenKind::AndAnd => (self.expression(tighter, is_live && holds)?.bits != 0 && holds).into(),
                TokenKind::OrOr => (self.expression(tighter, is_live && !holds)?.bits != 0 || holds).into(),
                kind => match apply(kind, left, self.expression(tighter, is_live)?) {
                    Some(value) => value,
                    None if is_live => return Err(DivisionInCondition {}.at(operator.at)),
                    None => left,
                },
            };
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self, is_live: bool) -> Result<Value> {
        let token = self.take_if(|_| true).ok_or_else(|| self.expected("a value after this"))?;
        let text = self.symbols.text(token.symbol);
        let mut unary = |apply: fn(u64) -> u64| {
            self.expression(UNARY, is_live).map(|value| Value { bits: apply(value.bits), ..value })
        };
        match token.kind {
            TokenKind::Plus => unary(|bits| bits),
            TokenKind::Minus => unary(u64::wrapping_neg),
            TokenKind::Tilde => unary(|bits| !bits),
            TokenKind::Not => unary(|bits| bits).map(|value| (value.bits == 0).into()),
            TokenKind::OpenParen => {
                let value = self.expression(COMMA, is_live)?;
                self.expect(TokenKind::CloseParen, "`)`").map(|()| value)
            }
            TokenKind::Word => Ok((token.symbol == Symbol::TRUE).into()),
            TokenKind::Number => {
                integer(text).ok_or_else(|| BadDirective { what: "an integer of 64 bits" }.at(token.at))
            }
            TokenKind::Character => character(text).ok_or_else(|| BadDirective { what: "a character" }.at(token.at)),
            _ => Err(BadDirective { what: "a value" }.at(token.at)),
        }
    }
}

/// How tightly a token binds as a binary operator, or 0 if it is none.
fn precedence(kind: TokenKind) -> u8 {
    use TokenKind::*;
    match kind {
        Comma => COMMA,
        Question => CONDITIONAL,
        OrOr => 3,
        AndAnd => 4,
        Or => 5,
        Caret => 6,
        And => 7,
        EqualEqual | NotEqual => 8,
        Less | Greater | LessEqual | GreaterEqual => 9,
        ShiftLeft | ShiftRight => 10,
        Plus | Minus => 11,
        Star | Slash | Percent => 12,
        _ => 0,
    }
}

/// Gives nothing for a division by zero.
fn apply(operator: TokenKind, left: Value, right: Value) -> Option<Value> {
    use TokenKind::*;
    let is_shift = matches!(operator, ShiftLeft | ShiftRight);
    let is_unsigned = left.is_unsigned || right.is_unsigned && !is_shift;
    // In 128 bits, signed and unsigned numbers take the same operations.
    let widen = |value: Value| if is_unsigned { i128::from(value.bits) } else { i128::from(value.bits as i64) };
    let a = widen(left);
    let b = widen(right);
    let result = match operator {
        Comma => return Some(right),
        EqualEqual => return Some((a == b).into()),
        NotEqual => return Some((a != b).into()),
        Less => return Some((a < b).into()),
        Greater => return Some((a > b).into()),
        LessEqual => return Some((a <= b).into()),
        GreaterEqual => return Some((a >= b).into()),
        Or => a | b,
        Caret => a ^ b,
        And => a & b,
        ShiftLeft => a << right.bits.min(64),
        ShiftRight => a >> right.bits.min(63),
        Plus => a + b,
        Minus => a - b,
        Star => a.wrapping_mul(b),
        Slash => a.checked_div(b)?,
        _ => a.checked_rem(b)?,
    };
    Some(Value { bits: result as u64, is_unsigned })
}

fn integer(text: &str) -> Option<Value> {
    let digits = text.trim_end_matches(['u', 'U', 'l', 'L']);
    let suffix = &text[digits.len()..];
    let length = suffix.strip_prefix(['u', 'U']).or(suffix.strip_suffix(['u', 'U']));
    let bits = match digits.as_bytes() {
        _ if !["", "l", "L", "ll", "LL"].contains(&length.unwrap_or(suffix)) => return None,
        [b'0', b'x' | b'X', ..] => u64::from_str_radix(&digits[2..], 16),
        [b'0', b'b' | b'B', ..] => u64::from_str_radix(&digits[2..], 2),
        [b'0', ..] => u64::from_str_radix(digits, 8),
        _ => digits.parse(),
    };
    bits.ok().map(|bits| Value { bits, is_unsigned: length.is_some() || bits > i64::MAX as u64 })
}

/// One character is a signed byte. Several are the bytes of an `int`, the last one lowest.
fn character(literal: &str) -> Option<Value> {
    let bytes: Option<Vec<u8>> = unquoted(literal).chars().map(|character| u8::try_from(character).ok()).collect();
    let value = match bytes?[..] {
        [] => return None,
        [byte] => i32::from(byte as i8),
        ref several => several.iter().fold(0, |value, &byte| value << 8 | i32::from(byte)),
    };
    Some(Value { bits: i64::from(value) as u64, is_unsigned: false })
}
