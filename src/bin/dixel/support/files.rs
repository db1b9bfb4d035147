//! Reads inputs, and writes outputs whole or not at all. `-` is standard input or standard output.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use super::table::{BinaryToTerminal, CannotRead, CannotWrite, OutputIsInput};
use super::{Result, interrupt};

pub const STANDARD_STREAM: &str = "-";

/// Reads a whole file. It stops one byte past the library's limit, so that the library refuses an endless one.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    const MOST_SHADERS: usize = 64 << 10;
    let limit = u64::from(dixel::Limits::default().input_bytes) + 1;
    let mut bytes = Vec::with_capacity(MOST_SHADERS);
    let outcome = if is_standard_stream(path) {
        io::stdin().take(limit).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes))
    };
    outcome.map_err(|cause| CannotRead { path: input_name(path), cause })?;
    Ok(bytes)
}

/// Reads UTF-8, or UTF-16 with a byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read(path)?).0.into_owned())
}

/// Writes a file, which may be one that was read.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    Output::new(path).write(bytes)
}

/// Prints text on standard output. Styles reach only a terminal, and never with `NO_COLOR`.
pub fn print(text: impl Display) -> Result<()> {
    let outcome = write_stream(anstream::stdout(), text.to_string().as_bytes());
    Ok(outcome.map_err(|cause| CannotWrite { path: "<stdout>".into(), cause })?)
}

/// Refuses an output that would replace the input with something of another kind.
pub fn check_distinct(input: &Path, output: &Path) -> Result<()> {
    match (Output::new(output).file(), fs::canonicalize(input)) {
        (Some(file), Ok(source)) if !is_standard_stream(input) && fs::canonicalize(file).is_ok_and(|f| f == source) => {
            Err(OutputIsInput { path: output.display().to_string() }.into())
        }
        _ => Ok(()),
    }
}

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == STANDARD_STREAM
}

pub fn input_name(path: &Path) -> String {
    if is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() }
}

/// Escapes control characters, so that a user's text cannot steer a terminal or break a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Where bytes will go.
pub struct Output {
    name: PathBuf,
    kind: Kind,
}

enum Kind {
    Stdout,
    /// Such as `/dev/null` or a pipe, which is written to and never replaced.
    Device,
    /// The file at the end of any symbolic links, and its size if it exists.
    File(PathBuf, Option<u64>),
}

impl Output {
    pub fn new(path: &Path) -> Self {
        Self { name: path.into(), kind: if is_standard_stream(path) { Kind::Stdout } else { Kind::of(path) } }
    }

    /// The regular file that will be made or replaced.
    pub fn file(&self) -> Option<&Path> {
        if let Kind::File(path, _) = &self.kind { Some(path) } else { None }
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let outcome = match &self.kind {
            Kind::Stdout if io::stdout().is_terminal() && bytes.contains(&0) => return Err(BinaryToTerminal {}.into()),
            Kind::Stdout => write_stream(io::stdout(), bytes),
            Kind::Device => File::create(&self.name).and_then(|device| write_stream(device, bytes)),
            Kind::File(path, _) => {
                interrupt::watch();
                interrupt::check()?;
                replace(path, bytes)
            }
        };
        let path = || if let Kind::Stdout = self.kind { "<stdout>".into() } else { self.name.display().to_string() };
        Ok(outcome.map_err(|cause| CannotWrite { path: path(), cause })?)
    }
}

impl Kind {
    fn of(path: &Path) -> Self {
        match fs::symlink_metadata(path) {
            Err(_) => Self::File(path.into(), None),
            Ok(found) if found.is_file() => Self::File(path.into(), Some(found.len())),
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

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A reader that has stopped reading, as `head` does, is no error.
fn write_stream(mut stream: impl Write, bytes: &[u8]) -> io::Result<()> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // `make_in` leaves the permissions to the umask; the crate's own files are private to the user.
    let mut temporary =
        tempfile::Builder::new().prefix(".dixel").make_in(folder_of(path), |at| File::create_new(at))?;
    temporary.as_file_mut().write_all(bytes)?;
    temporary.persist(path).map(drop).map_err(|failure| failure.error)
}
