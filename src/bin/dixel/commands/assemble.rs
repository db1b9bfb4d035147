//! `dixel as`: a listing as a signed container, or any module as LLVM 3.7 bitcode.

use std::path::{Path, PathBuf};

use dixel::PartCode;

use crate::support::table::{StaleReflection, Usage};
use crate::support::{Claims, Form, InFile, Message, Output, Reporter, Result, files, validation};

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

    /// What to write [default: the container, as a header for -o NAME.h and as a listing for -o NAME.ll]
    #[arg(long, value_name = "FORM")]
    emit: Option<Emit>,

    /// The original container, for what a listing lacks: root signature, subobjects, reflection and private data
    #[arg(long, value_name = "FILE")]
    parts_from: Option<PathBuf>,

    #[command(flatten)]
    validation: validation::Flags,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Emit {
    /// A signed container
    Container,
    /// Bare LLVM 3.7 bitcode, also from the IR of today's LLVM
    Bitcode,
}

pub fn run(Arguments { input, output, emit, parts_from, validation }: Arguments, reporter: &Reporter) -> Result<()> {
    if emit == Some(Emit::Bitcode) && parts_from.is_some() {
        return Err(Usage { cause: "`--parts-from` needs a container, but `--emit bitcode` writes none".into() }.into());
    }
    let output = Output::new(&output);
    let mut claims = Claims::default();
    let module = claims.read(&input)?;
    claims.output(&output)?;
    if emit == Some(Emit::Bitcode) {
        let bitcode = dixel::assemble_bitcode(&module).in_file(&input)?;
        // Bare bitcode has no signature, and need not be DXIL.
        if validation.choice() == Some(true) {
            validation::demand_valid(dixel::validate(&bitcode), &input, |message| reporter.report(&message))?;
        }
        return output.write(&bitcode);
    }

    let original = parts_from.as_deref().map(read_container).transpose()?;
    let mut options = dixel::AssembleOptions::default();
    options.parts_from = original.as_deref();
    let container = dixel::assemble(&module, &options).in_file(&input)?;
    validation.check_signed(&container, &input, reporter)?;
    let form = Form::of(Some(output.name()).filter(|_| emit.is_none()));
    let Some(parts_from) = parts_from else { return output.write(&form.spell(&container, &input, &output)?) };
    if original.is_some_and(|original| has_reflection(&original)) && !has_reflection(&container) {
        reporter.report(&Message::from(StaleReflection {}).into_warning().in_file(&parts_from));
    }
    form.write_edited(&container, &parts_from, &output)
}

/// Checks the frame here, so that an error names this file.
fn read_container(path: &Path) -> Result<Vec<u8>> {
    let container = files::read(path)?;
    dixel::parts(&container).in_file(path)?;
    Ok(container)
}

fn has_reflection(container: &[u8]) -> bool {
    dixel::extract_part(container, PartCode::STAT).is_ok()
}
