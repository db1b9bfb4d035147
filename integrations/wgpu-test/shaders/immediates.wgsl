struct Choice { lane: u32, pair: vec2u, row: vec4u }
var<immediate> choice: Choice;
@group(0) @binding(0) var<uniform> settings: vec4u;
@group(0) @binding(1) var<storage, read_write> out: vec4u;

@compute @workgroup_size(1) fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u) {
    if group.x == 0 {
        out = vec4(choice.pair.y, choice.row[choice.lane], settings[choice.lane], groups.x);
    }
}
