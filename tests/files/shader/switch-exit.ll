; Translators to structured control flow fail on a loop that only a switch leaves, so the exit becomes a branch.
; run: compile -T cs_6_0
; check: br i1
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
start:
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  br label %again
again:
  %state = load i32, ptr %to
  switch i32 %state, label %done [ i32 0, label %first
                                   i32 1, label %second ]
first:
  store i32 1, ptr %to
  br label %again
second:
  store i32 %id, ptr %to
  br label %again
done:
  ret void
}
