//! `IDxcVersionInfo` 1 to 3, which the compiler, the validator and a PDB's record of its compiler all have.

use dixel::dxc::{CompilerVersion, VERSION};

use crate::com::{Class, Guid, Interface, Out, Result, TaskString, interface};

const IVERSION_INFO: Guid = Guid::new(0xb04f5b50_2059_4f12_a8ff_a1e0cde1cc7e);
const IVERSION_INFO_2: Guid = Guid::new(0xfb6904c4_42f0_4b62_9c46_983af7da7c83);
const IVERSION_INFO_3: Guid = Guid::new(0x5e13e843_9d25_473c_9ad2_03b2d0b44b1e);

pub trait Versioned: Class {
    const VERSION_INFO: Interface<Self> =
        interface!([IVERSION_INFO, IVERSION_INFO_2], Self::get_version, Self::get_flags, Self::get_commit_info);
    const VERSION_INFO_3: Interface<Self> = interface!([IVERSION_INFO_3], Self::get_description);

    /// By default, this library's. Callers key their caches by the commit, so that has dixel's own version.
    fn version(&self) -> CompilerVersion {
        let mut version = CompilerVersion::default();
        [version.major, version.minor] = VERSION;
        version.commit = concat!("dixel-", env!("CARGO_PKG_VERSION")).into();
        version.description = concat!("dixel ", env!("CARGO_PKG_VERSION")).into();
        version
    }

    fn get_version(&self, major: Out<u32>, minor: Out<u32>) -> Result {
        let version = self.version();
        major.set(version.major)?;
        minor.set(version.minor)
    }

    fn get_flags(&self, flags: Out<u32>) -> Result {
        flags.set(self.version().flags)
    }

    fn get_commit_info(&self, count: Out<u32>, hash: Out<Option<TaskString>>) -> Result {
        let version = self.version();
        hash.fill(|| count.set(version.commits).and_then(|()| TaskString::narrow(&version.commit)))
    }

    fn get_description(&self, text: Out<Option<TaskString>>) -> Result {
        text.fill(|| TaskString::narrow(&self.version().description))
    }
}

/// The compiler that a PDB names.
pub struct RecordedVersion(pub CompilerVersion);

impl Class for RecordedVersion {
    const INTERFACES: &[Interface<Self>] = &[Self::VERSION_INFO, Self::VERSION_INFO_3];
}

impl Versioned for RecordedVersion {
    fn version(&self) -> CompilerVersion {
        self.0.clone()
    }
}
