// A loop that is sure to end needs no countdown, and its counter needs no clamp.
// run: compile --bindings naga
// twin: naga
// check-not: UMin
// check-not: sext
// input: t1 37..101
// expect: u0 5476 5626 5778 1372 1448 1526 1606 1688
@group(0) @binding(0) var<storage, read_write> out: array<u32, 64>;
@group(0) @binding(1) var<storage> given: array<u32, 64>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) id: u32) {
    var items: array<u32, 40>;
    for (var i = 0; i < 40; i++) { items[i] = given[i] * given[i] + id; }
    out[id] = items[given[id] % 40u];
}
