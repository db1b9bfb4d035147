//! Which files a command reads and writes, so that no output replaces an input or another output.
//!
//! All inputs are noted before the first output is checked.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use hashbrown::{HashMap, HashSet};

use super::files::{self, folder_of, is_standard_stream};
use super::identity::FileId;
use super::table::{OutputIsInput, SameOutput};
use super::{Output, Result};

#[derive(Default)]
pub struct Claims {
    inputs: HashSet<FileId>,
    /// Those of the inputs so far, since the jobs of a batch include the same files.
    names: HashSet<OsString>,
    /// Inputs that do not exist. A job that made one would race with the job that reads it.
    missing_inputs: HashSet<FolderEntry>,
    /// What has come through a pipe, as in `cat a.wgsl | dixel compile -`. Only its content tells its file.
    piped_inputs: Vec<Vec<u8>>,
    outputs: HashSet<FolderEntry>,
    /// The many outputs of a batch share a few folders.
    folders: HashMap<OsString, Option<FileId>>,
}

/// A name in a folder, which identifies a file that need not exist.
#[derive(PartialEq, Eq, Hash)]
struct FolderEntry {
    folder: FileId,
    name: OsString,
}

impl Claims {
    /// Notes an input that may not have been read yet.
    pub fn input(&mut self, path: &Path) {
        if self.names.contains(path.as_os_str()) {
            return;
        }
        self.names.insert(path.into());
        // The shell may have opened a file as standard input.
        let path = if is_standard_stream(path) { Path::new("/dev/stdin") } else { path };
        if let Some(file) = FileId::of(path) {
            self.inputs.insert(file);
        } else if let Some(entry) = self.folder_entry(path) {
            self.missing_inputs.insert(entry);
        }
    }

    /// Notes an input that has been read, and so may also be a pipe.
    pub fn input_with_content(&mut self, path: &Path, content: &[u8]) {
        self.input(path);
        if !content.is_empty() && (is_standard_stream(path) || !path.is_file()) {
            self.piped_inputs.push(content.to_vec());
        }
    }

    /// Reads an input, and notes it.
    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        let content = files::read(path)?;
        self.input_with_content(path, &content);
        Ok(content)
    }

    /// Notes an output, and refuses one that is an input or an earlier output.
    pub fn output(&mut self, output: &Output) -> Result<()> {
        let path = || output.name().display().to_string();
        let entry = output.file().and_then(|file| self.folder_entry(file));
        if self.holds_an_input(output) || entry.as_ref().is_some_and(|entry| self.missing_inputs.contains(entry)) {
            return Err(OutputIsInput { path: path() }.into());
        }
        let is_repeated = entry.is_some_and(|entry| !self.outputs.insert(entry));
        if is_repeated { Err(SameOutput { path: path() }.into()) } else { Ok(()) }
    }

    fn holds_an_input(&self, output: &Output) -> bool {
        let Some(existing) = output.existing() else { return false };
        let is_its_content = |piped: &Vec<u8>| {
            existing.len() == piped.len() as u64 && fs::read(output.name()).is_ok_and(|content| content == *piped)
        };
        FileId::with_metadata(output.name(), existing).is_some_and(|file| self.inputs.contains(&file))
            || self.piped_inputs.iter().any(is_its_content)
    }

    /// `None` if the folder does not exist, so that nothing can be written there.
    fn folder_entry(&mut self, file: &Path) -> Option<FolderEntry> {
        let folder = folder_of(file);
        let folder = self.folders.entry_ref(folder.as_os_str()).or_insert_with(|| FileId::of(folder)).clone()?;
        let name = file.file_name()?;
        let name = if cfg!(windows) { name.to_ascii_lowercase() } else { name.to_owned() };
        Some(FolderEntry { folder, name })
    }
}
