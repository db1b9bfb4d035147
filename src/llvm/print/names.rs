//! Numbers, names and strings as LLVM spells them. Whatever bytes they hold, they stay within their token.

use std::io::Write;

/// How much of a user's text a message shows.
pub(super) const EXCERPT_BYTES: usize = 160;

/// A user's text for a message: on one line, and of bounded length.
pub(crate) fn excerpt(text: &[u8]) -> String {
    let mut out = String::with_capacity(text.len().min(EXCERPT_BYTES));
    for character in String::from_utf8_lossy(&text[..text.len().min(EXCERPT_BYTES)]).chars() {
        match character {
            ' '..='~' => out.push(character),
            _ => out.extend(character.escape_debug()),
        }
    }
    if text.len() > EXCERPT_BYTES {
        out.push('…');
    }
    out
}

pub(super) fn push_number(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// A sigil and the number of a value, block or node. Short ones have a constant length, which needs no call to copy.
#[inline(always)]
pub(super) fn push_numbered(out: &mut Vec<u8>, sigil: u8, number: u32) {
    static DIGITS: [[u8; 3]; 1000] = {
        let mut digits = [*b"000"; 1000];
        let mut number = 0;
        while number < digits.len() {
            digits[number] = [b'0' + (number / 100) as u8, b'0' + (number / 10 % 10) as u8, b'0' + (number % 10) as u8];
            number += 1;
        }
        digits
    };
    match DIGITS.get(number as usize) {
        Some(&[hundreds, tens, ones]) if number >= 100 => out.extend_from_slice(&[sigil, hundreds, tens, ones]),
        Some(&[_, tens, ones]) if number >= 10 => out.extend_from_slice(&[sigil, tens, ones]),
        _ => push_any_numbered(out, sigil, number),
    }
}

#[inline(never)]
fn push_any_numbered(out: &mut Vec<u8>, sigil: u8, number: u32) {
    out.push(sigil);
    push_number(out, number);
}

pub(super) fn push_escape(out: &mut Vec<u8>, byte: u8) {
    _ = write!(out, "\\{byte:02X}");
}

pub(super) fn push_string(out: &mut Vec<u8>, text: &[u8]) {
    out.push(b'"');
    for &byte in text {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => out.push(byte),
            _ => push_escape(out, byte),
        }
    }
    out.push(b'"');
}

/// A name without its sigil, in quotes if it needs them.
pub(super) fn push_name(out: &mut Vec<u8>, name: &[u8]) {
    // Without an early exit, this tests many bytes at a time.
    let is_plain =
        name.iter().fold(true, |all, byte| all & (byte.is_ascii_alphanumeric() | matches!(byte, b'-' | b'.' | b'_')));
    if is_plain && !name.first().is_some_and(u8::is_ascii_digit) {
        out.extend_from_slice(name);
    } else {
        push_string(out, name);
    }
}
