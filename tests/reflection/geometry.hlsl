// -T gs_6_0
// The properties of a geometry shader.
struct Corner { float4 position : SV_Position; };

[maxvertexcount(5)] [instance(2)]
void main(triangle Corner corners[3], inout LineStream<Corner> stream) {
    stream.Append(corners[2]);
    stream.RestartStrip();
}
