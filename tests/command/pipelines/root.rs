//! The root signature: one that is made, and one that a source has.

use dixel::pipeline::RootPlace;

use super::*;

#[test]
fn each_group_has_a_table_with_the_narrowest_visibility() {
    let text = "
        @group(0) @binding(0) var<uniform> both: vec4f;
        @group(2) @binding(4) var<storage> corners: array<vec4f>;
        @group(1) @binding(1) var nearest: sampler;
        @group(1) @binding(0) var picture: texture_2d<f32>;
        @group(3) @binding(0) var<uniform> unused: f32;
        var<immediate> tint: vec3f;
        @vertex fn place(@builtin(vertex_index) id: u32) -> @builtin(position) vec4f { return corners[id] + both; }
        @fragment fn paint() -> @location(0) vec4f { return textureSample(picture, nearest, both.xy) * tint.x; }";
    let text = compile(&[vs("a", text), ps("a", text)]).root_signature.to_string();
    let text =
        text.replace(", flags = DESCRIPTORS_VOLATILE", "").replace(" | DATA_VOLATILE", "").replace("SHADER_", "");
    let wanted = "\
        RootFlags(DENY_HULL_ROOT_ACCESS | DENY_DOMAIN_ROOT_ACCESS | DENY_GEOMETRY_ROOT_ACCESS),\n\
        RootConstants(b0, num32BitConstants = 3, space = 254, visibility = VISIBILITY_PIXEL),\n\
        RootConstants(b1, num32BitConstants = 3, space = 254, visibility = VISIBILITY_VERTEX),\n\
        DescriptorTable(CBV(b0)),\n\
        DescriptorTable(SRV(t0, space = 1), visibility = VISIBILITY_PIXEL),\n\
        DescriptorTable(Sampler(s1, space = 1), visibility = VISIBILITY_PIXEL),\n\
        DescriptorTable(SRV(t4, space = 2), visibility = VISIBILITY_VERTEX)";
    assert_eq!(text, wanted);
}

#[test]
fn a_root_signature_has_64_words() {
    let kernel = |words| {
        format!(
            "@group(0) @binding(0) var<storage, read_write> out: f32; struct P {{ all: array<f32, {words}> }}
            var<immediate> p: P; @compute @workgroup_size(1) fn main() {{ out = p.all[1]; }}"
        )
    };
    compile(&[cs("a.wgsl", &kernel(63))]);
    assert_eq!(line_of(&refusal(&[cs("a.wgsl", &kernel(64))], "pipeline.root-size")), "a.wgsl:2");
}

fn signed(declarations: &str, signature: &str) -> String {
    format!("{declarations} [RootSignature(\"{signature}\")]")
}

#[test]
fn the_files_say_where_bindings_are_in_the_root_signature_of_a_source() {
    let signature = "\
        CBV(b0, visibility = SHADER_VISIBILITY_VERTEX), StaticSampler(s1), StaticSampler(s0), \
        DescriptorTable(UAV(u0, numDescriptors = 2), SRV(t1, numDescriptors = 8)), \
        RootConstants(b0, num32BitConstants = 2, visibility = SHADER_VISIBILITY_PIXEL)";
    let texts = hlsl_pair(
        [&signed("cbuffer V : register(b0) { float4 at; };", signature), "at"],
        ["cbuffer P : register(b0) { float2 uv; }; Texture2D t : register(t4); SamplerState s;", "t.Sample(s, uv)"],
    );
    let pipeline = compile(&hlsl(&texts));
    let places: Vec<_> = pipeline.bindings.iter().map(|binding| (&*binding.name, binding.place)).collect();
    let wanted = [
        ("V", RootPlace::Descriptor { parameter: 0 }),
        ("t", RootPlace::Table { parameter: 1, offset: 5 }),
        ("P", RootPlace::Constants { parameter: 2 }),
        ("s", RootPlace::StaticSampler { index: 1 }),
    ];
    assert_eq!(places, wanted);
    let header = pipeline.c_header();
    for line in ["PIPELINE_T_OFFSET = 5,", "PIPELINE_ROOT_SIZE_1 = 10,", "S_STATIC_SAMPLER = 1,", "(struct P) == 8"] {
        assert!(header.contains(line), "{line}");
    }
    super::host::compile_rust(
        &pipeline,
        "const _: () = assert!(bindings::T.offset == 5 && bindings::S.static_sampler == 1);",
    );
}

#[test]
fn a_root_signature_of_a_source_must_serve_every_stage() {
    let buffer = "cbuffer P { float4 tint; };";
    let cases = [
        ("CBV(b0, visibility = SHADER_VISIBILITY_VERTEX)", [buffer, "tint"], "rootsig.uncovered", 1),
        ("RootConstants(b0, num32BitConstants = 3)", [buffer, "tint"], "pipeline.root-constants", 1),
        ("CBV(b0)", ["[RootSignature(\"CBV(b1)\")]", "1"], "pipeline.root-differs", 2),
        ("CBV(b0)", ["", "((Buffer<float>)ResourceDescriptorHeap[0])[0]"], "pipeline.root-heap", 2),
    ];
    for (signature, pixel, code, line) in cases {
        let texts = hlsl_pair([&signed("", signature), "1"], pixel);
        assert_eq!(line_of(&refusal(&hlsl(&texts), code)), format!("p.hlsl:{line}"));
    }
    let large = signed("", "CBV(b1), RootConstants(b0, num32BitConstants = 63)");
    refusal(&hlsl(&hlsl_pair([&large, "1"], ["", "1"])), "pipeline.root-size");
}
