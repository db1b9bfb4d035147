// Registers are given after dead code is gone, in the order of the declarations. A texel offset may come from a counter.

// --- registers
// run: dxc -T ps_6_0 -Fo -
Texture2D<float> unused : register(t1);
Texture2D<float> placed : register(t0);
cbuffer Frame { float scale; };
struct Material { Texture2D<float> albedo; SamplerState filter; float tint; } material;
Texture2D<float> later;
Texture2D<float> all[] : register(space1);
tbuffer Bones { float weight; };
float main(float2 at : AT, uint index : INDEX) : SV_Target {
    float sum = material.albedo.SampleLevel(material.filter, at, 0) * material.tint + placed.mips[1][at];
    if (false) sum += unused[at];
    return sum + later[at] * scale + all[NonUniformResourceIndex(index)][at] * weight;
}

// --- offsets
// run: dxc -T ps_6_0 -Fo -
// check-not: br 
Texture2D<float> image;
float main(int3 at : AT) : SV_Target {
    float sum = 0;
    for (int y = -1; y < 1; y++) for (int x = 0; x < 2; x++) sum += image.Load(at, int2(x, y));
    return sum;
}

// --- heaps and ray queries
// run: dxc -T cs_6_6 -Fo -
#define FLAGS "RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED)"
[RootSignature(FLAGS)]
[numthreads(1, 1, 1)]
void main() {
    RWBuffer<float> found = ResourceDescriptorHeap[1];
    RayDesc ray = { 0, 0, 0, 0, 0, 0, 1, 100 };
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(ResourceDescriptorHeap[0], RAY_FLAG_NONE, 0xFF, ray);
    query.Proceed();
    found[0] = query.CommittedObjectToWorld4x3()._41;
}
