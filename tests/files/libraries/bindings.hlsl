// A library leaves a resource without a register unbound, unless a flag names a space for it. `$Globals` is in space 0.
// run: dxc -T lib_6_3 -Fo -
// check: !"open", i32 -1, i32 -1, i32 4,
// check: !"spaced", i32 2, i32 -1, i32 1,
// check: !"$Globals", i32 0, i32 -1, i32 1,
// run: dxc -T lib_6_7 -auto-binding-space 5 -Fo -
// check: !"open", i32 5, i32 0, i32 4,
// check: !"$Globals", i32 0, i32 0, i32 1,
// check: i32 12, !
Buffer<float> open[4];
Buffer<float> spaced : register(space2);
RWBuffer<float> fixed : register(u3);
Buffer<float> unused;
uint chosen;
[shader("compute")] [numthreads(4, 1, 1)] [RootSignature("UAV(u0)")]
void sum(uint id : SV_DispatchThreadID) { fixed[id] = open[3][id] + open[chosen & 3][id] + spaced[id]; }
[shader("vertex")] float4 place(uint id : SV_VertexID) : SV_Position { return spaced[id]; }
[shader("pixel")] [earlydepthstencil] float4 paint(float4 colour : COLOR) : SV_Target { return colour; }
// check-not: unused
