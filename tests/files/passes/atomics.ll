; DXIL has no atomic load or store, so operations stand for them.
; run: compile -T cs_6_0
; dump: handles,atomics
; check: atomic.or
; check: atomic.exchange
; input: u0 1 2 3 4
; expect: u0 2 4 6 8
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
start:
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  %x = load atomic i32, ptr %to monotonic, align 4
  %twice = shl i32 %x, 1
  store atomic i32 %twice, ptr %to monotonic, align 4
  ret void
}
