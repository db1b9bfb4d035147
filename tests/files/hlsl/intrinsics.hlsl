// The intrinsics whose corner cases differ from C's or from other shading languages'.
// run: dxc -T cs_6_0 -Fo -
// twin: intrinsics.hlsl -T cs_6_0
// input: t0 f32 -2.5 2 12
// expect: u0 f32 -2 -0.5 -1 0.75 4 -0.5 -2 6.25 -8 1 3 9 12 14 3 -2 0.5 3
StructuredBuffer<float> given : register(t0);
RWStructuredBuffer<float> found : register(u0);

[numthreads(1, 1, 1)]
void main() {
    float negative = given[0], two = given[1], twelve = given[2];
    found[0] = round(negative);
    found[1] = fmod(negative, two);
    found[2] = sign(negative);
    found[3] = frexp(-twelve, found[4]);
    found[5] = modf(negative, found[6]);
    found[7] = pow(negative, 2);
    found[8] = pow(-2.0, 3.0);
    found[9] = step(two, two);
    found[10] = firstbithigh(uint(twelve));
    float2x3 wide = { 1, two, 3, 4, 5, 6 };
    found[11] = mul(float2(1, two), wide).x;
    found[12] = mul(float2(1, two), wide).y;
    found[13] = mul(wide, float3(1, two, 3)).x;
    found[14] = transpose(wide)[2][0];
    found[15] = determinant(float2x2(1, two, 3, 4));
    found[16] = smoothstep(0, 4, two);
    found[17] = min(int(negative), uint(3));
}
