//! What `reflect` and `inspect` show of compiled shaders. Offsets are worked out from each language's rules.

use dixel::{BindingInfo, Compiler, MemberInfo, Options, PartCode, ShaderInfo, SubobjectKind};
use dixel_testing::reflected::{self, Sample};
use dixel_testing::scratch;
use expect_test::{expect, expect_file};
use serde_json::Value;

#[track_caller]
fn hlsl(source: &str, flags: &str) -> Vec<u8> {
    let scratch = scratch!();
    scratch.write("a.hlsl", source).run(&format!("dxc a.hlsl {flags} -Fo a.dxil")).succeeds();
    scratch.read("a.dxil")
}

#[track_caller]
fn sample(sample: &Sample) -> Vec<u8> {
    hlsl(sample.source, sample.flags())
}

#[track_caller]
fn compiled(source: &str) -> Vec<u8> {
    Compiler::new().compile(source.as_bytes(), &Options::default()).unwrap()
}

#[track_caller]
fn shader(container: &[u8]) -> ShaderInfo {
    dixel::reflect(container).unwrap().shader.unwrap()
}

#[track_caller]
fn binding(container: &[u8], name: &str) -> BindingInfo {
    shader(container).bindings.into_iter().find(|binding| binding.name == name).expect("it has this resource")
}

