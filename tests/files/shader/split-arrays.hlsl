// The parts of a variable are kept apart only where no index leads from one to another.

// --- arrays inside an array of structs
// run: dxc -T cs_6_2 -Fo -
// check: alloca [12 x float]
// check: alloca [4 x double]
// check-not: bitcast
// input: t0 2 1
// expect: u0 f32 21 -21 2.5 200
struct Item { double mass; float2 points[3]; uint tag; };
StructuredBuffer<uint> given : register(t0);
RWStructuredBuffer<float4> result : register(u0);
[numthreads(1, 1, 1)]
void main() {
    Item items[4];
    [loop] for (uint i = 0; i < 4; i++) {
        items[i].mass = (float)i + 0.5f;
        items[i].tag = 100 * i;
        [loop] for (uint k = 0; k < 3; k++) items[i].points[k] = float2(1, -1) * (10 * i + k);
    }
    [loop] for (uint n = 0; n < given[1]; n++) {
        Item chosen = items[given[0] + n];
        result[0] = float4(items[given[0]].points[given[1]], chosen.mass, chosen.tag);
    }
}

// --- initial values
// run: dxc -T cs_6_0 -Fo -
// input: t0 9 8
// expect: u0 16 17 18 119 5
struct Table { uint count; uint2 pairs[10]; };
static Table table = { 5, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19 };
StructuredBuffer<uint> given : register(t0);
RWByteAddressBuffer result : register(u0);
[numthreads(1, 1, 1)]
void main() {
    table.pairs[given[0]].y += 100;
    result.Store4(0, uint4(table.pairs[given[1]], table.pairs[9]));
    result.Store(16, table.count);
}

// --- a computed lane
// run: dxc -T cs_6_0 -Fo -
// input: t0 5 2
// expect: u0 5 5 77 5
StructuredBuffer<uint> given : register(t0);
RWStructuredBuffer<uint4> result : register(u0);
[numthreads(1, 1, 1)]
void main() {
    uint4 rows[10];
    [loop] for (uint i = 0; i < 10; i++) rows[i] = i;
    rows[given[0]][given[1]] = 77;
    result[0] = rows[5];
}

// --- a cast that lays an array over members
// run: dxc -T cs_6_0 -Fo -
// input: t0 11
// expect: u0 77 77
struct Halves { uint low[10]; uint high[10]; };
struct Whole { uint all[20]; };
StructuredBuffer<uint> given : register(t0);
RWStructuredBuffer<uint2> result : register(u0);
[numthreads(1, 1, 1)]
void main() {
    Halves halves = (Halves)0;
    halves.high[given[0] - 10] = 77;
    result[0] = uint2(((Whole)halves).all[given[0]], halves.high[1]);
}
