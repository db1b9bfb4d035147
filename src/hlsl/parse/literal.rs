//! Numbers, characters and strings.

use super::Parser;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadLiteral, Raise};
use crate::hlsl::tree::{Constant, ExprId, Scalar, TypeId};
use crate::hlsl::{HlslVersion, Settings, Token, TokenKind};

type Parsed<T> = Result<T, &'static str>;

impl Parser<'_> {
    fn literal<T>(&self, token: Token, read: impl FnOnce(&str) -> Parsed<T>) -> Result<T> {
        let text = self.check.symbols.text(token.symbol);
        read(text).map_err(|cause| BadLiteral { text: text.to_owned(), cause }.at(token.at))
    }

    pub(super) fn number(&mut self) -> Result<ExprId> {
        let token = self.advance();
        let (value, scalar) = self.literal(token, |text| number(text, &self.check.settings))?;
        Ok(self.check.constant(value, TypeId::scalar(scalar), token.at))
    }

    pub(super) fn character(&mut self) -> Result<ExprId> {
        let token = self.advance();
        let code = self.literal(token, |text| match *unescape(text)?.chars().collect::<Vec<_>>() {
            [code] if text.is_ascii() => Ok(u32::from(code)),
            _ => Err("it must be one ASCII character, or an escape"),
        })?;
        Ok(self.check.constant(Constant::from_int(code.into(), Scalar::Uint), TypeId::UINT, token.at))
    }

    /// One or more strings in a row, joined.
    pub(super) fn string(&mut self) -> Result<String> {
        if self.kind() != TokenKind::String {
            return Err(self.unexpected("a string"));
        }
        let mut text = String::new();
        while self.kind() == TokenKind::String {
            let token = self.advance();
            text += &self.literal(token, unescape)?;
        }
        Ok(text)
    }
}

fn number(text: &str, settings: &Settings) -> Parsed<(Constant, Scalar)> {
    if let Some(digits) = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        return integer(digits, 16, settings);
    }
    if let Some(digits) = text.strip_prefix("0b").or_else(|| text.strip_prefix("0B")) {
        return integer(digits, 2, settings);
    }
    if text.bytes().any(|byte| matches!(byte, b'.' | b'e' | b'E')) {
        return float(text, settings);
    }
    integer(text, if text.starts_with('0') { 8 } else { 10 }, settings)
}

fn integer(text: &str, radix: u32, settings: &Settings) -> Parsed<(Constant, Scalar)> {
    let digits = text.trim_end_matches(['u', 'U', 'l', 'L']);
    let value = u64::from_str_radix(digits, radix).map_err(|error| match error.kind() {
        std::num::IntErrorKind::PosOverflow => "it needs more than 64 bits",
        _ => "it has a digit or a suffix that an integer cannot have",
    })?;
    let suffix = &text[digits.len()..];
    let is = |wanted: &str| suffix.eq_ignore_ascii_case(wanted);
    // The types that the suffix allows, of which the first that holds the value is taken.
    let types: &[Scalar] = match suffix {
        "" if settings.version < HlslVersion::V202x => &[Scalar::LiteralInt],
        _ if (is("") || is("l")) && radix == 10 => &[Scalar::Int, Scalar::Int64],
        _ if is("") || is("l") => &[Scalar::Int, Scalar::Uint, Scalar::Int64],
        _ if is("u") || is("ul") || is("lu") => &[Scalar::Uint],
        _ if is("ll") => &[Scalar::Int64],
        _ if is("ull") || is("llu") => &[],
        _ => return Err("an integer has no such suffix"),
    };
    let holds = |scalar: &Scalar| value >> (scalar.bits() - u32::from(scalar.is_signed())) == 0;
    let scalar = types.iter().copied().find(holds).unwrap_or(Scalar::Uint64);
    Ok((Constant::from_int(value as i64, scalar), scalar))
}

fn float(text: &str, settings: &Settings) -> Parsed<(Constant, Scalar)> {
    let (digits, suffix) = match text.split_once("#INF") {
        Some(("1.", suffix)) => ("inf", suffix),
        Some(_) => return Err("infinity is written `1.#INF`"),
        None => text.split_at(text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic()).len()),
    };
    let scalar = match suffix {
        "" if settings.version < HlslVersion::V202x => Scalar::LiteralFloat,
        "" | "f" | "F" => Scalar::Float,
        "h" | "H" if settings.has_16_bit_types => Scalar::Float16,
        "h" | "H" => Scalar::Float,
        "l" | "L" | "lf" | "LF" => Scalar::Double,
        _ => return Err("a float has no such suffix"),
    };
    let value = if scalar.bits() == 32 { digits.parse::<f32>().map(f64::from) } else { digits.parse() };
    Ok((Constant::from_float(value.map_err(|_| "its digits are not a float's")?, scalar), scalar))
}

/// What stands between the quotes, with C's escapes resolved.
fn unescape(quoted: &str) -> Parsed<String> {
    let mut rest = quoted.get(1..quoted.len() - 1).unwrap_or_default();
    let mut text = String::new();
    while let Some((plain, escaped)) = rest.split_once('\\') {
        text += plain;
        let first = escaped.chars().next().ok_or("it ends in a backslash")?;
        rest = &escaped[first.len_utf8()..];
        let (digits, radix, most) = match first {
            'x' => (rest, 16, usize::MAX),
            '0'..='7' => (escaped, 8, 3),
            'u' | 'U' => {
                let (digits, after) = rest.split_at_checked(if first == 'u' { 4 } else { 8 }).unwrap_or_default();
                let named = u32::from_str_radix(digits, 16).ok().and_then(char::from_u32);
                let is_allowed = |named: &char| *named >= '\u{a0}' || "$@`".contains(*named);
                text.push(named.filter(is_allowed).ok_or("`\\u` needs the four digits of a character beyond ASCII")?);
                rest = after;
                continue;
            }
            _ => {
                let named = "abfnrtv".find(first).map(|index| b"\x07\x08\x0c\n\r\t\x0b"[index].into());
                text.push(named.unwrap_or(first));
                continue;
            }
        };
        let len = digits.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
        text.push(u8::from_str_radix(&digits[..len], radix).map_err(|_| "an escape is not one byte")?.into());
        rest = &digits[len..];
    }
    Ok(text + rest)
}
