// A long array value is indexed through a copy in memory. That is made once, ahead of any loop that reads it.

// --- an argument
// run: compile --bindings naga
// twin: naga
// input: u0 0..36
// expect: u0 124
// input: u0 0..24 15*12
// expect: u0 279
@group(0) @binding(0) var<storage, read_write> data: array<array<u32, 12>>;
fn total(values: array<u32, 12>, count: u32) -> u32 {
    var sum = 0u;
    for (var at = 0u; at < count; at++) { sum += values[at]; }
    return sum;
}
@compute @workgroup_size(1) fn main() {
    data[0][0] = total(data[1], data[2][0] & 15);
}

// --- a member of a result, on both sides of a branch
// run: compile --bindings naga
// twin: naga
// input: u0 _ 3 11 12 13 14 0*12
// expect: u0 @24 0 13 0*4  0 0 11 0*3
struct Row { tag: f32, cells: array<u32, 5> }
@group(0) @binding(0) var<storage, read_write> rows: array<Row>;
fn first() -> Row { return rows[0]; }
@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) lane: u32) {
    let row = first();
    if lane == 0 { rows[1].cells[0] = row.cells[row.cells[0] & 7]; } else { rows[2].cells[1] = row.cells[lane]; }
}
