; A library shows the declared types of its exports, of its imports and of its payloads.
; --- exports and imports
; run: compile -T lib_6_3
; check: define <2 x float> @shade(<2 x float>
; check: declare float @noise(%Light*, i1)
; check-not: @helper
; run: compile -T lib_6_6
%Light = type { <3 x float>, [2 x i32] }
@calls = internal global i32 0
define <2 x float> @shade(<2 x float> %uv, ptr %light, ptr dereferenceable(4) %count) !dx.pointees !{null, %Light poison, null} {
  %before = call i32 @helper()
  store i32 %before, ptr %count
  %flag = getelementptr i8, ptr %light, i32 20
  store i32 1, ptr %flag
  %value = call float @noise(ptr %light, i1 true)
  %result = insertelement <2 x float> %uv, float %value, i32 1
  ret <2 x float> %result
}
define hidden i32 @helper() {
  %before = load i32, ptr @calls
  %after = add i32 %before, 1
  store i32 %after, ptr @calls
  ret i32 %before
}
declare float @noise(ptr, i1)
; --- Clang's padding, and pointers that only promise bytes
; run: compile -T lib_6_3
; check: %Padded = type <{ <3 x float>, [1 x i32], i32 }>
; check: @copy(%Padded*, <2 x float>*, [3 x i32]*)
%Padded = type <{ <3 x float>, [4 x i8], i32 }>
define void @copy(ptr sret(%Padded) %result, ptr dereferenceable(8) %pair, ptr dereferenceable(12) %unknown) {
  %variable = alloca ptr
  store ptr %pair, ptr %variable
  %again = load ptr, ptr %variable
  store <2 x float> zeroinitializer, ptr %again
  %last = getelementptr i8, ptr %unknown, i32 8
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %result, ptr align 4 %last, i32 4, i1 false)
  ret void
}
; --- what is passed by value stays with the caller
; run: compile -T lib_6_3
; check-not: store i32 7, i32* %0
define i32 @export(ptr byval(i32) %number) {
  store i32 7, ptr %number
  call void @import(ptr byval(i32) %number)
  %kept = load i32, ptr %number
  ret i32 %kept ; check: ret i32 7
}
declare void @import(ptr byval(i32))
; --- a constructor that makes a handle
; run: compile -T lib_6_3
; run: compile -T lib_6_6
@list = internal global target("dx.RawBuffer", i32, 1, 0) poison
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr null }]
define internal void @start() {
  %list = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.list(i32 0, i32 3, i32 1, i32 0, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %list, ptr @list
  ret void
}
define i32 @append() {
  %list = load target("dx.RawBuffer", i32, 1, 0), ptr @list
  %at = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %list, i8 1)
  ret i32 %at
}
; --- a constructor that does more
; run: compile -T lib_6_3
@state = internal global i32 0
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr null }]
define internal void @start() {
  store i32 1, ptr @state ; error: library.constructor
  ret void
}
define void @nothing() {
  ret void
}
; --- ray tracing
; run: compile -T lib_6_3
; run: compile -T lib_6_6
%Payload = type { <3 x float>, i32 }
%Hit = type { float, float }
define void @generate() "hlsl.shader"="raygeneration" {
  %scene = call target("dx.AccelerationStructure") @llvm.dx.resource.handlefrombinding.scene(i32 0, i32 0, i32 1, i32 0, ptr null)
  %rays = alloca [2 x %Payload]
  %second = getelementptr %Payload, ptr %rays, i32 1
  store %Payload zeroinitializer, ptr %second
  call void @dx.op.traceRay.Payload(i32 157, target("dx.AccelerationStructure") %scene, i32 0, i32 255, i32 0, i32 1, i32 0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 1.0, float 9.0, ptr %second)
  call void @dx.op.traceRay.Payload(i32 157, target("dx.AccelerationStructure") %scene, i32 0, i32 255, i32 0, i32 1, i32 0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 1.0, float 9.0, ptr %second)
  ret void
}
define void @closest(ptr %payload, ptr %hit) "hlsl.shader"="closesthit" !dx.pointees !0 {
  %weight = load float, ptr %hit
  %green = getelementptr i8, ptr %payload, i32 4
  store float %weight, ptr %green
  ret void
}
define void @any(ptr %payload, ptr %hit) "hlsl.shader"="anyhit" !dx.pointees !0 {
  call void @dx.op.ignoreHit(i32 155)
  ret void
}
define void @intersect() "hlsl.shader"="intersection" {
  %hit = alloca %Hit
  store %Hit { float 0.25, float 0.5 }, ptr %hit
  %taken = call i1 @dx.op.reportHit(i32 158, float 1.0, i32 0, ptr %hit)
  ret void
}
define void @miss(ptr sret(%Payload) %payload) "hlsl.shader"="miss" {
  store %Payload zeroinitializer, ptr %payload
  ret void
}
declare void @dx.op.traceRay.Payload(i32, target("dx.AccelerationStructure"), i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, ptr)
declare void @dx.op.ignoreHit(i32)
declare i1 @dx.op.reportHit(i32, float, i32, ptr)
!0 = !{%Payload poison, %Hit poison}
; --- each entry point that reaches an operation is checked
; run: compile -T lib_6_3
define internal void @reject() {
  call void @llvm.dx.discard(i1 true) ; error: op.stage
  ret void
}
define void @pixel() "hlsl.shader"="pixel" {
  call void @reject()
  ret void
}
define void @compute() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  call void @reject()
  ret void
}
; --- a byte as a parameter
; run: compile -T lib_6_3
define void @take(i8 %byte) { ; error: library.type
  ret void
}
; --- a pointer to anything
; run: compile -T lib_6_3
define void @take(ptr %anything) { ; error: library.pointee
  ret void
}
; --- a miss shader without a payload
; run: compile -T lib_6_3
define void @miss() "hlsl.shader"="miss" { ; error: entry.signature
  ret void
}
; --- a payload of no known type
; run: compile -T lib_6_3
define void @generate() "hlsl.shader"="raygeneration" {
  %bytes = alloca [16 x i8]
  %inside = getelementptr i8, ptr %bytes, i32 4
  call void @dx.op.callShader(i32 159, i32 0, ptr %inside) ; error: library.payload
  ret void
}
declare void @dx.op.callShader(i32, i32, ptr)
