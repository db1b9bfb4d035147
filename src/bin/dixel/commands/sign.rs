//! `dixel sign`: validates containers, and writes their digests.

use std::path::{Path, PathBuf};

use crate::support::table::Usage;
use crate::support::{Form, InFile, Output, Reporter, Result, files, interrupt, validation};

const EXAMPLES: &str = "\
Examples:
  dixel sign shaders/*.dxil
  dixel sign unsigned.dxil -o signed.dxil";

/// Validate containers and write their digests, so that Direct3D loads them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The containers, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,

    /// Where to write the one container [default: over the input]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    validation: validation::Flags,
}

pub fn run(Arguments { inputs, output, validation }: Arguments, reporter: &Reporter) -> Result<()> {
    if inputs.len() > 1 && (output.is_some() || inputs.iter().any(|input| files::is_standard_stream(input))) {
        return Err(
            Usage { cause: "several files are each signed in place, so `-o` and `-` go with only one".into() }.into()
        );
    }
    let sign = |input: &Path| {
        let mut container = files::read(input)?;
        dixel::sign(&mut container).in_file(input)?;
        validation.check_signed(&container, input, reporter)?;
        Form::of(output.as_deref()).write_edited(&container, input, &Output::new(output.as_deref().unwrap_or(input)))
    };
    for input in &inputs {
        if let Err(error) = sign(input) {
            interrupt::check()?;
            reporter.report(&error);
        }
    }
    Ok(())
}
