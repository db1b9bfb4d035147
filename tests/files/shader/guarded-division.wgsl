// A division is not done ahead of the branch that guards it.
// run: compile --bindings naga
// twin: naga
// check: br i1
// input: t1 0 9 10 20 1 100 7 0xFFFFFFFF  5 5 105 19 5 1000 5 0xFFFFFFFF
// expect: u0 0 9 10 0 1 10 7 1
@group(0) @binding(0) var<storage, read_write> out: array<u32, 64>;
@group(0) @binding(1) var<storage> given: array<u32, 64>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) id: u32) {
    var x = given[id];
    if x > 9u { x = given[id + 8u] / x; }
    out[id] = x;
}
