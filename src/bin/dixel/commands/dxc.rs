//! `dixel dxc`: HLSL, with the command line of Microsoft's compiler.

use dixel::dxc::Command;

use crate::job::{DxcJob, Task};
use crate::support::{Reporter, Result, files};

const EXAMPLES: &str = "\
Examples:
  dixel dxc shader.hlsl -T ps_6_0 -E main -Fo shader.dxil
  dixel dxc shader.hlsl -P -D LIGHTS=4 -I include -Fi shader.i
  dixel dxc -help";

/// Compile or preprocess HLSL, with the flags of Microsoft's dxc
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A source file and dxc's flags, which `-help` lists
    #[arg(trailing_var_arg = true, allow_hyphen_values = true, value_name = "ARGUMENTS")]
    words: Vec<String>,
}

pub fn run(arguments: Arguments, reporter: &Reporter) -> Result<()> {
    match Command::parse(&arguments.words)? {
        Command::Help(text) => files::print(text),
        Command::Run(request) => Task::Dxc(Box::new(DxcJob::new(*request))).run_alone(reporter),
    }
}
