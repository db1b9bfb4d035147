// No block leads back to two loops' headers: dxil-spirv, which runs Direct3D on Vulkan, overflows its stack on that.
// run: compile --bindings naga
// twin: naga
// input: u0 2 2 6
// expect: u0 _ _ _ 40
// input: u0 1 2 6
// expect: u0 _ _ _ 0
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(1) fn main() {
    var sum = 0u;
    if data[0] >= 2 {
        var rows = data[1] & 3;
        while rows != 0 {
            rows -= 1;
            var column = data[2] & 7;
            loop {
                sum = sum * 3 + 1;
                column += 1;
                if column > 7 { break; }
            }
        }
    }
    data[3] = sum;
}
