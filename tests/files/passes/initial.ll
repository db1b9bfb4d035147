; Group-shared memory starts undefined in DXIL, so the threads store its initial value and wait for each other.
; run: compile -T cs_6_0
; dump: single_exit,initial
; check: Barrier
; expect: u0 0 0 0 0
@zeros = internal addrspace(3) global [4 x i32] zeroinitializer
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
start:
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  %from = getelementptr i32, ptr addrspace(3) @zeros, i32 %id
  %x = load i32, ptr addrspace(3) %from
  store i32 %x, ptr %to
  ret void
}
