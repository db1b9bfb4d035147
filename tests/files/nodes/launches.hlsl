// Each launch reads its records and hands new ones on. `told` has, for each batch, the output, its index, the count and the records.

// --- broadcasting, with a grid from the record
// run: dxc -T lib_6_8 -Fo -
// check: !{i32 4, i32 5, i32 2}
// call: spread
// dispatch: 2
// input: given 100 2 1
// expect: told 0 0 2 100 0 101 1   0 0 2 102 0 103 1
struct Work { uint first; uint2 grid : SV_DispatchGrid; };
struct Item { uint number; uint lane; };
[Shader("node")] [NodeLaunch("broadcasting")] [NodeMaxDispatchGrid(8, 8, 1)] [NumThreads(2, 1, 1)] [NodeIsProgramEntry]
void spread(DispatchNodeInputRecord<Work> work, uint id : SV_DispatchThreadID, uint lane : SV_GroupIndex,
            [MaxRecords(2)] NodeOutput<Item> items) {
    GroupNodeOutputRecords<Item> made = items.GetGroupNodeOutputRecords(2);
    made[lane].number = work.Get().first + id;
    made.Get(lane).lane = lane;
    made.OutputComplete();
}

// --- coalescing, through group-shared memory
// run: dxc -T lib_6_8 -Fo -
// call: gather
// input: given 5 7 9
// expect: told 0 0 1 21
// expect: given 10 14 18
struct Number { uint value; };
groupshared uint total;
[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(4, 1, 1)]
void gather([MaxRecords(4)] RWGroupNodeInputRecords<Number> numbers, uint lane : SV_GroupIndex, [MaxRecords(1)] NodeOutput<Number> sum) {
    if (lane == 0) total = 0;
    Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC);
    if (lane < numbers.Count()) {
        InterlockedAdd(total, numbers[lane].value);
        numbers[lane].value *= 2;
    }
    Barrier(ALL_MEMORY, GROUP_SCOPE | GROUP_SYNC);
    GroupNodeOutputRecords<Number> made = sum.GetGroupNodeOutputRecords(1);
    made.Get().value = total;
    made.OutputComplete();
}

// --- thread launch, to a node of an array that exists, and to itself
// run: dxc -T lib_6_8 -Fo -
// call: route
// input: given 2 40
// expect: told 0 2 1 2 43   1 0 1 3 40
// call: route
// input: given 3 40
// expect: told 0 3 0   1 0 1 4 40
struct Job { uint kind; uint data; };
[Shader("node")] [NodeLaunch("thread")] [NodeMaxRecursionDepth(3)] [NodeID("jobs", 1)]
void route(ThreadNodeInputRecord<Job> job, [MaxRecords(2)] [AllowSparseNodes] [NodeArraySize(4)] NodeOutputArray<Job> workers,
           [MaxRecordsSharedWith(workers)] [NodeID("jobs", 1)] NodeOutput<Job> again) {
    const uint kind = job.Get().kind;
    const bool exists = workers[kind].IsValid();
    ThreadNodeOutputRecords<Job> sent = workers[kind].GetThreadNodeOutputRecords(exists);
    if (exists) {
        sent.Get() = job.Get();
        sent.Get().data += GetRemainingRecursionLevels();
    }
    sent.OutputComplete();
    ThreadNodeOutputRecords<Job> next = again.GetThreadNodeOutputRecords(1);
    next.Get().kind = kind + 1;
    next.Get().data = job.Get().data;
    next.OutputComplete();
}

// --- empty inputs and outputs
// run: dxc -T lib_6_8 -Fo -
// call: count
// input: given 0 0 0
// expect: told 0 0 3   1 0 1   1 1 2
[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(2, 1, 1)]
void count([MaxRecords(8)] EmptyNodeInput ticks, uint lane : SV_GroupIndex, [MaxRecords(8)] EmptyNodeOutput all,
           [MaxRecords(3)] [UnboundedSparseNodes] EmptyNodeOutputArray each) {
    all.GroupIncrementOutputCount(ticks.Count());
    each[lane].ThreadIncrementOutputCount(lane + 1);
}

// --- groups that share one record
// run: dxc -T lib_6_8 -Fo -
// check: @dx.op.barrierByNodeRecordHandle
// call: tally
// dispatch: 3
// input: given 0 f32 0
// expect: given 6 f32 2.5
// expect: u0 6
struct [NodeTrackRWInputSharing] Tally { uint threads; float mark; };
RWStructuredBuffer<uint> result : register(u0);
[Shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(3, 1, 1)] [NumThreads(2, 1, 1)] [WaveSize(4)]
[NodeLocalRootArgumentsTableIndex(2)] [NodeShareInputOf("other", 3)]
void tally(globallycoherent RWDispatchNodeInputRecord<Tally> shared_tally) {
    InterlockedAdd(shared_tally.Get().threads, 1);
    float earlier;
    InterlockedExchange(shared_tally.Get().mark, 2.5, earlier);
    Barrier(shared_tally, DEVICE_SCOPE | GROUP_SYNC);
    if (shared_tally.FinishedCrossGroupSharing()) result[0] = shared_tally.Get().threads;
}

// --- a node without an input, beside a compute shader
// run: dxc -T lib_6_8 -Fo -
// call: mark
// dispatch: 2
// expect: u0 1 2
RWStructuredBuffer<uint> marks : register(u0);
[Shader("node")] [NodeDispatchGrid(2, 1, 1)] [NumThreads(1, 1, 1)]
void mark(uint group : SV_GroupID) { marks[group] = group + 1; }
[Shader("compute")] [NumThreads(1, 1, 1)]
void clear() { marks[0] = 0; }

// --- of a repeated attribute the last counts
// run: dxc -T lib_6_8 -Fo -
// call: deep
// expect: u0 5
RWStructuredBuffer<uint> levels : register(u0);
[Shader("node")] [NodeLaunch("thread")] [NodeMaxRecursionDepth(2)] [NodeMaxRecursionDepth(5)]
void deep() { levels[0] = GetRemainingRecursionLevels(); }
