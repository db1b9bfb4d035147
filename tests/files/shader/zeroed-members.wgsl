// One loop zeroes all members of a large variable, so its index does not stay within one of them.
// run: compile
// check: alloca [80 x i32]
// expect: u0 1 0 1 0
@group(0) @binding(0) var<storage, read_write> words: array<u32, 4>;

struct Pair { left: array<u32, 40>, right: array<u32, 40> }

fn count(index: vec3u) -> vec2u {
    var pair: Pair;
    pair.right[index.x] += 1;
    return vec2(pair.right[index.y], pair.left[index.z]);
}

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) id: vec3u) {
    for (var round = id.x; round < 2; round++) {
        let counted = count(id);
        words[2 * round] = counted.x;
        words[2 * round + 1] = counted.y;
    }
}
