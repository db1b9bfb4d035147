// Calls are inlined into structured control flow, and what leaves a construct early must skip just the right code.

// --- a variable starts anew in each call
// run: compile --bindings naga
// twin: naga
// input: u0 5
// expect: u0 5 4 0 1 9 3 0
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
fn toggled(at: u32, sum: ptr<function, u32>) -> u32 {
    var marks: array<u32, 2>;
    marks[at & 1] += at;
    if at == 2 { return 9; }
    *sum += marks[0];
    return marks[1];
}
@compute @workgroup_size(1) fn main() {
    var sum = 0u;
    for (var i = 0u; i < (data[0] & 7); i++) { data[i + 2] = toggled(i, &sum); }
    data[1] = sum;
}

// --- continue in a switch
// run: compile --bindings naga
// twin: inputs/continue_in_switch.hlsl -T cs_6_0
// input: u0 0..8 @160 1 1
// expect: u0 0 51 2 4 4 51 6 8 0*32 51 1
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(1) fn main() {
    var step = 0u;
    loop {
        let is_last = step >= 40;
        switch data[step] % 4 {
            case 0, 2: { continue; }
            case 1: { data[step] = 50; }
            default: { break; }
        }
        data[step] += 1;
        continuing { step++; break if is_last; }
    }
}

// --- a subgroup operation on the way out stays in its loop
// run: compile --bindings naga
// twin: naga
// check: @dx.break.cond
// wave: 8 32
// input: u0 0 1 2 3 4 5 2 2
// expect: u0 6 8 18 4 6 8 18 18
// wave: 4
// input: u0 0 1 2 3 4 5 2 2
// expect: u0 1 2 3 4 5 6 15 15
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) lane: u32) {
    let key = data[lane] & 3;
    for (var wanted = 0u; wanted < 4; wanted++) {
        if key == wanted { data[lane] = subgroupAdd(lane + 1); break; }
    }
}
