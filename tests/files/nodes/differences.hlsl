// --- a grid in an inner struct
// DXC 1.8 loses a grid that lies in a base or in an inner struct, and Direct3D then launches no group. DXC 1.9 keeps it.
// run: dxc -T lib_6_8 -Fo -
// check: !{i32 8, i32 5, i32 3}
struct Launch { float weight; uint3 grid : SV_DispatchGrid; };
struct Work { uint first; Launch launch; };
[Shader("node")] [NodeMaxDispatchGrid(8, 8, 8)] [NumThreads(1, 1, 1)]
void spread(DispatchNodeInputRecord<Work> work) {}

// --- an output as a global
// run: dxc -T lib_6_8 -Fo -
struct Word { uint value; };
NodeOutput<Word> output; // error: hlsl.declaration
