; A module may call any DXIL operation, so a front end never waits for an intrinsic.
; --- beside HLSL
; run: compile -T cs_6_2 -E main --threads 8,1,1
; twin: inputs/operations.hlsl -T cs_6_4
; wave: 8
; input: u0 0x1 0x100 0x10000 0x1000000 0xff 0x80808080 0x7f7f7f7f 0x1020304
; expect: u0 47 47 46 44 41 -1233 1318 84
; run: compile -T cs_6_0 -E main --threads 8,1,1
; twin: inputs/operations.hlsl -T cs_6_4
; wave: 8
; input: u0 0x1 0x100 0x10000 0x1000000 0xff 0x80808080 0x7f7f7f7f 0x1020304
; expect: u0 47 47 46 44 41 -1233 1318 84
%dx.types.Handle = type { ptr }
define void @main() {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %buffer = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding.buffer(i32 0, i32 0, i32 1, i32 0, ptr null)
  %handle = call %dx.types.Handle @llvm.dx.resource.casthandle(target("dx.RawBuffer", i8, 1, 0) %buffer)
  %offset = shl i32 %id, 2
  %loaded = call { i32, i32, i32, i32, i32 } @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %handle, i32 %offset, i32 undef, i8 1, i32 4)
  %word = extractvalue { i32, i32, i32, i32, i32 } %loaded, 0
  %sum = call i32 @dx.op.dot4AddPacked.i32(i32 163, i32 %id, i32 %word, i32 -16645115)
  %lanes = call i32 @dx.op.waveActiveBit.i32(i32 120, i32 %sum, i8 2)
  %result = add i32 %sum, %lanes
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %handle, i32 %offset, i32 undef, i32 %result, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  ret void
}
declare { i32, i32, i32, i32, i32 } @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32)
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)
declare i32 @dx.op.dot4AddPacked.i32(i32, i32, i32, i32)
declare i32 @dx.op.waveActiveBit.i32(i32, i32, i8)
; --- a handle from the heap
; run: compile -T cs_6_6 -E main --threads 8,1,1
; check: Resource descriptor heap indexing
; input: heap5 10 20
; expect: heap5 10 28
%dx.types.Handle = type { ptr }
define void @main() {
  %bare = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 5, i1 false, i1 false)
  %buffer = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %bare, { i32, i32 } { i32 4620, i32 4 })
  %old = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %buffer, i32 0, i32 1, i32 0, i32 undef, i32 1)
  ret void
}
declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, { i32, i32 })
declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32)
; --- a handle without its annotation
; run: compile -T cs_6_6 -E main --threads 8,1,1
; error: op.invalid
define void @main() {
  %bare = call ptr @dx.op.createHandleFromHeap(i32 218, i32 5, i1 false, i1 false)
  %old = call i32 @dx.op.atomicBinOp.i32(i32 78, ptr %bare, i32 0, i32 1, i32 0, i32 undef, i32 1)
  ret void
}
declare ptr @dx.op.createHandleFromHeap(i32, i32, i1, i1)
declare i32 @dx.op.atomicBinOp.i32(i32, ptr, i32, i32, i32, i32, i32)
; --- a ray query
; run: compile -T cs_6_5 -E main --threads 8,1,1
; check: Raytracing tier 1.1
define void @main(ptr %out) {
  %scene = call target("dx.AccelerationStructure") @llvm.dx.resource.handlefrombinding.scene(i32 0, i32 0, i32 1, i32 0, ptr null)
  %query = call i32 @dx.op.allocateRayQuery(i32 178, i32 1)
  call void @dx.op.rayQuery_TraceRayInline(i32 179, i32 %query, target("dx.AccelerationStructure") %scene, i32 0, i32 255, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 1.0, float 100.0)
  %more = call i1 @dx.op.rayQuery_Proceed.i1(i32 180, i32 %query)
  %distance = call float @dx.op.rayQuery_StateScalar.f32(i32 200, i32 %query)
  store float %distance, ptr %out
  ret void
}
declare i32 @dx.op.allocateRayQuery(i32, i32)
declare void @dx.op.rayQuery_TraceRayInline(i32, i32, target("dx.AccelerationStructure"), i32, i32, float, float, float, float, float, float, float, float)
declare i1 @dx.op.rayQuery_Proceed.i1(i32, i32)
declare float @dx.op.rayQuery_StateScalar.f32(i32, i32)
; --- a vector overload works lane by lane
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %x = load <2 x float>, ptr %out
  %y = call <2 x float> @dx.op.unary.v2f32(i32 13, <2 x float> %x)
  %z = call float @dx.op.dot.v2f32(i32 311, <2 x float> %x, <2 x float> %y)
  store float %z, ptr %out
  ret void
}
declare <2 x float> @dx.op.unary.v2f32(i32, <2 x float>)
declare float @dx.op.dot.v2f32(i32, <2 x float>, <2 x float>)
; --- a hit object
; run: compile -T lib_6_9
; check: @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject %1,
define void @generate() "hlsl.shader"="raygeneration" {
  %hit = call { ptr } @dx.op.hitObject_MakeNop(i32 266)
  call void @dx.op.maybeReorderThread(i32 268, { ptr } %hit, i32 1, i32 1)
  ret void
}
declare { ptr } @dx.op.hitObject_MakeNop(i32)
declare void @dx.op.maybeReorderThread(i32, { ptr }, i32, i32)
