// The options for the pipeline around a shader serve WGSL as they serve SPIR-V.

// --- flips, the first vertex and the semantic
// run: compile --first-indices native --flip-y always --flip-z always --semantic ATTRIBUTE
// check: ATTRIBUTE
// expect: told f32 5   41 -2 1 4
// run: compile --flip-y by-mask --runtime-data b5,space2
// input: b5,space2 20 0 0 1
// expect: told f32 5   21 -2 3 4
// run: compile --bindings sdl
// check: TEXCOORD
// expect: told f32 5   1 2 3 4
struct Corner { @builtin(position) position: vec4f, @location(0) shade: f32 }
@vertex fn main(@builtin(vertex_index) index: u32) -> Corner { return Corner(vec4(f32(index), 2, 3, 4), 5); }

// --- the registers of immediates and of bindings
// run: compile --push-constants b3,space1
// input: b3,space1 7
// expect: u1 7
// run: compile --bindings godot
// input: b1700000000 7
// expect: u100000 7
var<immediate> given: u32;
@group(0) @binding(1) var<storage, read_write> result: u32;
@compute @workgroup_size(1) fn main() { result = given; }

// --- a guard can be turned off
// run: compile
// check: UMin
// run: compile --no-guard clamp-indices
// check-not: UMin
@group(0) @binding(0) var<storage, read_write> result: u32;
@compute @workgroup_size(1) fn main() {
    let primes = array(2u, 3, 5, 7, 11);
    result = primes[result];
}
