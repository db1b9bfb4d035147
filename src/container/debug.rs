//! The parts by which tools find a shader's debug info: `HASH` and `ILDN`.

use md5::{Digest, Md5};

use super::Part;
use super::bytes::{pad, put};
use crate::diagnostic::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ShaderHash {
    /// If so, the digest is not that of the bitcode in `DXIL`.
    pub includes_source: bool,
    pub digest: [u8; 16],
}

impl ShaderHash {
    pub(crate) const BYTES: usize = 20;

    pub(crate) fn of(bitcode: &[u8]) -> Self {
        Self { includes_source: false, digest: Md5::digest(bitcode).into() }
    }

    /// What DXC calls the debug file, unless it is told a name.
    pub(super) fn file_name(self) -> String {
        format!("{:032x}.pdb", u128::from_be_bytes(self.digest))
    }

    pub(super) fn write(self, out: &mut Vec<u8>) {
        put(out, &[self.includes_source.into()]);
        out.extend(self.digest);
    }
}

pub(crate) fn read_hash(part: Part) -> Result<ShaderHash> {
    let [flags, words @ ..] = part.reader().words::<5>("the hash")?;
    let digest = std::array::from_fn(|index| words[index / 4].to_le_bytes()[index % 4]);
    Ok(ShaderHash { includes_source: flags & 1 != 0, digest })
}

pub(crate) fn read_name(part: Part) -> Result<String> {
    let mut reader = part.reader();
    let length = reader.word("the length of the debug file's name")? >> 16;
    Ok(String::from_utf8_lossy(reader.take(length.into(), "the debug file's name")?).into_owned())
}

/// The name has fewer than 65,536 bytes.
pub(super) fn write_name(out: &mut Vec<u8>, name: &str) {
    let start = out.len();
    put(out, &[(name.len() as u32) << 16]);
    out.extend_from_slice(name.as_bytes());
    out.push(0);
    pad(out, start);
}
