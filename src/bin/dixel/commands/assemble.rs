//! `dixel as`: a listing as a signed container, or any module as LLVM 3.7 bitcode.

use std::path::PathBuf;

use crate::support::table::Usage;
use crate::support::{InFile, Reporter, Result, files, validation};

const EXAMPLES: &str = "\
Examples:
  dixel as shader.ll -o shader.dxil
  dixel as edited.ll --parts-from shader.dxil -o shader.dxil
  dixel as module.ll --emit bitcode -o module.bc";

/// Assemble a DXIL listing to a signed container
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A listing or bitcode, or `-` for standard input
    input: PathBuf,

    /// Where to write the result
    #[arg(short, long, value_name = "FILE", default_value = files::STANDARD_STREAM)]
    output: PathBuf,

    /// What to write
    #[arg(long, value_name = "FORM", default_value = "container")]
    emit: Form,

    /// The original container, for what a listing lacks: root signature, subobjects, reflection and private data
    #[arg(long, value_name = "FILE")]
    parts_from: Option<PathBuf>,

    /// Validate the result, and write it only if it is valid
    #[arg(long)]
    validate: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Form {
    /// A signed container
    Container,
    /// Bare LLVM 3.7 bitcode, also from the IR of today's LLVM
    Bitcode,
}

pub fn run(Arguments { input, output, emit, parts_from, validate }: Arguments, reporter: &Reporter) -> Result<()> {
    if emit == Form::Bitcode && parts_from.is_some() {
        return Err(Usage { cause: "`--parts-from` needs a container, but `--emit bitcode` writes none".into() }.into());
    }
    files::check_distinct(&input, &output)?;
    let module = files::read(&input)?;
    let original = parts_from.map(read_container).transpose()?;
    let mut options = dixel::AssembleOptions::default();
    options.parts_from = original.as_deref();
    let assembled = match emit {
        Form::Container => dixel::assemble(&module, &options),
        Form::Bitcode => dixel::assemble_bitcode(&module),
    };
    let assembled = assembled.in_file(&input)?;
    if validate {
        validation::before_writing(&assembled, &input, |message| reporter.report(&message))?;
    }
    files::write(&output, &assembled)
}

/// Checks the frame here, so that an error names this file.
fn read_container(path: PathBuf) -> Result<Vec<u8>> {
    let container = files::read(&path)?;
    dixel::parts(&container).in_file(&path)?;
    Ok(container)
}
