// What DXC takes beyond the rules.

// --- minimum precision keeps its alignment in a constant buffer's struct, and only there
// run: dxc -T cs_6_2 -enable-16bit-types -Fo -
// input: b0 f16 0..16
// expect: u0 1 10 11
struct Inner { half first; min16float second; half third; };
cbuffer Given : register(b0) { half first; min16float second; Inner inner; };
RWStructuredBuffer<uint> found : register(u0);
[numthreads(1, 1, 1)] void main() { found[0] = second; found[1] = inner.second; found[2] = inner.third; }

// --- a global resource as `inout`, and a struct's constructor
// run: dxc -T cs_6_0 -Fo -
// expect: u0 3
struct Count { uint value; };
RWStructuredBuffer<uint> found : register(u0);
void give(inout RWStructuredBuffer<uint> to, Count count) { to[0] = count.value; }
[numthreads(1, 1, 1)] void main() { give(found, Count(3.5)); }

// --- counters of both directions in the heap, and a query's constructor
// run: dxc -T cs_6_6 -Fo -
// check: i8 -1)
// check: i8 1)
// check: allocateRayQuery(i32 178, i32 1)
[numthreads(1, 1, 1)] void main() {
    ConsumeStructuredBuffer<uint> from = ResourceDescriptorHeap[0];
    AppendStructuredBuffer<uint> to = ResourceDescriptorHeap[1];
    uint next = from.Consume();
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query = RayQuery<RAY_FLAG_FORCE_OPAQUE>();
    to.Append(next + query.RayFlags());
}
