//! `dixel parts`: lists, extracts, removes or adds the parts of a container.

use std::path::{Path, PathBuf};

use dixel::{Part, PartCode};

use crate::support::{Columns, InFile, Reporter, Result, files};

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

    /// Remove these parts, and sign again
    #[arg(long, value_name = "PART,...", value_parser = code, value_delimiter = ',', group = "job")]
    remove: Vec<PartCode>,

    /// Add or replace a part, and sign again. FILE holds its bytes, or is a container that has it
    #[arg(long, value_name = "PART=FILE", value_parser = addition, group = "job")]
    add: Vec<(PartCode, PathBuf)>,

    /// Where to write the result [default: over the input; for `--extract`, standard output]
    #[arg(short, long, value_name = "FILE", requires = "job")]
    output: Option<PathBuf>,
}

pub fn run(Arguments { input, extract, remove, add, output }: Arguments, _: &Reporter) -> Result<()> {
    let mut container = files::read(&input)?;
    if let Some(code) = extract {
        let output = output.as_deref().unwrap_or(Path::new(files::STANDARD_STREAM));
        files::check_distinct(&input, output)?;
        return files::write(output, dixel::extract_part(&container, code).in_file(&input)?);
    }
    if remove.is_empty() && add.is_empty() {
        return files::print(table(&dixel::parts(&container).in_file(&input)?));
    }
    let output = output.as_ref().unwrap_or(&input);
    // From here on, a fault in the frame is the added file's.
    dixel::parts(&container).in_file(&input)?;
    for code in remove {
        container = dixel::remove_part(&container, code).in_file(&input)?;
    }
    for (code, file) in add {
        files::check_distinct(&file, output)?;
        container = dixel::add_part(&container, code, &files::read(&file)?).in_file(&file)?;
    }
    files::write(output, &container)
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

fn addition(text: &str) -> Result<(PartCode, PathBuf), String> {
    let (part, file) = text.split_once('=').ok_or("write the part, `=` and a file, such as `RTS0=root.rts`")?;
    Ok((code(part)?, file.into()))
}
