//! `dixel inspect`: what a container holds, as tables or as JSON.

mod debug_info;
mod json;
mod tables;

use std::path::PathBuf;

use dixel::dxc::DebugInfo;

use crate::support::json::for_terminal;
use crate::support::{InFile, Reporter, Result, files};

const EXAMPLES: &str = "\
Examples:
  dixel inspect shader.dxil
  dixel inspect shader.dxil --json | jq .shader.bindings";

/// Show a container's stage, versions, signatures, bindings, members of buffers, exports, root signature and parts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The container or debug file, or `-` for standard input
    input: PathBuf,

    /// Print one JSON object, for a build script
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { input, json }: Arguments, _: &Reporter) -> Result<()> {
    let file = files::read(&input)?;
    // A container is shown whatever its debug info holds, and what is no debug file is refused as no container.
    let debug_file = match dixel::read_debug_file(&file) {
        Err(error) if error.code() == "container.debug-file" => None,
        opened => Some(opened.in_file(&input)?).filter(|opened| opened.container != file),
    };
    let container = debug_file.as_ref().map_or(&file, |opened| &opened.container);
    let reflection = dixel::reflect(container).in_file(&input)?;
    let debug_info = debug_file.is_some().then(|| DebugInfo::read(container)).transpose().in_file(&input)?;
    if json {
        let mut described = json::describe(&reflection);
        if let Some(info) = &debug_info {
            described["debug_info"] = debug_info::json(info);
        }
        files::print(for_terminal(&format!("{described:#}\n")))
    } else {
        let recorded = debug_info.map(|info| format!("\n{}", debug_info::table(&info)));
        files::print(tables::describe(&reflection) + &recorded.unwrap_or_default())
    }
}

fn hexadecimal(hash: [u8; 16]) -> String {
    format!("{:032x}", u128::from_be_bytes(hash))
}

/// A root signature spells "unbounded" and "append" as the largest number.
fn unless_largest(number: u32) -> Option<u32> {
    Some(number).filter(|&number| number != u32::MAX)
}
