// Each convention gives the same shader other registers, and wgpu's takes them from a layout.
// run: compile
// run: compile --bindings naga
// twin: naga
// run: compile --bindings wgpu
// error: bindings.other-stages
// run: compile --layout inputs/own.layout
// run: compile --layout inputs/scene.layout
// run: compile --layout inputs/malformed.layout
// error: bindings.layout
// run: compile --layout inputs/other-kind.layout
// error: bindings.mismatch
// run: compile --layout inputs/incomplete.layout
// error: bindings.missing
var<immediate> layer: u32;
@group(0) @binding(3) var<uniform> places: array<vec4f, 4>;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(2) var filtering: sampler;
@group(1) @binding(5) var<storage> gain: f32;

@fragment fn main() -> @location(0) f32 {
    return textureSample(image, filtering, places[layer].xy).r * gain;
}
