// A hull shader is two functions. The second finds the control points by their semantics, and depends on the view through them.

// --- both patches, through a function and in another struct
// run: dxc -T hs_6_1 -Fo -
// check: @dx.op.loadOutputControlPoint.f32(i32 103, i32 1, i32 0, i8 0, i32 2)
struct Corner { float2 place : PLACE; float weights[2] : WEIGHT; };
struct Point { float2 place : PLACE; float shift : SHIFT; };
struct Shift { float shift : SHIFT; };
struct Patch { float edges[3] : SV_TessFactor; float2 centre : CENTRE; float inside : SV_InsideTessFactor; };
float weight(InputPatch<Corner, 4> corners, uint corner, uint which) { return corners[corner].weights[which]; }
Patch constants(InputPatch<Corner, 4> corners, OutputPatch<Shift, 3> points, uint id : SV_PrimitiveID) {
    Patch patch = { weight(corners, id & 3, id & 1), 2, 3, corners[1].place, points[2].shift };
    return patch;
}
[domain("tri")] [partitioning("fractional_even")] [outputtopology("triangle_ccw")] [outputcontrolpoints(3)]
[maxtessfactor(15.5)] [patchconstantfunc("constants")]
Point main(InputPatch<Corner, 4> corners, uint id : SV_OutputControlPointID, uint view : SV_ViewID) {
    Point result = { corners[id].place, view };
    return result;
}

// --- no control points, and the last overload that gives factors
// run: dxc -T hs_6_0 -Fo -
// check: float 7.000000e+00
void constants(out float edges[2] : SV_TessFactor, uint id : SV_PrimitiveID) { edges[0] = edges[1] = 5; }
void constants(out float edges[2] : SV_TessFactor) { edges[0] = edges[1] = 7; }
float constants(float x) { return x; }
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(1)]
[patchconstantfunc("constants")]
void main() {}

// --- each function starts with the static variables as they are declared
// run: dxc -T hs_6_0 -Fo -
// check: i32 0, i32 1, i8 0, float 3.000000e+00)
static float level = 3;
void constants(out float edges[2] : SV_TessFactor) { edges[0] = 1; edges[1] = level; }
[domain("isoline")] [partitioning("integer")] [outputtopology("point")] [outputcontrolpoints(1)]
[patchconstantfunc("constants")]
float main() : LEVEL { return ++level; }

// --- in a library, where two hull shaders share one function
// run: dxc -T lib_6_3 -Fo -
struct Point { float height : HEIGHT; };
void constants(InputPatch<Point, 2> points, out float edges[2] : SV_TessFactor) { edges[0] = edges[1] = points[1].height; }
#define HULL [shader("hull")] [domain("isoline")] [partitioning("integer")] [outputtopology("line")] \
    [outputcontrolpoints(1)] [patchconstantfunc("constants")]
HULL Point first(InputPatch<Point, 2> points) { return points[0]; }
HULL Point second(InputPatch<Point, 2> points) { return points[1]; }
