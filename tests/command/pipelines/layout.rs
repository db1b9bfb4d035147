//! One layout for all stages.

use dixel::{Bindings, WgpuEntry, WgpuKind, WgpuLayout};

use super::*;

#[test]
fn what_hlsl_leaves_open_has_one_register_in_all_stages() {
    let texts = hlsl_pair(
        ["Buffer<float> shared_, own[3], placed; float loose;", "shared_[0] + own[2][0] + placed[0] + loose"],
        [
            "Buffer<float> first, shared_, placed : register(t1); float4 other;",
            "first[0] + shared_[0] + placed[0] + other",
        ],
    );
    let pipeline = compile(&hlsl(&texts));
    let wanted = ["$Globals b0,0", "$Globals b1,0", "shared_ t0,0", "placed t1,0", "first t2,0", "own t3,0"];
    assert_eq!(registers(&pipeline), wanted);
    assert_eq!(pipeline.bindings[2].stages, [Stage::Vertex, Stage::Pixel]);
    assert!(pipeline.rust_module().contains("GLOBALS_VS") && pipeline.rust_module().contains("GLOBALS_PS"));
}

#[test]
fn namespaces_keep_resources_apart() {
    const BOTH: &str = "namespace a { Buffer<float> b; } namespace c { Buffer<float> b; }";
    assert_eq!(
        registers(&compile(&hlsl(&hlsl_pair([BOTH, "a::b[0]"], [BOTH, "c::b[0]"])))),
        ["a::b t0,0", "c::b t1,0"]
    );
}

#[test]
fn arrays_get_room_also_from_another_file() {
    let array = |binding, length| {
        format!("@group(0) @binding({binding}) var a{binding}: binding_array<texture_2d<f32>{length}>;")
    };
    let arrays = [array(0, ", 4"), array(2, ""), array(3, "")].concat();
    let texts = wgsl_pair(
        [&arrays, "textureLoad(a0[3], vec2(0), 0) + textureLoad(a2[9], vec2(0), 0) + textureLoad(a3[9], vec2(0), 0)"],
        ["@group(0) @binding(1) var single: texture_2d<f32>;", "textureLoad(single, vec2(0), 0)"],
    );
    let pipeline = compile(&wgsl(&texts));
    assert_eq!(registers(&pipeline), ["a0 t2,0", "single t1,0", "a2 t6,0", "a3 t0,1"]);
    let places: Vec<_> = pipeline.bindings.iter().map(|binding| format!("{:?}", binding.place)).collect();
    let table = |(parameter, offset)| format!("Table {{ parameter: {parameter}, offset: {offset} }}");
    assert_eq!(places, [(0, 0), (0, 4), (0, 5), (1, 0)].map(table));

    let texts = hlsl_pair(["Buffer<float> a[];", "a[5][0]"], ["Buffer<float> b[], c;", "b[5][0] + c[0]"]);
    assert_eq!(registers(&compile(&hlsl(&texts))), ["c t0,0", "a t1,0", "b t0,1"]);
}

#[test]
fn alone_an_array_is_refused_beside_a_neighbour_that_another_file_may_use() {
    let both =
        "@group(0) @binding(0) var a: binding_array<texture_2d<f32>, 4>; @group(0) @binding(1) var b: texture_2d<f32>;";
    let [vertex, _] = wgsl_pair([both, "textureLoad(a[3], vec2(0), 0)"], ["", ""]);
    assert_eq!(Compiler::new().compile(vertex.as_bytes(), &Options::default()).unwrap_err().code(), "bindings.array");
}

