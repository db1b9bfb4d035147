//! A pipeline in memory, beside its stages compiled one by one.

use std::fs;

use dixel::pipeline::Source;
use dixel::{Compiler, Options, Profile, Stage};

use crate::measure::{TURNS, least_of_turns, time_with};
use crate::report::{Report, cell, row, table};

const FILES: [(&str, &[Stage]); 3] = {
    use Stage::*;
    [
        ("examples/pipelines/sprite.wgsl", &[Vertex, Pixel]),
        ("examples/pipelines/terrain.hlsl", &[Vertex, Pixel]),
        ("tests/pipelines/stages.hlsl", &[Vertex, Hull, Domain, Geometry, Pixel]),
    ]
};

pub fn beside_single_stages(_: &[crate::Shader], _: &mut Report) {
    table("Pipelines, in memory", &["File", "Stages alone, µs", "Pipeline, µs", "With its three texts, µs"]);
    for (name, stages) in FILES {
        measure(name, stages);
    }
}

fn measure(name: &str, stages: &[Stage]) {
    let path = format!("{}/{name}", env!("CARGO_MANIFEST_DIR"));
    let bytes = fs::read(&path).unwrap();
    let read = |path: &str| fs::read(path);
    let compile = |sources: &[Source]| Compiler::new().compile_pipeline(sources, &Options::default(), read).unwrap();
    let mut sources: Vec<_> = stages.iter().map(|&stage| Source::new(stage, &path, &bytes)).collect();
    let found = compile(&sources).stages;
    sources.iter_mut().zip(&found).for_each(|(source, stage)| source.entry = Some(&stage.entry));
    let alone = |()| {
        let mut compiler = Compiler::new();
        for stage in &found {
            let mut options = Options::default();
            options.profile = Some(Profile::Shader(stage.stage, stage.model));
            options.entry = Some(stage.entry.clone());
            options.source_name = Some(path.clone());
            match name.ends_with(".hlsl") {
                true => compiler.compile_hlsl(&bytes, &options, read).output.unwrap(),
                false => compiler.compile(&bytes, &options).unwrap(),
            };
        }
    };
    let turn = || {
        let together = time_with(|| (), |()| compile(&sources));
        [time_with(|| (), alone), together, time_with(|| (), |()| compile(&sources).files().len())].map(Some)
    };
    let [alone, together, with_texts] = least_of_turns(TURNS, turn).map(|time| cell(1000.0 * time.unwrap(), 0));
    row([name.to_owned(), alone, together, with_texts]);
}
