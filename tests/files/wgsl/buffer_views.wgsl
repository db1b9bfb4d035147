// A view gives a buffer's bytes a type, with the host's layout in every address space, and stays within the buffer.

// --- storage and uniform
// run: compile
// input: b1 0 0 0 0 7 8 9 0
// input: u0 16 0*11
// expect: u0 16 48 3 9  0 0 5 0  0 0 0 6
@group(0) @binding(0) var<storage, read_write> bytes: buffer;
@group(0) @binding(1) var<uniform> constants: buffer<32>;
struct List { head: u32, items: array<u32> }
@compute @workgroup_size(1) fn main() {
    let words = bufferView<array<u32>>(&bytes, 0);
    let offset = words[0];
    words[1] = bufferLength(&bytes);
    let list = bufferArrayView<List>(&bytes, offset, offset + 2);
    words[2] = arrayLength(&list.items);
    list.items[1] = 5;
    words[3] = bufferView<vec3u>(&constants, offset + 3).z;
    bufferView<vec2u>(&bytes, offset * 100).y = 6;
}

// --- workgroup, through parameters
// run: compile
// input: u0 100
// expect: u0 100 4 32 8
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
var<workgroup> bytes: buffer<64>;
struct Padded { first: u32, second: vec3u }
fn fill(to: ptr<workgroup, Padded>) { *to = Padded(1, vec3(2, 3, 4)); }
fn smaller(part: ptr<workgroup, buffer<32>>) { any_size(part); }
fn any_size(part: ptr<workgroup, buffer>) {
    let words = bufferView<array<u32>>(part, 0);
    words[data[0]] = arrayLength(words);
    data[1] = words[6];
    data[2] = bufferLength(part);
    data[3] = words[1000];
}
@compute @workgroup_size(1) fn main() {
    fill(bufferView<Padded>(&bytes, 0));
    smaller(&bytes);
}

// --- too small for the view
// run: compile
var<workgroup> bytes: buffer<8>;
fn clear(part: ptr<workgroup, buffer>) {
    *bufferView<vec4u>(part, 0) = vec4(); // error: naga.unsupported
}
@compute @workgroup_size(1) fn main() { clear(&bytes); }
