// A cast that only drops scalars stands for the others in an assignment, with the steps of the whole.
// run: dxc -T cs_6_0 -Fo -
// input: u1 0..12
// expect: u0 7 8 3 9 9 3 5 6 3
// expect: u1 0 20 2 3 4 21 6 7 8 9 10 11
RWStructuredBuffer<uint> found : register(u0);
struct Turn { uint4x3 by_columns; };
RWStructuredBuffer<Turn> turns : register(u1);
struct Two { uint2 both; };
struct Three { uint first; uint2 others; };

void fill(out uint pair[2]) { pair[0] = pair[1] = 9; }

[numthreads(1, 1, 1)]
void main() {
    uint3 numbers = { 1, 2, 3 };
    (uint2)numbers = uint2(7, 8);
    uint list[3] = { 1, 2, 3 };
    fill((uint[2])list);
    Three three = { 1, 2, 3 };
    Two two = { 5, 6 };
    (Two)three = two;
    uint all[] = { numbers, list, three };
    for (uint i = 0; i < 9; i++) found[i] = all[i];
    ((uint2x2)turns[0].by_columns)[1] = uint2(20, 21);
}
