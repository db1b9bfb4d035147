@group(0) @binding(0) var<storage> first: array<u32>;
@group(0) @binding(1) var<uniform> settings: array<vec4u, 2>;
@group(0) @binding(2) var<storage> second: array<vec2u>;
@group(1) @binding(0) var<storage, read_write> out: array<atomic<u32>, 3>;

@compute @workgroup_size(1) fn main(@builtin(num_workgroups) groups: vec3u) {
    let one = groups.x;
    atomicStore(&out[0], first[one]);
    atomicAdd(&out[one], settings[one].y);
    atomicMax(&out[2], second[3].y);
}
