// A variable has one type of element, so a word beside a 64-bit atomic is updated as half of one. No carry may cross over.
// run: compile
// expect: u0 0xfffffffc 3 u64 0x300000000 u32 7
struct Tally { down: atomic<u32>, top: atomic<u32>, wide: atomic<u64>, once: atomic<u32> }
struct Totals { down: u32, top: u32, wide: u64, once: u32 }
var<workgroup> tally: Tally;
@group(0) @binding(0) var<storage, read_write> out: Totals;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) thread: u32) {
    atomicSub(&tally.down, 1u);
    atomicMax(&tally.top, thread);
    atomicMax(&tally.wide, u64(thread) << 32u);
    atomicCompareExchangeWeak(&tally.once, 0u, 7u);
    workgroupBarrier();
    if thread == 0u {
        out = Totals(atomicLoad(&tally.down), atomicLoad(&tally.top), atomicLoad(&tally.wide), atomicLoad(&tally.once));
    }
}
