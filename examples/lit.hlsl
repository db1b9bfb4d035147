// A textured surface under one light.

cbuffer Light : register(b0) {
    float3 towardsLight;
    float ambient;
};
Texture2D albedo : register(t0);
SamplerState bilinear : register(s0);

float4 main(float3 normal : NORMAL, float2 uv : TEXCOORD) : SV_Target {
    float4 surface = albedo.Sample(bilinear, uv);
    float brightness = ambient + saturate(dot(normalize(normal), towardsLight));
    return float4(surface.rgb * brightness, surface.a);
}
