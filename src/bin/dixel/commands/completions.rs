//! `dixel completions`: a completion script for a shell.

use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::CommandLine;
use crate::support::{Output, Reporter, Result, files};

const EXAMPLES: &str = "\
Examples:
  dixel completions bash > ~/.local/share/bash-completion/completions/dixel
  dixel completions powershell >> $PROFILE";

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The shell
    shell: Shell,
}

pub fn run(arguments: Arguments, _: &Reporter) -> Result<()> {
    // The generator panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut CommandLine::command(), "dixel", &mut script);
    Output::new(Path::new(files::STANDARD_STREAM)).write(&script)
}
