// -T ps_6_0
// Each kind of member, in each kind of buffer.
enum Mode { Plain, Fancy };
struct Nothing {};
struct Base { float3 position; };
struct Light : Base { float range; float2x3 cone; Mode mode; };
template <typename T> struct Pair { T first; T second; };
namespace Scene { struct Node { Pair<uint2> links; double weight; Light lights[2]; }; }
struct Flags { uint low : 3; uint : 2; int middle : 9; uint high : 30; };

float exposure;
Nothing nothing;
min16float2 rough;
cbuffer Frame : register(b3, space1) {
    float time;
    float3 eye;
    float weights[2][3];
    bool is_lit;
    row_major float3x4 view;
    Light sun;
    int64_t seed;
};
cbuffer Placed { float late : packoffset(c2.y); float2 early : packoffset(c0.z); };
tbuffer Table { float4 rows[4]; float unread; };
ConstantBuffer<Flags> flags[2];
StructuredBuffer<Scene::Node> nodes;
RWStructuredBuffer<float2x2> turns[2][2] : register(u1);
Texture2DMS<float2, 4> samples;

float4 main(uint index : INDEX) : SV_Target {
    turns[1][0][index] = eye.y;
    return exposure + view[2] + sun.range + late + rows[index] + flags[1].middle + nodes[index].lights[1].range
        + samples.Load(0, 1).x;
}
