// HLSL 2018 evaluates both sides of `&&` and `?:`, and lets a loop's variable live on. HLSL 2021 does neither.
// run: dxc -T cs_6_0 -HV 2018 -Fo -
// twin: versions.hlsl -T cs_6_0 -HV 2018
// input: t0 0
// expect: u0 3 2
// run: dxc -T cs_6_0 -HV 2021 -Fo -
// twin: versions.hlsl -T cs_6_0 -HV 2021
// input: t0 0
// expect: u0 1 9
StructuredBuffer<uint> given : register(t0);
RWStructuredBuffer<uint> found : register(u0);
static uint ticks;
static uint i = 9;

bool tick() { return ++ticks; }

[numthreads(1, 1, 1)]
void main() {
    bool never = given[0];
    bool both = never && tick();
    bool either = never ? tick() : tick();
    found[0] = ticks;
    for (uint i = 0; i < 2; i++) {}
    found[1] = i;
}
