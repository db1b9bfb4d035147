//! Peak resident memory. Each figure comes from a new process that compiles one shader, and only Linux tells it.

use std::fs;

use crate::child;
use crate::report::{Report, cell, ratio, row, table};
use crate::shaders::{self, Shader};

pub const CHILD_FLAG: &str = "--peak-of";

/// Most of what is resident is the program's own file, which all its processes share. The rest is private.
pub fn peaks(shaders: &[Shader], report: &mut Report) {
    let columns = ["Shader", "Resident", "DXC", "Ratio", "Private", "DXC", "Ratio"];
    table("Peak memory of a process, in MiB", &columns);
    for members in shaders.chunk_by(|one, other| one.group() == other.group()) {
        let largest = members.iter().max_by_key(|shader| shader.source.len()).unwrap();
        let measure = |compiler| {
            let status = child::output([CHILD_FLAG, compiler, &largest.name]);
            let peak = mebibytes(&status, "VmHWM:");
            [peak, peak.zip(mebibytes(&status, "RssFile:")).map(|(peak, shared)| peak - shared)]
        };
        let ours = measure("dixel");
        let theirs = if report.has_dxc { measure("dxc") } else { [None; 2] };
        let cells = |(ours, theirs)| [cell(ours, 1), cell(theirs, 1), cell(ratio(ours, theirs), 2)];
        row([largest.name.clone()].into_iter().chain(ours.into_iter().zip(theirs).flat_map(cells)));
    }
}

fn mebibytes(status: &str, key: &str) -> Option<f64> {
    let kibibytes: f64 = status.split_whitespace().skip_while(|&word| word != key).nth(1)?.parse().ok()?;
    Some(kibibytes / 1024.0)
}

/// Compiles, and prints what the system tells of the process.
pub fn run_as_child(compiler: &str, name: &str) {
    let shader = shaders::named(name);
    let _container = if compiler == "dixel" { shader.compile() } else { shader.hlsl().compile() };
    print!("{}", fs::read_to_string("/proc/self/status").unwrap_or_default());
}
