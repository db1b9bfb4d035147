//! Which files a command reads and writes, so that no output replaces an input or another output.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use hashbrown::{HashMap, HashSet};

use super::files::is_standard_stream;
use super::output::folder_of;
use super::table::{OutputIsInput, SameOutput};
use super::{Output, Result};

#[derive(Default)]
pub struct Claims {
    /// The canonical name of each folder, which costs a system call for every level.
    folders: HashMap<OsString, PathBuf>,
    /// Inputs by the last part of their names. They move to `inputs` only once an output ends the same.
    unresolved: HashMap<OsString, Vec<PathBuf>>,
    /// Inputs that may be symbolic links. Only an output that exists can be the file behind one.
    unfollowed: Vec<PathBuf>,
    inputs: HashSet<OsString>,
    outputs: HashSet<OsString>,
}

impl Claims {
    /// Notes an input. All inputs come before the first output.
    pub fn read(&mut self, input: &Path) {
        if !is_standard_stream(input) {
            self.note(input);
            self.unfollowed.push(input.into());
        }
    }

    fn note(&mut self, input: &Path) {
        self.unresolved.entry_ref(input.file_name().unwrap_or_default()).or_default().push(input.into());
    }

    pub fn write(&mut self, output: &Output) -> Result<()> {
        let Some(file) = output.file() else { return Ok(()) };
        if output.replaces_a_file() {
            for input in std::mem::take(&mut self.unfollowed) {
                Output::new(&input).file().filter(|&file| file != input).inspect(|file| self.note(file));
            }
        }
        for input in self.unresolved.remove(file.file_name().unwrap_or_default()).unwrap_or_default() {
            let name = self.canonical(&input);
            self.inputs.insert(name);
        }
        let name = self.canonical(file);
        let path = || output.name().display().to_string();
        if self.inputs.contains(&name) {
            return Err(OutputIsInput { path: path() }.into());
        }
        if self.outputs.insert(name) { Ok(()) } else { Err(SameOutput { path: path() }.into()) }
    }

    /// The one name of a regular file, which need not exist.
    fn canonical(&mut self, file: &Path) -> OsString {
        let folder = folder_of(file);
        let resolve = || fs::canonicalize(folder).unwrap_or_else(|_| folder.into());
        let folder = self.folders.entry_ref(folder.as_os_str()).or_insert_with(resolve);
        folder.join(file.file_name().unwrap_or_default()).into()
    }
}
