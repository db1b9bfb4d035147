//! Asking a source what it holds.

use dixel_testing::spirv::assemble;
use dixel_testing::{Scratch, scratch};
use expect_test::expect;
use serde_json::{Value, json};

use crate::shaders::{FAULTY_WGSL, LLVM, WGSL};

fn described(scratch: &Scratch, arguments: &str) -> Value {
    serde_json::from_str(&scratch.run(&format!("inspect --json {arguments}")).succeeds()).unwrap()
}

fn entry_points(scratch: &Scratch, arguments: &str) -> Vec<String> {
    let show =
        |entry: &Value| format!("{} {}", entry["name"].as_str().unwrap(), entry["stage"].as_str().unwrap_or("?"));
    described(scratch, arguments)["entry_points"].as_array().unwrap().iter().map(show).collect()
}

#[test]
fn wgsl_lists_its_overrides_in_the_order_of_the_text() {
    let source = "
        override AREA = SIDE * SIDE;
        @id(7) override SIDE: u32;
        override GAIN = 0.1;
        override BIAS = -3;
        override FAST = true;
        @compute @workgroup_size(SIDE) fn clear() {}
        @vertex fn place() -> @builtin(position) vec4f { return vec4f(GAIN); }";
    expect![[r#"
        Language  WGSL

        Entry point  Stage
        clear        compute
        place        vertex

        Override  Id  Type  Default
        AREA          u32   computed
        SIDE      7   u32   none
        GAIN          f32   0.1
        BIAS          i32   -3
        FAST          bool  true
    "#]]
    .assert_eq(&scratch!().pipe("inspect -", source).succeeds());
}

#[test]
fn spirv_lists_its_specialization_constants() {
    let module = r#"
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint Fragment %main "shade"
        OpName %count "count"
        OpDecorate %count SpecId 3
        OpDecorate %gain SpecId 4
        %count = OpSpecConstant %int -2
        %gain = OpSpecConstant %float 1.5
        %signature = OpTypeFunction %void
        %main = OpFunction %void None %signature
        %start = OpLabel
        OpReturn
        OpFunctionEnd"#;
    let scratch = scratch!();
    assert_eq!(entry_points(scratch.write("a.spv", assemble(module)), "a.spv"), ["shade pixel"]);
    let expected = json!([
        { "name": "count", "id": 3, "type": "i32", "default": -2, "is_required": false },
        { "name": null, "id": 4, "type": "f32", "default": 1.5, "is_required": false },
    ]);
    assert_eq!(described(&scratch, "a.spv")["overrides"], expected);
}

#[test]
fn hlsl_entry_points_are_told_from_helpers() {
    let source = r#"
        #include "header.hlsli"
        struct Vertex { float4 position : SV_Position; float2 uv : TEXCOORD0; };
        struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
        struct Payload { uint id; };
        Vertex moved(Vertex v) { v.position.x += 1; return v; }
        float4 tint(Vertex v) { return v.uv.xyxy; }
        Vertex place(Vertex v) { return moved(v); }
        float4 paint(Vertex v) : SV_TARGET0 { return tint(v); }
        float4 paint_twice(Vertex v) : SV_Target { return 2 * paint(v); }
        void cut(Vertex v) { clip(v.uv.x); }
        Factors factors() { return (Factors)1; }
        [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
        [patchconstantfunc("factors")] Vertex control(InputPatch<Vertex, 3> p) { return p[0]; }
        [domain("tri")] Vertex evaluate(Factors f, const OutputPatch<Vertex, 3> p) { return p[0]; }
        [maxvertexcount(1)] void expand(point Vertex v[1], inout PointStream<Vertex> s) { s.Append(v[0]); }
        void launch() { Payload p = { 1 }; DispatchMesh(1, 1, 1, p); }
        [numthreads(1, 1, 1)] void task() { launch(); }
        [numthreads(1, 1, 1)] [outputtopology("triangle")] void mesh() { SetMeshOutputCounts(0, 0); }
        #ifdef RAYS
        [shader("miss")] void miss(inout Payload p) {}
        #endif
        void main() {}"#;
    let scratch = scratch!();
    scratch.write("a.hlsl", source).write("inc/header.hlsli", "[numthreads(8, 1, 1)] void fill() {}");
    let expected = "fill compute, place vertex, paint pixel, paint_twice pixel, cut pixel, control hull, evaluate domain, \
        expand geometry, task amplification, mesh mesh, miss miss, main ?";
    assert_eq!(entry_points(&scratch, "a.hlsl -I inc -D RAYS").join(", "), expected);
    assert!(scratch.run("inspect a.hlsl").refuses("preprocess.include-missing").contains("a.hlsl:2"));
}

#[test]
fn llvm_and_listings_list_their_entry_points() {
    let scratch = scratch!();
    scratch.write("a.ll", LLVM).run("compile a.ll --emit listing -o listing.ll").succeeds();
    assert_eq!(entry_points(&scratch, "a.ll"), ["main compute"]);
    assert_eq!(entry_points(&scratch, "listing.ll"), ["main compute"]);
    scratch.write("unmarked.ll", "define void @kernel() { ret void }\ndefine internal void @helper() { ret void }");
    assert_eq!(entry_points(&scratch, "unmarked.ll"), ["kernel ?"]);
}

#[test]
fn many_files_are_inspected_past_a_faulty_one() {
    let scratch = scratch!();
    scratch.write("a.wgsl", WGSL).write("bad.wgsl", FAULTY_WGSL).run("compile a.wgsl").succeeds();
    let outcome = scratch.run("inspect --json a.wgsl bad.wgsl a.dxil");
    assert!(!outcome.succeeded && outcome.stderr.contains("bad.wgsl:2:13"), "{}", outcome.stderr);
    let lines = String::from_utf8(outcome.stdout).unwrap();
    let files: Vec<_> =
        lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["file"].clone()).collect();
    assert_eq!(files, ["a.wgsl", "a.dxil"]);
    assert!(scratch.run("inspect a.wgsl a.dxil").succeeds().contains("\n\n==> a.dxil <==\nStage"));
}

#[test]
fn what_is_no_source_is_refused_as_no_container() {
    for content in ["", "; only a comment", "\x7fELF\0\0", "hello"] {
        scratch!().write("a.dxil", content).run("inspect a.dxil").refuses("container.magic");
    }
}
