// Three rounds written out are no longer than the loop.
// run: compile
// dump: settle,optimise
// check-not: branch
// expect: u0 0 1 256 6561
@group(0) @binding(0) var<storage, read_write> words: array<u32, 8>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) id: u32) {
    var x = id;
    for (var i = 0; i < 3; i++) { x *= x; }
    words[id] = x;
}
