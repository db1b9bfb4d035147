// -T lib_6_5
// Exports of each kind, and each kind of subobject.
struct Payload { float4 colour; uint depth; };
RaytracingAccelerationStructure world : register(t0);
RWTexture2D<float4> picture;
cbuffer Sky : register(b0) { float4 zenith; float4 horizon; };

float shadow(float3 at);
namespace Tone {
    export float3 map(float3 colour, inout uint steps) { return colour * zenith.w * shadow(colour) * ++steps; }
}

[shader("raygeneration")]
void generate() {
    RayDesc ray = { 0, 0, 0, 0.01, 0, 0, 1, 100 };
    Payload payload = (Payload)0;
    TraceRay(world, RAY_FLAG_NONE, 0xFF, 0, 1, 0, ray, payload);
    picture[DispatchRaysIndex().xy] = payload.colour;
}

[shader("closesthit")]
void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes at) { payload.colour = at.barycentrics.x; }

[shader("compute")] [numthreads(4, 2, 1)]
void wipe(uint2 at : SV_DispatchThreadID) { picture[at] = 0; }

StateObjectConfig state = { 1 };
GlobalRootSignature global = { "CBV(b0), SRV(t0)" };
LocalRootSignature local = { "RootConstants(b1, num32BitConstants = 4)" };
SubobjectToExportsAssociation link = { "local", "hit;generate" };
RaytracingShaderConfig sizes = { 20, 8 };
RaytracingPipelineConfig1 depth = { 2, 256 };
TriangleHitGroup surface = { "", "hit" };
ProceduralPrimitiveHitGroup volume = { "any", "hit", "cross" };
