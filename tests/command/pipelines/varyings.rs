//! What passes between the stages.

use dixel::{ElementInfo, Flip, Language, ShaderModel};
use dixel_testing::spirv::assemble;

use super::*;

fn semantics(elements: &[ElementInfo]) -> Vec<String> {
    elements.iter().map(|element| format!("{}{}", element.semantic, element.indices[0])).collect()
}

fn listing(pipeline: &Pipeline, position: usize) -> String {
    dixel::disassemble(&pipeline.stages[position].container).unwrap()
}

fn of_stages(stages: &[Stage], options: &Options) -> Pipeline {
    compile_with(&stages.iter().map(|&it| Source::new(it, "a.hlsl", STAGES.as_bytes())).collect::<Vec<_>>(), options)
}

#[test]
fn every_combination_of_stages_links_without_what_no_later_stage_reads() {
    use Stage::*;
    let starts: [&[_]; 6] = [
        &[Vertex],
        &[Vertex, Geometry],
        &[Domain, Hull, Vertex],
        &[Vertex, Hull, Domain, Geometry],
        &[Mesh],
        &[Amplification, Mesh],
    ];
    for stages in starts.into_iter().flat_map(|start| [start.to_vec(), [start, &[Pixel]].concat()]) {
        let pipeline = of_stages(&stages, &Options::default());
        assert_eq!(pipeline.stages.len(), stages.len());
        for position in 0..stages.len() {
            let text = listing(&pipeline, position);
            assert!(!text.contains("onlyFor") && !text.contains("UNREAD"), "{stages:?}:\n{text}");
            assert_eq!(
                text.contains("LAYER"),
                stages.contains(&Pixel) && !text.contains("Amplification"),
                "{stages:?}"
            );
        }
    }
}

#[test]
fn a_hull_shader_keeps_what_it_reads_itself_and_has_the_signatures_of_its_domain_shader() {
    let pipeline = of_stages(&[Stage::Vertex, Stage::Hull, Stage::Domain, Stage::Pixel], &Options::default());
    let [hull, domain] = [1, 2].map(|position| entry(&pipeline, position));
    assert_eq!(semantics(&hull.outputs), ["SV_Position0", "UV0", "LAYER0", "WEIGHT0"]);
    assert_eq!(semantics(&hull.patch_constants), ["SV_TessFactor0", "SV_InsideTessFactor0", "SHIFT0"]);
    let places = |all: &[ElementInfo]| all.iter().map(|it| (it.register, it.first_column)).collect::<Vec<_>>();
    assert_eq!(places(&hull.outputs), places(&domain.inputs));
    assert_eq!(places(&hull.patch_constants), places(&domain.patch_constants));
}

#[test]
fn debug_info_changes_no_code() {
    let stages = [Stage::Vertex, Stage::Hull, Stage::Domain, Stage::Geometry, Stage::Pixel];
    let mut options = Options::default();
    options.debug_info = true;
    let (plain, debugged) = (of_stages(&stages, &Options::default()), of_stages(&stages, &options));
    for (plain, debugged) in plain.stages.iter().zip(&debugged.stages) {
        let part = |container, code| dixel::extract_part(container, code).map(Vec::from).ok();
        assert_eq!(part(&plain.container, dixel::PartCode::DXIL), part(&debugged.container, dixel::PartCode::DXIL));
        assert!(part(&debugged.container, dixel::PartCode::ILDB).is_some());
    }
}

#[test]
fn single_components_and_rows_are_dropped_with_the_loops_that_compute_them() {
    let vertex = "
        Buffer<float> costly;
        float4 main(float x : X, uint n : N, out float2 pair : PAIR, out float rows[3] : ROW) : SV_Position {
            pair = float2(cos(x), 0);
            for (uint i = 0; i < n; i++) if (costly[i] > x) pair.y += sin(x * i);
            for (uint row = 0; row < 3; row++) rows[row] = row == 1 ? exp2(x) : tan(x * row + 1);
            return x;
        }";
    let pixel = "float4 main(float rows[3] : ROW, float2 pair : PAIR) : SV_Target { return pair.x + rows[1]; }";
    let text = listing(&compile(&[vs("v.hlsl", vertex), ps("p.hlsl", pixel)]), 0);
    let has = ["Cos(", "Exp(", "Sin(", "Tan(", "costly", " phi "].map(|word| text.contains(word));
    assert_eq!(has, [true, true, false, false, false, false], "{text}");
}

