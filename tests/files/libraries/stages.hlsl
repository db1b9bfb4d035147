// Shaders of the graphics pipeline in a library.

// --- implied stages
// An attribute that only one stage takes stands for `[shader]`. `numthreads` fits several.
// run: dxc -T lib_6_3 -Fo -
// check: define void @early(
// check: define void @points(
// check: define void @middle(
// check-not: @group
struct Vertex { float4 place : SV_Position; };
[earlydepthstencil] float early() : SV_Target { return 1; }
[maxvertexcount(1)] void points(point Vertex given[1], inout PointStream<Vertex> stream) { stream.Append(given[0]); }
[domain("isoline")] Vertex middle(OutputPatch<Vertex, 2> patch, float edges[2] : SV_TessFactor) { return patch[1]; }
[numthreads(1, 1, 1)] void group() {}

// --- shared patch constants
// run: dxc -T lib_6_3 -Fo -
// check: define void @"\01?factors@
// check-not: .factors
// run: dxc -T lib_6_3 -default-linkage external -Fo -
// check-not: .factors
// run: dxc -T lib_6_3 -exports lines -Fo -
// check: [2 x %struct.Point]*
struct Point { float size : SIZE; };
struct Factors { float edges[2] : SV_TessFactor; };
Factors factors(InputPatch<Point, 2> points) {
    Factors made = { points[0].size, points[1].size };
    return made;
}
#define HULL [shader("hull")] [domain("isoline")] [partitioning("integer")] [outputcontrolpoints(2)]
HULL [outputtopology("line")] [patchconstantfunc("factors")]
Point lines(InputPatch<Point, 2> points, uint index : SV_OutputControlPointID) { return points[1 - index]; }
HULL [outputtopology("point")] [patchconstantfunc("factors")]
Point dots(InputPatch<Point, 2> points, uint index : SV_OutputControlPointID) { return points[index]; }
