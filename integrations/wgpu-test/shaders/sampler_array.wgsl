enable wgpu_binding_array;
@group(0) @binding(0) var choices: binding_array<sampler, 2>;
@group(0) @binding(1) var after: sampler;
@group(0) @binding(2) var ramp: texture_2d<f32>;

@fragment fn shade() -> @location(0) vec4u {
    let beyond = vec2(1.25, 0.5);
    let first = textureSample(ramp, choices[0], beyond).r;
    let second = textureSample(ramp, choices[1], beyond).r;
    return vec4u(round(255 * vec4(first, second, textureSample(ramp, after, beyond).r, 0)));
}
