// What a work graph cannot have is refused at its line, so that no container gets as far as the validator with it.

// --- the values of attributes
// run: dxc -T lib_6_8 -Fo -
[NodeLaunch("mesh")] // error: hlsl.attribute
void first() {}
[NodeDispatchGrid(0, 1, 1)] // error: hlsl.attribute
void second() {}
[NodeMaxDispatchGrid(65535, 65535, 1)] // error: hlsl.attribute
void third() {}
[NodeMaxRecursionDepth(33)] // error: hlsl.attribute
void fourth() {}

// --- what a record may be
// run: dxc -T lib_6_8 -Fo -
struct Empty {};
struct View { Texture2D image; };
struct Grid { int3 grid : SV_DispatchGrid; }; // error: stage.node
struct Grids {
    uint one : SV_DispatchGrid;
    uint other : SV_DispatchGrid; // error: stage.node
};
void first(NodeOutput<float> output) {} // error: hlsl.type
void second(NodeOutput<Empty> output) {} // error: hlsl.type
void third(NodeOutput<View> output) {} // error: hlsl.type
void fourth(NodeOutput<Grid> output) {}
void fifth(NodeOutput<Grids> output) {}

// --- what is read-only
// run: dxc -T lib_6_8 -Fo -
struct Word { uint value; };
void first(ThreadNodeInputRecord<Word> input) { input.Get().value = 1; } // error: hlsl.read-only
void second(const RWThreadNodeInputRecord<Word> input) { input.Get().value = 1; } // error: hlsl.read-only

// --- methods of other objects
// run: dxc -T lib_6_8 -Fo -
struct Word { uint value; };
void first(RWThreadNodeInputRecord<Word> input) { input.OutputComplete(); } // error: hlsl.member
void second(RWDispatchNodeInputRecord<Word> input) { input.FinishedCrossGroupSharing(); } // error: stage.node

// --- no grid
// run: dxc -T lib_6_8 -Fo -
[Shader("node")] [NumThreads(1, 1, 1)]
void main() {} // error: stage.node

// --- two grids
// run: dxc -T lib_6_8 -Fo -
[Shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(1, 1, 1)] [NumThreads(4, 1, 1)]
[NodeMaxDispatchGrid(2, 1, 1)] // error: hlsl.attribute
void main() {}

// --- a grid without broadcasting
// run: dxc -T lib_6_8 -Fo -
[Shader("node")] [NodeLaunch("thread")]
[NodeDispatchGrid(2, 1, 1)] // error: hlsl.attribute
void main() {}

// --- a largest grid without one in the record
// run: dxc -T lib_6_8 -Fo -
struct Word { uint value; };
[Shader("node")] [NodeMaxDispatchGrid(2, 1, 1)] [NumThreads(1, 1, 1)]
void main(DispatchNodeInputRecord<Word> input) {} // error: stage.node

// --- no size of the group
// run: dxc -T lib_6_8 -Fo -
[Shader("node")] [NodeLaunch("coalescing")]
void main() {} // error: hlsl.attribute

// --- a group with thread launch
// run: dxc -T lib_6_8 -Fo -
[Shader("node")] [NodeLaunch("thread")]
[NumThreads(2, 1, 1)] // error: stage.node
void main() {}

// --- a result
// run: dxc -T lib_6_8 -Fo -
[Shader("node")] [NodeLaunch("thread")]
uint main() { return 1; } // error: stage.node

// --- a launch on another stage
// run: dxc -T lib_6_8 -Fo -
[Shader("compute")] [NumThreads(1, 1, 1)]
[NodeLaunch("thread")] // error: hlsl.attribute
void main() {}

// --- the input of another launch
// run: dxc -T lib_6_8 -Fo -
struct Word { uint value; };
[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(4, 1, 1)]
void main(ThreadNodeInputRecord<Word> input) {} // error: stage.node

// --- two inputs
// run: dxc -T lib_6_8 -Fo -
struct Word { uint value; };
[Shader("node")] [NodeLaunch("thread")]
void main(ThreadNodeInputRecord<Word> one,
          ThreadNodeInputRecord<Word> other) {} // error: stage.node

// --- shared input that is read-only
// run: dxc -T lib_6_8 -Fo -
struct [NodeTrackRWInputSharing] Word { uint value; };
[Shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(1, 1, 1)] [NumThreads(4, 1, 1)]
void main(DispatchNodeInputRecord<Word> input) {} // error: stage.node

