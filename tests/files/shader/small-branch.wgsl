// A branch around a little arithmetic costs more than doing both sides.
// run: compile --bindings naga
// twin: naga
// check: select
// check-not: br 
// input: t1 0 9 10 11 0x55555556 1 2 3
// expect: u0 1 10 30 33 2 2 3 4
@group(0) @binding(0) var<storage, read_write> out: array<u32, 64>;
@group(0) @binding(1) var<storage> given: array<u32, 64>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) id: u32) {
    var x = given[id];
    if x > 9u { x = x * 3u; } else { x = x + 1u; }
    out[id] = x;
}
