// Subobjects go into `RDAT`, and not into the module. The witness tests compare them with DXC's.
// run: dxc -T lib_6_5 -Fo -
// check-not: dx.subobjects
static const uint PAYLOAD_BYTES = 4 * sizeof(float);
GlobalRootSignature everything = { "CBV(b0), " "SRV(t0)" };
LocalRootSignature material = { "RootConstants(num32BitConstants = 4, b1)" };
SubobjectToExportsAssociation materials = { "material", "glass;;sphere" }, rest = { "everything", "" };
RaytracingShaderConfig sizes = { PAYLOAD_BYTES, 8 };
RaytracingPipelineConfig depth = { 2 };
RaytracingPipelineConfig1 flagged = { 1, RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES };
StateObjectConfig growth = { STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS };
TriangleHitGroup glass = { "", "closest" };
ProceduralPrimitiveHitGroup sphere = { "any", "", "intersect" };
