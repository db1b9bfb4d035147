//! `dixel sign`: writes a container's digest.

use std::path::PathBuf;

use crate::support::{InFile, Reporter, Result, files};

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
}

pub fn run(Arguments { input, output }: Arguments, _: &Reporter) -> Result<()> {
    let mut container = files::read(&input)?;
    dixel::sign(&mut container).in_file(&input)?;
    files::write(&output.unwrap_or(input), &container)
}
