//! The command as a build system runs it: a process for one small shader, and a batch on one and two threads.

use std::path::Path;

use dixel_testing::{Scratch, scratch};

use crate::measure::{TURNS, least_of_turns, time_with};
use crate::report::{Report, cell, row, table};
use crate::shaders::Shader;

const PERMUTATIONS: &str = "surface.hlsl -T ps_6_0 -D LIGHTS={1,2,3,4} -D SHADOWS={0,1,2,3} -D PARALLAX={0,1} -D CUTOUT={0,1} \
    -D BUMPS={0,1} -D GLOW={0,1} -D FOG={0,1} -o {LIGHTS}{SHADOWS}{PARALLAX}{CUTOUT}{BUMPS}{GLOW}{FOG}.dxil";

/// The sources, and the job file `jobs`.
pub fn write_permutations(scratch: &Scratch) {
    scratch.write("surface.hlsl", include_str!("../shaders/permuted/surface.hlsl"));
    scratch.write("lights.hlsli", include_str!("../shaders/permuted/lights.hlsli")).write("jobs", PERMUTATIONS);
}

pub fn start_and_batch(_: &[Shader], _: &mut Report) {
    table("The command, from start to exit", &["Command", "ms", "Times as fast as `-j 1`"]);
    for name in ["scale.ll", "blur.wgsl"] {
        let source = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name)).unwrap();
        let fill = |scratch: &Scratch| _ = scratch.write(name, &source);
        let [taken] = least_of_turns(TURNS, || [Some(time_command(&format!("compile {name}"), fill))]);
        row([format!("`compile examples/{name}`"), cell(taken, 2), String::new()]);
    }

    let batch = |threads| Some(time_command(&format!("batch jobs -j {threads}"), write_permutations));
    let times = least_of_turns(TURNS, || [1, 2].map(batch)).map(Option::unwrap);
    for (threads, taken) in (1..).zip(times) {
        row([format!("`batch -j {threads}`, 512 permutations of HLSL"), cell(taken, 0), cell(times[0] / taken, 2)]);
    }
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
