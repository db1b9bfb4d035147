//! `dixel compile`: one shader to a signed container.

use crate::job::{Job, Request, Task};
use crate::support::{Reporter, Result};

const EXAMPLES: &str = "\
Examples:
  dixel compile shader.wgsl -o shader.dxil
  dixel compile scene.wgsl -E fs_main --bindings wgpu --override SAMPLES=4 -o scene.dxil
  dixel compile shader.ll -T cs_6_6 -g --validate -o shader.dxil
  dixel compile shader.hlsl -T cs_6_0 -E main -D FAST -I include -Fo shader.dxil -MF shader.d
  dixel compile shader.spv --emit listing";

/// Compile a shader to a signed DXIL container
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    request: Request,
}

pub fn run(arguments: Arguments, reporter: &Reporter) -> Result<()> {
    Task::Compile(Box::new(Job::new(arguments.request)?)).run_alone(reporter)
}
