// Overloads are ranked by one sum over all arguments, and an intrinsic that fits beats the source's own function.
// run: dxc -T cs_6_0 -Wno-conversion -Fo -
// twin: overloads.hlsl -T cs_6_0
// expect: u0 1 4 6 8 9 5 3 12 42 11 12
RWStructuredBuffer<uint> found : register(u0);

uint pair(int a, int b) { return 1; }
uint pair(float a, float b) { return 2; }
uint spread(float a) { return 3; }
uint spread(int4 a) { return 4; }
uint signs(float a) { return 5; }
uint signs(uint a) { return 6; }
uint cut(float2 a) { return 7; }
uint cut(int3 a) { return 8; }
uint wider(double a) { return 9; }
uint wider(int a) { return 10; }
uint narrow(half a) { return 11; }
uint narrow(float a) { return 12; }
float max(float a, float b) { return 0; }
float max(float a, float b, float c) { return max(a, max(b, c)); }
uint defaulted(uint a, uint b = 10);
uint defaulted(uint a, uint b) { return a + b; }
namespace outer { namespace inner { uint answer() { return 42; } } }
using namespace outer;

[numthreads(1, 1, 1)]
void main() {
    int i = 1;
    float f = 1;
    found[0] = pair(f, i);
    found[1] = spread(i);
    found[2] = signs(i);
    found[3] = cut(f.xxx);
    found[4] = wider(f);
    found[5] = max(f, 5.0f);
    found[6] = max(f, 3, 2);
    found[7] = defaulted(2);
    found[8] = inner::answer();
    found[9] = narrow(half(f));
    found[10] = narrow(abs(half(f)));
}
