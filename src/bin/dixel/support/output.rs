//! The place of an output, and writing to it whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::files::is_standard_stream;
use super::table::{BinaryToTerminal, CannotWrite};
use super::{Result, interrupt};

/// Where bytes will go.
pub struct Output {
    name: PathBuf,
    kind: Kind,
}

enum Kind {
    Stdout,
    /// Such as `/dev/null` or a pipe, which is written to and never replaced.
    Device,
    /// The file at the end of any symbolic links, and its permissions if it exists.
    File {
        path: PathBuf,
        old: Option<Permissions>,
    },
}

impl Output {
    pub fn new(path: &Path) -> Self {
        Self { name: path.into(), kind: if is_standard_stream(path) { Kind::Stdout } else { Kind::of(path) } }
    }

    /// The name as it was given.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// The regular file that will be made or replaced.
    pub fn file(&self) -> Option<&Path> {
        if let Kind::File { path, .. } = &self.kind { Some(path) } else { None }
    }

    pub fn replaces_a_file(&self) -> bool {
        matches!(self.kind, Kind::File { old: Some(_), .. })
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let outcome = match &self.kind {
            Kind::Stdout if io::stdout().is_terminal() && bytes.contains(&0) => return Err(BinaryToTerminal {}.into()),
            Kind::Stdout => write_stream(io::stdout(), bytes),
            Kind::Device => File::create(&self.name).and_then(|device| write_stream(device, bytes)),
            Kind::File { path, old } => {
                interrupt::watch();
                interrupt::check()?;
                replace(path, old.clone(), bytes)
            }
        };
        let path = || if let Kind::Stdout = self.kind { "<stdout>".into() } else { self.name.display().to_string() };
        Ok(outcome.map_err(|cause| CannotWrite { path: path(), cause })?)
    }
}

impl Kind {
    fn of(path: &Path) -> Self {
        match fs::symlink_metadata(path) {
            Err(_) => Self::File { path: path.into(), old: None },
            Ok(found) if found.is_file() => Self::File { path: path.into(), old: Some(found.permissions()) },
            Ok(found) if found.is_symlink() && leads_to_a_file(path) => {
                fs::read_link(path).map_or(Self::Device, |target| Self::of(&folder_of(path).join(target)))
            }
            Ok(_) => Self::Device,
        }
    }
}

/// False for a cycle of links too, so following a link ends.
fn leads_to_a_file(link: &Path) -> bool {
    fs::metadata(link).map_or_else(|error| error.kind() == ErrorKind::NotFound, |target| target.is_file())
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A reader that has stopped reading, as `head` does, is no error.
pub(super) fn write_stream(mut stream: impl Write, bytes: &[u8]) -> io::Result<()> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

fn replace(path: &Path, old: Option<Permissions>, bytes: &[u8]) -> io::Result<()> {
    let exists = old.is_some();
    if !exists && shortcuts::create(path, bytes).is_ok() {
        return Ok(());
    }
    // `make_in` leaves the permissions to the umask; the crate's own files are private to the user.
    let mut temporary =
        tempfile::Builder::new().prefix(".dixel").make_in(folder_of(path), |at| File::create_new(at))?;
    // Some file systems have no permissions to set.
    _ = old.map(|permissions| temporary.as_file().set_permissions(permissions));
    temporary.as_file_mut().write_all(bytes)?;
    // After an exchange the temporary name holds the old file, and dropping it removes that.
    if exists && shortcuts::exchange(temporary.path(), path).is_ok() {
        return Ok(());
    }
    temporary.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Cheaper ways to the same end, since writing is a large part of a small job. Not every file system has them.
#[cfg(target_os = "linux")]
mod shortcuts {
    use rustix::fs::{AtFlags, CWD, OFlags, RenameFlags, linkat, open, renameat_with};

    use super::{File, Path, Write, folder_of, io};

    /// Writes a file that has no name, and then gives it one.
    pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file =
            File::from(open(folder_of(path), OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, 0o666.into())?);
        file.write_all(bytes)?;
        Ok(linkat(&file, "", CWD, path, AtFlags::EMPTY_PATH)?)
    }

    /// Swaps two files in one step. A rename over an old file would make ext4 flush the new one.
    pub fn exchange(one: &Path, other: &Path) -> io::Result<()> {
        Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod shortcuts {
    use super::{ErrorKind, Path, io};

    pub fn create(_: &Path, _: &[u8]) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn exchange(_: &Path, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }
}
