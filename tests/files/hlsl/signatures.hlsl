// A semantic counts up through rows and fields, a column-major matrix has a row for each column, and each render target is
// an element of its own.

// --- vertex
// run: dxc -T vs_6_0 -Fo -
struct Vertex { float2 a : IGNORED; uint b; };
float4 plane;
[clipplanes(plane)]
float4 main(Vertex pair[2] : DATA1, float2x3 turn : TURN, uint id : SV_VertexID, out bool flag : FLAG) : SV_Position {
    flag = pair[1].b == id;
    return float4(pair[1].a, turn._23, 1);
}

// --- pixel
// run: dxc -T ps_6_0 -Fo -
struct Targets { float colours[2] : SV_Target1; float depth : SV_Depth; };
[earlydepthstencil]
Targets main(noperspective centroid float a : A, min16float b : B, bool front : SV_IsFrontFace, uint index : SV_SampleIndex) {
    clip(a);
    Targets targets = { EvaluateAttributeAtSample(a, index), b * b, front };
    return targets;
}

// --- normalised inputs, which are flat unless they say otherwise
// run: dxc -T ps_6_0 -Fo -
float main(linear snorm float a : A, unorm float b : B) : SV_Target { return a + b; }

// --- packed tightly: a whole row first, and the distances into what is left
// run: dxc -T ps_6_0 -pack-optimized -Fo -
float main(float a : A, float near : SV_ClipDistance, float2 b : B, float4 c : C) : SV_Target { return a; }
