#include "frame.hlsli"

Texture2D<float> heights;
Texture2D<float3> normals;
SamplerState bilinear;

struct Ground {
    float4 position : SV_Position;
    float2 uv : UV;
};

Ground Raise(float2 uv : POSITION) {
    Ground ground;
    ground.position = mul(toClip, float4(uv.x, heights.SampleLevel(bilinear, uv, 0) * heightScale, uv.y, 1));
    ground.uv = uv;
    return ground;
}

float4 Shade(float2 uv : UV) : SV_Target {
    return saturate(dot(normals.Sample(bilinear, uv), sunDirection));
}