#[test]
fn an_array_may_be_given_or_taken_in_pieces() {
    let whole = "float2 all[2] : A";
    let pieces = ["float2 second : A1", "float2 first : A0"];
    let vertex = |outputs: &str, body| {
        format!("float4 main(out {outputs}, out float b : B) : SV_Position {{ {body}; return b = 1; }}")
    };
    let pixel = |inputs: &str, value| format!("float2 main(float b : B, {inputs}) : SV_Target {{ return {value}; }}");
    compile(&hlsl(&[vertex(whole, "all[0] = all[1] = 2"), pixel(&pieces.join(", "), "first + second + b")]));
    compile(&hlsl(&[vertex(&pieces.join(", out "), "first = second = 2"), pixel(whole, "all[b]")]));
    let uneven = vertex("float2 first : A0, out float2 others[2] : A1", "first = others[0] = others[1] = 2");
    refusal(&hlsl(&[uneven, pixel(whole, "all[b]")]), "pipeline.rows");
}

#[test]
fn a_faulty_input_is_an_error_at_its_line() {
    let vertex = "
        struct Out { float4 at : SV_Position; float3 given : LOC0; float forgotten : LOC1; };
        Out main() { Out result; result.at = 1; result.given = 0; return result; }";
    let cases = [
        (2, "float", "f32", "link.missing"),
        (0, "float2", "vec2f", "link.type"),
        (0, "float4", "vec4f", "link.type"),
        (0, "uint3", "vec3u", "link.type"),
        (1, "float", "f32", "pipeline.unwritten"),
    ];
    for (location, in_hlsl, in_wgsl, code) in cases {
        let pixel = format!(
            "struct In {{\n{in_hlsl} v : LOC{location};\n}};\n{in_hlsl} main(In i) : SV_Target {{ return i.v; }}"
        );
        assert_eq!(line_of(&refusal(&[vs("v.hlsl", vertex), ps("p.hlsl", &pixel)], code)), "p.hlsl:2");
        let pixel = format!(
            "struct In {{\n@location({location}) @interpolate(flat) v: {in_wgsl} }}
            @fragment fn main(i: In) -> @location(0) {in_wgsl} {{ return i.v; }}"
        );
        assert_eq!(line_of(&refusal(&[vs("v.hlsl", vertex), ps("p.wgsl", &pixel)], code)), "p.wgsl:2");
    }
    // A zero is written, and so is what the rasteriser makes up.
    compile(&[
        vs("v.hlsl", vertex),
        ps("p.hlsl", "float3 main(float3 v : LOC0, uint p : SV_PrimitiveID) : SV_Target { return v + p; }"),
    ]);
}

const TEXCOORD_VERTEX: &str = "
    float4 main(out float4 unread : TEXCOORD0, out float2 uv : TEXCOORD1) : SV_Position { unread = 3; uv = 2; return 1; }";
const TEXCOORD_PIXEL: &str = "float2 main(centroid float2 uv : TEXCOORD1) : SV_Target { return uv; }";

