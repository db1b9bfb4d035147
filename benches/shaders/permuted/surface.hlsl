// A forward pixel shader whose features are chosen by macros, as an engine's are.
#include "lights.hlsli"

cbuffer Material { float4 tint; float3 emission; float cutoff; float roughness; float metalness; float depthScale; };
cbuffer View { float3 eye; float fogDensity; float3 fogColour; Light lights[LIGHTS]; };
Texture2D albedoMap, normalMap, emissionMap;
Texture2D<float> heightMap;
SamplerState linearWrap;

struct Surface {
    float4 position : SV_Position;
    float3 world : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float2 uv : TEXCOORD0;
};

float2 parallax(float2 uv, float3 towardsEye) {
    float2 shift = towardsEye.xy / max(towardsEye.z, 0.1) * depthScale / 16;
    [loop] for (float depth = 1; depth > heightMap.SampleLevel(linearWrap, uv, 0); depth -= 1.0 / 16) {
        uv -= shift;
    }
    return uv;
}

float4 main(Surface surface) : SV_Target {
    float3 view = normalize(eye - surface.world);
    float3 normal = normalize(surface.normal);
    float3x3 frame = float3x3(surface.tangent.xyz, cross(normal, surface.tangent.xyz) * surface.tangent.w, normal);
    float2 uv = surface.uv;
#if PARALLAX
    uv = parallax(uv, mul(frame, view));
#endif
    float4 albedo = albedoMap.Sample(linearWrap, uv) * tint;
#if CUTOUT
    clip(albedo.a - cutoff);
#endif
#if BUMPS
    normal = normalize(mul(normalMap.Sample(linearWrap, uv).xyz * 2 - 1, frame));
#endif
    float3 colour = 0;
    [unroll] for (int index = 0; index < LIGHTS; index++) {
        colour += reflected(lights[index], surface.world, normal, view, albedo.rgb, roughness, metalness);
    }
#if GLOW
    colour += emissionMap.Sample(linearWrap, uv).rgb * emission;
#endif
#if FOG
    colour = lerp(fogColour, colour, exp2(-fogDensity * distance(eye, surface.world)));
#endif
    return float4(colour, albedo.a);
}
