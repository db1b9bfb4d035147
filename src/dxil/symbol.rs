//! The plain name inside one of DXC's mangled ones, such as `main` in `\x01?main@@YAXXZ`.

use std::ops::Range;

/// What every mangled name starts with. The first byte tells LLVM to take the rest as it is.
pub(crate) const MANGLED: &str = "\u{1}?";

/// All of a name that is not mangled.
fn plain_part(symbol: &[u8]) -> Range<usize> {
    match symbol.strip_prefix(MANGLED.as_bytes()) {
        Some(rest) => MANGLED.len()..MANGLED.len() + rest.iter().take_while(|&&byte| byte != b'@').count(),
        None => 0..symbol.len(),
    }
}

pub(crate) fn unmangled(symbol: &[u8]) -> &[u8] {
    &symbol[plain_part(symbol)]
}

/// `symbol` with another plain name. The rest stays, as in DXC, even where it refers back to that name.
pub(crate) fn renamed(symbol: &[u8], name: &[u8]) -> Vec<u8> {
    let Range { start, end } = plain_part(symbol);
    [&symbol[..start], name, &symbol[end..]].concat()
}
