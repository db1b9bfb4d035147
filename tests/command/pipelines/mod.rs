//! Stages that are compiled together. The library is called where the command adds nothing.

mod folder;
mod host;
mod layout;
mod root;
mod varyings;

use std::io;

use dixel::pipeline::{Binding, Pipeline, Refusal, Source};
use dixel::{Compiler, Diagnostic, EntryPointInfo, Options, ShaderInfo, Stage};
use dixel_testing::raised;

const STAGES: &str = include_str!("../../pipelines/stages.hlsl");

fn vs<'a>(name: &'a str, text: &'a (impl AsRef<[u8]> + ?Sized)) -> Source<'a> {
    Source::new(Stage::Vertex, name, text.as_ref())
}

fn ps<'a>(name: &'a str, text: &'a (impl AsRef<[u8]> + ?Sized)) -> Source<'a> {
    Source::new(Stage::Pixel, name, text.as_ref())
}

fn cs<'a>(name: &'a str, text: &'a (impl AsRef<[u8]> + ?Sized)) -> Source<'a> {
    Source::new(Stage::Compute, name, text.as_ref())
}

fn attempt(sources: &[Source], options: &Options) -> Result<Pipeline, Refusal> {
    Compiler::new().compile_pipeline(sources, options, |_| Err(io::ErrorKind::NotFound.into()))
}

/// Checks what holds of every pipeline: valid stages that link, with one root signature and the registers that it lists.
#[track_caller]
fn compile_with(sources: &[Source], options: &Options) -> Pipeline {
    let pipeline = attempt(sources, options).unwrap_or_else(|refusal| panic!("{refusal}"));
    for (position, stage) in pipeline.stages.iter().enumerate() {
        assert_eq!(dixel::validate(&stage.container).unwrap().findings, []);
        assert_eq!(dixel::reflect(&stage.container).unwrap().root_signature.as_ref(), Some(&pipeline.root_signature));
        for used in shader(&pipeline, position).bindings {
            let is_listed = |listed: &Binding| {
                (listed.class, listed.register.space, Some(listed.register.number), listed.count)
                    == (used.class, used.space, used.register, used.count)
                    && listed.stages.contains(&stage.stage)
            };
            assert!(pipeline.bindings.iter().any(is_listed), "{used:?}");
        }
    }
    for pair in pipeline.stages.windows(2) {
        assert_eq!(dixel::validate_link(&pair[0].container, &pair[1].container).unwrap().findings, []);
    }
    pipeline
}

#[track_caller]
fn compile(sources: &[Source]) -> Pipeline {
    compile_with(sources, &Options::default())
}

#[track_caller]
fn refusal(sources: &[Source], code: &str) -> Diagnostic {
    let error = attempt(sources, &Options::default()).expect_err(code).errors.remove(0);
    assert_eq!(raised(error.code()), code, "{error}");
    error
}

/// As `FILE:LINE`.
#[track_caller]
fn line_of(error: &Diagnostic) -> String {
    let location = error.location().unwrap_or_else(|| panic!("{error}"));
    format!("{}:{}", location.file.as_deref().unwrap(), location.line)
}

fn shader(pipeline: &Pipeline, position: usize) -> ShaderInfo {
    dixel::reflect(&pipeline.stages[position].container).unwrap().shader.unwrap()
}

fn entry(pipeline: &Pipeline, position: usize) -> EntryPointInfo {
    shader(pipeline, position).entry_points.remove(0)
}

/// Each binding as `NAME t1,2`, with its space.
fn registers(pipeline: &Pipeline) -> Vec<String> {
    let show = |it: &Binding| format!("{} {}{},{}", it.name, it.class.letter(), it.register.number, it.register.space);
    pipeline.bindings.iter().map(show).collect()
}

/// A vertex and a pixel shader of HLSL, each with its declarations on line 1 and a value that it computes from them.
fn hlsl_pair([vertex, position]: [&str; 2], [pixel, colour]: [&str; 2]) -> [String; 2] {
    [
        format!("{vertex}\nfloat4 main() : SV_Position {{ return {position}; }}"),
        format!("{pixel}\nfloat4 main() : SV_Target {{ return {colour}; }}"),
    ]
}

/// The same in WGSL.
fn wgsl_pair([vertex, position]: [&str; 2], [pixel, colour]: [&str; 2]) -> [String; 2] {
    const START: &str = "enable wgpu_binding_array;";
    [
        format!("{START} {vertex}\n@vertex fn main() -> @builtin(position) vec4f {{ return {position}; }}"),
        format!("{START} {pixel}\n@fragment fn main() -> @location(0) vec4f {{ return {colour}; }}"),
    ]
}

fn hlsl([vertex, pixel]: &[String; 2]) -> [Source<'_>; 2] {
    [vs("v.hlsl", vertex), ps("p.hlsl", pixel)]
}

fn wgsl([vertex, pixel]: &[String; 2]) -> [Source<'_>; 2] {
    [vs("v.wgsl", vertex), ps("p.wgsl", pixel)]
}
