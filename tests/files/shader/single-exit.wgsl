// A return from two loops leaves each through its one exit, and takes its value along.
// run: compile
// input: t1 3 3 0 0 0 0 0 5 0 0 0
// expect: u0 12
// input: t1 2 2 0 0 0 0
// expect: u0 99
// input: t1 2 3 0 1 7 0 0 8
// expect: u0 12
@group(0) @binding(0) var<storage, read_write> out: u32;
@group(0) @binding(1) var<storage> grid: array<u32>;

// The row and the column of the first cell above 1. A 1 ends its row.
fn search(rows: u32, columns: u32) -> u32 {
    for (var row = 0u; row < rows; row++) {
        for (var column = 0u; column < columns; column++) {
            let cell = grid[2u + row * columns + column];
            if cell == 1u { break; }
            if cell > 1u { return 10u * row + column; }
        }
    }
    return 99u;
}

@compute @workgroup_size(1) fn main() { out = search(grid[0], grid[1]); }
