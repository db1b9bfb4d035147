// A linked library keeps the imports that nothing defines and its open registers, and lists the initialisers
// that its exports need. `--exports` chooses and renames.
// run: link -T lib_6_3 inputs/seed.hlsl
// check: declare float @"\01?Fog@@YAMM@Z"
// check: @llvm.global_ctors
// check-not: call i32 @"\01?Seed
// check: !"lights", i32 -1, i32 -1
// run: link -T lib_6_6 inputs/seed.hlsl --exports Day,Night=Sky --auto-binding-space 3
// check: define void @"\01?Day@@YAXUPayload@@@Z"
// check: define void @"\01?Night@@YAXUPayload@@@Z"
// check: t0,space3
// check-not: Seed@@
// check-not: @llvm.global_ctors
// run: link -T lib_6_3 inputs/seed.hlsl --export-shaders-only
// check: define void @"\01?Sky@@YAXUPayload@@@Z"
// check-not: Dim@@
struct Payload { float light; };
StructuredBuffer<float> lights;
uint Seed();
float Fog(float light);

export float Dim(float light) { return light / 2; }

[shader("miss")]
void Sky(inout Payload payload) { payload.light = Fog(lights[Seed()]); }
