// Flags that change what a source means without a change to its text.

// --- with -Gec a constant may be written, and a view of it keeps the old value
// run: dxc -T cs_6_0 -Gec -Fo -
// input: b0 7 0 0 0 1 0 0 0 2
// expect: u0 7 10 5 2
uint base;
uint steps[2];
RWByteAddressBuffer results;
void bump(inout uint value) { value += 3; }
[numthreads(1, 1, 1)]
void main() {
    uint before = base;
    bump(base);
    steps[base - 10] += 4;
    results.Store4(0, uint4(before, base, steps[0], steps[1]));
}

// --- and a resource may not
// run: dxc -T cs_6_0 -Gec -Fo -
RWByteAddressBuffer one, other;
[numthreads(1, 1, 1)]
void main() { one = other; } // error: hlsl.read-only

// --- Direct3D 9's semantics are system values only where they were
// run: dxc -T vs_6_0 -E vertex -Gec -Fo -
// check: !"SV_Position"
// check: !"POSITION"
// check: !"COLOR"
// run: dxc -T ps_6_0 -E pixel -Gec -Fo -
// check: !"SV_Position"
// check: !"SV_Target"
// check: !"SV_Depth"
float4 vertex(float4 at : POSITION, out float tint : COLOR) : Position { tint = at.x; return at; }
float4 pixel(float4 at : VPOS, out float depth : DEPTH) : COLOR1 { depth = at.z; return at.x; }

// --- only the named output is precise
// run: dxc -T vs_6_0 -precise-output sv_position -Fo -
// check: fmul float
// check: fadd fast float
struct Result { float4 at : SV_Position; float fog : FOG; };
Result main(float x : X, float y : Y) { Result result; result.at = x * y; result.fog = x + y; return result; }
