struct Settings { first: u32, rows: array<vec4u, 4> }
struct Item { at: vec3u, weight: u32 }
@group(1) @binding(0) var<storage> table: array<Item>;
@group(1) @binding(1) var<uniform> settings: Settings;
@group(2) @binding(0) var<storage, read_write> out: array<u32, 6>;

@compute @workgroup_size(1) fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u) {
    if all(group == groups - 1) {
        out = array(settings.first, settings.rows[group.y].y, table[group.x].at.z, groups.x, groups.y, groups.z);
    }
}
