//! `dixel inspect`: what containers and sources hold, as tables or as JSON.

mod debug_info;
mod json;
mod source;
mod tables;

use std::path::{Path, PathBuf};

use dixel::dxc::DebugInfo;
use dixel::{Reflection, SourceInfo};
use serde_json::Value;

use crate::support::json::for_terminal;
use crate::support::{InFile, Reporter, Result, files};

const EXAMPLES: &str = "\
Examples:
  dixel inspect shader.dxil
  dixel inspect shader.dxil --json | jq .shader.bindings
  dixel inspect scene.wgsl sky.spv
  dixel inspect lights.hlsl -D SHADOWS -I include";

/// Show a container's stage, signatures, bindings, root signature and parts, or a source's entry points and overrides
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The containers, debug files or sources, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,

    /// Print JSON, for a build script; with several files, one line for each
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: source::Flags,
}

enum Held<'a> {
    Container { reflection: Box<Reflection<'a>>, debug_info: Option<DebugInfo> },
    Source(SourceInfo),
}

pub fn run(Arguments { inputs, json, source }: Arguments, reporter: &Reporter) -> Result<()> {
    let mut sources = source::Reader::new(&source, reporter)?;
    let mut gap = "";
    for input in &inputs {
        let show = |held: Held| match (json, inputs.len()) {
            (true, 1) => for_terminal(&format!("{:#}\n", held.as_json())),
            (true, _) => {
                let mut described = held.as_json();
                described["file"] = files::input_name(input).into();
                for_terminal(&format!("{described}\n"))
            }
            (false, 1) => held.as_tables(),
            (false, _) => format!("{gap}==> {} <==\n{}", dixel::printable(&files::input_name(input)), held.as_tables()),
        };
        match describe(input, &mut sources, show) {
            Ok(Some(text)) => {
                files::print(text)?;
                gap = "\n";
            }
            Ok(None) => {}
            Err(error) => reporter.report(&error),
        }
    }
    Ok(())
}

/// `None` for a source whose errors have been reported.
fn describe(input: &Path, sources: &mut source::Reader, show: impl Fn(Held) -> String) -> Result<Option<String>> {
    let file = files::read(input)?;
    // A container is shown whatever its debug info holds, and what is no debug file is refused as no container.
    let debug_file = match dixel::read_debug_file(&file) {
        Err(error) if error.code() == "container.debug-file" => None,
        opened => Some(opened.in_file(input)?).filter(|opened| opened.container != file),
    };
    let container = debug_file.as_ref().map_or(&file, |opened| &opened.container);
    let reflection = match dixel::reflect(container) {
        Err(error) if error.code() == "container.magic" => {
            return Ok(sources.read(input, &file, error).in_file(input)?.map(Held::Source).map(show));
        }
        reflected => Box::new(reflected.in_file(input)?),
    };
    let debug_info = debug_file.is_some().then(|| DebugInfo::read(container)).transpose().in_file(input)?;
    Ok(Some(show(Held::Container { reflection, debug_info })))
}

impl Held<'_> {
    fn as_json(&self) -> Value {
        match self {
            Self::Source(held) => source::json(held),
            Self::Container { reflection, debug_info } => {
                let mut described = json::describe(reflection);
                if let Some(info) = debug_info {
                    described["debug_info"] = debug_info::json(info);
                }
                described
            }
        }
    }

    fn as_tables(&self) -> String {
        match self {
            Self::Source(held) => source::tables(held),
            Self::Container { reflection, debug_info } => {
                let recorded = debug_info.as_ref().map(|info| format!("\n{}", debug_info::table(info)));
                tables::describe(reflection) + &recorded.unwrap_or_default()
            }
        }
    }
}

fn hexadecimal(hash: [u8; 16]) -> String {
    format!("{:032x}", u128::from_be_bytes(hash))
}

/// A root signature spells "unbounded" and "append" as the largest number.
fn unless_largest(number: u32) -> Option<u32> {
    Some(number).filter(|&number| number != u32::MAX)
}
