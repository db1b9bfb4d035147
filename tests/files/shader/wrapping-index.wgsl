// A product that wraps around can be an index in range, though the number that was multiplied is not.

// --- among values
// run: compile --bindings naga
// twin: naga
// input: u0 0 10 20 30 40
// expect: u0 @20 30 20
// input: u0 1 10 20 30 40
// expect: u0 @20 30 30
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(1) fn main() {
    var values = vec4(data[1], data[2], data[3], data[4]);
    let index = (data[0] | 0x80000001) * 2;
    let third = ((data[0] & 1) * 0xAAAAAAAB + 0xAAAAAAAB) * 3;
    if index < 4 { data[5] = values[index]; }
    if third < 4 { data[6] = values[third]; }
}

// --- in memory
// run: compile --bindings naga
// twin: naga
// input: u0 0
// expect: u0 _ 3
// input: u0 4
// expect: u0 _ 13
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
const PRIMES = array(2u, 3u, 5u, 7u, 11u, 13u, 17u, 19u);
@compute @workgroup_size(1) fn main() {
    let index = ((data[0] & 4) | 0xC0000001) * 0x40000001;
    if index < 8 { data[1] = PRIMES[index]; }
}