/// Each as `type name@offset+size`, with `!` if it is used, and its own members in braces.
fn spelt(members: &[MemberInfo]) -> String {
    let spell = |member: &MemberInfo| {
        let MemberInfo { name, ty, offset, size, .. } = member;
        let used = if member.is_used == Some(true) { "!" } else { "" };
        let inner = if ty.members().is_empty() { String::new() } else { format!(" {{ {} }}", spelt(ty.members())) };
        format!("{ty} {name}@{offset}+{size}{used}{inner}")
    };
    members.iter().map(spell).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn members(container: &[u8], name: &str) -> String {
    spelt(binding(container, name).members())
}

#[track_caller]
fn used(container: &[u8]) -> Vec<String> {
    let variables = shader(container).bindings.remove(0).members().to_vec();
    variables.into_iter().filter(|variable| variable.is_used == Some(true)).map(|variable| variable.name).collect()
}

#[test]
fn constant_buffers_have_their_variables_in_rows() {
    let container = sample(&reflected::BUFFERS);
    assert_eq!(
        members(&container, "Frame"),
        "float time@0+4, float3 eye@4+12!, float[2][3] weights@16+84, bool is_lit@100+4, row_major float3x4 view@112+48!, \
         Light sun@160+60! { Base Base@0+12 { float3 position@0+12 }, float range@12+4, float2x3 cone@16+40, uint mode@56+4 }, \
         int64_t seed@224+8"
    );
    assert_eq!(members(&container, "$Globals"), "float exposure@0+4!, Nothing nothing@4+0, min16float2 rough@16+8");
    assert_eq!(members(&container, "Placed"), "float late@36+4!, float2 early@8+8");
    assert_eq!(members(&container, "Table"), "float4[4] rows@0+64!, float unread@64+4");
    assert_eq!(binding(&container, "Frame").members()[2].ty.array_stride, Some(16));
}

#[test]
fn structured_buffers_have_their_members_packed() {
    let container = sample(&reflected::BUFFERS);
    assert_eq!(
        members(&container, "nodes"),
        "Pair<vector<unsigned int, 2> > links@0+16 { uint2 first@0+8, uint2 second@8+8 }, double weight@16+8, \
         Light[2] lights@24+88 { Base Base@0+12 { float3 position@0+12 }, float range@12+4, float2x3 cone@16+24, uint mode@40+4 }"
    );
    let nodes = binding(&container, "nodes");
    assert_eq!((nodes.content.as_ref().unwrap().name().as_str(), nodes.size), ("Scene::Node", Some(112)));
    assert_eq!(nodes.members()[2].ty.array_stride, Some(44));
    let turns = binding(&container, "turns");
    assert_eq!((turns.content.unwrap().to_string().as_str(), turns.array_dimensions), ("float2x2", 2));
}

#[test]
fn bit_fields_belong_to_their_words() {
    let flags = binding(&sample(&reflected::BUFFERS), "flags");
    let words = flags.members()[0].ty.members().iter();
    let parts =
        words.flat_map(|word| word.bit_fields.iter().map(|part| (&*part.name, word.offset, part.offset, part.width)));
    assert_eq!(parts.collect::<Vec<_>>(), [("low", 0, 0, 3), ("", 0, 3, 2), ("middle", 0, 5, 9), ("high", 4, 0, 30)]);
}

#[test]
fn unread_halves_keep_their_sizes_and_need_no_feature() {
    let container = sample(&reflected::HALVES);
    assert_eq!(
        members(&container, "Halves"),
        "float16_t first@0+2, float16_t3 second@2+6, float scale@8+4!, \
         Small small@16+22 { float16_t a@0+2, float3 b@4+12, uint16_t3 c@16+6 }"
    );
    assert_eq!(shader(&container).features, 0);
}

#[test]
fn a_variable_is_used_only_if_code_that_reads_it_is_left() {
    let with = |body: &str| {
        let buffer = "cbuffer B { float4 before[2]; float4 list[4]; float4x4 turn; float4 lanes; float last; };";
        used(&hlsl(&format!("{buffer} float4 main(uint i : I) : SV_Target {{ {body} }}"), "-T ps_6_0"))
    };
    assert_eq!(with("float4 dead = lanes + list[i]; return last;"), ["last"]);
    assert_eq!(with("return turn[3][0] + before[1];"), ["before", "turn"]);
    assert_eq!(with("return lanes[i];"), ["lanes"]);
    assert_eq!(with("return list[i];"), ["list"]);
    // The constant part of these rows lies in a neighbour.
    assert!(with("return list[i - 1];").contains(&"list".to_owned()));
    assert!(with("return list[i + 5];").contains(&"list".to_owned()));
}

#[test]
fn wgsl_keeps_its_own_offsets() {
    let container = compiled(
        "struct Light { @size(32) colour: vec3f, @size(32) range: f32 }
         struct Scene { view: mat4x3f, turn: mat2x2f, lights: array<Light, 2>, spare: array<vec4u, 3>, count: i32 }
         @group(0) @binding(0) var<uniform> scene: Scene;
         @group(0) @binding(1) var<uniform> tint: vec4f;
         @fragment fn main() -> @location(0) vec4f { return tint * scene.lights[scene.count].range; }",
    );
    // HLSL has no matrix with columns 8 bytes apart, and no array of this stride.
    let light = "{ float3 colour@0+12, float range@32+4 }";
    assert_eq!(
        members(&container, "scene"),
        format!(
            "float3x4 view@0+60, Elements turn@64+16 {{ float2 _0@0+8, float2 _1@8+8 }}, \
             Elements lights@80+100! {{ Light _0@0+36 {light}, Light _1@64+36 {light} }}, uint4[3] spare@208+48, int count@256+4!"
        )
    );
    assert_eq!(members(&container, "tint"), "float4 tint@0+16!");
}

/// A kernel that copies the variable `fog` of a buffer `Sky` with this content into a structured buffer.
fn llvm(types: &str, content: &str, list: &str) -> Vec<u8> {
    let sky = format!(r#"target("dx.CBuffer", {content})"#);
    let items = r#"target("dx.RawBuffer", %struct.Item, 1, 0)"#;
    compiled(&format!(
        r#"target triple = "dxil-pc-shadermodel6.0-compute"
        {types}
        %struct.Item = type {{ float, <3 x float>, i8, double }}
        @Sky.cb = internal global {sky} poison
        @stars = external addrspace(2) global {list}
        @fog = external addrspace(2) global float
        @sky.name = private constant [4 x i8] c"Sky\00"
        @items.name = private constant [6 x i8] c"items\00"
        define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {{
          %sky = call {sky} @llvm.dx.resource.handlefrombinding.sky(i32 0, i32 0, i32 1, i32 0, ptr @sky.name)
          store {sky} %sky, ptr @Sky.cb
          %items = call {items} @llvm.dx.resource.handlefrombinding.items(i32 0, i32 0, i32 1, i32 0, ptr @items.name)
          %item = call ptr @llvm.dx.resource.getpointer.items({items} %items, i32 0)
          %fog = load float, ptr addrspace(2) @fog
          store float %fog, ptr %item
          ret void
        }}
        declare {sky} @llvm.dx.resource.handlefrombinding.sky(i32, i32, i32, i32, ptr)
        declare {items} @llvm.dx.resource.handlefrombinding.items(i32, i32, i32, i32, ptr)
        declare ptr @llvm.dx.resource.getpointer.items({items}, i32)
        !hlsl.cbs = !{{!0}}
        !0 = !{{ptr @Sky.cb, ptr addrspace(2) @stars, null, ptr addrspace(2) @fog}}"#
    ))
}

#[test]
fn llvm_ir_has_the_names_of_variables_in_both_of_clangs_layouts() {
    let list = r#"<{ [2 x <{ <2 x float>, target("dx.Padding", 8) }>], <2 x float> }>"#;
    let padded = llvm(&format!(r#"%Sky = type <{{ {list}, i32, target("dx.Padding", 4), float }}>"#), "%Sky", list);
    let list = "[3 x <2 x float>]";
    let described =
        llvm(&format!("%Sky = type <{{ {list}, i32, float }}>"), r#"target("dx.Layout", %Sky, 52, 0, 40, 48)"#, list);
    for container in [padded, described] {
        assert_eq!(members(&container, "Sky"), "float2[3] stars@0+40, int _1@40+4, float fog@48+4!");
        // The vector is aligned to 16 bytes and takes as many, and HLSL has no type for the byte.
        assert_eq!(
            members(&container, "items"),
            "float _0@0+4, uint[3] _padding4@4+12, float3 _1@16+12, uint[3] _padding28@28+12, double _3@40+8"
        );
    }
}

#[test]
fn a_library_has_exports_and_subobjects() {
    let library = shader(&sample(&reflected::LIBRARY));
    let export = |name| library.exports.iter().find(|export| export.name == name).unwrap();
    let uses = |name| export(name).bindings.iter().map(|&at| &*library.bindings[at].name).collect::<Vec<_>>();
    assert_eq!(export("Tone::map").declaration.as_deref(), Some("float3 Tone::map(float3, inout uint)"));
    assert_eq!((uses("Tone::map"), &export("Tone::map").imports[..]), (vec!["Sky"], &["shadow".to_owned()][..]));
    assert_eq!((uses("generate"), uses("hit")), (vec!["world", "picture"], vec![]));
    let hit = library.entry_points.iter().find(|entry| entry.source_name == "hit").unwrap();
    assert_eq!((hit.payload_size, hit.attribute_size, &hit.name), (Some(20), Some(8), &export("hit").symbol));

    let declarations: Vec<_> = library.subobjects.iter().map(ToString::to_string).collect();
    let mut written: Vec<_> =
        reflected::LIBRARY.source.lines().skip_while(|line| !line.starts_with("StateObject")).collect();
    written.sort_by_key(|line| declarations.iter().position(|found| found == line));
    assert_eq!(declarations, written);
    assert!(
        library
            .subobjects
            .iter()
            .any(|one| matches!(one.kind, SubobjectKind::ShaderConfig { max_payload_size: 20, .. }))
    );
}

#[test]
fn instructions_are_counted_by_kind() {
    let source =
        "groupshared uint counts[8]; RWByteAddressBuffer results; Texture2D<float> heights; SamplerState smooth;
        [numthreads(8, 1, 1)] void main(uint at : SV_GroupIndex) {
            counts[at] = asuint(sqrt(heights.SampleLevel(smooth, 0, 0)));
            GroupMemoryBarrierWithGroupSync();
            results.InterlockedAdd(0, counts[at ^ 1]);
        }";
    let mut counters = shader(&hlsl(source, "-T cs_6_0")).counters;
    assert!(counters.remove("insts").is_some_and(|count| count > 10));
    expect![[r#"{"array_tgsm_bytes": 32, "array_tgsm_ldst": 2, "atomic": 1, "barrier": 1, "floats": 1, "tex_norm": 1, "uints": 1}"#]]
        .assert_eq(&format!("{counters:?}"));
}

#[test]
fn old_validators_lose_no_mask() {
    let container = hlsl(reflected::HALVES.source, "-T vs_6_2 -enable-16bit-types -validator-version 1.4");
    let separate = dixel::separate_reflection(&container).unwrap();
    for input in [&separate, &dixel::remove_part(&container, PartCode::STAT).unwrap(), &container] {
        let masks: Vec<_> = shader(input).entry_points[0].inputs.iter().map(|input| input.used_columns).collect();
        assert_eq!(masks, [0b101, 0]);
    }
}

#[test]
fn reflection_survives_separating_recompiling_and_linking() {
    let container = sample(&reflected::BUFFERS);
    let separate = dixel::separate_reflection(&container).unwrap();
    let recompiled = Compiler::new().compile(&container, &Options::default()).unwrap();
    for copy in [&separate, dixel::extract_part(&container, PartCode::STAT).unwrap(), &recompiled] {
        assert_eq!(shader(copy).bindings, shader(&container).bindings);
    }
    let library = sample(&reflected::LIBRARY);
    assert_eq!(shader(&dixel::separate_reflection(&library).unwrap()).exports, shader(&library).exports);

    let buffer = "cbuffer Sky : register(b0) { float4 zenith; float4 horizon; };";
    let other = hlsl(&format!("{buffer} export float shadow(float3 at) {{ return horizon.x; }}"), "-T lib_6_5");
    let mut options = Options::default();
    options.profile = "lib_6_5".parse().ok();
    let linked =
        Compiler::new().link(&[dixel::Library::new("a", &library), dixel::Library::new("b", &other)], &options);
    assert_eq!(
        (used(&library), used(&linked.unwrap())),
        (vec!["zenith".into()], vec!["zenith".into(), "horizon".into()])
    );
}

#[test]
fn options_leave_out_the_part_or_the_names() {
    let source =
        b"@group(0) @binding(0) var<uniform> tint: vec4f; @fragment fn main() -> @location(0) vec4f { return tint; }";
    let mut options = Options::default();
    options.omit_reflection = true;
    let bare = Compiler::new().compile(source, &options).unwrap();
    assert!(dixel::extract_part(&bare, PartCode::STAT).is_err() && binding(&bare, "tint").content.is_none());

    options.omit_reflection = false;
    options.strip_resource_names = true;
    let nameless = Compiler::new().compile(source, &options).unwrap();
    assert_eq!(members(&nameless, "tint"), "float4 tint@0+16!");
    assert_eq!(shader(&dixel::remove_part(&nameless, PartCode::STAT).unwrap()).bindings[0].name, "");
}

#[test]
fn damage_to_the_part_costs_only_what_it_held() {
    let container = sample(&reflected::BUFFERS);
    let stat = dixel::extract_part(&container, PartCode::STAT).unwrap();
    for at in (0..stat.len()).step_by(13) {
        let mut damaged = stat.to_vec();
        damaged[at] ^= 0x24;
        match dixel::reflect(&dixel::add_part(&container, PartCode::STAT, &damaged).unwrap()) {
            Ok(reflection) => assert_eq!(reflection.shader.unwrap().bindings.len(), 8),
            Err(error) => assert_eq!(error.code(), "limit"),
        }
    }
}

#[test]
fn structs_that_spell_out_to_millions_of_members_are_refused() {
    // 100 structs around a float, then 11 levels that each double it: 200,000 members in each of six buffers.
    let level = |number| format!("struct S{number} {{ S{} a{}; }};", number - 1, if number > 100 { ", b" } else { "" });
    let levels: String = (1..=111).map(level).collect();
    let buffers: String =
        (0..6).map(|number| format!("cbuffer B{number} {{ S111 tower{number}; float x{number}; }};")).collect();
    let main = "float main() : SV_Target { return x0 + x1 + x2 + x3 + x4 + x5; }";
    let source = format!("struct S0 {{ float a; }}; {levels} {buffers} {main}");
    scratch!().pipe("inspect -", hlsl(&source, "-T ps_6_0")).refuses("limit");
}

#[test]
fn inspect_shows_each_kind_of_thing() {
    let mut shown = String::new();
    let mut values = Vec::new();
    for container in reflected::ALL.iter().map(sample) {
        let tables = scratch!().pipe("inspect -", &container).succeeds();
        // The summary and the parts change with the bytes of the code.
        let tables: Vec<_> = tables.split("\n\n").collect();
        shown += &(tables[1..tables.len() - 1].join("\n\n") + "\n\n---\n\n");
        let mut described: Value =
            serde_json::from_str(&scratch!().pipe("inspect - --json", &container).succeeds()).unwrap();
        described["shader"]["counters"].take();
        values.push(described);
    }
    expect_file!["reflection.txt"].assert_eq(&shown);
    let frame = &values[0]["shader"]["bindings"][1]["members"][4];
    assert_eq!((&frame["name"], &frame["offset"], &frame["is_used"]), (&"view".into(), &112.into(), &true.into()));
    assert_eq!((&frame["type"]["name"], &frame["type"]["class"]), (&"float3x4".into(), &"row_major".into()));
    assert_documented(values);
}

#[track_caller]
pub fn assert_documented(mut values: Vec<Value>) {
    let manual = include_str!("../../docs/reflection.md");
    while let Some(value) = values.pop() {
        for (key, value) in value.as_object().into_iter().flatten() {
            assert!(manual.contains(&format!("`{key}`")), "the manual lacks `{key}`");
            values.push(value.clone());
        }
        values.extend(value.as_array().into_iter().flatten().cloned());
    }
}
