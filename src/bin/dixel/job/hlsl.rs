//! HLSL for both kinds of job: the flags of `compile`, and a source that is compiled before anything is written.
//!
//! What a source includes is known only once it is compiled. So a job does that work when it is read ahead, and holds the
//! output until it is known to replace no input.

use std::io;
use std::path::Path;

use dixel::{HlslOptions, HlslOutcome};

use super::disk::{self, Disk, Fetched};
use crate::support::table::OnlyForHlsl;
use crate::support::{Claims, Message, Result};

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "HLSL")]
pub struct Flags {
    /// Define a macro
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]")]
    defines: Vec<String>,

    /// Search a folder for included files
    #[arg(short = 'I', long = "include", value_name = "FOLDER")]
    includes: Vec<String>,

    /// Make half and int16_t 16 bits wide (also -enable-16bit-types)
    #[arg(long)]
    enable_16bit_types: bool,
}

impl Flags {
    pub fn options(&self) -> HlslOptions {
        let mut options = HlslOptions::default();
        self.defines.iter().for_each(|definition| options.define(definition));
        options.include_folders = self.includes.clone();
        options.enable_16bit_types = self.enable_16bit_types;
        options
    }

    pub fn in_dxc_spelling(&self) -> impl Iterator<Item = &str> {
        let defines = self.defines.iter().flat_map(|definition| ["-D", definition]);
        let includes = self.includes.iter().flat_map(|folder| ["-I", folder]);
        defines.chain(includes).chain(self.enable_16bit_types.then_some("-enable-16bit-types"))
    }

    /// Refuses the flags that would change a shader, for an input that ignores them.
    pub fn check_unused(&self) -> Result<()> {
        let given = [
            ("-D", !self.defines.is_empty()),
            ("-I", !self.includes.is_empty()),
            ("-enable-16bit-types", self.enable_16bit_types),
        ];
        given.into_iter().find(|&(_, is_given)| is_given).map_or(Ok(()), |(flag, _)| Err(OnlyForHlsl { flag }.into()))
    }
}

pub struct Compiled<T> {
    /// The source, if it has come through a pipe, so that only its content tells its file.
    piped: Option<Vec<u8>>,
    pub outcome: HlslOutcome<T>,
}

impl<T> Compiled<T> {
    pub fn new(
        input: &Path,
        source: Fetched,
        disk: &mut Disk,
        compile: impl FnOnce(&[u8], &mut Disk) -> HlslOutcome<T>,
    ) -> Result<Self> {
        let source = source.unwrap_or_else(|| disk.source(input))?;
        let outcome = compile(&source.bytes, disk);
        Ok(Self { piped: source.is_piped.then(|| source.bytes.clone()), outcome })
    }

    pub fn without_source(outcome: HlslOutcome<T>) -> Self {
        Self { piped: None, outcome }
    }

    /// The included files, without the `./` that the search puts before those in the current folder.
    pub fn included(&self) -> impl Iterator<Item = &Path> {
        self.outcome.included.iter().map(|path| Path::new(path.strip_prefix("./").unwrap_or(path)))
    }

    /// Claims what only compiling has shown to be an input.
    pub fn claim_inputs(&self, input: &Path, claims: &mut Claims) {
        if let Some(content) = &self.piped {
            claims.input_with_content(input, content);
        }
        self.outcome.included.iter().for_each(|path| claims.input(path.as_ref()));
    }

    pub fn messages(&self, input: &Path) -> Vec<Message> {
        self.outcome.messages.iter().map(|message| Message::from(message.clone()).in_file(input)).collect()
    }
}

pub fn read_included(path: &str) -> io::Result<Vec<u8>> {
    disk::read_ordinary(path.as_ref())
}
