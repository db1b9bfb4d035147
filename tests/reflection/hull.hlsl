// -T hs_6_0
// The properties and the third signature of tessellation.
struct Point { float3 position : POSITION; };
struct Factors { float edges[2] : SV_TessFactor; };

Factors divide() {
    Factors factors = { 4, 8 };
    return factors;
}

[domain("isoline")] [partitioning("pow2")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("divide")]
[RootSignature("RootFlags(ALLOW_STREAM_OUTPUT), DescriptorTable(SRV(t0, numDescriptors = 4)), StaticSampler(s1, maxLOD = 2.5)")]
Point main(InputPatch<Point, 4> points, uint index : SV_OutputControlPointID) { return points[index]; }
