// Stepping by two, the counter can pass any bound, so this loop keeps its countdown.
// run: compile --bindings naga
// twin: naga
// check: sext
@group(0) @binding(0) var<storage, read_write> out: array<u32, 64>;
@group(0) @binding(1) var<storage> given: array<u32, 64>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) id: u32) {
    var sum = 0u;
    for (var i = 0u; i < given[id] % 16u + given[0] / 0xF0000000u; i += 2u) { sum += i; }
    out[id] = sum;
}
