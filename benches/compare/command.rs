//! The command as a build system runs it: a process for one small shader, and a batch on one and two threads.

use std::path::Path;

use dixel::batch::{Permutation, Permutations};
use dixel_testing::{Scratch, dxc, scratch};

use crate::measure::{TURNS, least_of_turns, time, time_with};
use crate::report::{BATCH, Bar, Report, cell, ratio, row, table};
use crate::shaders::Shader;

const SURFACE: &str = include_str!("../shaders/permuted/surface.hlsl");
const LIGHTS: &str = include_str!("../shaders/permuted/lights.hlsli");
const DEFINES: [(&str, &[&str]); 7] = [
    ("LIGHTS", &["1", "2", "3", "4"]),
    ("SHADOWS", &["0", "1", "2", "3"]),
    ("PARALLAX", &["0", "1"]),
    ("CUTOUT", &["0", "1"]),
    ("BUMPS", &["0", "1"]),
    ("GLOW", &["0", "1"]),
    ("FOG", &["0", "1"]),
];

/// The sources, and the job file `jobs`.
pub fn write_permutations(scratch: &Scratch) {
    let defines = DEFINES.map(|(name, values)| format!("-D {name}={{{}}}", values.join(","))).join(" ");
    let output = DEFINES.map(|(name, _)| format!("{{{name}}}")).concat();
    scratch.write("surface.hlsl", SURFACE).write("lights.hlsli", LIGHTS);
    scratch.write("jobs", format!("surface.hlsl -T ps_6_0 {defines} -o {output}.dxil"));
}

pub fn start_and_batch(_: &[Shader], report: &mut Report) {
    table("The command, from start to exit", &["Command", "ms", "Times as fast as DXC", "As `-j 1`"]);
    for name in ["scale.ll", "blur.wgsl"] {
        let source = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name)).unwrap();
        let fill = |scratch: &Scratch| _ = scratch.write(name, &source);
        let [taken] = least_of_turns(TURNS, || [Some(time_command(&format!("compile {name}"), fill))]);
        row([&format!("`compile examples/{name}`"), &cell(taken, 2), "", ""]);
    }

    let batch = |threads| Some(time_command(&format!("batch jobs -j {threads}"), write_permutations));
    let times = least_of_turns(TURNS, || [1, 2].map(batch));
    let theirs = report.has_dxc.then(permutations_with_dxc);
    for (threads, taken) in (1..).zip(times) {
        let name = format!("`batch -j {threads}`, 512 permutations of HLSL");
        row([name, cell(taken, 0), cell(ratio(theirs, taken), 1), cell(ratio(times[0], taken), 2)]);
    }
    let label = "HLSL permutations";
    report.bars.extend(ratio(theirs, times[0]).map(|ratio| Bar { group: BATCH, label: label.into(), ratio }));
}

/// DXC is loaded and warm, and touches no file.
fn permutations_with_dxc() -> f64 {
    let source = SURFACE.replace("#include \"lights.hlsli\"", LIGHTS);
    let mut permutations = Permutations::default();
    for (name, values) in DEFINES {
        permutations.add(name, values.iter().copied()).unwrap();
    }
    let compile = |permutation: Permutation| {
        let defines: String = permutation.values().map(|(name, value)| format!(" -D{name}={value}")).collect();
        dxc::compile(&source, &format!("-T ps_6_0 -Vd{defines}")).unwrap();
    };
    time(|| permutations.iter().for_each(compile))
}

/// Each run has a new folder, so that it makes its outputs and replaces none.
fn time_command(arguments: &str, fill: impl Fn(&Scratch)) -> f64 {
    let prepare = || {
        let scratch = scratch!();
        fill(&scratch);
        scratch
    };
    time_with(prepare, |scratch| (scratch.run(arguments).succeeds(), scratch))
}
