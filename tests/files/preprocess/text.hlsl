// What `-P` writes is HLSL again: each token keeps its file and line, and the pragmas that change code stay.
// run: dxc -P -Fi - -I inputs -D ORDER=row_major
#include <lights.hlsli>
#pragma pack_matrix(ORDER)
LIGHT(sun, 3);
#define QUIET(code) _Pragma("warning(disable: 3206)") code

float4 main() : SV_Target {
    QUIET(float2 uv = 1.xxx;)
    return sun.Sample(linearSampler, uv);
}
#line 90 "generated\\tail\n.hlsl"
static const int last = __LINE__;
