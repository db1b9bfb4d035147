// What is wrong, or beyond Direct3D, is refused at its line.

// --- syntax
// run: compile
@compute @workgroup_size(1) fn main() {
    let x = 1 +; // error: wgsl.parse
}

// --- a name that is declared twice
// run: compile
const SIZE = 4;
fn SIZE() {} // error: wgsl.name

// --- a result of another type
// run: compile
@fragment fn main(@location(0) colour: vec3f) -> @location(0) vec4f {
    return colour; // error: wgsl.type
}

// --- no overload
// run: compile
@fragment fn main(@location(0) colour: vec3f) -> @location(0) vec3f {
    return max(colour, 0.0); // error: wgsl.type
}

// --- a function of another stage
// run: compile
fn slope(x: f32) -> f32 { return dpdx(x); } // error: wgsl.interface
@compute @workgroup_size(1) fn main() { _ = slope(1); }

// --- GLSL
// run: compile
// error: input.language
#version 450
layout(location = 0) out vec4 colour;
void main() { colour = vec4(1); }

// --- prose
// run: compile
// error: input.language
Dear reader, this is no shader.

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
override SIZE: u32; // error: override.value
@compute @workgroup_size(SIZE) fn main() {}

// --- draw index
// run: compile
enable draw_index;
@vertex fn main(@builtin(draw_index) draw: u32) -> @builtin(position) vec4f { // error: naga.unsupported
    return vec4(f32(draw));
}

// --- texel offset
// run: compile
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;
@fragment fn main() -> @location(0) vec4f {
    return textureSample(image, filtering, vec2(0.5), vec2(0, 8)); // error: wgsl.constant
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
