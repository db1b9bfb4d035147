//! The parts by which tools find a shader's debug info, `HASH` and `ILDN`, and the parts of the PDB that they find.

use md5::{Digest, Md5};

use super::bytes::{pad, put};
use super::{Container, Part, PartCode, ProgramPart, Writer, compiler_version, pdb};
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

    /// That of the part `HASH`, or of the code if the container is for a validator that knows no such part.
    pub(crate) fn in_container(container: &Container) -> Result<Self> {
        match container.part(PartCode::HASH) {
            Some(part) => read_hash(part),
            None => Ok(Self::of(ProgramPart::read(container.required(PartCode::DXIL)?)?.bitcode)),
        }
    }

    /// A hash that also covers the names and texts of the sources.
    #[cfg(feature = "dxc")]
    pub(crate) fn with_sources<'a>(self, texts: impl Iterator<Item = &'a str>) -> Self {
        let hasher =
            texts.fold(Md5::new_with_prefix(self.digest), |hasher, text| hasher.chain_update(text).chain_update([0]));
        Self { includes_source: true, digest: hasher.finalize().into() }
    }

    /// What DXC calls the debug file, unless it is told a name.
    pub(crate) fn file_name(self) -> String {
        format!("{:032x}.pdb", u128::from_be_bytes(self.digest))
    }

    pub(crate) fn write(self, out: &mut Vec<u8>) {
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
pub(crate) fn write_name(out: &mut Vec<u8>, name: &str) {
    let start = out.len();
    put(out, &[(name.len() as u32) << 16]);
    out.extend_from_slice(name.as_bytes());
    out.push(0);
    pad(out, start);
}

/// The PDB for a container. It keeps the reflection data too, which the container that is shipped may lack.
pub(crate) fn pdb_of(container: &Container, hash: ShaderHash, source_info: Option<&[u8]>) -> Vec<u8> {
    let mut hash_part = Vec::new();
    hash.write(&mut hash_part);
    let mut version = Vec::new();
    compiler_version::write(&mut version);
    let made =
        [(PartCode::HASH, Some(&hash_part[..])), (PartCode::SRCI, source_info), (PartCode::VERS, Some(&version[..]))];
    let made = made.into_iter().filter_map(|(code, data)| Some(Part { code, offset: 0, data: data? }));
    let kept = [PartCode::ILDN, PartCode::STAT, PartCode::RDAT, PartCode::ILDB].map(|code| container.part(code));
    let parts: Vec<_> = made.chain(kept.into_iter().flatten()).collect();
    pdb::write(&Writer::of_parts(&parts), hash.digest)
}
