// An index into a binding array is marked where lanes can disagree, and may be out of range where no lane comes.

// --- chosen by a branch in a function
// run: compile
// check: i1 true)
enable wgpu_binding_array;
@group(0) @binding(0) var layers: binding_array<texture_2d<f32>, 2>;
fn layer_at(y: f32) -> u32 { if y < 8.0 { return 0u; } return 1u; }
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f { return textureLoad(layers[layer_at(at.y)], vec2(0), 0); }

// --- read from a uniform buffer
// run: compile
// check-not: i1 true)
enable wgpu_binding_array;
@group(0) @binding(0) var layers: binding_array<texture_2d<f32>, 2>;
@group(1) @binding(0) var<uniform> layer: u32;
@fragment fn main() -> @location(0) vec4f { return textureLoad(layers[layer], vec2(0), 0); }

// --- out of range behind a test
// run: compile
enable wgpu_binding_array;
@group(0) @binding(0) var layers: binding_array<texture_2d<f32>, 2>;
@group(1) @binding(0) var<uniform> count: u32;
fn texel(layer: u32) -> vec4f { if layer < count { return textureLoad(layers[layer], vec2(0), 0); } return vec4f(); }
@fragment fn main() -> @location(0) vec4f { return texel(5u); }
