// What a library or a ray tracing shader cannot have is refused at its line.

// --- result
// run: dxc -T lib_6_3 -Fo -
struct Payload { float t; };
[shader("miss")] float lost(inout Payload p) { return 1; } // error: hlsl.ray-entry

// --- count
// run: dxc -T lib_6_3 -Fo -
struct Payload { float t; };
[shader("closesthit")] void hit(inout Payload p) {} // error: hlsl.ray-entry

// --- direction
// run: dxc -T lib_6_3 -Fo -
struct Payload { float t; };
[shader("anyhit")] void hit(inout Payload p,
    inout Payload attributes) {} // error: hlsl.ray-entry

// --- no struct
// run: dxc -T lib_6_3 -Fo -
[shader("callable")] void call(inout float4 data) {} // error: hlsl.ray-entry

// --- stage
// run: dxc -T lib_6_3 -Fo -
[shader("library")] void main() {} // error: hlsl.attribute

// --- two stages
// run: dxc -T lib_6_3 -Fo -
[shader("pixel")] // error: hlsl.attribute
[shader("vertex")]
void main() {}

// --- model
// run: dxc -T lib_6_2 -Fo -
[shader("raygeneration")] void main() {} // error: target.stage-model

// --- two entries
// run: dxc -T lib_6_3 -Fo -
[shader("vertex")] void main(float a : A) {}
[shader("vertex")] void main(int a : A) {} // error: hlsl.redefinition

// --- operation
// run: dxc -T lib_6_3 -Fo -
struct Payload { float t; };
[shader("miss")] void lost(inout Payload p) {
    IgnoreHit(); // error: op.stage
}

// --- barrier
// run: dxc -T lib_6_3 -Fo -
[shader("raygeneration")] void main() {
    GroupMemoryBarrierWithGroupSync(); // error: op.barrier
}

// --- traced
// run: dxc -T lib_6_3 -Fo -
struct Payload { float t; };
RaytracingAccelerationStructure scene;
export void trace(RayDesc ray, float4 colour, const Payload fixed) {
    TraceRay(scene, 0, 0, 0, 0, 0, ray, colour); // error: hlsl.payload
    TraceRay(scene, 0, 0, 0, 0, 0, ray, fixed); // error: hlsl.read-only
    Payload p;
    TraceRay(scene, 0, 0, 0, 0, 0, p, p); // error: hlsl.conversion
}

// --- unmarked payload
// run: dxc -T lib_6_7 -Fo -
struct Payload { float t; };
[shader("miss")] void lost(inout Payload p) {} // error: hlsl.payload

// --- qualifiers
// run: dxc -T lib_6_7 -Fo -
struct [raypayload] Wrong {
    float a : write(miss) : read(closesthit); // error: hlsl.payload
    float b : read(caller); // error: hlsl.payload
    float c : write(caller) : read(pixel); // error: hlsl.payload
    float d : write(caller) : read(miss) : read(caller); // error: hlsl.payload
};
float global : read(caller); // error: hlsl.declaration

// --- unqualified field
// run: dxc -T lib_6_7 -Fo -
struct [raypayload] Partial {
    float t; // error: hlsl.payload
};
[shader("miss")] void lost(inout Partial p) {}

// --- resource
// run: dxc -T lib_6_3 -Fo -
export float first(Buffer<float> all) { return all[0]; } // error: hlsl.export

// --- static resource
// run: dxc -T lib_6_3 -Fo -
Buffer<float> given;
static Buffer<float> chosen;
export void choose() { chosen = given; } // error: hlsl.export
export float first() { return chosen[0]; }

// --- changing index
// run: dxc -T lib_6_3 -Fo -
Buffer<float> all[2];
static uint index;
static const Buffer<float> chosen = all[index]; // error: hlsl.export
export float first() { index = 1; return chosen[0]; }

// --- array of arrays
// run: dxc -T lib_6_3 -Fo -
void fill(out float grid[2][2]);
export void make() { float grid[2][2]; fill(grid); } // error: hlsl.export

// --- group-shared memory
// run: dxc -T lib_6_3 -Fo -
groupshared float a[5000], b[5000];
export void first(uint i) { a[i] = 1; }
export void second(uint i) { b[i] = 1; } // error: group.memory

// --- subobjects
// run: dxc -T lib_6_3 -Fo -
TriangleHitGroup few = { "closest" }; // error: hlsl.subobject
RaytracingPipelineConfig bare; // error: hlsl.subobject
ProceduralPrimitiveHitGroup empty = { "a", "b", "" }; // error: hlsl.subobject
RaytracingPipelineConfig text = { "2" }; // error: hlsl.constant
void f() { StateObjectConfig local = { 0 }; } // error: hlsl.subobject

// --- local flag
// run: dxc -T lib_6_3 -Fo -
GlobalRootSignature all = { "RootFlags(LOCAL_ROOT_SIGNATURE)" }; // error: hlsl.subobject

// --- reordering
// run: dxc -T lib_6_9 -disable-payload-qualifiers -Fo -
struct Payload { float t; };
[shader("miss")] void lost(inout Payload p) {
    dx::MaybeReorderThread(1, 1); // error: op.stage
}

// --- root constant
// run: dxc -T lib_6_9 -Fo -
export uint read() { dx::HitObject hit; return hit.LoadLocalRootTableConstant(2); } // error: ray.operation

// --- micromaps
// run: dxc -T lib_6_9 -Fo -
export void trace() { RayQuery<RAY_FLAG_FORCE_OMM_2_STATE> query; } // error: hlsl.type

// --- coherence
// run: dxc -T lib_6_8 -Fo -
reordercoherent RWBuffer<float> output; // error: model.too-old
export void clear() { output[0] = 0; }

// --- barrier behind calls
// run: dxc -T lib_6_8 -Fo -
[noinline] export void inner() { Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE); } // error: op.barrier
[noinline] export void outer() { inner(); }
[shader("vertex")] void main() { outer(); }

// --- records outside a node
// run: dxc -T lib_6_8 -Fo -
[shader("compute")] [numthreads(1, 1, 1)] void main() { Barrier(NODE_INPUT_MEMORY, 0); } // error: op.barrier

// --- unknown memory
// run: dxc -T lib_6_8 -Fo -
export void fence() { Barrier(16, 0); } // error: op.barrier

// --- changing flags
// run: dxc -T lib_6_8 -Fo -
export void fence(uint flags) { Barrier(UAV_MEMORY, flags); } // error: op.constant

// --- derivatives for an old validator
// run: dxc -T lib_6_6 -validator-version 1.6 -Fo -
RWStructuredBuffer<float> values;
[shader("compute")] [numthreads(2, 2, 1)] void main(uint id : SV_GroupIndex) {
    values[id] = ddx(values[id]); // error: op.stage
}

// --- recursion that is not inlined
// run: dxc -T lib_6_3 -Fo -
// error: hlsl.recursion
[noinline] export uint odd(uint n);
[noinline] export uint even(uint n) { return n == 0 ? 1 : odd(n - 1); }
[noinline] export uint odd(uint n) { return n == 0 ? 0 : even(n - 1); }
