//! Makes or replaces a file in one step: it is written under a temporary name in the same folder, and then renamed.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::{NamedTempFile, TempPath};

use super::files::folder_of;

/// A complete file that waits for its name. Dropping it removes it.
pub struct Replacement<'a> {
    path: &'a Path,
    has_old_file: bool,
    new_file: NamedTempFile,
}

/// Takes a replacement back. Dropping it makes the replacement final.
pub struct Undo<'a> {
    path: &'a Path,
    old_file: Option<TempPath>,
}

impl<'a> Replacement<'a> {
    pub fn new(path: &'a Path, old: Option<&Metadata>, bytes: &[u8]) -> io::Result<Self> {
        // `create_new` leaves the permissions to the umask, where the crate's own files are private to the user.
        let mut new_file = make_beside(path, |name| File::create_new(name))?;
        if let Some(old) = old {
            // Some file systems have no permissions to set.
            let _ = new_file.as_file().set_permissions(old.permissions());
        }
        new_file.as_file_mut().write_all(bytes)?;
        Ok(Self { path, has_old_file: old.is_some(), new_file })
    }

    /// Waits until the new file is on the disk.
    pub fn sync(&self) -> io::Result<()> {
        self.new_file.as_file().sync_all()
    }

    pub fn commit(self) -> io::Result<()> {
        // After an exchange the temporary name holds the old file, and dropping it removes that.
        if self.has_old_file && exchange(self.new_file.path(), self.path).is_ok() {
            return Ok(());
        }
        self.new_file.persist(self.path).map(drop).map_err(|failure| failure.error)
    }

    /// Commits, and keeps the old file under a second name.
    pub fn commit_with_undo(self) -> io::Result<Undo<'a>> {
        let path = self.path;
        let keep = |name: &Path| match fs::hard_link(path, name) {
            // FAT, for one, has no hard links.
            Err(error) if error.kind() != ErrorKind::AlreadyExists => fs::copy(path, name).map(drop),
            outcome => outcome,
        };
        let old_file = self.has_old_file.then(|| make_beside(path, keep)).transpose()?;
        self.commit()?;
        Ok(Undo { path, old_file: old_file.map(NamedTempFile::into_temp_path) })
    }
}

impl Undo<'_> {
    pub fn run(self) -> io::Result<()> {
        match self.old_file {
            Some(old_file) => old_file.persist(self.path).map_err(|failure| failure.error),
            None => fs::remove_file(self.path),
        }
    }
}

fn make_beside<F>(path: &Path, make: impl FnMut(&Path) -> io::Result<F>) -> io::Result<NamedTempFile<F>> {
    tempfile::Builder::new().prefix(".dixel").make_in(folder_of(path), make)
}

// Writing is a large part of a small job, so Linux gets two shortcuts. Where a file system lacks one, a plain rename does
// the same. The figures are for a batch of small shaders on ext4.

/// Writes a file without a name and then gives it one, which must be free. That saves 8% of the processor's time.
#[cfg(target_os = "linux")]
pub fn create_directly(path: &Path, bytes: &[u8]) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, OFlags, linkat, open};
    let mut file = File::from(open(folder_of(path), OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, 0o666.into())?);
    file.write_all(bytes)?;
    Ok(linkat(&file, "", CWD, path, AtFlags::EMPTY_PATH)?)
}

/// Swaps two files in one step. That saves a third of the processor's time, and the wait for the disk, since a rename over
/// an old file makes ext4 write the new one out.
#[cfg(target_os = "linux")]
fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

#[cfg(not(target_os = "linux"))]
pub fn create_directly(_: &Path, _: &[u8]) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

#[cfg(not(target_os = "linux"))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
