//! Where an output goes, and writing the outputs of one job: all of them whole, or none.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{self, Component, Path, PathBuf, Prefix};

use super::files::{folder_of, is_standard_stream, write_stream};
use super::replacement::{self, Replacement, Undo};
use super::table::{BinaryToTerminal, CannotWrite};
use super::{Claims, Message, Result, interrupt};

/// Where bytes will go.
pub struct Output {
    name: PathBuf,
    destination: Destination,
    /// The regular file that the name leads to now.
    existing: Option<Metadata>,
}

enum Destination {
    Stdout,
    Stderr,
    /// A device, a pipe or an open descriptor such as `/dev/fd/3`. It is appended to, and never replaced.
    Stream,
    /// The file to make or replace, at the end of any symbolic links.
    File(PathBuf),
}

/// An output, and what it is to hold.
pub struct Content<'a> {
    pub output: &'a Output,
    pub bytes: &'a [u8],
}

impl Output {
    pub fn new(name: &Path) -> Self {
        let output = |destination, existing| Self { name: name.into(), destination, existing };
        if is_standard_stream(name) {
            return output(Destination::Stdout, None);
        }
        let mut path = name.to_owned();
        loop {
            if let Some(stream) = named_stream(&path) {
                return output(stream, fs::metadata(&path).ok().filter(Metadata::is_file));
            }
            match fs::symlink_metadata(&path) {
                Err(_) => return output(Destination::File(path), None),
                Ok(found) if found.is_file() => return output(Destination::File(path), Some(found)),
                Ok(_) => match link_target(&path) {
                    Some(target) => path = target,
                    None => return output(Destination::Stream, None),
                },
            }
        }
    }

    /// The name as it was given.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// The regular file that will be made or replaced.
    pub fn file(&self) -> Option<&Path> {
        if let Destination::File(path) = &self.destination { Some(path) } else { None }
    }

    pub(super) fn existing(&self) -> Option<&Metadata> {
        self.existing.as_ref()
    }

    /// What the regular file holds now.
    pub fn content(&self) -> Option<Vec<u8>> {
        let length = self.existing.as_ref()?.len();
        super::files::read_bounded(io::Read::take(File::open(self.file()?).ok()?, length), length).ok()
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        write_all(&[Content { output: self, bytes }])
    }

    /// Writes a changed copy of the container that was read from `original`. This output may be that very file, and so
    /// the only copy: the new one is on the disk before it takes the name, and a power cut leaves one of the two whole.
    pub fn write_edited(&self, original: &Path, bytes: &[u8]) -> Result<()> {
        let Some(replacement) = self.prepare(bytes)? else {
            // A stream cannot be edited. Behind `/dev/stdin`, the copy would be appended to the original.
            let mut claims = Claims::default();
            claims.input(original);
            claims.output(self)?;
            return self.write(bytes);
        };
        if self.existing.is_some() {
            replacement.sync().map_err(|cause| self.cannot_write(cause))?;
        }
        replacement.commit().map_err(|cause| self.cannot_write(cause))
    }

    /// Writes the new file beside the one that it will replace. `None` for a stream.
    fn prepare(&self, bytes: &[u8]) -> Result<Option<Replacement<'_>>> {
        let Some(path) = self.file() else { return Ok(None) };
        interrupt::watch();
        interrupt::check()?;
        Replacement::new(path, self.existing(), bytes).map(Some).map_err(|cause| self.cannot_write(cause))
    }

    /// Does nothing for a file.
    fn send_to_stream(&self, bytes: &[u8]) -> Result<()> {
        match self.destination {
            Destination::Stdout => self.send(io::stdout(), bytes),
            Destination::Stderr => self.send(io::stderr(), bytes),
            Destination::Stream => {
                let stream = File::options().append(true).open(&self.name);
                self.send(stream.map_err(|cause| self.cannot_write(cause))?, bytes)
            }
            Destination::File(_) => Ok(()),
        }
    }

    fn send(&self, stream: impl Write + IsTerminal, bytes: &[u8]) -> Result<()> {
        if stream.is_terminal() && bytes.contains(&0) {
            return Err(BinaryToTerminal {}.into());
        }
        write_stream(stream, bytes).map_err(|cause| self.cannot_write(cause))
    }

    fn cannot_write(&self, cause: io::Error) -> Message {
        let path = if is_standard_stream(&self.name) { "<stdout>".into() } else { self.name.display().to_string() };
        CannotWrite { path, cause }.into()
    }
}

/// Writes every output, or fails and leaves every file as it was.
///
/// Files get their names in the order given, and only after the streams are written, since that cannot be undone.
pub fn write_all(contents: &[Content]) -> Result<()> {
    if let [Content { output, bytes }] = contents
        && let Some(path) = output.file().filter(|_| output.existing.is_none())
    {
        interrupt::check()?;
        if replacement::create_directly(path, bytes).is_ok() {
            return Ok(());
        }
    }
    let mut prepared = Vec::new();
    for Content { output, bytes } in contents {
        prepared.extend(output.prepare(bytes)?.map(|replacement| (output, replacement)));
    }
    for Content { output, bytes } in contents {
        output.send_to_stream(bytes)?;
    }
    let mut undos = Vec::new();
    let mut prepared = prepared.into_iter().peekable();
    while let Some((output, replacement)) = prepared.next() {
        let outcome = match prepared.peek() {
            Some(_) => replacement.commit_with_undo().map(|undo| undos.push(undo)),
            None => replacement.commit(),
        };
        if let Err(cause) = outcome {
            let mut message = output.cannot_write(cause);
            let failures = undos.into_iter().map(Undo::run).filter_map(io::Result::err);
            message.notes.extend(failures.map(|cause| format!("another output could not be put back: {cause}")));
            return Err(message);
        }
    }
    Ok(())
}

/// The stream that a name such as `/dev/fd/1` or `NUL` stands for, although it looks like a file's.
fn named_stream(path: &Path) -> Option<Destination> {
    if cfg!(windows) {
        // Windows makes `NUL` absolute as `\\.\NUL`. A drive may have that prefix too, but then a path follows.
        let absolute = path::absolute(path).ok()?;
        let Component::Prefix(prefix) = absolute.components().next()? else { return None };
        let is_device = matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"));
        return is_device.then_some(Destination::Stream);
    }
    let descriptor: u32 = path.file_name()?.to_str()?.parse().ok()?;
    let folder = fs::canonicalize(folder_of(path)).ok()?;
    let is_own = fs::canonicalize("/dev/fd").is_ok_and(|own| own == folder);
    // Opening one of these anew would lose its position in the file behind it.
    match descriptor {
        1 if is_own => Some(Destination::Stdout),
        2 if is_own => Some(Destination::Stderr),
        _ => (is_own || folder.starts_with("/proc")).then_some(Destination::Stream),
    }
}

/// The next step along a symbolic link. `None` for a cycle of links too, so following them ends.
fn link_target(link: &Path) -> Option<PathBuf> {
    let has_an_end = fs::metadata(link).map_or_else(|error| error.kind() == ErrorKind::NotFound, |_| true);
    fs::read_link(link).ok().filter(|_| has_an_end).map(|target| folder_of(link).join(target))
}