#[test]
fn any_language_follows_any_other() {
    let alone = |text: &str, profile: &str| {
        let mut options = Options::default();
        (options.language, options.profile) = (Some(Language::Hlsl), profile.parse().ok());
        Compiler::new().compile(text.as_bytes(), &options).unwrap()
    };
    let wgsl = "
        struct Out { @builtin(position) at: vec4f, @location(0) unread: vec4f, @location(1) uv: vec2f }
        @vertex fn place() -> Out { return Out(vec4(1), vec4(3), vec2(2)); }
        @fragment fn paint(@location(1) uv: vec2f) -> @location(0) vec2f { return uv; }";
    let spirv_vertex = assemble(
        "OpEntryPoint Vertex %main \"main\" %at %uv
        %at = OpVariable %_ptr_Output_v4float Output\n OpDecorate %at BuiltIn Position
        %uv = OpVariable %_ptr_Output_v2float Output\n OpDecorate %uv Location 1
        %zeros = OpConstantNull %v2float\n; include: main\n OpStore %uv %zeros\n; include: end",
    );
    let spirv_pixel = assemble(
        "OpEntryPoint Fragment %main \"main\" %uv %unread %out
        %uv = OpVariable %_ptr_Input_v2float Input\n OpDecorate %uv Location 1
        %unread = OpVariable %_ptr_Input_float Input\n OpDecorate %unread Location 7
        %out = OpVariable %_ptr_Output_v2float Output\n OpDecorate %out Location 0
        ; include: main\n OpCopyMemory %out %uv\n; include: end",
    );
    let [dxil_vertex, dxil_pixel] = [alone(TEXCOORD_VERTEX, "vs_6_6"), alone(TEXCOORD_PIXEL, "ps_6_0")];
    let library = alone(&format!("[shader(\"vertex\")] {TEXCOORD_VERTEX}"), "lib_6_3");
    let listed = dixel::disassemble(&dxil_pixel).unwrap();
    let mut llvm = ps("p.ll", LLVM_PIXEL);
    (llvm.inputs, llvm.outputs) = (Some(vec!["TEXCOORD1".into()]), Some(vec!["SV_Target".into()]));
    let vertices = [
        vs("v.hlsl", TEXCOORD_VERTEX),
        vs("v", wgsl),
        vs("v", &spirv_vertex),
        vs("v", &dxil_vertex),
        vs("v", &library),
    ];
    let pixels = [
        ps("p.hlsl", TEXCOORD_PIXEL),
        ps("p", wgsl),
        ps("p", &spirv_pixel),
        ps("p", &dxil_pixel),
        ps("p", &listed),
        llvm,
    ];
    for vertex in &vertices {
        for pixel in &pixels {
            let pipeline = compile(&[vertex.clone(), pixel.clone()]);
            assert_eq!(entry(&pipeline, 0).outputs.len(), 2);
            assert_eq!(entry(&pipeline, 1).inputs.len(), 1);
        }
    }
    assert_eq!(compile(&[vs("v", &dxil_vertex)]).stages[0].model, ShaderModel::new(6, 6));
    refusal(&[vs("v", &dxil_pixel)], "pipeline.other-stage");
}

const LLVM_PIXEL: &str = r#"
    define void @main() "hlsl.shader"="pixel" {
      %u = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
      call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %u)
      ret void
    }
    declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
    declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)"#;

#[test]
fn the_tessellation_stages_of_spirv_share_their_modes() {
    let vertex = "float4 main(out float value : LOC0) : SV_Position { return value = 1; }";
    let control = assemble("; include: control\n; include: end");
    let evaluation = assemble(
        "OpCapability Tessellation\n OpEntryPoint TessellationEvaluation %main \"main\" %points %at
        OpExecutionMode %main Triangles\n OpExecutionMode %main SpacingEqual\n OpExecutionMode %main VertexOrderCw
        %points = OpVariable %_ptr_Input__arr_float_uint_32 Input\n OpDecorate %points Location 0
        %at = OpVariable %_ptr_Output_v4float Output\n OpDecorate %at BuiltIn Position\n; include: main
        %point = OpAccessChain %_ptr_Input_float %points %uint_2\n %x = OpAccessChain %_ptr_Output_float %at %uint_0
        OpCopyMemory %x %point\n; include: end",
    );
    let sources =
        [vs("v.hlsl", vertex), Source::new(Stage::Hull, "h", &control), Source::new(Stage::Domain, "d", &evaluation)];
    let pipeline = compile(&sources);
    assert_eq!(semantics(&entry(&pipeline, 0).outputs), ["LOC0"]);
    assert_eq!(entry(&pipeline, 2).tessellation.unwrap().input_control_points, 3);
}

#[test]
fn outputs_stay_for_stream_output() {
    let vertex = format!("[RootSignature(\"RootFlags(ALLOW_STREAM_OUTPUT)\")] {TEXCOORD_VERTEX}");
    assert_eq!(entry(&compile(&[vs("v.hlsl", &vertex)]), 0).outputs.len(), 3);
    assert_eq!(entry(&compile(&[vs("v.hlsl", TEXCOORD_VERTEX)]), 0).outputs.len(), 1);
}

