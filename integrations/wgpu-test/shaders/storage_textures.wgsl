@group(0) @binding(0) var levels: texture_storage_2d<r32float, read>;
@group(0) @binding(1) var counts: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(2) var colours: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(2) fn main(@builtin(global_invocation_id) id: vec3u) {
    let level = textureLoad(levels, id.xy).r;
    textureStore(counts, id.xy, 3 * textureLoad(counts, id.xy) + textureDimensions(colours).x);
    textureStore(colours, id.xy, vec4(level, f32(id.x), 1 - level, 1));
}
