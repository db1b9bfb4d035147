//! Stages that are compiled apart must link.

use dixel::{Bindings, Compiler, Diagnostic, Options};
use dixel_testing::raised;

const EXTENSIONS: &str = "enable f16; enable clip_distances; enable primitive_index; enable wgpu_mesh_shader;";

fn compile(source: &str, change: impl FnOnce(&mut Options)) -> Result<Vec<u8>, Diagnostic> {
    let mut options = Options::default();
    change(&mut options);
    let container = Compiler::new().compile(source.as_bytes(), &options)?;
    assert!(dixel::validate(&container).unwrap().is_valid(), "{source}");
    Ok(container)
}

fn wgsl(source: &str, bindings: &Bindings) -> Result<Vec<u8>, Diagnostic> {
    compile(&format!("{EXTENSIONS} {source}"), |options| options.bindings = bindings.clone())
}

fn vertex(outputs: &[&str], bindings: &Bindings) -> Result<Vec<u8>, Diagnostic> {
    let members = outputs.join(", ");
    wgsl(&format!("struct Out {{ {members} }} @vertex fn main() -> Out {{ return Out(); }}"), bindings)
}

fn fragment(inputs: &[&str], bindings: &Bindings) -> Vec<u8> {
    wgsl(&format!("@fragment fn main({}) {{}}", inputs.join(", ")), bindings).unwrap()
}

/// The messages of what keeps two stages from linking.
fn faults(earlier: &[u8], later: &[u8]) -> Vec<String> {
    let findings = dixel::validate_link(earlier, later).unwrap().findings;
    findings.iter().map(|found| found.diagnostic.message().to_owned()).collect()
}

fn subsets<'a>(items: &[&'a str]) -> impl Iterator<Item = Vec<&'a str>> {
    let pick = |mask: u32| (0..items.len()).filter(|bit| mask >> bit & 1 != 0).map(|bit| items[bit]).collect();
    (0..1 << items.len()).map(pick)
}

const POSITION: &str = "@builtin(position) position: vec4f";
const GENERATED: [&str; 2] = ["@builtin(primitive_index) primitive: u32", "@builtin(front_facing) is_front: bool"];

#[test]
fn a_fragment_shader_may_read_any_subset_in_any_order() {
    let shared = [
        "@location(30) @interpolate(flat) last: i32",
        "@location(3) @interpolate(linear, centroid) screen: vec2f",
        POSITION,
        "@location(0) narrow: vec2h",
        "@location(7) @interpolate(perspective, sample) fine: f32",
        "@location(1) uv: vec2f",
    ];
    let mut outputs = vec!["@builtin(clip_distances) planes: array<f32, 6>"];
    outputs.extend(shared.iter().rev());
    let vertex = vertex(&outputs, &Bindings::Direct).unwrap();
    let others = ["@builtin(sample_index) sample: u32", "@builtin(sample_mask) mask: u32"];
    for mut inputs in subsets(&[&GENERATED[..], &shared].concat()) {
        inputs.extend(others);
        assert_eq!(faults(&vertex, &fragment(&inputs, &Bindings::Direct)), [""; 0], "{inputs:?}");
    }
}

#[test]
fn all_registers_can_be_used() {
    let declare = |location| format!("@location({location}) @interpolate(flat) value{location}: vec2u");
    let locations: Vec<_> = (0..31).map(declare).collect();
    let outputs: Vec<_> = locations.iter().map(String::as_str).chain([POSITION]).collect();
    let full = vertex(&outputs, &Bindings::Direct).unwrap();
    assert_eq!(faults(&full, &fragment(&[&GENERATED[..], &outputs].concat(), &Bindings::Direct)), [""; 0]);

    let planes = ["@builtin(clip_distances) planes: array<f32, 1>"];
    assert_eq!(vertex(&[&outputs[..], &planes].concat(), &Bindings::Direct).unwrap_err().code(), "signature.full");
}

#[test]
fn a_location_past_the_registers_links_or_is_refused() {
    let far = "@location(100) far: f32";
    let apart = vertex(&[POSITION, "@location(0) near: f32", far], &Bindings::Direct).unwrap();
    assert_eq!(faults(&apart, &fragment(&[far], &Bindings::Direct)), [""; 0]);
    let refusal = vertex(&[POSITION, "@location(7) near: f32", far], &Bindings::Direct).unwrap_err();
    assert_eq!(raised(refusal.code()), "signature.location");
}

