// The parts of WGSL that naga's IR has no word for, and that the reader spells out.

// --- swizzles are assigned after the right side is read
// run: compile
// input: u0 1 2 3 4  1
// expect: u0 3 12 1 24  1  7 9 0
@group(0) @binding(0) var<storage, read_write> data: Data;
struct Data { v: vec4u, at: u32, out: array<u32, 3> }
@compute @workgroup_size(1) fn main() {
    data.v.xz = data.v.zx;
    data.v.wzy.xz += vec2(20, 10);
    var own = vec3u();
    own.zx[data.at] = 7;
    own.bg[1] = 9;
    data.out = array(own.x, own.y, own.xz[data.at]);
}

// --- operands are read from left to right, and a short circuit skips the right side
// run: compile
// input: u0 1
// expect: u0 4 3 5 0 1
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
fn bump() -> u32 { data[0]++; return data[0]; }
@compute @workgroup_size(1) fn main() {
    data[1] = data[0] + bump();
    var sum = data[0];
    sum += bump();
    data[2] = sum;
    data[3] = u32(sum == 0 && bump() > 0);
    data[4] = u32(sum == 0 || bump() > 0 || bump() > 0);
}

// --- pointers into every address space are arguments
// run: compile
// input: b1 5 6 7
// input: u0 0 0 0
// expect: u0 0 0 14
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@group(0) @binding(1) var<uniform> tight: array<u32, 3>;
var<workgroup> total: atomic<u32>;
fn add(to: ptr<workgroup, atomic<u32>>, source: ptr<uniform, array<u32, 3>>, at: u32) { atomicAdd(to, source[at]); }
fn last(list: ptr<storage, array<u32>, read_write>, value: u32) { list[arrayLength(list) - 1] = value; }
@compute @workgroup_size(1) fn main() {
    add(&total, &tight, data[0] + 2);
    add(&total, &tight, 2);
    last(&data, workgroupUniformLoad(&total));
}

// --- a variable in a loop starts anew in each round
// run: compile
// input: u0 3
// expect: u0 3 6
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(1) fn main() {
    var sum = 0u;
    for (var i = 0u; i < data[0]; i++) {
        var zero: u32;
        var ones = array(1u, 1u, 1u);
        zero++;
        sum += zero + ones[0];
        ones[i] = 9;
    }
    data[1] = sum;
}

// --- large arrays are copied by loops, and stay values
// run: compile
// input: u0 2
// expect: u0 2 5 6 7 0 11
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
struct Big { head: u32, rest: array<u32, 3000> }
fn changed(old: Big, at: u32) -> Big {
    var changing = old;
    changing.rest[at] += 1;
    return changing;
}
@compute @workgroup_size(1) fn main() {
    let at = data[0];
    var big: Big;
    big.rest[at] = 5;
    let before = big;
    big = changed(big, at);
    data[1] = before.rest[at];
    data[2] = big.rest[at];
    data[3] = changed(Big(at, big.rest), at).rest[at];
    big = Big();
    data[4] = big.rest[at];
    data[5] = changed(before, at).rest[at] + before.rest[2];
}

// --- linear indices
// run: compile
// dispatch: 2 2
// input: b1,space254 2 2 1
// expect: u0 0 0 1 1 2 2 3 3
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
struct Place { @builtin(workgroup_index) group: u32, @builtin(workgroup_id) id: vec3u }
@compute @workgroup_size(2) fn main(@builtin(global_invocation_index) thread: u32, place: Place) {
    data[thread] = place.group + place.id.z;
}

// --- one lane is elected, in subgroups of a chosen size
// run: compile
// check: waveIsFirstLane
// expect: u0 1 0*7 1 0*7
enable subgroups, subgroup_size_control;
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(16) @subgroup_size(8) fn main(@builtin(local_invocation_index) thread: u32) {
    data[thread] = u32(subgroupElect());
}

// --- overrides size arrays and start variables
// run: compile --override COUNT=3
// expect: u0 7
override COUNT: u32;
override LAST = COUNT * 2 - 1;
var<workgroup> cells: array<u32, COUNT * 2>;
var<private> first = vec2(LAST, max(LAST, 7));
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(1) fn main() {
    cells[LAST] = first.y;
    data[0] = cells[5];
}

// --- a promise about the depth
// run: compile
// check: SV_DepthGreaterEqual
@fragment fn main() -> @builtin(frag_depth, greater) f32 { return 1; }

// --- a constant vector starts with a zero value
// run: compile
// input: u0 2
// expect: u0 5 0 0 5 9
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
const CORNER = vec4u(vec2u(), 5, 9);
@compute @workgroup_size(1) fn main() {
    data[0] = CORNER[data[0]];
    for (var i = 0; i < 4; i++) { data[i + 1] = CORNER[i]; }
}
