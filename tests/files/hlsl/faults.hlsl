// Each fault is named at its line, in the order of the source, and none raises further errors where its names are used.

// --- names
// run: dxc -T ps_6_0 -Fo -
struct Light { float3 colour; };
float brightness(Light light) {
    flaot sum = 0; // error: hlsl.undeclared
    sum += 1;
    return light.color.r; // error: hlsl.member
}
float early() { return late; } // error: hlsl.undeclared
static float late;
static int late; // error: hlsl.redefinition
float main() : SV_Target {
    float level = Light + 1; // error: hlsl.name
    return saturat(1); // error: hlsl.undeclared
}

// --- declarations
// run: dxc -T ps_6_0 -Fo -
float open[]; // error: hlsl.declaration
row_major float4 vector4; // error: hlsl.modifier
vector<float, 5> wide; // error: hlsl.type
Texture2D image : register(u0); // error: hlsl.binding
uint count;
static float sized[count]; // error: hlsl.constant
int16_t narrow; // error: hlsl.version
template <typename T> struct Box { T content; };
Box<1> box; // error: hlsl.template
_Static_assert(sizeof(float2) == 4, "two floats"); // error: hlsl.assertion
[numthreads(8, 8)] void group() {} // error: hlsl.attribute
NodeOutput<Box<int> > next; // error: hlsl.declaration

// --- expressions
// run: dxc -T ps_6_0 -Fo -
float scale;
void pick(int x) {}
void pick(uint x) {}
float main(float2 at : AT) : SV_Target {
    float3 wide = at; // error: hlsl.conversion
    float4 few = float4(at, 1); // error: hlsl.count
    at = at & 1; // error: hlsl.operand
    at.z = 0; // error: hlsl.swizzle
    at[2] = 0; // error: hlsl.index
    scale = 2; // error: hlsl.read-only
    pick(1, 2); // error: hlsl.call
    pick(1); // error: hlsl.ambiguous
    at = 1.0q; // error: hlsl.literal
    break; // error: hlsl.flow
    return at.x // error: hlsl.syntax
}

// --- a path without a result
// run: dxc -T ps_6_0 -Fo -
float main(float x : X) : SV_Target {
    if (x > 0) return 1;
} // error: hlsl.flow

// --- recursion
// run: dxc -T ps_6_0 -Fo -
uint steps(uint x) { return x > 1 ? steps(x / 2) + 1 : 0; } // error: hlsl.recursion
uint main(uint x : X) : SV_Target { return steps(x); }

// --- no body
// run: dxc -T ps_6_0 -Fo -
float elsewhere();
float main() : SV_Target { return elsewhere(); } // error: hlsl.undefined

// --- no entry point
// run: dxc -T ps_6_0 -E mainPS -Fo -
// error: hlsl.entry
float main_ps() : SV_Target { return 0; }

// --- no semantic
// run: dxc -T ps_6_0 -Fo -
float main(float x) : SV_Target { return x; } // error: hlsl.declaration

// --- an atomic on a copy
// run: dxc -T cs_6_0 -Fo -
groupshared uint total;
void add(inout uint copy) { InterlockedAdd(copy, 1); } // error: memory.access
[numthreads(8, 1, 1)] void main() { add(total); }

// --- declarations that contradict themselves, though nothing uses them
// run: dxc -T cs_6_6 -Fo -
cbuffer Unused {
    float3 across : packoffset(c0.z); // error: hlsl.binding
    float list[2] : packoffset(c1.y); // error: hlsl.binding
};
void give(out uniform float x) { x = 0; } // error: hlsl.declaration
[WaveSize(32)] [WaveSize(64)] [numthreads(8, 1, 1)] void other() {} // error: hlsl.attribute

// --- a local root signature
// run: dxc -T ps_6_0 -Fo -
[RootSignature("RootFlags(LOCAL_ROOT_SIGNATURE)")] void main() {} // error: hlsl.attribute

// --- a template of a variable
// run: dxc -T ps_6_0 -Fo -
template <typename T> static T total = 0; // error: hlsl.unsupported
float main() : SV_Target { return total<float>; }

// --- a template without end
// run: dxc -T ps_6_0 -Fo -
template <uint N> struct Deeper { Deeper<N + 1> inner; }; // error: limit
Deeper<0> all;

// --- warnings
// run: dxc -T ps_6_0 -HV 2018 -Fo -
float scale = 2; // warning: hlsl.ignored
StructuredBuffer<row_major float2x2> turns; // warning: hlsl.ignored
Texture2D further : register(t3[2]); // warning: hlsl.ignored
technique Old { pass { } } // warning: hlsl.ignored
float main(float2 at : AT) : SV_Target {
    for (int i = 0; i < 1; i++) {}
    for (int i = 0; i < 1; i++) {} // warning: hlsl.counter
    [unroll(1.5)] while (at.x < 0) at.x++; // warning: hlsl.ignored
    return at; // warning: hlsl.truncation
}
