// Copies a texture to the screen, with exposure and gamma.
Texture2D source;
SamplerState linearClamp;
cbuffer Settings { float exposure; };

float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target {
    float4 colour = source.Sample(linearClamp, uv);
    return float4(pow(saturate(colour.rgb * exposure), 1 / 2.2), colour.a);
}
