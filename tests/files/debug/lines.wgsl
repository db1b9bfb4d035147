// PIX and RenderDoc show WGSL by its lines, from the text that the container holds.
// run: compile -g
// check: !dx.source.contents
@group(0) @binding(0) var<storage, read_write> cells: array<u32>;

fn triple(x: u32) -> u32 {
    return x * 3u;
}

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) index: u32) {
    cells[index] = triple(index);
}
