// A loop with exits to two places leaves through blocks of its own, as DXC's do: dxil-spirv fails on some that don't.
// run: compile --bindings naga
// twin: naga
// input: u0 0*16 3 2 1 3*13 100..116
// expect: u0 100 101 1 103 2 2 106 2 2 109 2 2 112 2 2 115
@group(0) @binding(0) var<storage, read_write> words: array<u32>;

fn search(id: u32) -> u32 {
    var row = 0u;
    loop {
        for (var column = 0u; column < id; column++) {
            if words[16 + column] % 4 == row { return column; }
        }
        continuing {
            row++;
            break if row > id % 3;
        }
    }
    return words[id + 32];
}

@compute @workgroup_size(16)
fn main(@builtin(local_invocation_index) id: u32) {
    words[id] = search(id);
}
