// A literal without a suffix has 64 bits until it meets another type, and nothing is promoted to `int`.
// run: dxc -T cs_6_2 -enable-16bit-types -Fo -
// twin: literals.hlsl -T cs_6_2 -enable-16bit-types
// input: t0 1 33 60000
// expect: u0 1073741824 4 1 1 2 i32 -1 u32 8 97 54464 8 2 4 1 0x3FB99999 0x9999999A
StructuredBuffer<uint> given : register(t0);
RWStructuredBuffer<uint> found : register(u0);

[numthreads(1, 1, 1)]
void main() {
    uint one = given[0];
    found[0] = (0x7fffffff + 1) / 2;
    found[1] = (1 << 40) >> 38;
    found[2] = -1 < 0xffffffff;
    found[3] = (16777216.0 + 1.0) - 16777216.0;
    found[4] = one << given[1];
    found[5] = -7 % int(3 * one);
    found[6] = 010;
    found[7] = 'a';
    uint16_t narrow = (uint16_t)given[2];
    found[8] = narrow + narrow;
    found[9] = sizeof(int64_t(1) + one);
    found[10] = sizeof(half(one) * 2.0);
    found[11] = sizeof(half(one) * 2.0f);
    int halved = 3 * one;
    halved *= 0.5;
    found[12] = halved;
    double tenth = one ? 0.1 : 0.2;
    uint low, high;
    asuint(tenth, low, high);
    found[13] = high;
    found[14] = low;
}
