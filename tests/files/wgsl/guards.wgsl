// WebGPU gives a result to what DXIL leaves open. A guard that cannot fire is left out.

// --- division and shifts
// run: compile --bindings naga
// twin: naga
// input: u0 i32 _ 7 -2 _ 17 5 _ -7 33
// expect: u0 i32 -3 _ _ 2 _ _ -2
// input: u0 i32 _ 0x80000000 -1 _ 9 0 _ 7 31
// expect: u0 i32 0x80000000 _ _ 0 _ _ 0x80000000
// input: u0 i32 _ 7 0 0*6
// expect: u0 7
@group(0) @binding(0) var<storage, read_write> data: array<i32>;
@compute @workgroup_size(1) fn main() {
    data[0] = data[1] / data[2];
    data[3] = i32(u32(data[4]) % u32(data[5]));
    data[6] = (data[7] % 3) << u32(data[8]);
}

// --- conversion
// run: compile --bindings naga
// twin: naga
// input: t0 f32 0.25 -0.125
// expect: u1 2500000000 -1250000000
// input: t0 f32 -1 1
// expect: u1 0 0x7FFFFF80
// input: t0 f32 1 -1
// expect: u1 0xFFFFFF00 0x80000000
@group(0) @binding(0) var<storage> numbers: vec2f;
@group(0) @binding(1) var<storage, read_write> whole: vec2u;
@compute @workgroup_size(1) fn main() {
    whole = vec2(u32(numbers.x * 1e10), u32(i32(numbers.y * 1e10)));
}

// --- indices
// run: compile --bindings naga
// twin: naga
// input: u0 _ 1 6 2
// expect: u0 17
// input: u0 _ 99 3 -1
// expect: u0 27
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
const PRIMES = array(2u, 3u, 5u, 7u, 11u);
@compute @workgroup_size(1) fn main() {
    data[0] = PRIMES[data[1]] + PRIMES[data[2] & 3] + vec3(1u, 4u, 9u)[data[3]];
}

// --- a loop that may not end
// run: compile --bindings naga
// twin: naga
// input: u0 0x100 5
// expect: u0 0x100 14
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(1) fn main() {
    var left = data[0];
    while left != 0 { left >>= 1; data[1] += 1; }
}

// --- a counted loop
// run: compile --bindings naga
// twin: naga
// input: u0 67 10*4
// expect: u0 67 10 11 12 10
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(1) fn main() {
    let count = data[0] & 63;
    for (var i = 0u; i < count; i++) { data[i + 1] += i; }
}

// --- zeroed memory
// run: compile --bindings naga
// twin: naga
// expect: u0 1*8
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
var<workgroup> tile: array<u32, 12>;
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) lane: u32) {
    data[lane] = tile[lane + 4] + 1;
}

// --- constants that the validator would refuse
// run: compile --bindings naga
@group(0) @binding(0) var<uniform> rows: array<vec4f, 2>;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var filtering: sampler;
@fragment fn main() -> @location(0) f32 {
    var past = 77;
    return textureSampleBias(image, filtering, vec2(0.5), 100).r + max(min(rows[past].x, 0), 0);
}
