// Stages link by register, so signatures have DXC's order and packing.

// --- packing
// run: compile --bindings naga
// twin: naga
struct Input {
    @builtin(front_facing) is_front: bool,
    @location(3) last: vec2f,
    @builtin(position) position: vec4f,
    @location(1) @interpolate(flat) id: u32,
    @location(0) first: vec2f,
    @location(2) @interpolate(linear, centroid) depth: f32,
}
struct Output { @builtin(frag_depth) depth: f32, @location(0) shade: f32 }
@fragment fn main(input: Input) -> Output {
    if !input.is_front && input.id == 3 { discard; }
    return Output(input.depth, input.position.w * input.last.y);
}

// --- clip distances
// run: compile --bindings naga
enable clip_distances;
struct Output { @builtin(position) @invariant position: vec4f, @builtin(clip_distances) planes: array<f32, 5> }
@vertex fn main(@location(0) x: f32) -> Output {
    return Output(vec4(x * 3 + 1), array(x, 1, 2, 3, -x));
}

// --- dual sources and conservative depth
// run: compile --bindings naga
enable dual_source_blending;
struct Output {
    @location(0) @blend_src(0) colour: f32,
    @location(0) @blend_src(1) weight: f32,
    @builtin(frag_depth) depth: f32,
}
@fragment @early_depth_test(greater_equal) fn main(@builtin(position) position: vec4f) -> Output {
    return Output(1, 0.5, position.z);
}

// --- task
// run: compile --bindings naga
enable wgpu_mesh_shader;
var<task_payload> level: u32;
@task @payload(level) @workgroup_size(1) fn main(@builtin(workgroup_id) group: vec3u) -> @builtin(mesh_task_size) vec3u {
    level = group.x;
    return vec3(group.y, 2, 1);
}

// --- mesh
// run: compile --bindings naga
enable wgpu_mesh_shader;
struct Vertex { @builtin(position) position: vec4f }
struct Line { @builtin(line_indices) ends: vec2u, @builtin(cull_primitive) is_hidden: bool }
struct Output {
    @builtin(vertices) vertices: array<Vertex, 2>,
    @builtin(primitives) lines: array<Line, 1>,
    @builtin(vertex_count) vertex_count: u32,
    @builtin(primitive_count) line_count: u32,
}
var<task_payload> level: u32;
var<workgroup> output: Output;
@mesh(output) @payload(level) @workgroup_size(2) fn main(@builtin(local_invocation_index) lane: u32) {
    output.vertices[lane].position.x = f32(lane);
    output.lines[0] = Line(vec2(0, 1), level > 3);
    output.vertex_count = 2;
    output.line_count = 1;
}

// --- values at each vertex
// run: compile --bindings naga
// check: !{!"ps", i32 6, i32 1}
enable wgpu_per_vertex;
@fragment fn main(@location(0) @interpolate(per_vertex) heights: array<f32, 3>, @builtin(barycentric) weights: vec3f) -> @location(0) f32 {
    return heights[2] * weights.z;
}

// --- conservative depth in a multisampled target
// Direct3D would move the position to the centroid.
// run: compile
// check: SV_DepthLessEqual
// run: compile --multisampled
// check-not: SV_DepthLessEqual
// check-not: centroid
@fragment @early_depth_test(less_equal) fn main(@builtin(position) position: vec4f) -> @builtin(frag_depth) f32 {
    return position.z / 2;
}

// --- the first vertex and instance
// Direct3D counts from 0 in each draw, and WGSL does not.
// run: compile
// check: cb1,space254
@vertex fn main(@builtin(instance_index) instance: u32, @builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4(f32(vertex), f32(instance), 0, 1);
}
