// Names are mangled as DXC mangles them, or no other library would find them. The witness tests compare these with DXC's.
// run: dxc -T lib_6_6 -Fo -
// check: @"\01?numbers@@YA$halff@_NHI_J_KN$min16f@$min16i@$min16ui@$i8_4pk@@Z"
// check: @"\01?repeats@Lights@Scene@@YA?AULight@12@U312@0V?$vector@M$02@@1AIAV4@U312@@Z"
// check: @"\01?arrays@@YAXY01MY01$$CBMY01$$CAMY0BB@UNamed@@@Z"
// check: @"\01?instances@@YAXU?$Box@V?$vector@I$01@@$0?0@@U?$Box@W4Mode@@$0BAA@@@VHidden@@@Z"
// check: @"\01?table@Scene@@3PAY02V?$RWBuffer@V?$vector@M$01@@@@A"
// check: %"struct.Box<vector<unsigned int, 2>, -1>" = type
namespace Scene {
RWBuffer<float2> table[2][3];
namespace Lights {
struct Light { float power; };
export Light repeats(Light a, Light b, float3 c, float3 d, out float3 e, inout Light f) { e = table[1][2][0].x; return a; }
}
}
typedef struct { int id; } Named;
class Hidden { int id; };
enum Mode { Off };
template <typename T, int N> struct Box { T content; };
export half numbers(bool a, int b, uint c, int64_t d, uint64_t e, double f, min16float g, min16int h, min16uint i, int8_t4_packed j) {
    return b;
}
export void arrays(float a[2], const float b[2], out float c[2], Named d[17]) { c = a; }
export void instances(Box<uint2, -1> a, Box<Mode, 256> b, Hidden c) {}
