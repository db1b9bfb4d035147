; Derivatives in a compute shader need threads that form quads.
; run: compile -T cs_6_6
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="3,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %real = uitofp i32 %id to float
  %slope = call float @llvm.dx.ddx.coarse.f32(float %real) ; error: op.quads
  %result = fptoui float %slope to i32
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  store i32 %result, ptr %to
  ret void
}
