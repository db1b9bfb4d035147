//! `dixel diff`: what differs between two compiled shaders.

use std::path::PathBuf;

use dixel::Library;

use crate::support::{Reporter, Result, files};

const EXAMPLES: &str = "\
Examples:
  dixel diff old.dxil new.dxil
  dixel compile shader.wgsl -o - | dixel diff shipped.dxil -";

/// Show what differs in two shaders' interface, features, operations and code; exit with 1 if anything does
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A container, a PDB or a listing, or `-` for standard input
    #[arg(value_name = "A")]
    before: PathBuf,

    /// The same for the other shader
    #[arg(value_name = "B")]
    after: PathBuf,
}

pub fn run(Arguments { before, after }: Arguments, reporter: &Reporter) -> Result<()> {
    let [first, second] = [files::read(&before)?, files::read(&after)?];
    let [first_name, second_name] = [&before, &after].map(|path| files::input_name(path));
    let difference = dixel::diff(Library::new(&first_name, &first), Library::new(&second_name, &second))?;
    if difference.is_empty() {
        return Ok(());
    }
    reporter.fail();
    files::print(format_args!(
        "--- {}\n+++ {}\n\n{difference}",
        dixel::printable(&first_name),
        dixel::printable(&second_name)
    ))
}
