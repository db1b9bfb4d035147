//! `dixel sign`: validates a container, and writes its digest.

use std::path::PathBuf;

use crate::support::{InFile, Output, Reporter, Result, files, validation};

const EXAMPLES: &str = "\
Examples:
  dixel sign shader.dxil
  dixel sign unsigned.dxil -o signed.dxil";

/// Validate a container and write its digest, so that Direct3D loads it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The container, or `-` for standard input
    input: PathBuf,

    /// Where to write it [default: over the input]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    validation: validation::Flags,
}

pub fn run(Arguments { input, output, validation }: Arguments, reporter: &Reporter) -> Result<()> {
    let mut container = files::read(&input)?;
    dixel::sign(&mut container).in_file(&input)?;
    validation.check_signed(&container, &input, reporter)?;
    Output::new(output.as_ref().unwrap_or(&input)).write_edited(&input, &container)
}
