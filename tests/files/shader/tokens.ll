; DXIL has no pointers or handles at run time, so one that is chosen there becomes a choice among accesses.

; --- select-of-handles
; run: compile -T cs_6_0
; input: u0 0*8
; input: u1 0*8
; expect: u0 0 1 0 1 0 1 0 1
; expect: u1 1 0 1 0 1 0 1 0
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %left = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %right = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %odd = trunc i32 %id to i1
  %chosen = select i1 %odd, target("dx.RawBuffer", i32, 1, 0) %left, target("dx.RawBuffer", i32, 1, 0) %right
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %chosen, i32 %id)
  store i32 1, ptr %to
  ret void
}

; --- variable-or-buffer
; run: compile -T cs_6_0
; input: u0 10..18
; expect: u0 10 5 12 5 14 5 16 5
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %local = alloca i32
  store i32 5, ptr %local
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  %odd = trunc i32 %id to i1
  %from = select i1 %odd, ptr %local, ptr %to
  %result = load i32, ptr %from
  store i32 %result, ptr %to
  ret void
}

; --- array-of-handles
; run: compile -T cs_6_0
; check-not: alloca
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %both = alloca [2 x target("dx.RawBuffer", i32, 1, 0)]
  %left = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %right = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %left, ptr %both
  %second = getelementptr target("dx.RawBuffer", i32, 1, 0), ptr %both, i32 1
  store target("dx.RawBuffer", i32, 1, 0) %right, ptr %second
  %from = getelementptr target("dx.RawBuffer", i32, 1, 0), ptr %both, i32 %id
  %chosen = load target("dx.RawBuffer", i32, 1, 0), ptr %from
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %chosen, i32 0)
  store i32 1, ptr %to
  ret void
}

; --- walking-pointer
; run: compile -T cs_6_0
@row = addrspace(3) global [8 x i32] undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
start:
  %id = call i32 @llvm.dx.thread.id(i32 0)
  br label %next
next:
  %at = phi ptr addrspace(3) [ @row, %start ], [ %after, %next ]
  %sum = phi i32 [ 0, %start ], [ %result, %next ]
  %item = load i32, ptr addrspace(3) %at
  %result = add i32 %sum, %item
  %after = getelementptr i32, ptr addrspace(3) %at, i32 1
  %end = getelementptr i32, ptr addrspace(3) @row, i32 %id
  %goes_on = icmp ult ptr addrspace(3) %after, %end
  br i1 %goes_on, label %next, label %done
done:
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  store i32 %result, ptr %to
  ret void
}

; --- non-uniform-through-arithmetic
; run: compile -T cs_6_0
; check: i1 true)
; expect: u2 1
; expect: u3 1
; expect: u4 1
; expect: u5 1
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %marked = call i32 @llvm.dx.resource.nonuniformindex(i32 %id)
  %index = and i32 %marked, 3
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 4, i32 %index, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 1, ptr %to
  ret void
}
