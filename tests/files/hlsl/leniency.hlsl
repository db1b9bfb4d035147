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

// --- arithmetic stays in its enumeration, a bit-field without a name takes a value, and an array may be empty
// run: dxc -T cs_6_0 -Fo -
// expect: u0 6 3 4 0x3f800000
enum Side { Left = 2, Right = 4 };
struct Gapped { uint low : 2; uint : 2; uint high : 2; };
struct Padded { float none[0]; uint value; };
RWStructuredBuffer<uint> found : register(u0);
RWStructuredBuffer<Texture2D> unused;
[numthreads(1, 1, 1)] void main() {
    Side both = Left | Right;
    Gapped gapped = { 1, 2, 3 };
    uint bits[asuint(1.0f) >> 29] = { asuint(1.0f) };
    found[0] = both;
    found[1] = gapped.high;
    found[2] = sizeof(Padded);
    found[3] = bits[0];
}

// --- labels inside blocks, and a switch without braces
// run: dxc -T cs_6_0 -Fo -
// expect: u0 11 10 7 0
RWStructuredBuffer<uint> found : register(u0);
[numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex) {
    uint sum = 0;
    switch (id) {
        case 0: {
            sum += 1;
        case 1:
            { uint ten = 10; sum += ten; }
            break;
        }
    }
    switch (id) case 2: sum = 7;
    found[id] = sum;
}

// --- an index outside an array, of which only a part is taken
// run: dxc -T cs_6_0 -Fo -
// input: b0 5 0 0 0 6 0 0 0
// expect: u0 5
uint4 given[2];
RWStructuredBuffer<uint> found : register(u0);
[numthreads(1, 1, 1)] void main() {
    found[0] = given[2].x; // warning: hlsl.index
}

// --- minimum precision stays a type of its own beside 16-bit types, and shifts a literal in 32 bits
// run: dxc -T cs_6_2 -enable-16bit-types -Fo -
// input: t0 u16 0 20
// expect: u0 1 2 3 0x100000
StructuredBuffer<min16uint> given : register(t0);
RWStructuredBuffer<uint> found : register(u0);
uint which(min16float x) { return 1; }
uint which(half x) { return 2; }
uint which(min12int x) { return 3; }
uint which(min16int x) { return 4; }
[numthreads(1, 1, 1)] void main() {
    min16float least = given[0];
    found[0] = which(least * least);
    found[1] = which(least * 1.0h);
    found[2] = which((min12int)least);
    found[3] = 1 << given[1];
}

// --- a struct without a name, whose fields are the outer one's
// run: dxc -T cs_6_0 -Fo -
// expect: u0 1 5 3
struct Outer { uint first; struct { uint second; struct { uint third; }; }; };
RWStructuredBuffer<Outer> found : register(u0);
[numthreads(1, 1, 1)] void main() {
    Outer outer = { 1, 2, 3 };
    outer.second += outer.third;
    found[0] = outer;
}
