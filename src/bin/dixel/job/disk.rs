//! The files as one thread's jobs see them.
//!
//! Permutations share nearly all that they read, so a thread reads and hashes a file once, and remembers where there is none.
//! Threads share nothing, and so never wait for each other.

use std::cell::OnceCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use dixel::batch::Digest;
use hashbrown::HashMap;

use crate::support::output::{self, Content};
use crate::support::{InFile, Result, files};

/// Past this many bytes, a thread forgets all that it has read.
const MOST_KEPT: usize = 16 << 20;

#[derive(Default)]
pub struct Disk {
    known: HashMap<OsString, io::Result<Rc<File>>>,
    kept_bytes: usize,
    /// The last job's own input, and its name.
    last_source: Option<(PathBuf, Rc<File>)>,
    pub log: Log,
}

/// A job's own input, if it has been read already.
pub type Fetched = Option<Result<Rc<File>>>;

pub struct File {
    pub bytes: Vec<u8>,
    /// Whether it has come through a pipe or the like, so that only its content tells its file.
    pub is_piped: bool,
    digest: OnceCell<Digest>,
}

/// What one job has read and written. Nothing is hashed for a list that is `None`.
#[derive(Clone, Default)]
pub struct Log {
    /// No digest means no file.
    pub inputs: Option<Vec<(String, Option<Digest>)>>,
    /// The main output is the last.
    pub outputs: Option<Vec<(String, Digest)>>,
    /// Whether it has read or written something that cannot be looked at again.
    pub has_stream: bool,
}

impl File {
    fn new(bytes: Vec<u8>, is_piped: bool) -> Rc<Self> {
        Rc::new(Self { bytes, is_piped, digest: OnceCell::new() })
    }

    pub fn digest(&self) -> Digest {
        *self.digest.get_or_init(|| Digest::of(&self.bytes))
    }
}

impl Disk {
    /// A job's own input, which may be a pipe. Most are read only once, so without a log only the last is kept.
    pub fn source(&mut self, path: &Path) -> Result<Rc<File>> {
        if self.log.inputs.is_some()
            && !files::is_standard_stream(path)
            && let Ok(file) = self.logged(path)
        {
            return dixel::Limits::default().check_input(&file.bytes).map(|()| file).in_file(path);
        }
        self.log.has_stream = true;
        if let Some((_, file)) = self.last_source.as_ref().filter(|(last, _)| last.as_os_str() == path.as_os_str()) {
            return Ok(file.clone());
        }
        let files::Input { bytes, is_piped } = files::read_input(path)?;
        let file = File::new(bytes, is_piped);
        self.last_source = (!is_piped).then(|| (path.into(), file.clone()));
        Ok(file)
    }

    /// A file that a source or a flag of dxc names.
    pub fn included(&mut self, path: &str) -> io::Result<Vec<u8>> {
        self.logged(path.as_ref()).map(|file| file.bytes.clone())
    }

    /// An ordinary file, which is not logged.
    pub fn look_at(&mut self, path: &Path) -> io::Result<Rc<File>> {
        let known = match self.known.get(path.as_os_str()) {
            Some(known) => known,
            None => {
                let read = read_ordinary(path).map(|bytes| File::new(bytes, false));
                if self.kept_bytes > MOST_KEPT {
                    self.known.clear();
                    self.kept_bytes = 0;
                }
                self.kept_bytes += path.as_os_str().len() + read.as_ref().map_or(0, |file| file.bytes.len());
                self.known.entry(path.into()).or_insert(read)
            }
        };
        known.as_ref().cloned().map_err(copy_of)
    }

    fn logged(&mut self, path: &Path) -> io::Result<Rc<File>> {
        let file = self.look_at(path);
        if let Some(inputs) = &mut self.log.inputs {
            inputs.push((path.display().to_string(), file.as_deref().ok().map(File::digest)));
        }
        file
    }

    /// Writes all the outputs of a job, or none.
    pub fn write_all(&mut self, contents: &[Content]) -> Result<()> {
        output::write_all(contents)?;
        if let Some(outputs) = &mut self.log.outputs {
            outputs.extend(contents.iter().map(|it| (it.output.name().display().to_string(), Digest::of(it.bytes))));
            self.log.has_stream |= contents.iter().any(|it| it.output.file().is_none());
        }
        Ok(())
    }
}

fn copy_of(error: &io::Error) -> io::Error {
    error.raw_os_error().map_or_else(|| io::Error::new(error.kind(), error.to_string()), io::Error::from_raw_os_error)
}

/// For a path that the user has not typed. Reading a device or a pipe might never end.
pub fn read_ordinary(path: &Path) -> io::Result<Vec<u8>> {
    let found = fs::metadata(path)?;
    if found.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else if found.is_file() {
        files::read_bounded(fs::File::open(path)?, found.len())
    } else {
        Err(io::Error::other("it is not an ordinary file"))
    }
}