#[test]
fn in_wgpu_generated_inputs_displace_nothing() {
    let wgpu = Bindings::Wgpu { layout: None };
    let colour = "@location(0) colour: vec4f";
    // The vertex shader's registers are DXC's in both conventions.
    for vertex in [&wgpu, &Bindings::Naga].map(|bindings| vertex(&[POSITION, colour], bindings).unwrap()) {
        for mut inputs in subsets(&[GENERATED[0], GENERATED[1], POSITION]) {
            inputs.push(colour);
            assert_eq!(faults(&vertex, &fragment(&inputs, &wgpu)), [""; 0], "{inputs:?}");
        }
    }
}

fn mesh(payload: &str, primitive: &[&str]) -> String {
    format!(
        "{payload} var<task_payload> payload: Payload;
        struct Vertex {{ {POSITION}, @location(4) uv: vec2f }}
        struct Primitive {{ @builtin(triangle_indices) corners: vec3u, {} }}
        struct Out {{
            @builtin(vertices) vertices: array<Vertex, 3>, @builtin(primitives) primitives: array<Primitive, 1>,
            @builtin(vertex_count) vertex_count: u32, @builtin(primitive_count) primitive_count: u32,
        }}
        var<workgroup> out: Out;
        @mesh(out) @payload(payload) @workgroup_size(1) fn main() {{ out.vertex_count = u32(payload.last); }}",
        primitive.join(", ")
    )
}

#[test]
fn a_fragment_shader_may_read_any_subset_of_a_primitive() {
    let primitive = ["@per_primitive @location(1) tint: vec4f", "@per_primitive @location(2) shine: f32", GENERATED[0]];
    for bindings in [Bindings::Direct, Bindings::Wgpu { layout: None }] {
        let mesh = wgsl(&mesh("struct Payload { last: u32 }", &primitive), &bindings).unwrap();
        for inputs in subsets(&[&primitive[..], &["@location(4) uv: vec2f", POSITION]].concat()) {
            assert_eq!(faults(&mesh, &fragment(&inputs, &bindings)), [""; 0], "{inputs:?}");
        }
    }
}

/// The sizes are those that DXC gives naga's HLSL.
#[test]
fn a_payload_has_the_size_that_dxc_gives_it() {
    let payloads = [
        ("struct Payload { last: u32, colour: vec4f }", 32),
        ("struct Payload { normal: vec3f, last: u32 }", 16),
        ("struct Payload { normals: array<vec3f, 3>, last: u32 }", 56),
        ("struct Payload { last: u32, turn: mat3x3f }", 56),
        ("struct Payload { is_near: bool, last: u32, at: vec2f }", 16),
        ("struct Light { at: vec3f } struct Payload { lights: array<Light, 2>, last: u32 }", 48),
        ("struct Payload { low: f16, high: f16, last: f16 }", 6),
    ];
    for (payload, bytes) in payloads {
        let task = format!(
            "{payload} var<task_payload> payload: Payload;
            @task @payload(payload) @workgroup_size(1) fn main() -> @builtin(mesh_task_size) vec3u {{ return vec3(1); }}"
        );
        let task = wgsl(&task, &Bindings::Direct).unwrap();
        let listing = dixel::disassemble(&task).unwrap();
        let properties = listing.lines().filter(|line| line.contains(" = !{!") && line.matches(',').count() == 1);
        assert_eq!(properties.filter(|line| line.ends_with(&format!(", i32 {bytes}}}"))).count(), 1, "{payload}");
        assert_eq!(faults(&task, &wgsl(&mesh(payload, &[]), &Bindings::Direct).unwrap()), [""; 0]);
    }
}

fn llvm(stage: &str, body: &str, inputs: &str, outputs: &str) -> Result<Vec<u8>, Diagnostic> {
    let source = format!(
        "target triple = \"dxil-pc-shadermodel6.2-{stage}\"
        define void @main() \"hlsl.shader\"=\"{stage}\" {{\n{body}\n ret void }}"
    );
    let list = |text: &str| Some(text.split_terminator(',').map(str::to_owned).collect());
    compile(&source, |options| (options.inputs, options.outputs) = (list(inputs), list(outputs)))
}

