//! `dixel inspect`: what a container holds, as tables or as JSON.

mod json;
mod tables;

use std::path::PathBuf;

use crate::support::json::for_terminal;
use crate::support::{InFile, Reporter, Result, files};

const EXAMPLES: &str = "\
Examples:
  dixel inspect shader.dxil
  dixel inspect shader.dxil --json | jq .shader.bindings";

/// Show a container's stage, versions, bindings, signatures, root signature and parts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The container, or `-` for standard input
    input: PathBuf,

    /// Print one JSON object, for a build script
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { input, json }: Arguments, _: &Reporter) -> Result<()> {
    let container = files::read(&input)?;
    let reflection = dixel::reflect(&container).in_file(&input)?;
    if json {
        files::print(for_terminal(&format!("{:#}\n", json::describe(&reflection))))
    } else {
        files::print(tables::describe(&reflection))
    }
}

fn hexadecimal(hash: [u8; 16]) -> String {
    format!("{:032x}", u128::from_be_bytes(hash))
}

/// A root signature spells "unbounded" and "append" as the largest number.
fn unless_largest(number: u32) -> Option<u32> {
    Some(number).filter(|&number| number != u32::MAX)
}
