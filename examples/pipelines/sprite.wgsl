struct Camera { to_clip: mat4x4f, fog: vec3f, density: f32 }
struct Sprite { centre: vec2f, size: f32 }

@group(0) @binding(0) var<uniform> camera: Camera;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var filtering: sampler;
var<immediate> sprite: Sprite;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) haze: vec3f,
}

@vertex fn place(@location(0) uv: vec2f) -> Corner {
    let position = camera.to_clip * vec4(sprite.centre + (uv - 0.5) * sprite.size, 0, 1);
    return Corner(position, uv, camera.fog * exp(-camera.density * position.z));
}

@fragment fn paint(corner: Corner) -> @location(0) vec4f {
    return textureSample(picture, filtering, corner.uv);
}
