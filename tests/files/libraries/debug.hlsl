// Each function of a library has its own subprogram, lines and variables.
// run: dxc -T lib_6_3 -Zi -Qembed_debug -Fo -
// check: name: "scaled", linkageName: "\01?scaled@@YAMM@Z"
// check: name: "lost", linkageName:
// check: name: "doubled"
// check: name: "distance"
// check: inlinedAt:
struct Payload { float t; };
export float scaled(float x) {
    float doubled = 2 * x;
    return doubled + 1;
}
[shader("miss")]
void lost(inout Payload payload) {
    float distance = RayTCurrent();
    payload.t = scaled(distance);
}
