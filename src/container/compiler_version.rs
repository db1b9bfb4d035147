//! `VERS`, which names the compiler of a library. Microsoft's linker joins only libraries in which it is the same.

use super::bytes::{pad, put, word};

/// The major and minor version, flags, a count of commits, and the size of the strings that follow.
const HEADER_BYTES: usize = 16;

/// The compiler that has made a library or a PDB.
#[cfg(feature = "dxc")]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CompilerVersion {
    /// Its major version.
    pub major: u32,
    /// Its minor version.
    pub minor: u32,
    /// Those of `IDxcVersionInfo::GetFlags`.
    pub flags: u32,
    /// How many commits its source had.
    pub commits: u32,
    /// The hash of the last one.
    pub commit: String,
    /// Free text, such as `dixel 0.1.0`.
    pub description: String,
}

#[cfg(feature = "dxc")]
impl CompilerVersion {
    pub(crate) fn read(part: super::Part) -> crate::diagnostic::Result<Self> {
        let mut reader = part.reader();
        let [version, flags, commits, size] = reader.words("the compiler's version")?;
        let mut strings = reader.take(size.into(), "the compiler's name")?.split(|&byte| byte == 0);
        let mut next = || String::from_utf8_lossy(strings.next().unwrap_or_default()).into_owned();
        Ok(Self { major: version & 0xffff, minor: version >> 16, flags, commits, commit: next(), description: next() })
    }
}

pub(super) fn write(out: &mut Vec<u8>) {
    // The first string is a commit's hash, and the second is free text.
    let strings = concat!("\0dixel ", env!("CARGO_PKG_VERSION"), "\0");
    let [major, minor] = [env!("CARGO_PKG_VERSION_MAJOR"), env!("CARGO_PKG_VERSION_MINOR")].map(str::parse::<u32>);
    let start = out.len();
    put(out, &[major.unwrap_or(0) | minor.unwrap_or(0) << 16, 0, 0, strings.len() as u32]);
    out.extend_from_slice(strings.as_bytes());
    pad(out, start);
}

/// Whether the part is a header, at most two strings that each end in a zero, and zeros up to a whole word.
pub(crate) fn is_version_part(part: &[u8]) -> bool {
    let size = word(part, HEADER_BYTES - 4) as usize;
    let Some((strings, padding)) = part.get(HEADER_BYTES..).and_then(|rest| rest.split_at_checked(size)) else {
        return false;
    };
    let is_zero = |byte: &u8| *byte == 0;
    let has_strings = strings.last().is_none_or(is_zero) && strings.iter().copied().filter(is_zero).count() <= 2;
    has_strings && padding.len() == size.next_multiple_of(4) - size && padding.iter().all(is_zero)
}
