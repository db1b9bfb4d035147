// Each rule of packing, in a constant buffer and in a structured one. With 16-bit types and without.
struct Light { float3 direction; bool isOn; float range; };
struct Wide { double x; float y; };
struct Outer { float before; Light light; float after; Light lights[2]; float2 tail; };
struct Derived : Light { uint extra; };
struct Empty {};
struct Flags { uint low : 4; uint high : 12; float scale; };

cbuffer Rows {
    float first;
    float3 fits;
    float2 pair;
    float3 crosses;
    float weights[3];
    float2 inTail;
    float3x3 byColumns;
    float afterMatrix;
    row_major float2x3 byRows;
    float4x4 whole[2];
    int grid[2][3];
    uint afterGrid;
    float1x3 lying;
    float3x1 standing;
    bool3 switches;
    double3 precise3;
    uint64_t big;
    Wide wide;
    float afterWide;
    half small;
    half3 smalls[2];
    min16float least;
    min16int leastInt;
    half2x2 smallMatrix;
    Outer outer;
    Empty nothing;
    Derived derived;
    Flags flags;
    float one[1];
    float afterOne;
};

cbuffer Placed {
    float late : packoffset(c2.y);
    float2 early : packoffset(c0.z);
};

struct Particle { float3 position; half age; double mass; float2x3 frame; Light lights[2]; bool isAlive; };
ConstantBuffer<Outer> outers[2];
RWStructuredBuffer<Particle> particles;
float loose;
float3 looser;

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    particles[id].position = first + late + outers[1].after + looser;
}
