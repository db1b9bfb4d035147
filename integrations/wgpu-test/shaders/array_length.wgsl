struct Path { header: vec4u, points: array<vec2u> }
@group(0) @binding(0) var<storage> first: array<u32>;
@group(0) @binding(2) var<storage> second: Path;
@group(1) @binding(0) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1) fn main() {
    out[0] = arrayLength(&first);
    out[1] = arrayLength(&second.points);
    out[2] = arrayLength(&out);
}
