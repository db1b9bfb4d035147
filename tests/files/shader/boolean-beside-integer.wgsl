// A store at a varying index may be a choice for every word of its variable. One of a boolean keeps the others' bits.
// run: compile --bindings naga
// twin: naga
// input: u0 2 40
// expect: u0 2 40 42 1
// input: u0 0 40
// expect: u0 0 40 42 0
struct Cell { walls: vec3<bool>, height: u32 }
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(1) fn main() {
    var cell = Cell(vec3(false), data[1] + 2);
    cell.walls[data[0]] = true;
    data[2] = cell.height;
    data[3] = u32(cell.walls.z);
}
