// Buffers keep WGSL's offsets, which differ from HLSL's for small matrices.

// --- layout
// run: compile --bindings naga
// twin: naga
// input: b0 f32 1..17
// input: u1 0*52
// expect: u1 3 @80 f32 1 _ 3 4 5 6 _ _ 9 10 11 _ 13 14 15 _ 0
struct Item { scale: f32, turn: mat2x2f, frame: mat2x3f }
struct List { count: u32, items: array<Item> }
@group(0) @binding(0) var<uniform> item: Item;
@group(0) @binding(1) var<storage, read_write> list: List;
@compute @workgroup_size(1) fn main() {
    list.items[1] = item;
    list.count = arrayLength(&list.items);
}

// --- atomics
// run: compile --bindings naga
// twin: naga
// input: u0 5 5 0 0 20
// expect: u0 7 5 100 -30 11
// input: u0 4 5 0 -40 20
// expect: u0 4 5 4 -40 11
@group(0) @binding(0) var<storage, read_write> cells: array<atomic<i32>>;
@compute @workgroup_size(1) fn main() {
    let swap = atomicCompareExchangeWeak(&cells[0], atomicLoad(&cells[1]), 7);
    atomicStore(&cells[2], select(swap.old_value, 100, swap.exchanged));
    atomicMin(&cells[3], atomicSub(&cells[4], 9) - 50);
}

// --- halves in a word
// run: compile --bindings naga
// twin: naga
// input: u0 _ 0x11402280
// expect: u0 0x40804040
enable f16;
@group(0) @binding(0) var<storage, read_write> words: array<u32>;
@compute @workgroup_size(1) fn main() {
    words[0] = bitcast<u32>(bitcast<vec2h>(words[1] & 0x00ff00ff | 0x3c003c00).yx * 2);
}
