@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> bins: array<atomic<u32>, 256>;

@compute @workgroup_size(256) fn clear(@builtin(local_invocation_index) bin: u32) {
    atomicStore(&bins[bin], 0);
}

@compute @workgroup_size(8, 8) fn count(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(image)) {
        atomicAdd(&bins[u32(saturate(textureLoad(image, id.xy, 0).g) * 255)], 1);
    }
}