// --- a count of records for one record
// run: dxc -T lib_6_8 -Fo -
struct Word { uint value; };
[Shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(1, 1, 1)] [NumThreads(4, 1, 1)]
void main([MaxRecords(2)] DispatchNodeInputRecord<Word> input) {} // error: hlsl.attribute

// --- an array of outputs
// run: dxc -T lib_6_8 -Fo -
struct Word { uint value; };
[Shader("node")] [NodeLaunch("thread")]
void main(NodeOutput<Word> outputs[2]) {} // error: stage.node

// --- the size of one output
// run: dxc -T lib_6_8 -Fo -
[Shader("node")] [NodeLaunch("thread")]
void main([NodeArraySize(2)] EmptyNodeOutput output) {} // error: hlsl.attribute

// --- a size without a bound
// run: dxc -T lib_6_8 -Fo -
[Shader("node")] [NodeLaunch("thread")]
void main([NodeArraySize(2)] [UnboundedSparseNodes] EmptyNodeOutputArray outputs) {} // error: hlsl.attribute

// --- a budget of no output
// run: dxc -T lib_6_8 -Fo -
[Shader("node")] [NodeLaunch("thread")]
void main([MaxRecordsSharedWith(other)] EmptyNodeOutput output) {} // error: hlsl.attribute

// --- two budgets
// run: dxc -T lib_6_8 -Fo -
[Shader("node")] [NodeLaunch("thread")]
void main(EmptyNodeOutput one, [MaxRecords(1)] [MaxRecordsSharedWith(one)] EmptyNodeOutput other) {} // error: hlsl.attribute

// --- a place in a grid with coalescing launch
// run: dxc -T lib_6_8 -Fo -
[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(4, 1, 1)]
void main(uint id : SV_GroupID) {} // error: stage.node

// --- a system value with thread launch
// run: dxc -T lib_6_8 -Fo -
[Shader("node")] [NodeLaunch("thread")]
void main(uint id : SV_GroupIndex) {} // error: stage.node

// --- a group's barrier with thread launch
// run: dxc -T lib_6_8 -Fo -
[Shader("node")] [NodeLaunch("thread")]
void main() {
    GroupMemoryBarrierWithGroupSync(); // error: stage.node
}

// --- group-shared memory with thread launch
// run: dxc -T lib_6_8 -Fo -
groupshared uint count;
[Shader("node")] [NodeLaunch("thread")]
void main() {
    InterlockedAdd(count, 1); // error: stage.node
}

// --- derivatives with coalescing launch
// run: dxc -T lib_6_8 -Fo -
RWBuffer<float> data;
[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(4, 1, 1)]
void main() {
    data[0] = ddx(data[1]); // error: stage.node
}

// --- records after their end
// run: dxc -T lib_6_8 -Fo -
struct Word { uint value; };
[Shader("node")] [NodeLaunch("thread")]
void main([MaxRecords(1)] NodeOutput<Word> output) {
    ThreadNodeOutputRecords<Word> made = output.GetThreadNodeOutputRecords(1);
    made.OutputComplete();
    made.Get().value = 1; // error: stage.node
}

// --- an output that is chosen at run time
// run: dxc -T lib_6_8 -Fo -
struct Word { uint value; };
[Shader("node")] [NodeLaunch("thread")]
void main(ThreadNodeInputRecord<Word> input, EmptyNodeOutput one, EmptyNodeOutput other) {
    EmptyNodeOutput chosen = one;
    if (input.Get().value) chosen = other;
    chosen.ThreadIncrementOutputCount(1); // error: stage.node
}

// --- a long vector in a record
// run: dxc -T lib_6_9 -Fo -
struct Wide { vector<float, 8> weights; };
void first(NodeOutput<Wide> output) {} // error: hlsl.long-vector

// --- before model 6.8
// run: dxc -T lib_6_7 -Fo -
[Shader("node")] // error: target.stage-model
[NodeLaunch("thread")] void main() {}

// --- a barrier of the device on a group's records
// run: dxc -T lib_6_8 -Fo -
struct Word { uint value; };
[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(2, 1, 1)]
void main(RWGroupNodeInputRecords<Word> words) {
    Barrier(words, DEVICE_SCOPE); // error: stage.node
}

// --- a barrier of the group on a thread's records
// run: dxc -T lib_6_8 -Fo -
struct Word { uint value; };
[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(2, 1, 1)]
void main([MaxRecords(2)] NodeOutput<Word> words) {
    ThreadNodeOutputRecords<Word> made = words.GetThreadNodeOutputRecords(1);
    Barrier(made, GROUP_SCOPE); // error: stage.node
    made.OutputComplete();
}
