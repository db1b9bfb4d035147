//! Tells whether two names lead to the same file, through links, `..` and letters of another case.

use std::fs::{self, Metadata};
use std::path::Path;

/// Equal for all the names of one existing file or folder.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FileId {
    #[cfg(unix)]
    device: u64,
    #[cfg(unix)]
    inode: u64,
    #[cfg(not(unix))]
    canonical_name: std::path::PathBuf,
}

impl FileId {
    /// `None` if nothing has this name.
    pub fn of(path: &Path) -> Option<Self> {
        Self::with_metadata(path, &fs::metadata(path).ok()?)
    }

    #[cfg(unix)]
    pub fn with_metadata(_: &Path, metadata: &Metadata) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        Some(Self { device: metadata.dev(), inode: metadata.ino() })
    }

    #[cfg(not(unix))]
    pub fn with_metadata(path: &Path, _: &Metadata) -> Option<Self> {
        // Some drives, such as RAM disks, give no canonical names.
        Some(Self { canonical_name: fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok()? })
    }
}
