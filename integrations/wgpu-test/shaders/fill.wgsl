// One triangle over the whole target.
@vertex fn place(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[corner], 0, 1);
}
