// A binding array takes several registers, which no stage of the module may use for something else.

// --- a neighbour in another stage
// run: compile -E shade
enable wgpu_binding_array;
@group(0) @binding(0) var layers: binding_array<texture_2d<f32>, 4>; // error: bindings.array
@group(0) @binding(3) var heights: texture_2d<f32>;
@vertex fn place() -> @builtin(position) vec4f { return textureLoad(heights, vec2(0), 0); }
@fragment fn shade() -> @location(0) f32 { return textureLoad(layers[3], vec2(0), 0).r; }

// --- samplers that go through the heap
// run: compile --bindings naga
enable wgpu_binding_array;
@group(0) @binding(0) var filters: binding_array<sampler, 2>; // error: bindings.array
@group(0) @binding(1) var plain: sampler;
@group(1) @binding(0) var image: texture_2d<f32>;
@fragment fn main() -> @location(0) vec4f {
    return textureSample(image, filters[1], vec2(0.5)) + textureSample(image, plain, vec2(0.5));
}

// --- neighbours with room
// In wgpu's buffer of sampler indices, the sampler after an array of two is the third.
// run: compile
// run: compile --bindings wgpu
enable wgpu_binding_array;
@group(0) @binding(0) var filters: binding_array<sampler, 2>;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var plain: sampler;
@fragment fn main() -> @location(0) f32 {
    return textureSample(image, filters[1], vec2(0.5)).r + textureSample(image, plain, vec2(0.5)).r;
}
