// A table of zeros needs no memory, whether it is a constant or the part of a variable that nothing writes.
// run: compile
// check-not: zeroinitializer
// expect: u0 0 5 0 0
@group(0) @binding(0) var<storage, read_write> words: array<u32, 4>;

const NOTHING = array<u32, 9>(0, 0, 0, 0, 0, 0, 0, 0, 0);

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) id: u32) {
    var pairs: array<vec2u, 12>;
    pairs[1].x = 5;
    pairs[1].y = 0;
    words[id] = NOTHING[id] + pairs[id].x + pairs[id].y;
}
