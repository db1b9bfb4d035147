//! `pipeline.rs` and `pipeline.json`. The witness tests compile `pipeline.h` too, and compare both with DXC.

use std::process::Command;

use dixel_testing::scratch;
use dixel_testing::spirv::assemble;

use super::*;

/// Compiles `pipeline.rs` as a module and where it is included, with further `items` beside it.
#[track_caller]
pub(super) fn compile_rust(pipeline: &Pipeline, items: &str) {
    let scratch = scratch!();
    let uses_prelude = "pub fn usual() -> Option<u8> { Some(Default::default()) }";
    scratch.write("pipeline.rs", pipeline.rust_module());
    scratch.write("lib.rs", format!("#![no_std] mod pipeline; include!(\"pipeline.rs\"); {uses_prelude} {items}"));
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "-Dwarnings", "--out-dir"]);
    let output = rustc.args([scratch.path(""), scratch.path("lib.rs")]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Each fact is `TYPE SIZE` or `TYPE.FIELD OFFSET`.
#[track_caller]
fn check(pipeline: &Pipeline, facts: &str) {
    let assertion = |fact: &str| {
        let (name, number) = fact.trim().split_once(' ').unwrap();
        match name.split_once('.') {
            Some((ty, field)) => format!("const _: () = assert!(core::mem::offset_of!({ty}, {field}) == {number});\n"),
            None => format!("const _: () = assert!(size_of::<{name}>() == {number});\n"),
        }
    };
    compile_rust(pipeline, &facts.split(',').map(assertion).collect::<String>());
}

#[test]
fn structs_have_the_offsets_of_hlsl() {
    let pipeline = compile(&[cs("a.hlsl", include_str!("../../pipelines/packing.hlsl"))]);
    check(
        &pipeline,
        "Rows.fits 4, Rows.crosses 32, Rows.weights 48, Rows.weights_last 80, Rows.inTail 84, Rows.afterMatrix 140, \
         Wide 12, Outer 112, Outer.after 36, Outer.lights_last 80, Outer.tail 100, Placed.early 8, Placed.late 36, \
         Globals.looser 4, Particle 96, Particle.mass 16, Particle.isAlive 88",
    );
}

#[test]
fn structs_have_the_offsets_of_wgsl() {
    let pipeline = compile(&[cs("a.wgsl", include_str!("../../pipelines/buffers.wgsl"))]);
    check(
        &pipeline,
        "Frame 192, Frame.basis 32, Frame.sizes 96, Frame.small 160, Frame.last 172, Gru00f6u00dfe.lu00e4nge 4, bare 12, \
         Particle 32, Particle.velocity 16, Particles.items 16, Step 16, Step.weights 4, RuntimeData.group_count 0",
    );
    let json: serde_json::Value = serde_json::from_str(&pipeline.json()).unwrap();
    let named = |list: &str, name| json[list].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap().clone();
    assert_eq!(named("structs", "Größe")["members"][0]["rust_name"], "lu00e4nge_2");
    let sources = named("bindings", "sources");
    assert_eq!(
        [&sources["binding"], &sources["root_parameter"], &sources["offset"], &sources["stride"]],
        [3, 2, 3, 32]
    );
    assert_eq!(json["structs"][sources["struct"].as_u64().unwrap() as usize]["name"], "Particle");
}

#[test]
fn any_name_is_harmless() {
    let pipeline = compile(&[cs("a.hlsl", include_str!("../../pipelines/names.hlsl"))]);
    check(&pipeline, "std_.type_2 0, std_.type_ 4, std_.match_ 8, std_.near 16, Self_.self_ 0, a_Twin.x 0, b_Twin.y 0");

    // A name of SPIR-V is any text. Its members may stand in any order, with any strides.
    const NAME: &str = "*/ } \\ \u{1b}[2J #include <x>";
    let kernel = assemble(&format!(
        "OpEntryPoint GLCompute %main \"main\"\n OpExecutionMode %main LocalSize 1 1 1
        %odd = OpTypeArray %v2float %uint_2\n OpDecorate %odd ArrayStride 12
        %Block = OpTypeStruct %float %mat2v3float %odd\n OpDecorate %Block Block
        OpName %Block \"1 {NAME}\"\n OpName %data \"{NAME}\"\n OpMemberName %Block 0 \"{NAME}\"
        OpMemberDecorate %Block 0 Offset 100\n OpMemberDecorate %Block 2 Offset 64\n OpMemberDecorate %Block 1 Offset 8
        OpMemberDecorate %Block 1 RowMajor\n OpMemberDecorate %Block 1 MatrixStride 16
        %to_block = OpTypePointer StorageBuffer %Block\n %data = OpVariable %to_block StorageBuffer
        OpDecorate %data DescriptorSet 0\n OpDecorate %data Binding 0\n; include: main
        %first = OpAccessChain %_ptr_StorageBuffer_float %data %uint_0\n OpStore %first %float_1\n; include: end"
    ));
    let pipeline = compile(&[cs("a.spv", &kernel)]);
    compile_rust(&pipeline, "");
    let header = pipeline.c_header();
    assert!(header.contains("float member8[3][4];") && header.contains("float member64[2][3];"), "{header}");
    assert!(!header.contains("<x>") && header.is_ascii() && !pipeline.json().contains('\u{1b}'));
    let json: serde_json::Value = serde_json::from_str(&pipeline.json()).unwrap();
    assert_eq!(json["bindings"][0]["name"], NAME);
}

#[test]
fn the_page_of_pipelines_shows_the_example_and_its_header() {
    let page = include_str!("../../../docs/pipelines.md");
    let text = include_str!("../../../examples/pipelines/sprite.wgsl");
    assert!(page.contains(text));
    let header = compile(&[vs("a", text), ps("a", text)]).c_header();
    let (shown, _) = page.split_once("```c\n").and_then(|(_, rest)| rest.split_once("```")).unwrap();
    assert_eq!(shown.lines().find(|line| !header.contains(line)), None);
}
