// Debuggers put a variable together from its pieces, so their offsets must be those of its type, laid out as DXC does.
// run: compile -T cs_6_0 -g
// check: name: "vector<float, 3>", size: 96
// check: name: "matrix<float, 2, 3>", size: 192
// check: name: "_21", baseType
// check: name: "Lamp", size: 320, align: 64
// check: var:"global.calls"
// check-not: var:"huge"
RWStructuredBuffer<float3> cells;
static uint calls;

struct Placed { float3 position; };
struct Lamp : Placed { bool is_on; double power; min16float tint; int marks[2]; };

[numthreads(8, 1, 1)]
void main(uint index : SV_GroupIndex) {
    Lamp lamp;
    lamp.position.zx = cells[0].xy;
    lamp.is_on = true;
    lamp.power = 2;
    lamp.tint = 0.5;
    lamp.marks[1] = index;
    calls += index;
    float2x3 turn;
    turn._21 = 4;
    float huge[100000];
    huge[7] = 1;
    cells[calls] = lamp.position.x + lamp.position.z;
}
