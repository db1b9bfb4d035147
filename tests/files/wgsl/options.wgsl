// The entry point, overrides and trimming come from flags, and a name that the shader lacks is an error.
// run: compile -E fill --override LANES=32 --override 7=2.5
// check: !{i32 32, i32 1, i32 1}
// run: compile -T cs_6_0 --override GAIN=2.5
// check: !{i32 4, i32 1, i32 1}
// run: compile -E place --fragment-entry shade
// run: compile -E fill --override GAINS=1
// error: override.unknown
// run: compile -E fill --override LANES=-1
// error: override.value
// run: compile -E fill -T ps_6_0
// error: naga.entry
override LANES = 4u;
@id(7) override GAIN = 1.0;
@group(0) @binding(0) var<storage, read_write> levels: array<f32>;

@compute @workgroup_size(LANES) fn fill(@builtin(local_invocation_index) lane: u32) {
    levels[lane] *= GAIN;
}

struct Corner { @builtin(position) position: vec4f, @location(0) unread: vec3f, @location(1) shade: f32 }
@vertex fn place(@location(0) at: f32) -> Corner { return Corner(vec4(at), vec3(sin(at)), at); }
@fragment fn shade(@location(1) shade: f32) -> @location(0) f32 { return shade; }
