// A branch around one cheap instruction costs more than running it always.
// run: compile
// dump: settle,optimise
// check: select
// check-not: branch
// expect: u0 0 1 6 9
@group(0) @binding(0) var<storage, read_write> words: array<u32, 8>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) id: u32) {
    var x = id;
    if id > 1 { x *= 3; }
    words[id] = x;
}
