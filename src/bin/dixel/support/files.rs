//! Reads inputs whole or not at all, and prints. `-` is standard input or standard output.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use super::table::{CannotRead, CannotWrite};
use super::{InFile, Result};

pub const STANDARD_STREAM: &str = "-";

pub struct Input {
    pub bytes: Vec<u8>,
    /// Whether it is anything but an ordinary file that was opened by its name.
    pub is_piped: bool,
}

/// Reads a whole file, or refuses one that is past the library's limit for inputs.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_input(path).map(|input| input.bytes)
}

/// As [`read`].
pub fn read_input(path: &Path) -> Result<Input> {
    let read = || {
        if is_standard_stream(path) {
            return Ok(Input { bytes: read_bounded(io::stdin(), 0)?, is_piped: true });
        }
        let file = File::open(path)?;
        let found = file.metadata()?;
        Ok(Input { bytes: read_bounded(file, found.len())?, is_piped: !found.is_file() })
    };
    let input = read().map_err(|cause| CannotRead { path: input_name(path), cause })?;
    dixel::Limits::default().check_input(&input.bytes).in_file(path)?;
    Ok(input)
}

/// Stops one byte past the library's limit. That shows that the file goes on, even if it never ends.
pub fn read_bounded(file: impl Read, likely_bytes: u64) -> io::Result<Vec<u8>> {
    let most = u64::from(dixel::Limits::default().input_bytes) + 1;
    let mut bytes = Vec::with_capacity(likely_bytes.min(most) as usize);
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Prints text on standard output. Styles reach only a terminal, and never with `NO_COLOR`.
pub fn print(text: impl Display) -> Result<()> {
    let outcome = write_stream(anstream::stdout(), text.to_string().as_bytes());
    Ok(outcome.map_err(|cause| CannotWrite { path: "<stdout>".into(), cause })?)
}

/// A reader that has stopped reading, as `head` does, is no error.
pub(super) fn write_stream(mut stream: impl Write, bytes: &[u8]) -> io::Result<()> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == STANDARD_STREAM
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

pub fn input_name(path: &Path) -> String {
    if is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
