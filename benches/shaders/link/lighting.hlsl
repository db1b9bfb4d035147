struct Light {
    float3 position;
    float range;
    float3 colour;
};

StructuredBuffer<Light> lights;
Texture2D<float> shadowMap;
SamplerComparisonState nearer : register(s1);

export float3 Reflected(Surface surface, float3 toEye, float3 toLight) {
    float3 between = normalize(toEye + toLight);
    float lit = saturate(dot(surface.normal, toLight));
    float seen = saturate(dot(surface.normal, toEye)) + 1e-4;
    float aligned = saturate(dot(surface.normal, between));
    float width = surface.roughness * surface.roughness;
    float spread = aligned * aligned * (width * width - 1) + 1;
    float peak = width * width / (3.14159 * spread * spread);
    float visible = 0.5 / lerp(2 * lit * seen, lit + seen, width);
    float3 head = lerp(0.04, surface.albedo, surface.metal);
    float3 fresnel = head + (1 - head) * pow(1 - saturate(dot(toEye, between)), 5);
    return lit * (peak * visible * fresnel + (1 - surface.metal) * surface.albedo / 3.14159);
}

export float Shadow(float3 position) {
    float4 at = mul(toShadow, float4(position, 1));
    float sum = 0;
    [unroll] for (int tap = 0; tap < 9; tap++)
        sum += shadowMap.SampleCmpLevelZero(nearer, at.xy / at.w, at.z / at.w, int2(tap % 3 - 1, tap / 3 - 1));
    return sum / 9;
}

export float3 Lighting(Surface surface, float3 position) {
    float3 toEye = normalize(eye - position);
    float3 sum = sunColour * Shadow(position) * Reflected(surface, toEye, sunDirection);
    for (uint index = 0; index < lightCount; index++) {
        Light light = lights[index];
        float3 toLight = light.position - position;
        float fade = saturate(1 - length(toLight) / light.range);
        if (fade > 0)
            sum += light.colour * fade * fade * Reflected(surface, toEye, normalize(toLight));
    }
    return sum;
}
