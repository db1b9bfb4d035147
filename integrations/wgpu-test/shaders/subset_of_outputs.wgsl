// The fragment shader takes some of the outputs, in another order, and two inputs that the rasteriser generates.
enable primitive_index;

struct Corner {
    @location(0) unread: vec3f,
    @builtin(position) position: vec4f,
    @location(9) across: vec2f,
    @location(2) also_unread: f32,
    @location(4) @interpolate(flat) material: u32,
}

@vertex fn place(@location(0) at: vec2f) -> Corner {
    return Corner(vec3(-1), vec4(2 * at, 0, 2), vec2(-2, at.x + 1), -3, 77);
}

@fragment fn shade(
    @builtin(front_facing) is_front: bool,
    @location(9) across: vec2f,
    @builtin(primitive_index) triangle: u32,
    @builtin(position) position: vec4f,
    @location(4) @interpolate(flat) material: u32,
) -> @location(0) vec4u {
    // WGSL's `position.w` is the reciprocal of the vertex shader's, so a half.
    let measured = vec2u(round(vec2(100 * across.y, 200 * position.x * position.w)));
    return vec4(measured.x, material, measured.y, 10 * triangle + u32(is_front));
}
