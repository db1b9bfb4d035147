//! Users' text: from the bytes of a file, and on its way to a terminal.

use std::borrow::Cow;

/// UTF-8, or the encoding that a byte order mark names. Malformed bytes become U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Whether an error of the caller's callback says that nothing is at a path, so that a search goes on.
#[cfg(any(feature = "hlsl", feature = "batch"))]
pub(crate) fn means_no_file(error: &std::io::Error) -> bool {
    use std::io::ErrorKind::{InvalidFilename, IsADirectory, NotADirectory, NotFound};
    matches!(error.kind(), NotFound | NotADirectory | IsADirectory | InvalidFilename)
}

/// For dixel's own command, and no part of the API: escapes control characters, so that a name cannot steer a terminal or
/// break a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped.into()
}
