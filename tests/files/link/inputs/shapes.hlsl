struct Box { float2 corner; int tags[2]; };
export Box Shifted(Box box, float2 by) { box.corner += by; box.tags[1] += 7; return box; }
export void Exchange(inout int pair[2], out uint sum) { int first = pair[0]; pair[0] = pair[1]; pair[1] = first; sum = first + pair[0]; }
export float2 Turned(float2x2 turn, float2 v) { return mul(turn, v); }
export int Scaled(int x) { return 2 * x; }
export int Scaled(float x) { return 3 * x; }
namespace Far { export int Scaled(int x) { return 5 * x; } }
