float4 main(float4 colors[2] : COLOR, uint pick : PICK, bool front : SV_IsFrontFace) : SV_Target {
    return float4(colors[pick & 1].yzw, front);
}
