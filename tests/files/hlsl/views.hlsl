// A struct or an array that only renames what the application supplies is not copied, even if it is indexed at run time.
// run: dxc -T cs_6_0 -Fo -
// twin: views.hlsl -T cs_6_0
// check-not: alloca
// input: b0 2 1 2..20
// input: t0 0..8
// expect: u0 12 16 6 5
cbuffer View : register(b0) {
    uint View_Index;
    uint4 View_Planes[4];
};
static const struct { uint index; uint4 planes[4]; } view = { View_Index, View_Planes };
static const uint4 pairs[2][2] = View_Planes;
struct Material { uint layers[4]; };
StructuredBuffer<Material> materials : register(t0);
RWStructuredBuffer<uint> found : register(u0);
Material before(uint index) {
    uint earlier = index - 1;
    return materials[earlier];
}

[numthreads(1, 1, 1)]
void main() {
    found[0] = view.planes[view.index].x;
    found[1] = pairs[view.index - 1][1].x;
    Material material = materials[1];
    found[2] = material.layers[view.index];
    Material second = before(2), first = before(1);
    found[3] = second.layers[view.index - 1] + first.layers[view.index - 2];
}
