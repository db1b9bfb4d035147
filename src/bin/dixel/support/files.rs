//! Reads inputs, and writes outputs whole or not at all. `-` is standard input or standard output.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::output::write_stream;
use super::table::{CannotRead, CannotWrite};
use super::{Claims, Output, Result};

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
    let mut claims = Claims::default();
    claims.read(input);
    claims.write(&Output::new(output))
}

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == STANDARD_STREAM
}

pub fn input_name(path: &Path) -> String {
    if is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() }
}
