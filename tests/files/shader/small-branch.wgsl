// A branch around a little arithmetic costs more than doing both sides.
// run: compile --bindings naga
// twin: naga
// check: select
// check-not: br 
@group(0) @binding(0) var<storage, read_write> out: array<u32, 64>;
@group(0) @binding(1) var<storage> given: array<u32, 64>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) id: u32) {
    var x = given[id];
    if x > 9u { x = x * 3u; } else { x = x + 1u; }
    out[id] = x;
}
