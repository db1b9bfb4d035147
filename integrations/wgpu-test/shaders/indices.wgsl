// Instance n is a triangle over pixel n, which gets the indices and the attributes of its first vertex.
struct Corner { @builtin(position) position: vec4f, @location(0) @interpolate(flat) seen: vec4u }

@vertex fn place(
    @location(3) of_vertex: u32,
    @builtin(instance_index) instance: u32,
    @location(1) of_instance: u32,
    @builtin(vertex_index) vertex: u32,
) -> Corner {
    let centre = vec2(f32(instance) / 2 - 0.75, 0);
    let corner = array(vec2f(-0.2, -1), vec2f(0.2, -1), vec2f(0, 1))[vertex % 3];
    return Corner(vec4(centre + corner, 0, 1), vec4(vertex, instance, of_vertex, of_instance));
}

@fragment fn shade(corner: Corner) -> @location(0) vec4u {
    return corner.seen;
}
