// With debug info the shader's origins are numbered anew. An error from a late pass must still find its line.
// run: compile -T vs_6_0 -g
float4 main(float4 position : POSITION) : SV_Position {
    float4 doubled = position * 2;
    return ddx(doubled); // error: op.stage
}
