// Old shaders raise negative numbers to small powers, which HLSL 2016 multiplies out. Constants get true values in any version.
// run: dxc -T cs_6_0 -HV 2016 -Fo -
// input: u0 f32 -2
// expect: u0 f32 -8 0.25 1 -32 0 0
RWStructuredBuffer<float> numbers : register(u0);

[numthreads(1, 1, 1)]
void main() {
    float x = numbers[0];
    numbers[0] = pow(x, 3);
    numbers[1] = pow(x, -2);
    numbers[2] = pow(x, 0);
    numbers[3] = pow(-2.0, 5.0);
    numbers[4] = atan2(0.0, 0.0);
    uint none = 0;
    numbers[5] = 7 / none;
}
