// Where DXC gives a wrong or an invalid result, and dixel the one that the source means.
// run: dxc -T cs_6_0 -Fo -
// input: t0 1
// expect: u0 f32 5 -3 9 0 ~1e-6 0.841471
StructuredBuffer<uint> given : register(t0);
RWStructuredBuffer<float> found : register(u0);

struct Packed { uint low : 4; int middle : 4; uint high : 24; };
struct Wide { uint low; int middle; uint high; };

[numthreads(1, 1, 1)]
void main() {
    Packed packed = { 4 + given[0], -3, 9 };
    Wide wide = (Wide)packed;
    found[0] = wide.low;
    found[1] = wide.middle;
    found[2] = ((Packed)wide).high;
    found[3] = (uint)-1.5f;
    found[4] = sin(given[0] ? 1.0 : 2.0);
}
