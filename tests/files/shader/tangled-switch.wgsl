// A translator to structured control flow loses cases of a switch that goes on in two places. So all cases
// meet, and the `return` is pending until then. A plain switch needs no such number.
// run: compile --bindings naga -E tangled
// twin: naga
// check: icmp eq i32 %26
// input: u0 0..48
// expect: u0 0 324 1024 81 16 225 7 1024 576 81 900 1444 1024 1521 196 2025
// run: compile --bindings naga -E plain
// check: switch
// input: u0 0*32
// expect: u0 3 0 0 3 0 3 0 0 3 0 3 0 0 3 0 3  0 4 0*4 4 0*4 4 0*4
@group(0) @binding(0) var<storage, read_write> words: array<u32>;

fn mixed(id: u32) -> u32 {
    var x = words[id];
    switch id % 5 {
        case 0, 3 { x *= 3; }
        case 1 {
            if x % 2 == 0 { return 7; }
            x += words[id + 16];
        }
        case 2 { x ^= words[id + 32]; }
        default {}
    }
    return x * x;
}

@compute @workgroup_size(16)
fn tangled(@builtin(local_invocation_index) id: u32) {
    words[id] = mixed(id);
}

@compute @workgroup_size(16)
fn plain(@builtin(local_invocation_index) id: u32) {
    switch id % 5 {
        case 0, 3 { words[id] = 3; }
        case 1 { words[id + 16] = 4; }
        default {}
    }
}
