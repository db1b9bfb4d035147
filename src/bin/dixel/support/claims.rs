//! Which files a command reads and writes, so that no output replaces an input or another output.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use hashbrown::{HashMap, HashSet};

use super::output::folder_of;
use super::table::{OutputIsInput, SameOutput};
use super::{Output, Result};

#[derive(Default)]
pub struct Claims {
    /// The canonical name of each folder, which costs a system call for every level.
    folders: HashMap<OsString, PathBuf>,
    inputs: HashSet<OsString>,
    outputs: HashSet<OsString>,
}

impl Claims {
    /// Notes an input. All inputs come before the first output.
    pub fn read(&mut self, input: &Path) {
        let name = self.canonical(&Output::new(input));
        self.inputs.extend(name);
    }

    pub fn write(&mut self, output: &Output) -> Result<()> {
        let path = || output.name().display().to_string();
        match self.canonical(output) {
            Some(name) if self.inputs.contains(&name) => Err(OutputIsInput { path: path() }.into()),
            Some(name) => self.outputs.insert(name).then_some(()).ok_or_else(|| SameOutput { path: path() }.into()),
            None => Ok(()),
        }
    }

    /// The one name of a regular file, which need not exist.
    fn canonical(&mut self, place: &Output) -> Option<OsString> {
        let file = place.file()?;
        let folder = folder_of(file);
        let resolve = || fs::canonicalize(folder).unwrap_or_else(|_| folder.into());
        Some(self.folders.entry_ref(folder.as_os_str()).or_insert_with(resolve).join(file.file_name()?).into())
    }
}
