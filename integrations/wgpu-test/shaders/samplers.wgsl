var<immediate> reference: f32;
@group(0) @binding(0) var clamping: sampler;
@group(0) @binding(1) var ramp: texture_2d<f32>;
@group(0) @binding(2) var repeating: sampler;
@group(1) @binding(0) var comparing: sampler_comparison;
@group(1) @binding(1) var blending: sampler;
@group(1) @binding(2) var depths: texture_depth_2d;

fn level(through: sampler, at: vec2f) -> u32 {
    return u32(round(255 * textureSample(ramp, through, at).r));
}

@fragment fn shade(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let at = position.xy / vec2(4, 1);
    let is_nearer = textureSampleCompare(depths, comparing, at, reference);
    return vec4(level(clamping, at + 1), level(repeating, at + 1), level(blending, at), u32(is_nearer));
}