#[test]
fn declarations_that_disagree_are_an_error_that_shows_both() {
    let in_hlsl = [
        (["Buffer<float> a;", "a[0]"], ["Buffer<int> a;", "a[0]"]),
        (["Buffer<float> a;", "a[0]"], ["RWBuffer<float> a;", "a[0]"]),
        (["Buffer<float> a[2];", "a[0][0]"], ["Buffer<float> a[3];", "a[0][0]"]),
        (["Buffer<float> a : register(t0);", "a[0]"], ["Buffer<float> a : register(t1);", "a[0]"]),
        (["Buffer<float> a : register(t0);", "a[0]"], ["Buffer<float> b : register(t0);", "b[0]"]),
        (["cbuffer C { float a, b; };", "a"], ["cbuffer C { float b, a; };", "a"]),
        (["cbuffer C { float a; };", "a"], ["cbuffer C { float a, b; };", "a"]),
        (["cbuffer C { float4x4 a; };", "a[0]"], ["cbuffer C { row_major float4x4 a; };", "a[0]"]),
        (["StructuredBuffer<float> a;", "a[0]"], ["StructuredBuffer<uint> a;", "a[0]"]),
    ];
    let in_wgsl = [
        (["var<uniform> a: vec4f;", "a"], ["var<uniform> a: vec4u;", "vec4f(a)"]),
        (["var<uniform> a: vec4f;", "a"], ["var<storage> a: vec4f;", "a"]),
        (["var<storage> a: array<vec4f>;", "a[0]"], ["var<storage> a: array<f32>;", "vec4(a[0])"]),
        (["var<storage> a: vec4f;", "a"], ["var a: texture_1d<f32>;", "textureLoad(a, 0, 0)"]),
        (
            ["var<uniform> a: S; struct S { x: f32, y: f32 }", "vec4(a.x)"],
            ["var<uniform> a: S; struct S { y: f32, x: f32 }", "vec4(a.x)"],
        ),
    ];
    let check = |sources: &[Source]| {
        let error = refusal(sources, "pipeline.binding");
        assert_eq!(line_of(&error), format!("{}:1", sources[1].name));
        assert_eq!(error.labels()[0].location.file.as_deref(), Some(sources[0].name));
    };
    in_hlsl.into_iter().for_each(|(vertex, pixel)| check(&hlsl(&hlsl_pair(vertex, pixel))));
    for ([vertex, position], [pixel, colour]) in in_wgsl {
        let [vertex, pixel] = [vertex, pixel].map(|variable| format!("@group(0) @binding(0) {variable}"));
        check(&wgsl(&wgsl_pair([&vertex, position], [&pixel, colour])));
    }
    let covering =
        hlsl_pair(["Buffer<float> a[2] : register(t0);", "a[0][0]"], ["Buffer<float> b : register(t1);", "b[0]"]);
    refusal(&hlsl(&covering), "resource.overlap");
}

#[test]
fn languages_share_a_buffer_by_its_register_or_its_name() {
    let look = "struct Look { m: mat4x4f, tint: vec3f, size: f32 } @group(1) @binding(2) var<uniform> look: Look;";
    let [_, pixel] = wgsl_pair(["", ""], [look, "vec4(look.size)"]);
    for (buffer, names) in [("Other : register(b2, space1)", 2), ("look", 1)] {
        let buffer = format!("cbuffer {buffer} {{ float4x4 m; float3 tint; float size; }};");
        let [vertex, _] = hlsl_pair([&buffer, "size"], ["", ""]);
        let pipeline = compile(&[vs("v.hlsl", &vertex), ps("p.wgsl", &pixel)]);
        assert_eq!((pipeline.bindings.len(), pipeline.root_signature.parameters.len()), (names, 1));
        assert!(registers(&pipeline).iter().all(|binding| binding.ends_with("b2,1")));
    }
}

#[test]
fn immediates_have_the_members_of_all_stages() {
    let immediates = |members| format!("struct P {{ {members} }} var<immediate> p: P;");
    let short = immediates("a: f32");
    let pipeline = compile(&wgsl(&wgsl_pair([&short, "vec4(p.a)"], [&immediates("a: f32, b: vec4f"), "p.b"])));
    assert!(pipeline.root_signature.to_string().contains("num32BitConstants = 8"));
    assert_eq!(pipeline.c_header().matches("typedef struct").count(), 1);
    refusal(&wgsl(&wgsl_pair([&short, "vec4(p.a)"], [&immediates("b: vec4f"), "p.b"])), "pipeline.binding");
}

#[test]
fn wgpus_layout_holds_the_bindings_of_all_files() {
    let shared = "@group(0) @binding(1) var<uniform> both: vec4f;";
    let texts = wgsl_pair(
        [&format!("{shared} @group(0) @binding(0) var<uniform> own: vec4f;"), "own + both"],
        [shared, "both"],
    );
    let mut options = Options::default();
    options.bindings = Bindings::Wgpu { layout: None };
    assert_eq!(registers(&compile_with(&wgsl(&texts), &options)), ["own b0,0", "both b1,0"]);
    // Alone, the second file would give the buffer b0.
    let alone =
        |options: &Options| Compiler::new().compile(texts[1].as_bytes(), options).map_err(|it| raised(it.code()));
    assert_eq!(alone(&options), Err("bindings.other-stages"));

    let mut layout = WgpuLayout::default();
    let mut dynamic = WgpuEntry::new(WgpuKind::Uniform);
    dynamic.has_dynamic_offset = true;
    layout.insert(0, 0, dynamic);
    layout.insert(0, 1, WgpuEntry::new(WgpuKind::Uniform));
    options.bindings = Bindings::WgpuLayout(layout.clone());
    assert_eq!(registers(&compile_with(&wgsl(&texts), &options)), ["own b1,0", "both b0,0"]);
    let typed = alone(&options).unwrap();
    options.bindings = Bindings::Wgpu { layout: Some("0 0 uniform dynamic\n0 1 uniform".into()) };
    assert_eq!(alone(&options), Ok(typed));

    dynamic.kind = WgpuKind::Texture;
    layout.insert(0, 0, dynamic);
    options.bindings = Bindings::WgpuLayout(layout);
    assert_eq!(alone(&options), Err("bindings.layout-entry"));
}
