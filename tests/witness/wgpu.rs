//! Under the options that wgpu passes, dixel's containers bind and link as those of naga's HLSL and DXC do.
//!
//! Each pair is also left as a twin, to be run.

use dixel::naga_31::Request;
use dixel::naga_31::naga::ResourceBinding;
use dixel::naga_31::naga::back::hlsl::{self, BindTarget};
use dixel::{Bindings, Compiler, Options};
use dixel_testing::dxc;

use crate::{naga_hlsl, twins};

/// It has no `arrayLength`, for which naga's HLSL overlooks a dynamic offset.
const SCENE: &str = "
    var<immediate> tint: vec4f;
    @group(0) @binding(1) var<uniform> bones: array<vec4f, 3>;
    @group(0) @binding(2) var<storage> weights: array<f32>;
    @group(0) @binding(3) var<storage, read_write> totals: array<vec4u>;
    @group(0) @binding(4) var<uniform> gain: f32;
    @group(2) @binding(1) var filtering: sampler;
    @group(2) @binding(2) var image: texture_2d<f32>;
    @group(2) @binding(3) var video: texture_external;
    var<workgroup> tile: array<u32, 4>;

    struct Corner {
        @location(3) uv: vec2f,
        @builtin(position) position: vec4f,
        @location(0) unread: vec3f,
        @location(1) @interpolate(flat) id: u32,
        @location(2) fade: f32,
    }
    @vertex fn place(@builtin(instance_index) instance: u32, @location(1) at: vec2f, @builtin(vertex_index) vertex: u32) -> Corner {
        let bone = bones[instance & 7];
        return Corner(at, bone * weights[vertex & 7] + tint, bone.xyz, vertex * 16 + instance, gain);
    }
    @fragment fn shade(@location(3) uv: vec2f, @location(1) @interpolate(flat) id: u32) -> @location(0) vec4f {
        return textureSample(image, filtering, uv) * tint;
    }
    @fragment fn play(@location(0) uv: vec2f) -> @location(0) vec4f {
        let texel = textureLoad(video, vec2u(abs(uv) * 4)) * f32(textureDimensions(video).x & 7);
        return textureSampleBaseClampToEdge(video, filtering, uv) + texel;
    }
    struct Depth { @builtin(frag_depth) depth: f32, @location(0) shade: vec4f }
    @fragment @early_depth_test(less_equal) fn sink(@builtin(position) position: vec4f) -> Depth {
        return Depth(position.z * 0.5, tint);
    }
    @compute @workgroup_size(4) fn count(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
        tile[id.x & 3] = id.x;
        workgroupBarrier();
        totals[id.x] = vec4(groups, u32(weights[id.x] * 8) + tile[~id.x & 3]);
    }
";

const LAYOUT: &str = "
    immediates
    0 0 storage-texture
    0 1 uniform dynamic
    0 2 read-only-storage dynamic
    0 3 storage dynamic
    0 4 uniform
    2 0 sampler
    2 1 sampler
    2 2 texture
    2 3 external-texture
";

/// What wgpu's `create_pipeline_layout` makes of `LAYOUT`, worked out by its rules.
fn wgpu_options() -> hlsl::Options {
    let at = |group, binding| ResourceBinding { group, binding };
    let register = |register| BindTarget { register, ..Default::default() };
    let constant = |register| BindTarget { space: 1, register, ..Default::default() };
    let offset = |index, target| BindTarget { dynamic_storage_buffer_offsets_index: Some(index), ..target };
    let video = hlsl::ExternalTextureBindTarget { planes: [2, 3, 4].map(register), params: constant(4) };
    hlsl::Options {
        shader_model: hlsl::ShaderModel::V6_2,
        fake_missing_bindings: false,
        immediates_target: Some(register(0)),
        binding_map: [
            (at(0, 1), BindTarget { restrict_indexing: true, ..constant(2) }),
            (at(0, 2), offset(0, register(0))),
            (at(0, 3), offset(1, register(1))),
            (at(0, 4), constant(1)),
            (at(2, 1), register(1)),
            (at(2, 2), register(1)),
        ]
        .into(),
        dynamic_storage_buffer_offsets_targets: [(0, hlsl::OffsetsBindTarget { space: 1, register: 3, size: 2 })]
            .into(),
        external_texture_binding_map: [(at(2, 3), video)].into(),
        sampler_buffer_binding_map: [(hlsl::SamplerIndexBufferKey { group: 2 }, register(5))].into(),
        sampler_heap_target: hlsl::SamplerHeapBindTargets {
            standard_samplers: register(0),
            comparison_samplers: register(2048),
        },
        special_constants_binding: Some(constant(5)),
        ..Default::default()
    }
}

