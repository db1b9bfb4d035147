// What a library offers follows the source and the flags.
// run: dxc -T lib_6_3 -Fo -
// check: ?marked@
// check-not: ?plain@
// run: dxc -T lib_6_3 -default-linkage external -Fo -
// check: ?plain@
// check-not: ?inlined@
// run: dxc -T lib_6_3 -export-shaders-only -Fo -
// check-not: ?marked@
// run: dxc -T lib_6_3 -exports "near,far=lost;paint=draw" -exports plain -Fo -
// check: @"\01?near@@YAXUPayload@@@Z"
// check: @"\01?far@@YAXUPayload@@@Z"
// check: @paint()
// check: ?paint@@YAMXZ
// check: ?plain@
// check-not: ?marked@
// run: dxc -T lib_6_3 -exports '\01?marked@@YAHH@Z' -Fo -
// check: ?marked@@YAHH@Z
// check-not: ?marked@@YAMM@Z
// run: dxc -T lib_6_3 -exports hidden -Fo -
// error: exports.unknown
// run: dxc -T lib_6_3 -exports "marked;marked=plain" -Fo -
// error: exports.collision
// run: dxc -T lib_6_3 -exports "plain;" -Fo -
// error: exports.syntax
// check-not: ?hidden@
struct Payload { float t; };
static float hidden(float x) { return x + 1; }
inline float inlined(float x) { return x + 2; }
float plain(float x) { return hidden(x) * inlined(x); }
export float marked(float x);
float marked(float x) { return plain(x); }
export int marked(int x) { return x; }
[shader("miss")] void lost(inout Payload payload) { payload.t = 1; }
[shader("pixel")] float draw() : SV_Target { return 1; }
