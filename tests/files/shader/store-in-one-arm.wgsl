// What is known of memory ends where any path may have written it.
// run: compile --bindings naga
// twin: naga
// input: u0 10..18
// input: t1 0..8
// expect: u0 15 11 17 13 19 15 21 17  25 22 29 26 33 30 37 34
@group(0) @binding(0) var<storage, read_write> out: array<u32, 64>;
@group(0) @binding(1) var<storage> given: array<u32, 64>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) id: u32) {
    let before = out[id];
    if (given[id] & 1u) == 0u { out[id] = before + 5u; }
    out[id + 8u] = out[id] + before;
}
