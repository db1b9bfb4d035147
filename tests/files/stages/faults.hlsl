// What the validator or DXC would refuse in these stages is refused at its line.

// --- an attribute is missing
// run: dxc -T hs_6_5 -Fo -
void constants(out float edges[2] : SV_TessFactor) { edges[0] = edges[1] = 1; }
[domain("isoline")] [patchconstantfunc("constants")]
void main() {} // error: hlsl.attribute

// --- an unknown domain
// run: dxc -T ds_6_5 -Fo -
[domain("hex")] // error: hlsl.attribute
void main() {}

// --- another stage's attribute
// run: dxc -T vs_6_5 -Fo -
[maxvertexcount(1)] // error: hlsl.attribute
void main() {}

// --- a factor out of range
// run: dxc -T hs_6_5 -Fo -
void constants(out float edges[2] : SV_TessFactor) { edges[0] = edges[1] = 1; }
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("constants")]
[maxtessfactor(65)] // error: hlsl.attribute
void main() {}

// --- no function gives factors
// run: dxc -T hs_6_5 -Fo -
float constants() : X { return 1; }
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("constants")] // error: hlsl.attribute
void main() {}

// --- factors of another domain
// run: dxc -T hs_6_5 -Fo -
void constants(out float edges[3] : SV_TessFactor) { edges = (float[3])1; }
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("constants")]
void main() {} // error: Sm.TessFactorSizeMatchDomain

// --- one function calls the other
// run: dxc -T hs_6_5 -Fo -
void constants(out float edges[2] : SV_TessFactor) { edges[0] = edges[1] = 1; }
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("constants")]
void main() { float edges[2]; constants(edges); } // error: hlsl.flow

// --- patch constants that go both ways
// run: dxc -T hs_6_5 -Fo -
void constants(inout float edges[2] : SV_TessFactor) {} // error: hlsl.declaration
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("constants")]
void main() {}

// --- a patch of another size
// run: dxc -T hs_6_5 -Fo -
struct P { float x : X; };
void constants(OutputPatch<P, 3> p, out float edges[2] : SV_TessFactor) { edges = (float[2])p[0].x; } // error: hlsl.declaration
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("constants")]
P main() { return (P)0; }

// --- a field that the control points lack
// run: dxc -T hs_6_5 -Fo -
struct P { float x : X; };
void constants(OutputPatch<P, 2> p, out float edges[2] : SV_TessFactor) { edges = (float[2])p[0].x; } // error: hlsl.declaration
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("constants")]
float main() : Y { return 0; }

// --- a control point's id for the whole patch
// run: dxc -T hs_6_5 -Fo -
void constants(uint id : SV_OutputControlPointID, out float edges[2] : SV_TessFactor) { edges = (float[2])id; } // error: signature.semantic
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("constants")]
void main() {}

// --- a control point past the end
// run: dxc -T ds_6_5 -Fo -
struct P { float x : X; };
[domain("tri")] float main(OutputPatch<P, 3> p) : X {
    return p[3].x; // error: stage.index
}

// --- the third coordinate in a quad
// run: dxc -T ds_6_5 -Fo -
[domain("quad")] float main(float3 at : SV_DomainLocation) : X { return at.z; } // error: stage.index

// --- a triangle of two vertices
// run: dxc -T gs_6_5 -Fo -
struct P { float x : X; };
[maxvertexcount(1)] void main(triangle P p[2], inout PointStream<P> s) {} // error: hlsl.declaration

// --- two primitives
// run: dxc -T gs_6_5 -Fo -
struct P { float x : X; };
[maxvertexcount(1)] void main(point P p[1], line float y[2] : Y, inout PointStream<P> s) {} // error: hlsl.declaration

// --- a stream that only goes in
// run: dxc -T gs_6_5 -Fo -
struct P { float x : X; };
[maxvertexcount(1)] void main(point P p[1], PointStream<P> s) {} // error: hlsl.declaration

// --- two streams of lines
// run: dxc -T gs_6_5 -Fo -
struct P { float x : X; };
[maxvertexcount(1)] void main(point P p[1], inout LineStream<P> s, inout LineStream<P> t) {} // error: hlsl.declaration

// --- a position that is never appended
// run: dxc -T gs_6_5 -Fo -
struct V { float4 at : SV_Position; };
[maxvertexcount(1)] void main(point V v[1], inout PointStream<V> s) {} // error: stage.unwritten

// --- too much for one primitive
// run: dxc -T gs_6_5 -Fo -
struct V { float4 at : SV_Position; };
[maxvertexcount(300)] void main(point V v[1], inout PointStream<V> s) { s.Append(v[0]); } // error: Sm.GSTotalOutputVertexDataRange

// --- an output is read
// run: dxc -T ms_6_5 -Fo -
struct V { float4 at : SV_Position; };
[numthreads(1, 1, 1)] [outputtopology("line")] void main(out vertices V v[1]) {
    SetMeshOutputCounts(1, 0);
    v[0].at += 1; // error: hlsl.write-only
}

// --- one index of a line
// run: dxc -T ms_6_5 -Fo -
[numthreads(1, 1, 1)] [outputtopology("line")] void main(out indices uint2 ends[1]) {
    SetMeshOutputCounts(2, 1);
    ends[0].x = 0; // error: hlsl.write-only
}

// --- three indices for a line
// run: dxc -T ms_6_5 -Fo -
[numthreads(1, 1, 1)] [outputtopology("line")] void main(out indices uint3 ends[1]) {} // error: hlsl.declaration

// --- counts behind a branch
// run: dxc -T ms_6_5 -Fo -
[numthreads(1, 1, 1)] [outputtopology("line")] void main(uint3 id : SV_GroupID, out indices uint2 ends[1]) {
    if (id.x) SetMeshOutputCounts(2, 1);
    ends[0] = 0; // error: stage.mesh-call
}

// --- counts twice
// run: dxc -T ms_6_5 -Fo -
[numthreads(1, 1, 1)] [outputtopology("line")] void main() {
    SetMeshOutputCounts(2, 1);
    SetMeshOutputCounts(2, 1); // error: stage.mesh-call
}

// --- no dispatch
// run: dxc -T as_6_5 -Fo -
struct P { uint x; };
[numthreads(1, 1, 1)] void main() {} // error: stage.mesh-call

// --- a dispatch behind a branch
// run: dxc -T as_6_5 -Fo -
struct P { uint x; };
[numthreads(1, 1, 1)] void main(uint3 id : SV_GroupID) {
    P p = { 1 };
    if (id.x) DispatchMesh(1, 1, 1, p); // error: stage.mesh-call
}

// --- too large a payload
// run: dxc -T as_6_5 -Fo -
struct P { uint x[4097]; };
groupshared P p;
[numthreads(1, 1, 1)] void main() { DispatchMesh(1, 1, 1, p); } // error: stage.invalid

// --- too small a payload for the validator
// run: dxc -T as_6_5 -Fo -
struct P {};
[numthreads(1, 1, 1)] void main() {
    P p;
    DispatchMesh(1, 1, 1, p); // error: stage.invalid
}

// --- an interpolated output of a primitive
// run: dxc -T ms_6_5 -Fo -
struct Face { centroid float x : X; };
[numthreads(1, 1, 1)] [outputtopology("line")]
void main(out primitives Face faces[1]) {} // error: hlsl.declaration

// --- a barrier without a group
// run: dxc -T ds_6_5 -Fo -
[domain("tri")] void main() {
    GroupMemoryBarrierWithGroupSync(); // error: op.barrier
}