#[test]
fn stages_that_make_no_pipeline_are_refused() {
    use Stage::*;
    let lists: [&[_]; 8] = [
        &[],
        &[Pixel],
        &[Vertex, Hull],
        &[Vertex, Domain],
        &[Vertex, Mesh],
        &[Vertex, Compute],
        &[Amplification],
        &[Vertex; 2],
    ];
    for stages in lists {
        refusal(&stages.iter().map(|&stage| Source::new(stage, "a.hlsl", b"")).collect::<Vec<_>>(), "pipeline.stages");
    }
    let quads = STAGES.replace("[domain(\"tri\")]\nPoint Domain(Factors f, float3 at", "struct Quad { float e[4] : SV_TessFactor; float i[2] : SV_InsideTessFactor; };\n[domain(\"quad\")] float4 Quads(Quad q) : SV_Position { return 1; }\nPoint Domain(Factors f, float3 at");
    let mut domain = Source::new(Domain, "d.hlsl", quads.as_bytes());
    domain.entry = Some("Quads");
    refusal(&[vs("a.hlsl", STAGES), Source::new(Hull, "a.hlsl", STAGES.as_bytes()), domain], "link.property");
}

#[test]
fn each_stage_takes_the_options_that_are_for_it() {
    let [vertex, pixel] = wgsl_pair(["override A: f32;", "vec4(A)"], ["override B: f32;", "vec4(B)"]);
    let mut options = Options::default();
    options.overrides = vec![("A".into(), 3.0), ("B".into(), 4.0)];
    options.pipeline.flip_y = Some(Flip::Always);
    let pipeline = compile_with(&[vs("v", &vertex), ps("p", &pixel)], &options);
    assert!(listing(&pipeline, 0).contains("float -3.0") && listing(&pipeline, 1).contains("float 4.0"));

    let code = |sources: &[Source], options: &Options| raised(attempt(sources, options).unwrap_err().errors[0].code());
    let mixed = [vs("v", &vertex), ps("p.hlsl", "float4 main() : SV_Target { return RED; }")];
    options.hlsl.define("RED=1");
    assert_eq!(code(&mixed, &options), "override.unknown");
    options.overrides.pop();
    compile_with(&mixed, &options);
    assert!(attempt(&mixed[..1], &options).is_err());
    options.entry = Some("main".into());
    assert_eq!(code(&mixed, &options), "pipeline.option");
}

#[test]
fn hlsl_gets_the_lowest_model_that_works() {
    let texts = hlsl_pair(["", "1"], ["", "((Buffer<float>)ResourceDescriptorHeap[0])[0]"]);
    let pipeline = compile(&hlsl(&texts));
    assert_eq!(pipeline.stages.iter().map(|stage| stage.model.minor).collect::<Vec<_>>(), [0, 6]);
    assert!(pipeline.root_signature.to_string().contains("CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED"));
    assert!(!pipeline.root_signature.to_string().contains("DENY_PIXEL"));
}

#[test]
fn a_payload_keeps_what_either_stage_reads() {
    let text = r#"
        struct Payload { float unread; uint count; float rows[4]; };
        groupshared Payload payload;
        [numthreads(4, 1, 1)] void Spread(uint id : SV_GroupIndex) {
            payload.unread = sin(id);
            payload.rows[id] = cos(id);
            payload.count = tan(id);
            GroupMemoryBarrierWithGroupSync();
            DispatchMesh(payload.count, 1, 1, payload);
        }
        struct Corner { float4 at : SV_Position; };
        struct Face { uint id : SV_PrimitiveID; uint layer : SV_RenderTargetArrayIndex; };
        [numthreads(1, 1, 1)] [outputtopology("line")]
        void Make(uint id : SV_GroupID, in payload Payload given, out vertices Corner corners[1], out primitives Face faces[1]) {
            SetMeshOutputCounts(1, 1);
            corners[0].at = given.rows[id];
            faces[0] = (Face)id;
        }
        float Paint(Face face) : SV_Target { return face.id + face.layer; }"#;
    let stages = [Stage::Amplification, Stage::Mesh, Stage::Pixel];
    let text = listing(&compile(&stages.map(|stage| Source::new(stage, "a.hlsl", text.as_bytes()))), 0);
    assert_eq!(["Sin(", "Cos(", "Tan("].map(|word| text.contains(word)), [false, true, true], "{text}");
}
