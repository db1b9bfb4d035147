// Both ways need the product, so it is computed once, before the branch. The stores stay where they are.
// run: compile
// dump: settle,optimise
// check: branch
// expect: u0 7 10 _ _ _ _ 13 16
@group(0) @binding(0) var<storage, read_write> words: array<u32, 8>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) id: u32) {
    if id < 2 { words[id] = id * 3 + 7; } else { words[id + 4] = 7 + 3 * id; }
}
