// No resource names its register, and the pixel shader takes fewer values than it is given, in another order.
cbuffer Look { float scale; float3 tint; float2 shift; };
cbuffer Draw { float weight; float alpha; };
Texture2D layers[2];
Texture2D detail;
SamplerState nearest;

#ifdef OWN_ROOT_SIGNATURE
[RootSignature("RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), DescriptorTable(Sampler(s0)),"
               "DescriptorTable(SRV(t0, numDescriptors = 4, offset = 3), CBV(b0, offset = 1)),"
               "RootConstants(b1, num32BitConstants = 2)")]
#endif
float4 Place(float2 corner : LOC0, out float4 unread : UNREAD, out float2 uv : UV, out float flat : WEIGHT) : SV_Position {
    unread = sin(corner.xyxy);
    uv = corner * 0.5 + 0.5;
    flat = weight;
    return float4(corner * float2(scale, 1) + shift, 0, 1);
}

float4 Paint(nointerpolation float flat : WEIGHT, float2 uv : UV) : SV_Target {
    float blue = detail.Sample(nearest, uv).b + layers[0].Load(0).b;
    return float4(uv.x, tint.z * layers[1].Load(0).g, blue, alpha * flat);
}
