//! Between text and the string literals that spell it.

use std::fmt::Write;

/// A literal that stays on one line, whatever `text` holds.
pub(super) fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            _ if character.is_ascii_control() => drop(write!(literal, "\\{:03o}", character as u32)),
            _ => literal.push(character),
        }
    }
    literal + "\""
}

/// What stands between the quotes of a string or a character, with C's escapes applied.
pub(super) fn unquoted(literal: &str) -> String {
    let mut text = String::new();
    let mut rest = &literal[1..literal.len() - 1];
    while let Some((before, after)) = rest.split_once('\\') {
        text.push_str(before);
        let (character, length) = escape(after);
        text.push(character);
        rest = &after[length..];
    }
    text + rest
}

/// The character that a backslash before `text` stands for, and how many bytes of `text` that takes. A backslash that
/// starts no escape stands for itself, as in a Windows path.
fn escape(text: &str) -> (char, usize) {
    let number = |skipped: usize, radix: u32, most_digits: usize| {
        let digits = text[skipped..].chars().take(most_digits).take_while(|digit| digit.is_digit(radix)).count();
        let code = u8::from_str_radix(&text[skipped..skipped + digits], radix).ok()?;
        Some((char::from(code), skipped + digits))
    };
    let known = match text.bytes().next() {
        Some(b'0'..=b'7') => number(0, 8, 3),
        Some(b'x') => number(1, 16, 2),
        Some(letter) => b"abtnvfr\"'?\\"
            .iter()
            .position(|&known| known == letter)
            .map(|index| (char::from(b"\x07\x08\t\n\x0B\x0C\r\"'?\\"[index]), 1)),
        None => None,
    };
    known.unwrap_or(('\\', 0))
}
