// The array would take the register of the texture after it.
enable wgpu_binding_array;

struct Look { scale: f32, tint: vec3f, shift: vec2f }
struct Draw { weight: f32, alpha: f32 }

@group(0) @binding(0) var<uniform> look: Look;
@group(1) @binding(0) var layers: binding_array<texture_2d<f32>, 2>;
@group(1) @binding(1) var detail: texture_2d<f32>;
@group(1) @binding(2) var nearest: sampler;
var<immediate> draw: Draw;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) unread: vec4f,
    @location(1) uv: vec2f,
    @location(2) @interpolate(flat) weight: f32,
}

@vertex fn place(@location(0) corner: vec2f) -> Corner {
    return Corner(vec4(corner * vec2(look.scale, 1) + look.shift, 0, 1), sin(corner.xyxy), corner * 0.5 + 0.5, draw.weight);
}

@fragment fn paint(@location(2) @interpolate(flat) weight: f32, @location(1) uv: vec2f) -> @location(0) vec4f {
    let blue = textureSample(detail, nearest, uv).b + textureLoad(layers[0], vec2(0), 0).b;
    return vec4(uv.x, look.tint.z * textureLoad(layers[1], vec2(0), 0).g, blue, draw.alpha * weight);
}
