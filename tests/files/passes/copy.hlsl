// A copy of a constant buffer's array is not made: the index goes to the buffer, and cannot leave the array.
// run: dxc -T cs_6_0 -Fo -
// dump: build,settle
// check: UMin
// check-not: local
// input: b0 10 0 0 0 11 0 0 0 12 0 0 0 13 0 0 0 14 0 0 0 15
// dispatch: 6 1 1
// expect: u0 10..16
cbuffer Constants : register(b0) { uint supplied[6]; };
RWStructuredBuffer<uint> result : register(u0);

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupID) {
    uint copy[6];
    copy = supplied;
    result[id] = copy[id];
}
