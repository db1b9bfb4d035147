//! Reads inputs whole or not at all, and prints. `-` is standard input or standard output.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use super::table::{CannotRead, CannotWrite};
use super::{InFile, Result};

pub const STANDARD_STREAM: &str = "-";

/// Reads a whole file, or refuses one that is past the library's limit for inputs.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    /// Most shaders fit, and so take one call to read.
    const FIRST_CAPACITY: usize = 64 << 10;
    let limits = dixel::Limits::default();
    // One byte more shows that the file goes on, even if it never ends.
    let most = u64::from(limits.input_bytes) + 1;
    let mut bytes = Vec::with_capacity(FIRST_CAPACITY);
    let outcome = if is_standard_stream(path) {
        io::stdin().take(most).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes))
    };
    outcome.map_err(|cause| CannotRead { path: input_name(path), cause })?;
    limits.check_input(&bytes).in_file(path)?;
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

pub fn input_name(path: &Path) -> String {
    if is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
