// A variable becomes values, with a block parameter where two of them meet.
// run: compile
// dump: build,settle
// check-not: local
// check: b2(%
// expect: u0 1 1 2 3
@group(0) @binding(0) var<storage, read_write> words: array<u32, 8>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) id: u32) {
    var x = 1u;
    if id > 1 { x = id; }
    words[id] = x;
}
