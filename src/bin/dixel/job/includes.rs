//! Learns from Clang which files a source has included.
//!
//! Clang writes two lists, and neither is enough alone. Its rule for Make also has what `#embed` reads, but turns each
//! backslash into a slash, and is left out after a missing header. Its list of headers has neither fault.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{env, fs};

use hashbrown::HashSet;
use tempfile::TempDir;

use crate::support::Result;
use crate::support::table::{CannotRead, CannotWrite};

const HEADERS: &str = "headers";
const RULE: &str = "rule";

/// The folder that Clang writes its lists to.
pub struct IncludeLists(TempDir);

impl IncludeLists {
    pub fn new() -> Result<Self> {
        let no_room = |cause| CannotWrite { path: env::temp_dir().display().to_string(), cause };
        Ok(Self(tempfile::tempdir().map_err(no_room)?))
    }

    /// What Clang's front end must be told.
    pub fn arguments(&self) -> [OsString; 7] {
        [
            "-sys-header-deps".into(),
            "-header-include-file".into(),
            self.0.path().join(HEADERS).into(),
            "-dependency-file".into(),
            self.0.path().join(RULE).into(),
            "-MT".into(),
            "target".into(),
        ]
    }

    /// Each included file, once.
    pub fn read(&self) -> Result<Vec<PathBuf>> {
        let headers = self.list(HEADERS)?;
        let headers = headers.split(|&byte| byte == b'\n').map(header_name);
        // The rule starts with its target and the source.
        let prerequisites = rule_words(&self.list(RULE)?).into_iter().skip(2);
        let paths = headers.chain(prerequisites).map(to_path).filter(|path| path.is_file());
        let paths = paths.map(|path| path.strip_prefix(".").map_or_else(|_| path.clone(), Path::to_owned));
        let mut seen = HashSet::new();
        Ok(paths.filter(|path| seen.insert(path.clone())).collect())
    }

    /// Empty if Clang has stopped before it wrote the list.
    fn list(&self, name: &str) -> Result<Vec<u8>> {
        let path = self.0.path().join(name);
        match fs::read(&path) {
            Ok(list) => Ok(list),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Err(cause) => Err(CannotRead { path: path.display().to_string(), cause }.into()),
        }
    }
}

/// A line in the list of headers is escaped as a string of C is.
fn header_name(line: &[u8]) -> Vec<u8> {
    let mut name = Vec::new();
    let mut rest = line.strip_suffix(b"\r").unwrap_or(line);
    loop {
        let (byte, after) = match rest {
            [] => return name,
            [b'\\', b'n', after @ ..] => (b'\n', after),
            [b'\\', byte, after @ ..] | [byte, after @ ..] => (*byte, after),
        };
        name.push(byte);
        rest = after;
    }
}

fn rule_words(mut rest: &[u8]) -> Vec<Vec<u8>> {
    let mut words = Vec::new();
    let mut word = Vec::new();
    loop {
        rest = match rest {
            [] => return words,
            [b'\\', b'\r' | b'\n', after @ ..] | [b' ' | b'\r' | b'\n', after @ ..] => {
                words.extend((!word.is_empty()).then(|| std::mem::take(&mut word)));
                after
            }
            [b'\\', byte @ (b' ' | b'#'), after @ ..] | [b'$', byte @ b'$', after @ ..] | [byte, after @ ..] => {
                word.push(*byte);
                after
            }
        };
    }
}

#[cfg(unix)]
fn to_path(name: Vec<u8>) -> PathBuf {
    <OsString as std::os::unix::ffi::OsStringExt>::from_vec(name).into()
}

/// On Windows, Clang writes names as UTF-8.
#[cfg(not(unix))]
fn to_path(name: Vec<u8>) -> PathBuf {
    String::from_utf8_lossy(&name).into_owned().into()
}
