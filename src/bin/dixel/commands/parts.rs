//! `dixel parts`: lists, extracts, removes or adds the parts of a container.

use std::path::{Path, PathBuf};

use dixel::{Part, PartCode};

use crate::support::{Claims, Columns, Form, InFile, Output, Reporter, Result, files, validation};

const EXAMPLES: &str = "\
Examples:
  dixel parts shader.dxil
  dixel parts shader.dxil --remove ILDB,STAT -o stripped.dxil
  dixel parts shader.dxil --add RTS0=root.rts -o bound.dxil
  dixel parts shader.dxil --extract ILDB -o shader.pdb";

/// List, extract, remove or add the parts of a container
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("job").multiple(true))]
pub struct Arguments {
    /// The container, or `-` for standard input
    input: PathBuf,

    /// Write this part's bytes
    #[arg(long, value_name = "PART", value_parser = code, conflicts_with_all = ["remove", "add"], group = "job")]
    extract: Option<PartCode>,

    /// Remove those of these parts that it has, and sign again
    #[arg(long, value_name = "PART,...", value_parser = code, value_delimiter = ',', group = "job")]
    remove: Vec<PartCode>,

    /// Add or replace a part, and sign again. FILE holds its bytes, or is a container that has it
    #[arg(long, value_name = "PART=FILE", value_parser = addition, group = "job")]
    add: Vec<Addition>,

    /// Where to write the result [default: over the input; for `--extract`, standard output]
    #[arg(short, long, value_name = "FILE", requires = "job")]
    output: Option<PathBuf>,

    #[command(flatten)]
    validation: validation::Flags,
}

#[derive(Clone)]
struct Addition {
    code: PartCode,
    file: PathBuf,
}

pub fn run(arguments: Arguments, reporter: &Reporter) -> Result<()> {
    let Arguments { input, extract, remove, add, output, validation } = arguments;
    let mut claims = Claims::default();
    if let Some(code) = extract {
        let output = Output::new(output.as_deref().unwrap_or(Path::new(files::STANDARD_STREAM)));
        let container = claims.read(&input)?;
        claims.output(&output)?;
        return output.write(dixel::extract_part(&container, code).in_file(&input)?);
    }

    let mut container = files::read(&input)?;
    // From here on, a fault in a frame is an added file's.
    let parts = dixel::parts(&container).in_file(&input)?;
    if remove.is_empty() && add.is_empty() {
        return files::print(table(&parts));
    }
    for code in remove {
        container = dixel::remove_part(&container, code).in_file(&input)?;
    }
    for Addition { code, file } in add {
        container = dixel::add_part(&container, code, &claims.read(&file)?).in_file(&file)?;
    }
    let form = Form::of(output.as_deref());
    let output = Output::new(output.as_ref().unwrap_or(&input));
    claims.output(&output)?;
    validation.check_signed(&container, &input, reporter)?;
    form.write_edited(&container, &input, &output)
}

pub(super) fn table(parts: &[Part]) -> Columns {
    let mut table = Columns::default();
    table.row([&"Part", &"Offset", &"Bytes", &"Holds"]);
    for part in parts {
        table.row([&part.code, &part.offset, &part.data.len(), &part.code.description().unwrap_or_default()]);
    }
    table
}

fn code(text: &str) -> Result<PartCode, String> {
    text.parse().map_err(|error: dixel::Diagnostic| error.help().to_owned())
}

fn addition(text: &str) -> Result<Addition, String> {
    let (part, file) = text.split_once('=').ok_or("write the part, `=` and a file, such as `RTS0=root.rts`")?;
    Ok(Addition { code: code(part)?, file: file.into() })
}
