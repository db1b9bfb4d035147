// Each import finds the definition with its namespace and its parameters, and values cross in every form that a call has.
// run: link -T cs_6_0 inputs/shapes.hlsl
// check-not: alloca
// input: u0 i32 3
// expect: u0 i32 6 9 15 16 3 19 4 22 6 26
struct Box { float2 corner; int tags[2]; };
Box Shifted(Box box, float2 by);
void Exchange(inout int pair[2], out uint sum);
float2 Turned(float2x2 turn, float2 v);
int Scaled(int x);
int Scaled(float x);
namespace Far { int Scaled(int x); }

RWStructuredBuffer<int> results : register(u0);

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
    int x = results[0];
    results[0] = Scaled(x);
    results[1] = Scaled(float(x));
    results[2] = Far::Scaled(x);
    Box box = { float2(x, 20), { x, 9 } };
    box = Shifted(box, float2(1, 2));
    uint sum;
    Exchange(box.tags, sum);
    results[3] = box.tags[0];
    results[4] = box.tags[1];
    results[5] = sum;
    results[6] = box.corner.x;
    results[7] = box.corner.y;
    float2 turned = Turned(float2x2(2, 0, 2, 2), float2(x, 10));
    results[8] = turned.x;
    results[9] = turned.y;
}
