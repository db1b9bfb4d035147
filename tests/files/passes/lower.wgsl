// Pointers go: neighbouring accesses of a buffer become one operation, and a variable becomes an array.
// run: compile
// dump: narrow,lower
// check: cell
// check: BufferStore
// check-not: offset
// expect: u0 3 3 2 2 1 1 0 0
@group(0) @binding(0) var<storage, read_write> pairs: array<vec2u, 4>;
var<workgroup> row: array<u32, 4>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) id: u32) {
    row[id] = id;
    workgroupBarrier();
    pairs[id] = vec2(row[3 - id]);
}
