// What the three libraries of one pixel shader share. The benchmark puts this before each.

struct Surface {
    float3 albedo;
    float3 normal;
    float roughness;
    float metal;
};

cbuffer Frame : register(b0) {
    float4x4 toShadow;
    float3 eye;
    uint lightCount;
    float3 sunDirection;
    float exposure;
    float3 sunColour;
};

SamplerState smooth : register(s0);
