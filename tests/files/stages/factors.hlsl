// The `Process…TessFactors` intrinsics clamp and round as the partitioning does. Constants fold, so the results stand in the listing.

// --- powers of two: 2.5, 4 and 100 go up, and the inside is half of their mean of 35.5
// run: dxc -T hs_6_0 -Fo -
// check: i32 0, i32 0, i8 0, float 4.000000e+00)
// check: i32 0, i32 1, i8 0, float 4.000000e+00)
// check: i32 0, i32 2, i8 0, float 6.400000e+01)
// check: i32 1, i32 0, i8 0, float 3.200000e+01)
// check: i32 2, i32 0, i8 0, float 1.775000e+01)
void constants(out float edges[3] : SV_TessFactor, out float inside : SV_InsideTessFactor, out float exact : EXACT) {
    float3 rounded;
    ProcessTriTessFactorsAvg(float3(2.5, 4, 100), 0.5, rounded, inside, exact);
    edges = (float[3])rounded;
}
[domain("tri")] [partitioning("pow2")] [outputtopology("point")] [outputcontrolpoints(1)] [patchconstantfunc("constants")]
void main() {}

// --- an isoline's two factors are rounded each on its own
// run: dxc -T hs_6_0 -Fo -
// check: i32 0, i32 0, i8 0, float 3.000000e+00)
// check: i32 0, i32 1, i8 0, float 8.000000e+00)
void constants(out float edges[2] : SV_TessFactor) { ProcessIsolineTessFactors(2.25, 7.5, edges[0], edges[1]); }
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(1)] [patchconstantfunc("constants")]
void main() {}

// --- odd: an inside that the scale would leave without a ring keeps its first one
// run: dxc -T hs_6_0 -Fo -
// check: i32 0, i32 3, i8 0, float 6.300000e+01)
// check: i32 1, i32 0, i8 0, float 3.000000e+00)
// check: i32 1, i32 1, i8 0, float 2.000000e+01)
void constants(out float edges[4] : SV_TessFactor, out float inside[2] : SV_InsideTessFactor) {
    float4 outer;
    float2 inner, exact;
    Process2DQuadTessFactorsMax(float4(1, 2, 5, 80), float2(0.5, 0.25), outer, inner, exact);
    edges = (float[4])outer;
    inside = (float[2])inner;
}
[domain("quad")] [partitioning("fractional_odd")] [outputtopology("point")] [outputcontrolpoints(1)]
[patchconstantfunc("constants")]
void main() {}

// --- even: nothing is below 2, and one scale serves both axes
// run: dxc -T hs_6_0 -Fo -
// check: i32 0, i32 0, i8 0, float 2.000000e+00)
// check: i32 1, i32 0, i8 0, float 2.000000e+00)
// check: i32 1, i32 1, i8 0, float 2.000000e+00)
void constants(out float edges[4] : SV_TessFactor, out float inside[2] : SV_InsideTessFactor) {
    float4 outer;
    float2 inner, exact;
    ProcessQuadTessFactorsMin(float4(1.5, 9, 9, 9), 7, outer, inner, exact);
    edges = (float[4])outer;
    inside = (float[2])inner;
}
[domain("quad")] [partitioning("fractional_even")] [outputtopology("point")] [outputcontrolpoints(1)]
[patchconstantfunc("constants")]
void main() {}
