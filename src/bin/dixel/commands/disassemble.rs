//! `dixel dis`: a container or bitcode as a listing.

use std::path::PathBuf;

use crate::support::{Claims, InFile, Output, Reporter, Result, files};

const EXAMPLES: &str = "\
Examples:
  dixel dis shader.dxil | less
  dixel dis shader.dxil -o shader.ll";

/// Print a container or bitcode as the listing that DXC prints
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A container, a debug file or bare bitcode, or `-` for standard input
    input: PathBuf,

    /// Where to write the listing
    #[arg(short, long, value_name = "FILE", default_value = files::STANDARD_STREAM)]
    output: PathBuf,
}

pub fn run(Arguments { input, output }: Arguments, _: &Reporter) -> Result<()> {
    let output = Output::new(&output);
    let mut claims = Claims::default();
    let binary = claims.read(&input)?;
    claims.output(&output)?;
    output.write(dixel::disassemble(&binary).in_file(&input)?.as_bytes())
}
