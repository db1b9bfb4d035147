// The columns of a matrix of halves are 8 bytes apart in a uniform buffer. naga's HLSL reads them 16 bytes apart, so the
// twin spells the layout out.
// run: compile --bindings naga
// twin: inputs/half_matrices.hlsl -T cs_6_2 -enable-16bit-types
// input: b0 f16 0..24
// expect: u1 f16 7 22
enable f16;
struct Frames { tall: mat2x4h, rest: array<mat2x3h, 2> }
@group(0) @binding(0) var<uniform> frames: Frames;
@group(0) @binding(1) var<storage, read_write> out: vec2h;

@compute @workgroup_size(1) fn main() {
    out = vec2(frames.tall[1].w, frames.rest[1][1].z);
}
