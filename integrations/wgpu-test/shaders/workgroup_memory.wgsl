@group(0) @binding(0) var<storage> values: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<vec4u>;

struct Tally { thirds: atomic<u32>, largest: atomic<u32> }
var<workgroup> sums: array<u32, 64>;
var<workgroup> tally: Tally;
var<workgroup> never_written: array<u32, 300>;

@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
    let value = values[64 * group.x + lane];
    sums[lane] += value;
    if value % 3 == 0 {
        atomicAdd(&tally.thirds, 1);
    }
    atomicMax(&tally.largest, value);
    for (var half = 32u; half > 0; half /= 2) {
        workgroupBarrier();
        if lane < half {
            sums[lane] += sums[lane + half];
        }
    }
    let sum = workgroupUniformLoad(&sums[0]);
    if lane == 63 {
        out[group.x] = vec4(sum, atomicLoad(&tally.thirds), atomicLoad(&tally.largest), never_written[299 - value]);
    }
}
