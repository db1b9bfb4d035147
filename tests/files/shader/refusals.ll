; What DXIL or the target cannot do is refused at its line, never compiled into something else.

; --- irreducible
; run: compile -T cs_6_0
; error: flow.irreducible
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %odd = trunc i32 %id to i1
  br i1 %odd, label %left, label %right
left:
  br i1 %odd, label %right, label %done
right:
  br label %left
done:
  ret void
}

; --- double-sine
; run: compile -T cs_6_0
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %wide = uitofp i32 %id to double
  %sine = call double @llvm.sin.f64(double %wide) ; error: op.overload
  %result = fptoui double %sine to i32
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  store i32 %result, ptr %to
  ret void
}

; --- discard
; run: compile -T cs_6_0
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  call void @llvm.dx.discard(i1 true) ; error: op.stage
  ret void
}

; --- half
; run: compile -T cs_6_0
; error: model.too-old
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %small = uitofp i32 %id to half
  %result = fptoui half %small to i32
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  store i32 %result, ptr %to
  ret void
}

; --- wide-atomic
; run: compile -T cs_6_0
@sum = addrspace(3) global i64 undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %old = atomicrmw add ptr addrspace(3) @sum, i64 1 monotonic ; error: model.too-old
  ret void
}

; --- threads
; run: compile -T cs_6_0
; error: group.threads
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="64,64,1" {

  ret void
}

; --- shared-memory
; run: compile -T cs_6_0
; error: group.memory
@big = addrspace(3) global [9000 x i32] undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %from = getelementptr i32, ptr addrspace(3) @big, i32 %id
  %result = load i32, ptr addrspace(3) %from
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  store i32 %result, ptr %to
  ret void
}

; --- pointer-from-a-buffer
; run: compile -T cs_6_0
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i32_0_0t(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from = call ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_i32_0_0t(target("dx.RawBuffer", i32, 0, 0) %in, i32 %id)
  %pointer = load ptr, ptr %from
  %result = load i32, ptr %pointer ; error: pointer.untraced
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  store i32 %result, ptr %to
  ret void
}

; --- pointer-into-a-buffer
; run: compile -T cs_6_0
; error: pointer.escapes
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %local = alloca i32
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  store ptr %local, ptr %to
  ret void
}

; --- read-only
; run: compile -T cs_6_0
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i32_0_0t(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_i32_0_0t(target("dx.RawBuffer", i32, 0, 0) %in, i32 %id)
  store i32 1, ptr %to ; error: memory.access
  ret void
}

; --- long-element
; run: compile -T cs_6_0
; error: resource.invalid
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %out = call target("dx.RawBuffer", [1000 x i32], 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [1000 x i32], 1, 0) %out, i32 0)
  store i32 1, ptr %to
  ret void
}

; --- index-past-the-array
; run: compile -T cs_6_0
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 4, ptr null) ; error: resource.index
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 1, ptr %to
  ret void
}

; --- overlap
; run: compile -T cs_6_0
; error: resource.overlap
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %many = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 0, ptr null)
  %one = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %many, i32 0)
  %second = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %one, i32 0)
  store i32 1, ptr %first
  store i32 2, ptr %second
  ret void
}

; --- no-free-register
; run: compile -T cs_6_0
; error: resource.no-registers
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %all = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 -1, i32 0, ptr null)
  %late = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %all, i32 0)
  %second = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %late, i32 0)
  store i32 1, ptr %first
  store i32 2, ptr %second
  ret void
}

; --- counter
; run: compile -T cs_6_0
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %list = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %up = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %list, i8 1)
  %down = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %list, i8 -1) ; error: resource.counter
  ret void
}

; --- varying-barrier
; run: compile -T cs_6_0
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  call void @dx.op.barrier(i32 80, i32 %id) ; error: op.constant
  ret void
}
declare void @dx.op.barrier(i32, i32)

; --- helper-lane-beside-inner-coverage
; run: compile -T ps_6_5
; error: op.coverage
define void @main() "hlsl.shader"="pixel" {
  %helper = call i1 @dx.op.isHelperLane.i1(i32 221)
  %inner = call i32 @dx.op.innerCoverage.i32(i32 92)
  %outside = icmp eq i32 %inner, 0
  %either = or i1 %helper, %outside
  call void @llvm.dx.discard(i1 %either)
  ret void
}
declare i1 @dx.op.isHelperLane.i1(i32)
declare i32 @dx.op.innerCoverage.i32(i32)
