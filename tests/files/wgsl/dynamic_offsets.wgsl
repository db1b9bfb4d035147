// A view with a dynamic offset runs to the end of its buffer, so its size is not the binding's. `arrayLength` takes the
// size from the layout, (112 - 16) / 8 here, or else counts from the offset.
// run: compile --layout inputs/dynamic.layout
// check: , 12
// check: sub i32
struct Path { closed: vec4u, points: array<vec2f> }
@group(0) @binding(0) var<storage, read_write> lengths: array<u32>;
@group(0) @binding(1) var<storage> path: Path;

@compute @workgroup_size(1) fn main() {
    lengths[0] = arrayLength(&lengths) + arrayLength(&path.points);
}
