// A computed index into a copy may go to the original only while both hold the same.

// --- lanes of a struct in a buffer
// The four lanes share one clamp and one load.
// run: dxc -T cs_6_2 -Fo -
// check-not: alloca
// check: i8 15, i32 4)
// input: t0 0..52
// dispatch: 2 1 1
// expect: u0 44..52
struct Rows { uint4 first; uint4 rows[12]; };
ByteAddressBuffer given : register(t0);
RWStructuredBuffer<uint4> result : register(u0);
[numthreads(1, 1, 1)]
void main(uint id : SV_GroupID) {
    Rows all = given.Load<Rows>(0);
    result[id] = all.rows[id + 10];
}

// --- a static before and after it is filled
// run: dxc -T cs_6_0 -Fo -
// check-not: global
// input: t0 20..32
// dispatch: 2 1 1
// expect: u0 0 20 0 21
struct Row { uint cells[12]; };
StructuredBuffer<Row> given : register(t0);
RWStructuredBuffer<uint2> result : register(u0);
static Row kept;
[numthreads(1, 1, 1)]
void main(uint id : SV_GroupID) {
    uint before = kept.cells[id];
    kept = given[0];
    result[id] = uint2(before, kept.cells[id]);
}

// --- a static that a later round sees filled
// run: dxc -T cs_6_0 -Fo -
// input: t0 20..32
// expect: u0 0 21 22
struct Row { uint cells[12]; };
StructuredBuffer<Row> given : register(t0);
RWStructuredBuffer<uint> result : register(u0);
static Row kept;
[numthreads(1, 1, 1)]
void main() {
    [loop] for (uint i = 0; i < 3; i++) {
        result[i] = kept.cells[i];
        kept = given[0];
    }
}

// --- a writable original
// run: dxc -T cs_6_0 -Fo -
// check: alloca
// input: u0 20..32
// expect: u0 7 20
struct Row { uint cells[12]; };
RWStructuredBuffer<Row> rows : register(u0);
[numthreads(1, 1, 1)]
void main(uint id : SV_GroupID) {
    Row old = rows[0];
    rows[0].cells[id] = 7;
    rows[0].cells[1] = old.cells[id];
}

// --- a copy that is changed
// run: dxc -T cs_6_0 -Fo -
// input: t0 20..32
// dispatch: 3 1 1
// expect: u0 20 7 22
struct Row { uint cells[12]; };
StructuredBuffer<Row> given : register(t0);
RWStructuredBuffer<uint> result : register(u0);
[numthreads(1, 1, 1)]
void main(uint id : SV_GroupID) {
    Row row = given[0];
    if (id == 1) row.cells[1] = 7;
    result[id] = row.cells[id];
}

// --- an argument
// One array serves the caller and the callee.
// run: dxc -T cs_6_0 -Fo -
// check-not: %2 = alloca
// dispatch: 3 1 1
// expect: u0 0 2 6
RWStructuredBuffer<uint> result : register(u0);
uint pick(uint all[12], uint index) { return all[index]; }
[numthreads(1, 1, 1)]
void main(uint id : SV_GroupID) {
    uint squares[12];
    [loop] for (uint i = 0; i < 12; i++) squares[i] = i * i + id;
    result[id] = pick(squares, id);
}

// --- a local original that changes
// run: dxc -T cs_6_0 -Fo -
// expect: u0 0 1 4 100 101
RWStructuredBuffer<uint> result : register(u0);
[numthreads(1, 1, 1)]
void main() {
    uint now[12];
    [loop] for (uint i = 0; i < 12; i++) now[i] = i * i;
    uint before[12] = now;
    [loop] for (uint k = 0; k < 3; k++) {
        now[k] += 100;
        result[k] = before[k];
    }
    [loop] for (uint n = 0; n < 2; n++) result[3 + n] = now[n];
}

// --- a local original that is filled in each round
// run: dxc -T cs_6_0 -Fo -
// expect: u0 0 11 22
RWStructuredBuffer<uint> result : register(u0);
[numthreads(1, 1, 1)]
void main() {
    uint now[12];
    [loop] for (uint round = 0; round < 3; round++) {
        [loop] for (uint i = 0; i < 12; i++) now[i] = 10 * round + i;
        uint copy[12] = now;
        result[round] = copy[round];
    }
}

// --- resources that are chosen in a loop
// After the loop the lanes hold copies from different buffers, and one load could not tell those apart.
// run: dxc -T cs_6_0 -Fo -
// check: alloca
struct Row { uint cells[12]; };
StructuredBuffer<Row> given[4] : register(t0);
RWStructuredBuffer<uint> result : register(u0);
[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Row row;
    uint turn = 0;
    [loop] do { row = given[turn][0]; } while (turn++ < id);
    result[id] = row.cells[id];
}

// --- control points
// Each gives the height of the one at the other end.
// run: dxc -T hs_6_0 -Fo -
// check-not: alloca
// expect: told f32 11001 10001 9001 8001 7001 6001 5001 4001 3001 2001 1001 1  1 1
struct Point { float height : HEIGHT; };
struct Factors { float edges[2] : SV_TessFactor; };
Factors factors() { return (Factors)1; }
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(12)]
[patchconstantfunc("factors")]
Point main(InputPatch<Point, 12> patch, uint id : SV_OutputControlPointID) {
    Point points[12];
    for (uint i = 0; i < 12; i++) points[i] = patch[i];
    return points[11 - id];
}
