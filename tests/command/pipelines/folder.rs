//! The command, and the folder that it writes.

use std::fs;

use dixel_testing::{Scratch, scratch};

use super::STAGES;

const WITH_GEOMETRY: &str = "pipeline --vs a.hlsl --gs a.hlsl --ps a.hlsl -o out/deep";
const WITHOUT: &str = "pipeline --vs a.hlsl --ps a.hlsl -o out/deep";

fn contents(scratch: &Scratch) -> Vec<(String, Option<Vec<u8>>)> {
    let entries = fs::read_dir(scratch.path("out/deep")).unwrap().map(Result::unwrap);
    let mut all: Vec<_> = entries.map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).ok())).collect();
    all.sort();
    all
}

fn names(scratch: &Scratch) -> String {
    contents(scratch).into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_stage_that_is_gone_loses_its_file_and_other_files_stay() {
    let scratch = scratch!();
    scratch.write("a.hlsl", STAGES).run(WITH_GEOMETRY).succeeds();
    assert_eq!(names(&scratch), "gs.dxil pipeline.h pipeline.json pipeline.rs ps.dxil vs.dxil");
    scratch.write("out/deep/cs.dxil", "mine").run(WITHOUT).succeeds();
    assert_eq!(names(&scratch), "cs.dxil pipeline.h pipeline.json pipeline.rs ps.dxil vs.dxil");
}

#[test]
fn a_failure_leaves_the_folder_as_it_was() {
    let scratch = scratch!();
    scratch.write("a.hlsl", STAGES.replace("float2 uv : UV)", "float3 uv : UV)").replace("int3(uv,", "int3(uv.xy,"));
    assert!(scratch.run(WITHOUT).refuses("link.type").contains("a.hlsl:"));
    scratch.write("a.hlsl", STAGES).run(&format!("{WITHOUT} --depfile missing/a.d")).refuses("file.write");
    assert_eq!(scratch.names(), ["a.hlsl"]);

    scratch.run(WITH_GEOMETRY).succeeds();
    fs::remove_file(scratch.path("out/deep/pipeline.rs")).unwrap();
    fs::create_dir(scratch.path("out/deep/pipeline.rs")).unwrap();
    let before = contents(&scratch);
    scratch.run(&format!("{WITHOUT} -T 6.6")).refuses("file.write");
    assert_eq!(contents(&scratch), before);
}

#[test]
fn no_input_is_replaced_or_removed() {
    let scratch = scratch!();
    scratch.write("a.hlsl", STAGES).run(WITH_GEOMETRY).succeeds();
    fs::rename(scratch.path("out/deep/vs.dxil"), scratch.path("out/deep/gs.dxil")).unwrap();
    scratch.write("out/deep/pipeline.h", "float4 main() : SV_Position { return 1; }");
    let before = contents(&scratch);
    scratch.run("pipeline --vs out/deep/gs.dxil -o out/deep").refuses("file.output-is-input");
    scratch.write("b.hlsl", "#include \"out/deep/pipeline.h\"");
    scratch.run("pipeline --vs b.hlsl -o out/deep").refuses("file.output-is-input");
    assert_eq!(contents(&scratch), before);
}

#[test]
fn hlsl_has_its_macros_includes_warnings_and_entry_points() {
    let scratch = scratch!();
    scratch.write("lib/colour.hlsli", "float3 colour() { return float4(RED, 0, 0, 1); }");
    let text = "#include <colour.hlsli>
        float4 place() : SV_Position { return colour().x; }
        float3 red() : SV_Target { return colour(); }
        float3 black() : SV_Target { return 0; }";
    let command = "pipeline --vs a.hlsl --ps a.hlsl -I lib -D RED=0.5 -T 6_2 --depfile a.d -o out";
    scratch.write("a.hlsl", text).run(command).refuses("hlsl.entry");
    let outcome = scratch.run(&format!("{command} --ps-entry red"));
    assert_eq!(outcome.stderr.matches("warning[hlsl.truncation]").count(), 1, "{}", outcome.stderr);
    assert!(scratch.text("a.d").contains("lib/colour.hlsli"));
    assert!(scratch.text("out/pipeline.json").contains(r#""entry": "red", "profile": "ps_6_2""#));
    assert!(scratch.run("dis out/ps.dxil").succeeds().contains("float 5.000000e-01"));
}

#[test]
fn one_pipe_serves_several_stages() {
    let scratch = scratch!();
    scratch
        .pipe("pipeline --vs - --ps - -o out/deep", include_str!("../../../examples/pipelines/sprite.wgsl"))
        .succeeds();
    assert_eq!(names(&scratch), "pipeline.h pipeline.json pipeline.rs ps.dxil vs.dxil");
}
