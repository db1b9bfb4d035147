// Each operation takes its operands in another order, and leaves others undefined.

// --- sampling
// run: compile --bindings naga
// twin: naga
@group(0) @binding(0) var layers: texture_2d_array<f32>;
@group(0) @binding(1) var shadow: texture_depth_2d;
@group(0) @binding(2) var filtering: sampler;
@group(0) @binding(3) var comparing: sampler_comparison;
@fragment fn main(@location(0) at: vec2f) -> @location(0) vec4f {
    return vec4(
        textureSampleBias(layers, filtering, at, 1, 0.5, vec2(-8, 7)).g,
        textureSampleGrad(layers, filtering, at, 0u, at.yx, at).b,
        textureGather(2, layers, filtering, at, 1).w,
        textureSampleCompareLevel(shadow, comparing, at, 0.5),
    );
}

// --- storage and sizes
// run: compile --bindings naga
// twin: naga
@group(0) @binding(0) var counts: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(1) var layers: texture_2d_array<u32>;
@compute @workgroup_size(1) fn main() {
    let sizes = textureDimensions(layers, 1).y + textureNumLayers(layers) + textureNumLevels(layers);
    textureStore(counts, vec2(1, 2), vec4(textureLoad(counts, vec2(3, 4)).a + textureLoad(layers, vec2(1), 1, 0).g + sizes));
}

// --- clamped to the edge
// run: compile --bindings naga
// twin: naga
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;
@fragment fn main(@location(0) at: vec2f) -> @location(0) f32 {
    return textureSampleBaseClampToEdge(image, filtering, at).r;
}
