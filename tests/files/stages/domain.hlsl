// A domain shader reads the patch's constants and its control points, each at a computed row, and its outputs depend on both.
// run: dxc -T ds_6_0 -Fo -
// run: dxc -T ds_6_0 -pack-optimized -Fo -
struct Point { float2x2 turn : TURN; bool is_on : ON; };
struct Patch { float tint : TINT; float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; };
[domain("quad")]
float4 main(Patch patch, float2 at : SV_DomainLocation, const OutputPatch<Point, 4> points, uint id : SV_PrimitiveID)
    : SV_Position {
    Point corner = points[id % points.Length];
    return float4(at.y, patch.edges[id & 3], points[0].turn[id / 2][id & 1], corner.is_on ? patch.tint : 1);
}
