//! Turns the bytes of a text file into text.

use std::borrow::Cow;

/// UTF-8, or the encoding that a byte order mark names. Malformed bytes become U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
