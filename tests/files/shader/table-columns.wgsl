// A small table of rows is cut into columns that share the index, and a column of zeros is a constant.
// run: compile --bindings naga
// twin: naga
// expect: u0 f32 0 1 0 u32 5  f32 -1 -1 0 u32 6  f32 1 -2 0 u32 9  @60 6 @76 9 @92 6
struct Corner { place: vec3f, tag: u32 }
const CORNERS = array(Corner(vec3f(0, 1, 0), 5), Corner(vec3f(-1, -1, 0), 6), Corner(vec3f(1, -2, 0), 9));
@group(0) @binding(0) var<storage, read_write> out: array<Corner>;
@compute @workgroup_size(3) fn main(@builtin(local_invocation_index) lane: u32) {
    out[lane] = CORNERS[lane];
    out[lane + 3].tag = CORNERS[(lane & 1) + 1].tag;
}
