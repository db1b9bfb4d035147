// What DXC refuses is refused, so that a shader which compiles here compiles there too.

// --- the names of types
// run: dxc -T ps_6_0 -Fo -
typedef uint dword;
typedef float2 half; // error: hlsl.redefinition
struct RayDesc { float t; }; // error: hlsl.redefinition
struct Longer : BuiltInTriangleIntersectionAttributes {}; // error: hlsl.declaration
void shadows() {
    int matrix;
    int double; // error: hlsl.declaration
    int short; // error: hlsl.syntax
}

// --- types with a width came with HLSL 2018
// run: dxc -T ps_6_0 -HV 2017 -Fo -
static int64_t taken;
static uint32_t refused; // error: hlsl.version

// --- modifiers, through typedefs too
// run: dxc -T ps_6_0 -Fo -
typedef row_major float3x3 Rows;
typedef float3x3 Pair[2];
column_major Rows both; // error: hlsl.modifier
row_major Pair pair; // error: hlsl.modifier
snorm vector<unorm float, 2> fraction; // error: hlsl.modifier
volatile float changing; // error: hlsl.modifier
centroid float placed; // error: hlsl.modifier
extern void elsewhere(); // error: hlsl.modifier
typedef float Depth : SV_Depth; // error: hlsl.declaration
struct Fixed { const float value; }; // error: hlsl.declaration
struct Shared { static float value = 1; }; // error: hlsl.declaration
struct Shifts { int operator<<(int count) { return 0; } }; // error: hlsl.declaration
float spaced : register(c0, space1); // error: hlsl.declaration

// --- resources
// run: dxc -T ps_6_0 -Fo -
struct Texel { float red; };
Texture2D<Texel> structs; // error: hlsl.declaration
RWTexture2D bare; // error: hlsl.type
Texture2D image;
float4 main(uint3 at : AT) : SV_Target {
    float4 cut = image[at]; // error: hlsl.conversion
    return image[at.x]; // error: hlsl.conversion
}

// --- operators
// run: dxc -T ps_6_0 -Fo -
enum Plain { A, B };
enum class Scoped { C, D };
struct Bits { uint low : 4; };
groupshared Bits bits;
void operate(bool flag, min16int narrow, Plain plain, Bits one, Bits other) {
    flag += 1; // error: hlsl.operand
    narrow /= narrow; // error: hlsl.operand
    +narrow = 1; // error: hlsl.read-only
    plain += 1; // error: hlsl.conversion
    flag = Scoped::C < Scoped::D; // error: hlsl.operand
    flag = Scoped::C == 0; // error: hlsl.operand
    switch (narrow) { case Scoped::D: break; } // error: hlsl.conversion
    one = flag ? one : other; // error: hlsl.operand
    narrow = sizeof(one.low); // error: hlsl.operand
    InterlockedOr(bits.low, 1); // error: hlsl.call
    void inner() {} // error: hlsl.declaration
    [branch] [flatten]
    if (flag) return; // error: hlsl.attribute
}

// --- a template that nothing uses, where its parameters do not matter
// run: dxc -T ps_6_0 -Fo -
template <int N> void depends() { int sized[N - 9]; }
template <typename T> void unknown() { T value; value.field = 1; }
template <int N> void wrong() { float2 pair = float2(N, 1, 2); } // error: hlsl.count

// --- a template that is defined only after its use
// run: dxc -T ps_6_0 -Fo -
template <typename T> struct Late;
void early() { Late<int> value; } // error: hlsl.declaration
template <typename T> struct Late { T field; };

// --- a buffer that cannot exist, once it is used
// run: dxc -T ps_6_0 -Fo -
Buffer<float4x4> matrices;
float4 main() : SV_Target { return matrices[0][0]; } // error: hlsl.type

// --- a rule of the validator
// run: dxc -T ps_6_0 -Fo -
Texture2D image;
float4 main(int3 at : AT) : SV_Target {
    return image.Load(at, int2(9, 0)); // error: op.invalid
}

// --- a writable multisampled texture that is only read, before model 6.7
// run: dxc -T ps_6_6 -Fo -
RWTexture2DMS<float4> image;
float4 main(int2 at : AT) : SV_Target { return image[at]; } // error: model.too-old
