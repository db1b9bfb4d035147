; Valid IR that has no meaning in a shader is refused at its line, never compiled to something else.
; --- recursion
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  call void @ping()
  ret void
}
define void @ping() {
  call void @pong()
  ret void
}
define void @pong() {
  call void @ping() ; error: call.recursion
  ret void
}
; --- two entrances to a loop
; run: compile -T cs_6_0 -E main --threads 8,1,1
; error: flow.irreducible
define void @main(ptr %out) {
  %c = load i1, ptr %out
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %out
  br label %right
right:
  %again = load volatile i1, ptr %out
  br i1 %again, label %left, label %done
done:
  ret void
}
; --- a call through a pointer
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  call void %out() ; error: call.indirect
  ret void
}
; --- a call of another type
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  call void @alias(float 1.0) ; error: call.type
  ret void
}
@alias = alias void (i32), ptr @other
define void @other(i32 %x) {
  ret void
}
; --- a function of another module
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  call void @elsewhere() ; error: call.undefined
  ret void
}
declare void @elsewhere()
; --- a variable of another module
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  store i32 1, ptr @elsewhere ; error: ir.undefined-variable
  ret void
}
@elsewhere = external global i32
; --- another machine's intrinsic
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  call void @llvm.x86.sse2.pause() ; error: call.intrinsic
  ret void
}
; --- an intrinsic with other operands
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %x = call float @llvm.sin.f32(i32 1) ; error: call.operands
  ret void
}
; --- an intrinsic with another result
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %x = call i32 @llvm.dx.group.memory.barrier() ; error: call.operands
  ret void
}
; --- an unknown opcode
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  call void @dx.op.barrier(i32 9999, i32 9) ; error: call.opcode
  ret void
}
declare void @dx.op.barrier(i32, i32)
; --- an opcode of another class
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  call void @dx.op.barrier(i32 82, i32 9) ; error: call.class
  ret void
}
declare void @dx.op.barrier(i32, i32)
; --- an array of unknown size
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %array = alloca i32, i32 %id ; error: ir.not-constant
  ret void
}
; --- a float that DXIL lacks
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %x = load fp128, ptr %out ; error: ir.type
  ret void
}
; --- a pointer from a number
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %x = inttoptr i32 %id to ptr ; error: ir.unsupported
  ret void
}
; --- a wide division
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %x = load i128, ptr %out
  %y = udiv i128 %x, 7 ; error: ir.unsupported
  ret void
}
; --- half before model 6.2
; run: compile -T cs_6_0 -E main --threads 8,1,1
; error: model.too-old
define void @main(ptr %out) {
  %x = load half, ptr %out
  %y = fadd half %x, %x
  store half %y, ptr %out
  ret void
}
; --- a texel of bytes
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %bytes = call target("dx.TypedBuffer", i8, 1, 0, 0) @llvm.dx.resource.handlefrombinding.bytes(i32 0, i32 1, i32 1, i32 0, ptr null) ; error: handle.type
  ret void
}
; --- a pointer into a sampler
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %sampler = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding.sampler(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.Sampler", 0) %sampler, i32 0) ; error: handle.kind
  ret void
}
; --- a counter that leaps
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %list = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.list(i32 0, i32 1, i32 1, i32 0, ptr null)
  %at = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %list, i8 2) ; error: handle.counter-step
  ret void
}
; --- a counter in both directions
; run: compile -T cs_6_0 -E main --threads 8,1,1
; error: resource.counter
define void @main(ptr %out) {
  %list = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.list(i32 0, i32 1, i32 1, i32 0, ptr null)
  %up = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %list, i8 1)
  %down = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %list, i8 -1)
  ret void
}
; --- two buffers in one register
; run: compile -T cs_6_0 -E main --threads 8,1,1
; error: resource.overlap
define void @main(ptr %out) {
  %list = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.list(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %list, i8 1)
  store i32 %at, ptr %out
  ret void
}
; --- the original line
; run: compile -T cs_6_0 -E main --threads 8,1,1
; check: compiled from waves.hlsl:12:7
define void @main(ptr %out) {
  call void @wave(ptr %out)
  ret void
}
define void @wave(ptr %out) !dbg !2 {
  %x = load double, ptr %out
  %y = call double @llvm.sin.f64(double %x), !dbg !0 ; error: op.overload
  store double %y, ptr %out
  ret void
}
!0 = !DILocation(line: 12, column: 7, scope: !2)
!1 = !DIFile(filename: "waves.hlsl", directory: "")
!2 = distinct !DISubprogram(name: "wave", file: !1)
; --- a pointer from a buffer
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %found = load ptr, ptr %out
  store i32 1, ptr %found ; error: pointer.untraced
  ret void
}
