// Permutations often leave a branch whose arms are the same. It must go, and with it the buffer that only its condition
// reads, which a root signature may then leave out. Where arms differ, the condition still chooses.
// run: dxc -T cs_6_0 -E same -Fo -
// check-not: br i1
// check-not: Switches
// input: b1 f32 4 9 16 25
// expect: u0 f32 14
// run: dxc -T cs_6_0 -E different -Fo -
// check: select
// input: b0 u32 0
// input: b1 f32 4 9 16 25
// expect: u0 f32 4
cbuffer Switches : register(b0) { bool is_fancy; };
cbuffer Values : register(b1) { float a, b, c, d; };
RWStructuredBuffer<float> results : register(u0);

float sum() { return sqrt(a) + sqrt(b) + sqrt(c) + sqrt(d); }

[numthreads(1, 1, 1)]
void same() {
    float result;
    if (is_fancy) result = sum(); else result = sum();
    results[0] = result;
}

[numthreads(1, 1, 1)]
void different() {
    float result;
    if (is_fancy) result = sum(); else result = sqrt(a) + sqrt(b) + sqrt(c) - sqrt(d);
    results[0] = result;
}
