//! `dixel sign`: writes a container's digest.

use std::path::PathBuf;

use crate::support::{InFile, Reporter, Result, files, validation};

const EXAMPLES: &str = "\
Examples:
  dixel sign shader.dxil
  dixel sign unsigned.dxil -o signed.dxil";

/// Write a container's digest, so that Direct3D loads it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The container, or `-` for standard input
    input: PathBuf,

    /// Where to write it [default: over the input]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Validate the container, and sign it only if it is valid
    #[arg(long)]
    validate: bool,
}

pub fn run(Arguments { input, output, validate }: Arguments, reporter: &Reporter) -> Result<()> {
    let mut container = files::read(&input)?;
    dixel::sign(&mut container).in_file(&input)?;
    if validate {
        validation::before_writing(&container, &input, |message| reporter.report(&message))?;
    }
    files::write(&output.unwrap_or(input), &container)
}
