//! Text in the encodings that callers use.

use std::borrow::Cow;

use crate::com::{AnyBlob, Result, Wide};

pub const UTF8: u32 = 65001;
const UTF16: u32 = 1200;
const UTF32: u32 = 12000;
/// The code page of `wchar_t`.
pub const WIDE: u32 = if cfg!(windows) { UTF16 } else { UTF32 };

/// UTF-32's mark starts as UTF-16's does, so it comes first.
const BYTE_ORDER_MARKS: [(u32, &[u8]); 3] = [(UTF32, b"\xff\xfe\0\0"), (UTF16, b"\xff\xfe"), (UTF8, b"\xef\xbb\xbf")];

pub fn wide_with_zero(text: &str) -> Vec<Wide> {
    #[cfg(windows)]
    let units = text.encode_utf16();
    #[cfg(not(windows))]
    let units = text.chars().map(u32::from);
    units.chain([0]).collect()
}

pub fn from_wide(units: impl Iterator<Item = Wide>) -> String {
    #[cfg(windows)]
    return from_utf16(units);
    #[cfg(not(windows))]
    return from_utf32(units);
}

fn from_utf16(units: impl Iterator<Item = u16>) -> String {
    char::decode_utf16(units).map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn from_utf32(units: impl Iterator<Item = u32>) -> String {
    units.map(|unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Text as UTF-8, without a byte order mark and without closing zeros.
///
/// A mark counts for more than `code_page`, since callers state UTF-8 for whatever file they have read. Text in a code
/// page of single bytes stays as it is: what is not ASCII in a shader stands in comments.
pub fn to_utf8(bytes: &[u8], code_page: u32) -> Cow<'_, [u8]> {
    let marked = BYTE_ORDER_MARKS.iter().find_map(|&(code_page, mark)| Some((code_page, bytes.strip_prefix(mark)?)));
    let (code_page, bytes) = marked.unwrap_or((code_page, bytes));
    let mut text = match code_page {
        UTF16 => from_utf16(bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes)),
        UTF32 => from_utf32(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes)),
        // In big-endian UTF-16, which the compiler reads itself, a zero may be half of a character.
        _ if bytes.starts_with(b"\xfe\xff") => return bytes.into(),
        _ => return bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)].into(),
    };
    text.truncate(text.trim_end_matches('\0').len());
    text.into_bytes().into()
}

/// The same for a blob, by the encoding that it states.
pub fn of_blob(blob: &AnyBlob) -> Result<Cow<'_, [u8]>> {
    Ok(to_utf8(blob.bytes()?, blob.code_page().unwrap_or(0)))
}

/// A path as DXC spells it: with the system's separator, and `./` before a relative one.
pub fn native_path(path: &str) -> String {
    let path = path.replace('\\', "/");
    let is_anchored = matches!(path.as_bytes(), [b'/', ..] | [b'.', b'/', ..] | [_, b':', ..]);
    [if is_anchored { "" } else { "./" }, &path].concat().replace('/', std::path::MAIN_SEPARATOR_STR)
}
