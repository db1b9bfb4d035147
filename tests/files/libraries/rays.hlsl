// Each ray tracing stage, with what it passes to its own operations.

// --- generation
// run: dxc -T lib_6_3 -Fo -
// call: generate
// input: ray 2 1 0  4 4 1
// input: given f32 0.25 0.5 u32 1  f32 8
// expect: told 0 3  16 255 1 2 3 f32 2 1 0 0.5 0 0 1 100  0 0 u32 0  6 f32 0.75
// expect: u0 f32 8 0.5
RaytracingAccelerationStructure scene : register(t3);
RWStructuredBuffer<float> image : register(u0);
struct Payload { float2 colour; bool is_hit; };
struct Filter { float level; };
[shader("raygeneration")]
void generate() {
    RayDesc ray = { DispatchRaysIndex(), 0.5, float3(0, 0, 1), 100 };
    Payload payload = (Payload)0;
    TraceRay(scene, RAY_FLAG_CULL_BACK_FACING_TRIANGLES, 0xFF, 1, 2, 3, ray, payload);
    Filter filter = { payload.colour.x + payload.colour.y };
    if (payload.is_hit) CallShader(DispatchRaysDimensions().x + 2, filter);
    image[0] = filter.level;
    image[1] = payload.colour.y;
}

// --- hits
// run: dxc -T lib_6_5 -Fo -
// call: closest
// input: ray @24 f32 0.5 7 u32 16 254 3 4 5 6 @104 f32 1 2 3 4 5 6 7 8 9 10 11 12
// input: given 0*4 f32 0.25 0.5
// expect: told f32 7.5 8 2 u32 288 f32 0.25 0.5
// call: lost
// input: ray @56 f32 1 2 3 4 5 6
// input: given 0*4
// expect: told f32 5 7 9 u32 0
// call: filter
// input: given f32 1 2 3 u32 4
// expect: told f32 2 4 6 u32 4
struct Payload { float3 colour; uint id; };
[shader("closesthit")]
void closest(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    payload.colour = float3(RayTMin() + RayTCurrent(), ObjectToWorld3x4()._24, ObjectToWorld4x3()._21);
    payload.id = RayFlags() + HitKind() + PrimitiveIndex() + InstanceID() + InstanceIndex() + GeometryIndex();
}
[shader("miss")]
void lost(inout Payload payload) { payload.colour = WorldRayOrigin() + WorldRayDirection(); }
[shader("callable")]
void filter(inout Payload data) { data.colour *= 2; }

// --- endings
// An operation that ends the search does so from inside a call too, and keeps what has been written so far.
// run: dxc -T lib_6_3 -Fo -
// call: any
// input: given 0 f32 0.25 0
// expect: told 1 f32 0.25 0
// call: any
// input: given 0 f32 0.75 1
// expect: told 2 f32 0.75 1
// call: any
// input: given 0 f32 0.75 0
// expect: told 4 f32 0.75 0
struct Payload { uint steps; };
uint accept(inout Payload payload) { payload.steps = 2; AcceptHitAndEndSearch(); payload.steps = 3; return 9; }
[shader("anyhit")]
void any(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    payload.steps = 1;
    if (hit.barycentrics.x < 0.5) IgnoreHit();
    payload.steps = hit.barycentrics.y > 0.5 ? accept(payload) : 4;
}

// --- intersection
// run: dxc -T lib_6_3 -Fo -
// call: sphere
// input: ray @80 f32 1 2 3 0 0 -1
// input: given 0 1
// expect: told f32 3 u32 0 f32 0 0 -1  4 u32 1 f32 0 0 1
struct Surface { float3 normal; };
[shader("intersection")]
void sphere() {
    Surface surface = { ObjectRayDirection() };
    if (!ReportHit(ObjectRayOrigin().z, 0, surface)) {
        surface.normal.z = -surface.normal.z;
        ReportHit(ObjectRayOrigin().z + 1, 1, surface);
    }
}
