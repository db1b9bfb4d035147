// Unrolling frees the array of its index, so that it needs no memory.
// run: compile --bindings naga
// twin: naga
// check-not: alloca
// check-not: private
// check-not: br 
// input: t1 1..11
// expect: u0 162 219 276 333 390 447 504 561
@group(0) @binding(0) var<storage, read_write> out: array<u32, 64>;
@group(0) @binding(1) var<storage> given: array<u32, 64>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) id: u32) {
    var items: array<u32, 3>;
    for (var i = 0u; i < 3u; i++) { items[i] = given[id + i]; }
    var sum = 0u;
    for (var i = 2; i >= 0; i--) { sum = sum * 7u + items[i]; }
    out[id] = sum;
}
