; DXIL cannot choose between pointers, so the access is made once for each root, behind a branch.
; run: compile -T cs_6_0
; dump: build,settle
; check: store $0, 7
; check: store $1, 7
@a = internal addrspace(3) global i32 undef
@b = internal addrspace(3) global i32 undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
start:
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %is_first = icmp eq i32 %id, 0
  %either = select i1 %is_first, ptr addrspace(3) @a, ptr addrspace(3) @b
  store i32 7, ptr addrspace(3) %either
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  %x = load i32, ptr addrspace(3) @a
  %y = load i32, ptr addrspace(3) @b
  %sum = add i32 %x, %y
  store i32 %sum, ptr %to
  ret void
}
