struct Output {
    float4 position : SV_Position;
    centroid float2 second : TEXCOORD0;
    uint index : INDEX;
};

Output main(float4 position : POSITION, float2 rows[2] : TEXCOORD3, uint vertex : SV_VertexID, float4 unused : UNUSED) {
    Output output = { position, rows[1], vertex };
    return output;
}
