Surface Material(float2 uv, float3 normal, float4 tangent);
float3 Lighting(Surface surface, float3 position);

[shader("pixel")]
float4 main(float4 at : SV_Position, float3 position : POSITION, float3 normal : NORMAL, float4 tangent : TANGENT,
            float2 uv : TEXCOORD) : SV_Target {
    float3 light = Lighting(Material(uv, normal, tangent), position) * exposure;
    return float4(pow(light / (1 + light), 1 / 2.2), 1);
}
