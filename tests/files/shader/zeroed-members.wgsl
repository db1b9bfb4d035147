// One loop zeroes all members of a large variable, so its index does not stay within one of them.
// run: compile
// expect: u0 1 0 1 0
@group(0) @binding(0) var<storage, read_write> words: array<u32, 4>;

struct Pair { left: array<u32, 40>, right: array<u32, 40> }

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) id: vec3u) {
    for (var round = id.x; round < 2; round++) {
        var pair: Pair;
        pair.right[id.x] += 1;
        words[2 * round] = pair.right[id.y];
        words[2 * round + 1] = pair.left[id.z];
    }
}
