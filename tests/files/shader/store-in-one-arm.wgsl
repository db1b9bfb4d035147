// What is known of memory ends where any path may have written it.
// run: compile --bindings naga
// twin: naga
@group(0) @binding(0) var<storage, read_write> out: array<u32, 64>;
@group(0) @binding(1) var<storage> given: array<u32, 64>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) id: u32) {
    let before = out[id];
    if (given[id] & 1u) == 0u { out[id] = before + 5u; }
    out[id + 8u] = out[id] + before;
}
