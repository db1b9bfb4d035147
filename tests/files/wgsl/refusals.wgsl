// What is wrong, or beyond Direct3D, is refused at its line.

// --- syntax
// run: compile
@compute @workgroup_size(1) fn main() {
    let x = 1 +; // error: wgsl.parse
}

// --- invalid
// run: compile
@group(0) @binding(0) var<uniform> tight: array<f32, 4>; // error: naga.invalid
@compute @workgroup_size(1) fn main() { _ = tight[0]; }

// --- no entry point
// run: compile
// error: naga.entry
fn helper() {}

// --- several entry points
// run: compile
// error: naga.several-entries
@compute @workgroup_size(1) fn first() {}
@fragment fn second() {}

// --- override without a value
// run: compile
// error: override.value
override SIZE: u32;
@compute @workgroup_size(SIZE) fn main() {}

// --- draw index
// run: compile
enable draw_index;
@vertex fn main(@builtin(draw_index) draw: u32) -> @builtin(position) vec4f {
    return vec4(f32(draw)); // error: naga.unsupported
}

// --- texel offset
// run: compile
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;
@fragment fn main() -> @location(0) vec4f {
    return textureSample(image, filtering, vec2(0.5), vec2(0, 8)); // error: naga.unsupported
}

// --- continue skips a declaration
// run: compile
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(1) fn main() {
    loop {
        if data[0] == 1 { continue; }
        let late = data[1];
        continuing {
            break if late == 2; // error: naga.scope
        }
    }
}

// --- an array too large for a thread
// run: compile
var<private> big: array<u32, 500000000>; // error: limit
@compute @workgroup_size(1) fn main() { big[1] = 1; }
