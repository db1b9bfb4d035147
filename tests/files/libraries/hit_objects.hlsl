// What model 6.9 adds to rays. A hit object is a value, so it passes through branches, arrays and calls.

// --- reordering
// run: dxc -T lib_6_9 -Fo -
// check: phi %dx.types.HitObject
// check: select i1
// check: @dx.op.hitObject_SetShaderTableIndex(i32 287
// check: i32 undef, i32 0)
// check: i32 1, i32 3)  ; HitObject_ObjectToWorld3x4
// check: { i32 69643, i32 0 }
// check-not: alloca [
using namespace dx;
RaytracingAccelerationStructure scene : register(t0);
reordercoherent RWByteAddressBuffer output : register(u0);
struct [raypayload] Payload { float t : write(caller, miss) : read(caller); };
void redirect(inout HitObject hit) { hit.SetShaderTableIndex(hit.LoadLocalRootTableConstant(4)); }
[shader("raygeneration")]
void main() {
    uint id = DispatchRaysIndex().x;
    RayDesc ray = { 0, 0, 0, 0, 0, 0, 1, 9 };
    Payload payload = { 0 };
    HitObject hits[2];
    if (id > 4) hits[0] = HitObject::TraceRay(scene, 0, 0xFF, 0, 1, 0, ray, payload);
    hits[1] = HitObject::MakeMiss(0, 2, ray);
    HitObject hit = hits[id & 1];
    redirect(hit);
    MaybeReorderThread(hit);
    dx::MaybeReorderThread(id, 3);
    Barrier(output, REORDER_SCOPE);
    HitObject::Invoke(hit, payload);
    BuiltInTriangleIntersectionAttributes attributes;
    hit.GetAttributes(attributes);
    output.Store(0, float3(payload.t, attributes.barycentrics.y, hit.IsHit() ? hit.GetObjectToWorld4x3()._42 : 0));
}

// --- micromaps
// run: dxc -T lib_6_9 -Fo -
// check: @dx.op.allocateRayQuery2(i32 258, i32 1024, i32 1)
// check: @dx.op.hitObject_FromRayQueryWithAttrs.struct.Surface
RaytracingAccelerationStructure scene : register(t0);
struct Surface { float depth; };
[shader("raygeneration")]
void main() {
    RayQuery<RAY_FLAG_FORCE_OMM_2_STATE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> query;
    query.TraceRayInline(scene, 0, 0xFF, (RayDesc)0);
    query.Proceed();
    Surface surface = { 2 };
    dx::MaybeReorderThread(dx::HitObject::FromRayQuery(query, 7, surface), 1, 1);
}
