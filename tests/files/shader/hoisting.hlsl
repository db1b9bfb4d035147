// What both ways of a branch compute moves before it only if no other lane, and no store, has a say in it.

// --- constants
// run: dxc -T cs_6_0 -Fo -
// input: b0 3 4
// expect: u0 4 7 _ _ _ _ 10 13
cbuffer Constants : register(b0) { uint scale; uint bias; };
RWStructuredBuffer<uint> result : register(u0);
[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    if (id < 2) result[id] = id * scale + bias; else result[id + 4] = bias + scale * id;
}

// --- a wave operation
// run: dxc -T cs_6_0 -Fo -
// expect: u0 1 1 _ _ _ _ 5 5
RWStructuredBuffer<uint> result : register(u0);
[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    if (id < 2) result[id] = WaveActiveSum(id); else result[id + 4] = WaveActiveSum(id);
}

// --- a load after a store
// run: dxc -T cs_6_0 -Fo -
// input: u0 1 0
// expect: u0 5 15
RWStructuredBuffer<uint> result : register(u0);
[numthreads(1, 1, 1)]
void main(uint id : SV_GroupID) {
    if (id == 0) { result[id] = 5; result[1] = result[0] * 3; } else result[2] = result[0] * 3;
}
