// An index that may differ between lanes must be marked, through the sampler heap too. An array without a size has no
// place in wgpu's registers unless a layout gives it one.
// run: compile --bindings naga
// twin: naga
// run: compile --bindings wgpu
// error: bindings.needs-layout
// run: compile --layout inputs/no-count.layout
// error: bindings.mismatch
enable wgpu_binding_array;
@group(0) @binding(0) var images: binding_array<texture_2d<f32>>;
@group(1) @binding(0) var filters: binding_array<sampler, 4>;
@group(2) @binding(0) var<uniform> chosen: u32;

@fragment fn main(@location(0) @interpolate(flat) material: u32) -> @location(0) f32 {
    let sampled = textureSampleLevel(images[material & 3], filters[material & 1], vec2(0.5), 0).r;
    return sampled + textureLoad(images[chosen & 3], vec2(1), 0).g;
}
