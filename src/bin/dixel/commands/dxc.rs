//! `dixel dxc`: HLSL, with the command line of Microsoft's compiler.

use crate::job::{DxcCommand, Task};
use crate::support::{Reporter, Result, files};

const EXAMPLES: &str = "\
Examples:
  dixel dxc shader.hlsl -T ps_6_0 -E main -Fo shader.dxil
  dixel dxc shader.hlsl -P -D LIGHTS=4 -I include -Fi shader.i
  dixel dxc -help";

/// Stand in for Microsoft's dxc, with its flags and its form of messages
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A source file and dxc's flags, which `-help` lists
    #[arg(trailing_var_arg = true, allow_hyphen_values = true, value_name = "ARGUMENTS")]
    words: Vec<String>,
}

pub fn run(arguments: Arguments, reporter: &Reporter) -> Result<()> {
    match DxcCommand::parse(&arguments.words)? {
        DxcCommand::Show(text) => files::print(text),
        DxcCommand::Job(job) => Task::Dxc(job).run_alone(reporter),
    }
}
