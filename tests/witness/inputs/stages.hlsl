// An entry point for each stage. Macros change one side of a link.

#ifndef DOMAIN
#define DOMAIN "tri"
#define EDGES 3
#define INSIDE
#endif
#ifndef POINTS
#define POINTS 3
#endif
#ifndef PAYLOAD
#define PAYLOAD 1
#endif
#ifndef VIEW
#define VIEW uint view : VIEW
#endif

#define ROOT "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), RootConstants(num32BitConstants = 4, b0), UAV(u1, space = 2), \
    DescriptorTable(SRV(t0, numDescriptors = unbounded), UAV(u0, offset = 9)), StaticSampler(s0, mipLODBias = 1.5)"

cbuffer Settings : register(b0) { float4 tint; }
Texture2D images[] : register(t0);
SamplerState smooth : register(s0);
RWStructuredBuffer<uint> counted : register(u0);
RWByteAddressBuffer raw : register(u1, space2);
groupshared float scratch[5];

struct Point {
    float4 position : SV_Position;
    float2 first : TEXCOORD0;
    float2 second : TEXCOORD1;
    min16float shade[2] : SHADE;
    bool flag : FLAG;
};
struct Patch {
    float edges[EDGES] : SV_TessFactor;
    float inside INSIDE : SV_InsideTessFactor;
    float3 centre : CENTRE;
};
struct Payload { float values[PAYLOAD]; };
struct Primitive { uint layer : SV_RenderTargetArrayIndex; };

Point spread(float4 value) {
    Point result = { value, value.xy, value.zw, (min16float)value.x, (min16float)1, value.y > 0 };
    return result;
}

[RootSignature(ROOT)]
Point vertex(float4 position : POSITION, uint id : SV_VertexID, VIEW) { return spread(position * tint + id + view); }

Patch constants(InputPatch<Point, 3> points) {
    Patch patch = (Patch)1;
    patch.centre = points[1].position.xyz;
    return patch;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)] [patchconstantfunc("constants")]
Point hull(InputPatch<Point, 3> points, uint id : SV_OutputControlPointID) { return points[id]; }

[domain(DOMAIN)]
Point domain(OutputPatch<Point, POINTS> points, Patch patch) { return spread(points[0].position + patch.centre.x); }

struct Trace { float size : SIZE; };

[maxvertexcount(2)]
void geometry(point Point input[1], inout PointStream<Trace> traces, inout PointStream<Point> points) {
    Trace trace = { input[0].first.y };
    traces.Append(trace);
    points.Append(input[0]);
}

[RootSignature(ROOT)]
float4 pixel(Point input, uint number : SV_SampleIndex, uint primitive : SV_PrimitiveID, out float depth : SV_Depth) : SV_Target1 {
    depth = input.shade[number];
    return primitive > 0 ? images[number].Sample(smooth, input.second) : tint;
}

[RootSignature(ROOT)] [numthreads(4, 2, 1)]
void compute() { raw.Store(0, counted.IncrementCounter()); }

[numthreads(2, 1, 1)]
void amplification() { DispatchMesh(1, 1, 1, (Payload)1); }

[numthreads(3, 1, 1)] [outputtopology("triangle")]
void mesh(uint id : SV_GroupIndex, in payload Payload given, out vertices Point points[3], out primitives Primitive layers[1],
        out indices uint3 corners[1]) {
    SetMeshOutputCounts(3, 1);
    scratch[id] = given.values[0];
    GroupMemoryBarrierWithGroupSync();
    points[id] = spread(scratch[2 - id]);
    layers[0].layer = id;
    corners[0] = uint3(0, 1, 2);
}
