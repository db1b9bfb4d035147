//! Numbers, names and strings as LLVM spells them. Whatever bytes they hold, they stay within their token.

use std::fmt::Write;

/// How much of a user's text a message shows.
pub(super) const EXCERPT_BYTES: usize = 160;

/// A user's text for a message: on one line, and of bounded length.
pub(crate) fn excerpt(text: &[u8]) -> String {
    let mut out = String::new();
    for character in String::from_utf8_lossy(&text[..text.len().min(EXCERPT_BYTES)]).chars() {
        match character {
            '"' | '\'' | '\\' => out.push(character),
            _ => out.extend(character.escape_debug()),
        }
    }
    if text.len() > EXCERPT_BYTES {
        out.push('…');
    }
    out
}

pub(super) fn push_number(out: &mut String, number: impl itoa::Integer) {
    out.push_str(itoa::Buffer::new().format(number));
}

/// The number of a value or block. Most have three digits or fewer, for which a call to copy them costs the most.
#[inline]
pub(super) fn push_small_number(out: &mut String, number: u32) {
    let digit = |place: u32| char::from(b'0' + (number / place % 10) as u8);
    match number {
        0..10 => out.push(digit(1)),
        10..100 => [10, 1].into_iter().for_each(|place| out.push(digit(place))),
        100..1000 => [100, 10, 1].into_iter().for_each(|place| out.push(digit(place))),
        _ => push_number(out, number),
    }
}

pub(super) fn push_escape(out: &mut String, byte: u8) {
    _ = write!(out, "\\{byte:02X}");
}

pub(super) fn push_string(out: &mut String, text: &[u8]) {
    out.push('"');
    for &byte in text {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => out.push(byte.into()),
            _ => push_escape(out, byte),
        }
    }
    out.push('"');
}

/// A name without its sigil, in quotes if it needs them.
pub(super) fn push_name(out: &mut String, name: &[u8]) {
    // Without an early exit, this tests many bytes at a time.
    let is_plain =
        name.iter().fold(true, |all, byte| all & (byte.is_ascii_alphanumeric() | matches!(byte, b'-' | b'.' | b'_')));
    match str::from_utf8(name) {
        Ok(text) if is_plain && !name.first().is_some_and(u8::is_ascii_digit) => out.push_str(text),
        _ => push_string(out, name),
    }
}
