cbuffer Frame {
    float4x4 toClip;
    float3 sunDirection;
    float heightScale;
};
