//! `as` gives a library the same `RDAT` as DXC does.

use dixel::{PartCode, extract_part};
use dixel_testing::{dxc, scratch};

const RAY_TRACING: &str = r#"
    GlobalRootSignature global = { "UAV(u0)" };
    LocalRootSignature local = { "CBV(b0)" };
    SubobjectToExportsAssociation link = { "local", "group;sky" };
    TriangleHitGroup group = { "", "shade" };
    RaytracingShaderConfig sizes = { 16, 8 };
    RaytracingPipelineConfig depth = { 2 };

    struct Payload { float4 colour; };
    RaytracingAccelerationStructure scene;
    RWStructuredBuffer<float4> results[4];
    cbuffer Light { float4 tint; };
    float4 elsewhere(float4 colour);

    export double halve(double value) { return WaveActiveSum(value) / 2.5; }
    [shader("miss")] void sky(inout Payload payload) { payload.colour = elsewhere(tint); }
    [shader("closesthit")] void shade(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
        payload.colour = hit.barycentrics.xyxy;
    }
    [shader("raygeneration")] void start() {
        Payload payload = { tint };
        TraceRay(scene, 0, 255, 0, 1, 0, (RayDesc)1, payload);
        results[1][results[1].IncrementCounter()] = payload.colour;
    }"#;

const WORK_GRAPH: &str = r#"
    struct Job { uint item; uint2 grid : SV_DispatchGrid; };
    groupshared uint items[8];

    [Shader("node")] [NodeLaunch("broadcasting")] [NodeMaxDispatchGrid(4, 4, 1)] [NumThreads(8, 1, 1)]
    [NodeIsProgramEntry] [NodeID("first", 2)] [WaveSize(8, 32)]
    void spread(
        uint thread : SV_GroupIndex,
        DispatchNodeInputRecord<Job> job,
        [MaxRecords(8)] NodeOutput<Job> next,
        [MaxRecordsSharedWith(next)] [NodeArraySize(3)] [AllowSparseNodes] EmptyNodeOutputArray others)
    {
        items[thread] = job.Get().item;
        GroupMemoryBarrierWithGroupSync();
        others[items[7 - thread]].ThreadIncrementOutputCount(1);
    }"#;

fn assert_same_part(source: &str, flags: &str) {
    let theirs = dxc::compile(source, flags).unwrap();
    let scratch = scratch!();
    scratch.write("theirs.dxil", &theirs).write("a.ll", dxc::disassemble(&theirs).unwrap());
    scratch.run("as a.ll --parts-from theirs.dxil -o ours.dxil").succeeds();
    let ours = scratch.read("ours.dxil");
    assert_eq!(extract_part(&ours, PartCode::RDAT).unwrap(), extract_part(&theirs, PartCode::RDAT).unwrap(), "{flags}");
    dxc::validate(&ours).unwrap();
}

#[test]
fn ray_tracing_libraries_match_for_every_validator() {
    for minor in 4..=8 {
        assert_same_part(RAY_TRACING, &format!("-T lib_6_3 -validator-version 1.{minor}"));
        let payloads = if minor >= 7 { "-disable-payload-qualifiers" } else { "" };
        assert_same_part(RAY_TRACING, &format!("-T lib_6_{minor} -validator-version 1.{minor} {payloads}"));
    }
}

#[test]
fn work_graphs_match() {
    assert_same_part(WORK_GRAPH, "-T lib_6_8");
}
