#pragma once

static const float PI = 3.14159265;

struct Light { float3 position; float range; float3 colour; float layer; float4x4 toShadow; };

Texture2DArray<float> shadowMaps;
SamplerComparisonState nearer;

// SHADOWS is the side of the square of samples.
float unshadowed(Light light, float3 world) {
#if SHADOWS
    float4 place = mul(light.toShadow, float4(world, 1));
    place.xyz /= place.w;
    float sum = 0;
    [unroll] for (int tap = 0; tap < SHADOWS * SHADOWS; tap++) {
        int2 offset = int2(tap % SHADOWS, tap / SHADOWS) - SHADOWS / 2;
        sum += shadowMaps.SampleCmpLevelZero(nearer, float3(place.xy, light.layer), place.z, offset);
    }
    return sum / (SHADOWS * SHADOWS);
#else
    return 1;
#endif
}

float3 reflected(Light light, float3 world, float3 normal, float3 view, float3 albedo, float roughness, float metalness) {
    float3 towards = light.position - world;
    float falloff = saturate(1 - dot(towards, towards) / (light.range * light.range));
    towards = normalize(towards);
    float3 halfway = normalize(towards + view);
    float spread = pow(roughness, 4);
    float lobe = pow(saturate(dot(normal, halfway)), 2) * (spread - 1) + 1;
    float3 fresnel = lerp(lerp(0.04, albedo, metalness), 1, pow(1 - saturate(dot(view, halfway)), 5));
    float3 brdf = albedo * (1 - metalness) / PI + fresnel * spread / (4 * PI * lobe * lobe);
    return brdf * light.colour * saturate(dot(normal, towards)) * falloff * falloff * unshadowed(light, world);
}
