Texture2D<float4> albedoMap, normalMap, detailMap;
Texture2D<float2> finishMap;

export Surface Material(float2 uv, float3 normal, float4 tangent) {
    float3 bitangent = cross(normal, tangent.xyz) * tangent.w;
    float3 bump = normalMap.Sample(smooth, uv).xyz * 2 - 1;
    float4 detail = detailMap.Sample(smooth, uv * 8);
    bump.xy += (detail.xy * 2 - 1) * detail.w;
    float2 finish = finishMap.Sample(smooth, uv);
    Surface surface;
    surface.albedo = albedoMap.Sample(smooth, uv).rgb * lerp(1, 2 * detail.z, detail.w);
    surface.normal = normalize(mul(bump, float3x3(tangent.xyz, bitangent, normal)));
    surface.roughness = max(finish.x, 0.04);
    surface.metal = finish.y;
    return surface;
}
