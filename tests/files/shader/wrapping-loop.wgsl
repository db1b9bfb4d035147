// Stepping by two, the counter can pass any bound, so this loop keeps its countdown.
// run: compile --bindings naga
// twin: naga
// check: sext
// input: t1 0xF0000000 1 2 3 4 5 15 16
// expect: u0 0 0 2 2 6 6 56 0
@group(0) @binding(0) var<storage, read_write> out: array<u32, 64>;
@group(0) @binding(1) var<storage> given: array<u32, 64>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) id: u32) {
    var sum = 0u;
    for (var i = 0u; i < given[id] % 16u + given[0] / 0xF0000000u; i += 2u) { sum += i; }
    out[id] = sum;
}
