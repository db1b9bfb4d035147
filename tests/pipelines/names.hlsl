// Names that mean something in C, in C++ or in Rust, that the generated files have themselves, or that become equal.
namespace a { struct Twin { float x; }; Texture2D<float> picture; }
namespace b { struct Twin { int2 y; }; Texture2D<float> picture; }
struct Self { float self, crate; };
struct bindings { float f32; };
struct Default { float core; };
struct Binding { float Binding; };
struct size_t_ { float uint8_t; };
struct u8 { float _; };

cbuffer std {
    float type, type_, match, fn, near, far, NULL, linux, errno, offsetof, INT32_MAX, _Bool, __cplusplus_, _WIN32;
    float restrict, xor, DIXEL_ASSERT, PIPELINE_ROOT_PARAMETERS, _MainColour;
    float _padding80;
    float3 beforePadding;
    float rows[2], rows_last;
    a::Twin one;
    b::Twin other;
    Self me;
    bindings those;
    Default usual;
    Binding binding;
    size_t_ size;
    u8 byte;
};
Texture2D<float> shadowMap, shadow_map, ROOT_PARAMETER_SIZES, _1;
RWBuffer<float> result;

[numthreads(1, 1, 1)]
void main() {
    uint2 at = 0;
    result[0] = type + shadowMap[at] + shadow_map[at] + ROOT_PARAMETER_SIZES[at] + _1[at] + a::picture[at] + b::picture[at];
}