/// Writes a `float3`, a `float2` and a position.
fn llvm_vertex(outputs: &str) -> Vec<u8> {
    let body = "call void @llvm.dx.store.output.v3f32(i32 0, i32 0, i8 0, <3 x float> zeroinitializer)
        call void @llvm.dx.store.output.v2f32(i32 1, i32 0, i8 0, <2 x float> zeroinitializer)
        call void @llvm.dx.store.output.v4f32(i32 2, i32 0, i8 0, <4 x float> zeroinitializer)";
    llvm("vertex", body, "", outputs).unwrap()
}

/// Reads the first component of each of these inputs.
fn llvm_pixel(ids: &[u32], inputs: &str) -> Result<Vec<u8>, Diagnostic> {
    let read = |id| format!("%x{id} = call float @llvm.dx.load.input.f32(i32 {id}, i32 0, i8 0, i32 poison)\n");
    llvm("pixel", &ids.iter().map(read).collect::<String>(), inputs, "")
}

#[test]
fn an_input_that_is_read_in_part_keeps_its_register() {
    let vertex = llvm_vertex("NORMAL,UV,SV_Position");
    assert_eq!(faults(&vertex, &llvm_pixel(&[0, 1], "NORMAL,UV,SV_Position").unwrap()), [""; 0]);
    assert_eq!(faults(&vertex, &llvm_pixel(&[1, 2], "SV_PrimitiveID,NORMAL,UV,SV_Position").unwrap()), [""; 0]);
}

#[test]
fn an_input_that_is_not_read_needs_its_type() {
    assert_eq!(raised(llvm_pixel(&[1], "NORMAL,UV").unwrap_err().code()), "signature.untyped");
    let typed = "NORMAL:float3,UV:float2,SV_Position";
    assert_eq!(faults(&llvm_vertex(typed), &llvm_pixel(&[1], typed).unwrap()), [""; 0]);

    let narrow = "call void @llvm.dx.store.output.f16(i32 0, i32 0, i8 0, half 1.0)
        call void @llvm.dx.store.output.v4f32(i32 1, i32 0, i8 0, <4 x float> zeroinitializer)";
    let typed = "FOG:half,SV_Position";
    assert_eq!(faults(&llvm("vertex", narrow, "", typed).unwrap(), &llvm_pixel(&[1], typed).unwrap()), [""; 0]);
}

#[test]
fn inputs_with_types_are_packed_as_by_dxc() {
    let container = llvm_pixel(&[], "A:float2,B:uint,C:float2,D:float:rows=2,E:int3").unwrap();
    let entry = dixel::reflect(&container).unwrap().shader.unwrap().entry_points.remove(0);
    let places: Vec<_> = entry.inputs.iter().map(|input| (input.register.unwrap(), input.first_column)).collect();
    assert_eq!(places, [(0, 0), (1, 0), (0, 2), (2, 0), (1, 1)]);
    for malformed in ["A:float5", "A:rows=2", "A:float:rows=0", "A:int:signed", "A:int:float"] {
        assert_eq!(llvm_pixel(&[], malformed).unwrap_err().code(), "signature.option", "{malformed}");
    }
}

#[test]
fn what_a_whole_register_cannot_settle_needs_its_type() {
    assert_eq!(llvm_pixel(&[0, 1], "SV_ClipDistance0,SV_ClipDistance1").unwrap_err().code(), "signature.untyped");
    let array = "call void @llvm.dx.store.output.a2f32(i32 0, i32 0, i8 0, [2 x float] zeroinitializer)
        call void @llvm.dx.store.output.v4f32(i32 1, i32 0, i8 0, <4 x float> zeroinitializer)";
    assert_eq!(llvm("vertex", array, "", "LAYERS,SV_Position").unwrap_err().code(), "signature.untyped");
    let typed = "LAYERS:float:rows=2,SV_Position";
    assert_eq!(faults(&llvm("vertex", array, "", typed).unwrap(), &llvm_pixel(&[0], typed).unwrap()), [""; 0]);
}
