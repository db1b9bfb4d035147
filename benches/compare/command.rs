//! The command as a build system runs it: a process for one small shader, and a batch on one and two threads.

use std::path::Path;

use dixel_testing::{Scratch, scratch};

use crate::measure::{TURNS, least_of_turns, time_with};
use crate::report::{Report, cell, row, table};
use crate::shaders::Shader;

const JOBS: usize = 400;

pub fn start_and_batch(shaders: &[Shader], _: &mut Report) {
    table("The command, from start to exit", &["Command", "ms", "Times as fast as `-j 1`"]);
    for name in ["scale.ll", "blur.wgsl"] {
        let source = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name)).unwrap();
        let fill = |scratch: &Scratch| _ = scratch.write(name, &source);
        let [taken] = least_of_turns(TURNS, || [Some(time_command(&format!("compile {name}"), fill))]);
        row([format!("`compile examples/{name}`"), cell(taken, 2), String::new()]);
    }

    let job = |(number, shader): (usize, &Shader)| {
        let file = shader.path.file_name().unwrap().display();
        format!("{file} -E {} -T {} -o {number}.dxil\n", shader.entry, shader.profile)
    };
    let jobs: String = shaders.iter().cycle().take(JOBS).enumerate().map(job).collect();
    let fill = |scratch: &Scratch| {
        shaders.iter().for_each(|shader| _ = scratch.write(shader.path.file_name().unwrap(), &shader.source));
        scratch.write("jobs", &jobs);
    };
    let batch = |threads| Some(time_command(&format!("batch jobs -j {threads}"), fill));
    let times = least_of_turns(TURNS, || [1, 2].map(batch)).map(Option::unwrap);
    for (threads, taken) in (1..).zip(times) {
        row([format!("`batch -j {threads}`, {JOBS} jobs"), cell(taken, 0), cell(times[0] / taken, 2)]);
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
