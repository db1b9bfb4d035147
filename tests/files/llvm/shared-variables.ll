; DXIL's group-shared memory has no initial value, so the group stores it. A library shows only the names that its input does.

; --- numbers
; run: compile -T cs_6_0
; expect: u0 8 7 6 5
@start = internal addrspace(3) global [4 x i32] [i32 5, i32 6, i32 7, i32 8]
define void @main(ptr %out) "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %thread = call i32 @llvm.dx.flattened.thread.id.in.group()
  %mirrored = sub i32 3, %thread
  %from = getelementptr inbounds i32, ptr addrspace(3) @start, i32 %mirrored
  %value = load i32, ptr addrspace(3) %from
  %to = getelementptr inbounds i32, ptr %out, i32 %thread
  store i32 %value, ptr %to
  ret void
}

; --- zeros, more than the threads can store at once
; run: compile -T cs_6_0
; expect: u0 0 0 0 0
@start = internal addrspace(3) global [100 x i32] zeroinitializer
define void @main(ptr %out) "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %thread = call i32 @llvm.dx.flattened.thread.id.in.group()
  %mirrored = sub i32 3, %thread
  %from = getelementptr inbounds i32, ptr addrspace(3) @start, i32 %mirrored
  %value = load i32, ptr addrspace(3) %from
  %to = getelementptr inbounds i32, ptr %out, i32 %thread
  store i32 %value, ptr %to
  ret void
}

; --- the zeros that Clang writes for HLSL mean nothing
; run: compile -T cs_6_0
; check-not: Barrier
@start = hidden addrspace(3) global [4 x i32] zeroinitializer
!llvm.ident = !{!0}
!dx.valver = !{!1}
!0 = !{!"clang version 22.1.0"}
!1 = !{i32 1, i32 8}
define void @main(ptr %out) "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %thread = call i32 @llvm.dx.flattened.thread.id.in.group()
  %mirrored = sub i32 3, %thread
  %from = getelementptr inbounds i32, ptr addrspace(3) @start, i32 %mirrored
  %value = load i32, ptr addrspace(3) %from
  %to = getelementptr inbounds i32, ptr %out, i32 %thread
  store i32 %value, ptr %to
  ret void
}

; --- an export starts no group
; run: compile -T lib_6_3
@count = internal addrspace(3) global i32 0
define i32 @read() {
  %value = load i32, ptr addrspace(3) @count ; error: ir.unsupported
  ret i32 %value
}

; --- names in a library
; run: compile -T lib_6_3
; check: @shared = external addrspace(3)
; check: = internal addrspace(3) global
@own = internal addrspace(3) global i32 undef
@shared = addrspace(3) global i32 undef
define void @publish() {
  %value = load i32, ptr addrspace(3) @own
  store i32 %value, ptr addrspace(3) @shared
  ret void
}
