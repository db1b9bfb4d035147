//! Peak resident memory. Each figure comes from a new process that compiles one shader, and only Linux tells it.

use std::fs;

use crate::child;
use crate::report::{Report, cell, row, table};
use crate::shaders::{self, Shader};

pub const CHILD_FLAG: &str = "--peak-of";

pub fn peaks(shaders: &[Shader], report: &mut Report) {
    table("Peak memory of a process, in MiB", &["Shader", "dixel", "DXC, with naga for WGSL"]);
    for shader in shaders {
        let peak = |compiler| {
            child::output([CHILD_FLAG, compiler, &shader.name]).parse().ok().map(|kibibytes: f64| kibibytes / 1024.0)
        };
        row([shader.name.clone(), cell(peak("dixel"), 1), cell(report.has_dxc.then(|| peak("dxc")).flatten(), 1)]);
    }
}

/// Compiles, and prints the peak in KiB if the system tells it.
pub fn run_as_child(compiler: &str, name: &str) {
    let shader = shaders::all().into_iter().find(|shader| shader.name == name).unwrap();
    let _container = if compiler == "dixel" { shader.compile() } else { shader.hlsl().compile() };
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    print!("{}", status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1).unwrap_or_default());
}
