// Where dixel and DXC 1.8 disagree.

// --- static resource
// DXC refuses one in an export. One that never changes is only another name.
// run: dxc -T lib_6_3 -Fo -
// call: put
// input: b0 1
// input: given 7
// input: u0 0
// expect: u1 7
cbuffer Settings : register(b0) { uint chosen; };
RWStructuredBuffer<uint> all[2] : register(u0);
static const RWStructuredBuffer<uint> output = all[chosen];
export void put(uint value) { output[0] = value; }

// --- named text
// run: dxc -T lib_6_3 -Fo -
static const string closest = "closest";
TriangleHitGroup glass = { "", closest };

// --- template without a body
// No other library could define it.
// run: dxc -T lib_6_3 -Fo -
template<typename T> T missing(T x);
export float call(float x) { return missing(x); } // error: hlsl.undefined

// --- patch constants of unlike hull shaders
// DXC builds the function once, with the element numbers of only one of them.
// run: dxc -T lib_6_3 -Fo -
// check: define void @"\01?factors@
// check: define void @second.factors(
struct Point { float size : SIZE; };
struct Longer { float other : OTHER; float size : SIZE; };
void factors(InputPatch<Point, 1> points, out float edges[2] : SV_TessFactor) { edges[0] = edges[1] = points[0].size; }
#define HULL [domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(1)]
HULL [patchconstantfunc("factors")] void first(InputPatch<Point, 1> points) {}
HULL [patchconstantfunc("factors")] void second(InputPatch<Longer, 1> points) {}

// --- payload that a call fills
// The callee writes the variable that all functions know, so a copy of that one is dispatched, after a barrier.
// run: dxc -T lib_6_5 -Fo -
// check: load float, float addrspace(3)*
struct Task { float size; };
groupshared Task task;
[noinline] export void fill(float size) { task.size = size; }
[shader("amplification")] [numthreads(1, 1, 1)] void main() {
    fill(2);
    DispatchMesh(1, 1, 1, task);
}
