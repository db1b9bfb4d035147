// Each round of an unrolled loop keeps its early exit, and hands its values on.
// run: compile --bindings naga
// twin: naga
// input: t1 2 1 4 3 5 6 7 9 11 13
// expect: u0 25 28 38 35 54 72 16 16
@group(0) @binding(0) var<storage, read_write> out: array<u32, 64>;
@group(0) @binding(1) var<storage> given: array<u32, 64>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) id: u32) {
    var items = array(given[id], given[id + 1u], given[id + 2u]);
    var i = 0u;
    for (; i < 3u; i++) {
        if (items[i] & 1u) == 0u { break; }
        items[i] = i;
    }
    out[id] = i + items[0] + 3u * items[1] + 5u * items[2];
}
