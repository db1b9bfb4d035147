// Braces, constructors and casts all flatten: a matrix row by row, and a struct after its base.
// run: dxc -T cs_6_0 -Fo -
// twin: initialisers.hlsl -T cs_6_0
// input: t0 1
// expect: u0 f32 12 3 4 2 2.5 2 1 4 5 9 -3 5 213 1
StructuredBuffer<uint> given : register(t0);
RWStructuredBuffer<float> found : register(u0);

struct Base { int id; };
struct Item : Base {
    column_major float2x2 turn;
    float weight;
    float total() { return weight + id; }
    void grow() { weight *= 2; }
};
struct Flags { uint low : 4; int middle : 4; uint high : 24; };

[numthreads(1, 1, 1)]
void main() {
    uint one = given[0];
    float open[] = { float2(1, 2), { 3 } };
    found[0] = sizeof(open);
    found[1] = open[one + 1];
    Item item = { 1, float4(2, 3, 4, 5), 6 };
    found[2] = item.turn[one][0];
    Item filled = (Item)2.5;
    found[3] = filled.id;
    found[4] = filled.turn._22;
    found[5] = ((float3)item).y;
    Base base = item;
    found[6] = base.id;
    float3x3 all = { 1, 2, 3, 4, 5, 6, 7, 8, 9 };
    found[7] = ((float4)(float2x2)all).z;
    found[8] = all[one][one];
    item.weight = 4;
    item.grow();
    found[9] = item.total();
    Flags flags = { 20 + one, -3, 0 };
    found[10] = flags.middle;
    found[11] = flags.low;
    found[12] = (uint)flags;
    flags.low += 12;
    found[13] = flags.low + flags.high;
}
