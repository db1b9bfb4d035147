; Each resource intrinsic reaches the operation, the register and the offset that it means.
; --- a constant buffer with padding
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %buffer = call target("dx.CBuffer", %Members) @llvm.dx.resource.handlefrombinding.buffer(i32 0, i32 2, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %Members) %buffer, ptr @handle
  %value = load float, ptr addrspace(2) @second
  store float %value, ptr %out
  ret void
}
%Members = type <{ i32, target("dx.Padding", 16), float }>
@handle = global target("dx.CBuffer", %Members) poison
@second = external addrspace(2) global float
!hlsl.cbs = !{!0}
!0 = !{ptr @handle, null, ptr addrspace(2) @second}
; --- Clang 21's offsets lack the padding
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %buffer = call target("dx.CBuffer", target("dx.Layout", %Members, 88, 0, 16)) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  store target("dx.CBuffer", target("dx.Layout", %Members, 88, 0, 16)) %buffer, ptr @handle
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %light = getelementptr [2 x { [2 x float], float }], ptr addrspace(2) @lights, i32 0, i32 %id
  %before = getelementptr i8, ptr addrspace(2) %light, i32 -4
  %power = load float, ptr addrspace(2) %before
  store float %power, ptr %out
  %rest = getelementptr i8, ptr %out, i32 4
  call void @llvm.memcpy.p0.p2.i32(ptr align 4 %rest, ptr addrspace(2) align 4 @lights, i32 12, i1 false)
  ret void
}
%Members = type <{ i32, [2 x target("dx.Layout", %Light, 24, 0, 20)] }>
%Light = type <{ [2 x float], float }>
@handle = global target("dx.CBuffer", target("dx.Layout", %Members, 88, 0, 16)) poison
@lights = external addrspace(2) global [2 x target("dx.Layout", %Light, 24, 0, 20)]
!hlsl.cbs = !{!0}
!0 = !{ptr @handle, null, ptr addrspace(2) @lights}
; --- which cannot be put back behind a select
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %buffer = call target("dx.CBuffer", target("dx.Layout", %Members, 88, 0, 16)) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  store target("dx.CBuffer", target("dx.Layout", %Members, 88, 0, 16)) %buffer, ptr @handle
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %first = icmp eq i32 %id, 0
  %light = select i1 %first, ptr addrspace(2) @lights, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @lights, i32 12)
  %power = getelementptr i8, ptr addrspace(2) %light, i32 8 ; error: ir.row-address
  ret void
}
%Members = type <{ i32, [2 x target("dx.Layout", %Light, 24, 0, 20)] }>
%Light = type <{ [2 x float], float }>
@handle = global target("dx.CBuffer", target("dx.Layout", %Members, 88, 0, 16)) poison
@lights = external addrspace(2) global [2 x target("dx.Layout", %Light, 24, 0, 20)]
!hlsl.cbs = !{!0}
!0 = !{ptr @handle, null, ptr addrspace(2) @lights}
; --- implicit bindings follow the explicit ones
; run: compile -T cs_6_0 -E main --threads 8,1,1
; check: !"early", i32 0, i32 1, i32 2,
; check: !"late", i32 0, i32 3, i32 1,
define void @main(ptr %out) {
  %late = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 9, i32 0, i32 1, i32 0, ptr @late)
  %early = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 4, i32 0, i32 2, i32 1, ptr @early)
  %at = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %late, i8 1)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %early, i32 %at, i32 0, i32 1)
  store i32 %at, ptr %out
  ret void
}
@late = constant [5 x i8] c"late\00"
@early = constant [6 x i8] c"early\00"
; --- loads with a status
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main() {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %typed = call target("dx.TypedBuffer", <2 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding.typed(i32 0, i32 1, i32 1, i32 0, ptr null)
  %loaded = call { <2 x float>, i1 } @llvm.dx.resource.load.typedbuffer(target("dx.TypedBuffer", <2 x float>, 1, 0, 0) %typed, i32 %id)
  %value = extractvalue { <2 x float>, i1 } %loaded, 0
  %mapped = extractvalue { <2 x float>, i1 } %loaded, 1
  %kept = select i1 %mapped, <2 x float> %value, <2 x float> zeroinitializer
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", <2 x float>, 1, 0, 0) %typed, i32 0, <2 x float> %kept)
  ret void
}
; --- textures without a sampler
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main() {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %image = call target("dx.Texture", i32, 1, 0, 0, 2) @llvm.dx.resource.handlefrombinding.image(i32 0, i32 0, i32 1, i32 0, ptr null)
  %samples = call target("dx.MSTexture", float, 0, 4, 0, 3) @llvm.dx.resource.handlefrombinding.samples(i32 0, i32 0, i32 1, i32 0, ptr null)
  %size = call <2 x i32> @llvm.dx.resource.getdimensions.xy(target("dx.Texture", i32, 1, 0, 0, 2) %image)
  %sample = call float @llvm.dx.resource.load.ms(target("dx.MSTexture", float, 0, 4, 0, 3) %samples, <2 x i32> %size, i32 2, <2 x i32> zeroinitializer)
  %bits = bitcast float %sample to i32
  %old = call i32 @llvm.dx.resource.atomic.binop(target("dx.Texture", i32, 1, 0, 0, 2) %image, i32 7, i32 %id, i32 1, i32 poison, i32 %bits)
  call void @llvm.dx.resource.store.texture(target("dx.Texture", i32, 1, 0, 0, 2) %image, <2 x i32> <i32 3, i32 4>, i32 %old)
  ret void
}
; --- textures with a sampler
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %texture = call target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.texture(i32 0, i32 0, i32 1, i32 0, ptr null)
  %plain = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding.sampler(i32 0, i32 0, i32 1, i32 0, ptr null)
  %comparing = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding.sampler(i32 0, i32 1, i32 1, i32 0, ptr null)
  %at = load <2 x float>, ptr %out
  %graded = call <4 x float> @llvm.dx.resource.samplegrad.clamp(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %texture, target("dx.Sampler", 0) %plain, <2 x float> %at, <2 x float> <float 1.0, float 2.0>, <2 x float> <float 3.0, float 4.0>, <2 x i32> <i32 -1, i32 1>, float 5.0)
  %gathered = call <4 x float> @llvm.dx.resource.gather.cmp(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %texture, target("dx.Sampler", 0) %comparing, <2 x float> %at, float 0.5, i32 0, <2 x i32> zeroinitializer)
  %sum = fadd <4 x float> %graded, %gathered
  store <4 x float> %sum, ptr %out
  ret void
}
; --- an offset that no sampler has
; run: compile -T cs_6_0 -E main --threads 8,1,1
; error: op.invalid
define void @main(ptr %out) {
  %texture = call target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.texture(i32 0, i32 0, i32 1, i32 0, ptr null)
  %sampler = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding.sampler(i32 0, i32 0, i32 1, i32 0, ptr null)
  %texel = call <4 x float> @llvm.dx.resource.samplelevel(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %texture, target("dx.Sampler", 0) %sampler, <2 x float> zeroinitializer, float 0.0, <2 x i32> <i32 99, i32 0>)
  store <4 x float> %texel, ptr %out
  ret void
}
; --- a typed handle from the heap
; run: compile -T cs_6_6 -E main --threads 8,1,1
; check: i1 false, i1 true)
; run: compile -T cs_6_0 -E main --threads 8,1,1
; error: model.too-old
define void @main() {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %index = call i32 @llvm.dx.resource.nonuniformindex(i32 %id)
  %buffer = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefromheap(i32 %index)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i8, 1, 0) %buffer, i32 8, i32 poison, i32 %id)
  ret void
}
