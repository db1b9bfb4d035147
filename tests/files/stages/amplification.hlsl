// The variable that `DispatchMesh` is given is the payload itself, so a computed index costs one address and nothing is copied.
// `told` has the grid, and then the payload.

// --- group memory, with an atomic operation
// run: dxc -T as_6_5 -Fo -
// expect: told 2 1 1  2 1 3
struct Payload { uint count; uint chosen[2]; };
groupshared Payload visible;
[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    if (id == 0) visible.count = 0;
    GroupMemoryBarrierWithGroupSync();
    uint place;
    if (id & 1) {
        InterlockedAdd(visible.count, 1, place);
        visible.chosen[place] = id;
    }
    DispatchMesh(2, 1, 1, visible);
}

// --- a part of group memory, at a computed index
// run: dxc -T as_6_5 -Fo -
// check-not: Barrier
// input: b0 1
// expect: told 1 2 3  f32 10 11
struct Payload { float2 sizes; };
struct Shelf { uint tag; Payload payloads[2]; };
groupshared Shelf shelf;
uint which;
[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    shelf.payloads[id / 2].sizes[id % 2] = id + 8;
    DispatchMesh(1, 2, 3, shelf.payloads[which]);
}

// --- a local variable, with a boolean and a row-major matrix
// run: dxc -T as_6_5 -Fo -
// input: b0 1
// expect: told 1 1 1  1 f32 0 0 5 6
struct Payload { bool is_on; row_major float2x2 turn; };
uint row;
[numthreads(1, 1, 1)]
void main() {
    Payload own = (Payload)0;
    own.is_on = row > 0;
    own.turn[row] = float2(5, 6);
    DispatchMesh(1, 1, 1, own);
}

// --- a constant, through a function
// run: dxc -T as_6_5 -Fo -
// input: b0 7 _ _ _ 8
// expect: told 1 1 1  7 8
struct Payload { uint ids[2]; };
ConstantBuffer<Payload> fixed;
void start(Payload given) { DispatchMesh(1, 1, 1, given); }
[numthreads(1, 1, 1)]
void main() { start((Payload)fixed); }
