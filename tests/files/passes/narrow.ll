; A buffer is read in words, so a byte is cut out of one.
; run: compile -T cs_6_0
; dump: atomics,narrow
; check: lshr
; check-not: bytes1
; input: u0 0x100 0x1200 0x3ff 0xff0400
; expect: u0 1 0x12 3 4
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
start:
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  %second = getelementptr i8, ptr %to, i32 1
  %byte = load i8, ptr %second
  %word = zext i8 %byte to i32
  store i32 %word, ptr %to
  ret void
}