/// All that a pipeline is checked against: the registers, and the elements of both signatures.
fn interface(container: &[u8]) -> Vec<String> {
    let shader = dixel::reflect(container).unwrap().shader.unwrap();
    let entry = &shader.entry_points[0];
    let bindings =
        shader.bindings.iter().map(|it| format!("{:?}", (it.class, it.kind, it.space, it.register, it.count)));
    let elements =
        |side, elements: &[dixel::ElementInfo]| elements.iter().map(|it| format!("{side} {it:?}")).collect::<Vec<_>>();
    let mut lines: Vec<_> =
        bindings.chain(elements("in", &entry.inputs)).chain(elements("out", &entry.outputs)).collect();
    lines.sort();
    lines
}

/// Compares the library call with naga and DXC, and returns dixel's container.
fn compare(name: &str, entry: &str, options: &hlsl::Options, fragment: Option<&str>, multisampled: bool) -> Vec<u8> {
    let (module, info) = naga_hlsl::read(SCENE);
    let stage = module.entry_points.iter().find(|point| point.name == entry).unwrap().stage;
    let mut request = Request::new(&module, &info, stage, entry, options);
    request.fragment = fragment.map(|name| (&module, name));
    request.multisampled = multisampled;

    let reference = naga_hlsl::compile(&request, "6_2").unwrap();
    let ours = request.compile(&mut Compiler::new()).unwrap();
    dxc::validate(&ours).unwrap();
    assert_eq!(interface(&ours), interface(&reference), "{name}");
    twins::save(&format!("wgpu-{name}"), &reference, &ours);
    ours
}

#[test]
fn a_layout_file_gives_the_containers_of_wgpus_own_options() {
    for (entry, stage, fragment) in [
        ("place", "vs", None),
        ("place", "vs", Some("shade")),
        ("shade", "ps", None),
        ("play", "ps", None),
        ("count", "cs", None),
    ] {
        let name = format!("{entry}-{}", fragment.unwrap_or("alone"));
        let mut options = Options::default();
        options.profile = Some(format!("{stage}_6_2").parse().unwrap());
        options.entry = Some(entry.to_owned());
        options.fragment_entry = fragment.map(str::to_owned);
        options.bindings = Bindings::Wgpu { layout: Some(LAYOUT.to_owned()) };
        let from_file = Compiler::new().compile(SCENE.as_bytes(), &options).unwrap();
        assert!(from_file == compare(&name, entry, &wgpu_options(), fragment, false), "{name}");
    }
}

#[test]
fn multisampling_makes_conservative_depth_plain() {
    let [single, multiple] =
        [false, true].map(|is_on| compare(&format!("depth-{is_on}"), "sink", &wgpu_options(), None, is_on));
    assert_ne!(interface(&single), interface(&multiple));
}

#[test]
fn each_switch_takes_out_its_guard() {
    let count = |container: &[u8], text| dxc::disassemble(container).unwrap().matches(text).count();
    let unclamped = hlsl::Options { restrict_indexing: false, ..wgpu_options() };
    let unzeroed = hlsl::Options { zero_initialize_workgroup_memory: false, ..wgpu_options() };
    for (entry, without, guard) in [("place", unclamped, "; UMin"), ("count", unzeroed, "; Barrier")] {
        let guarded = compare(&format!("{entry}-guarded"), entry, &wgpu_options(), None, false);
        let plain = compare(&format!("{entry}-plain"), entry, &without, None, false);
        assert_eq!(count(&guarded, guard), count(&plain, guard) + 1, "{entry}");
    }
}
