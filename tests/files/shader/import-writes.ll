; An imported function may write any resource, whatever it is passed, so the loads around its call are not merged.
; run: compile -T lib_6_3
declare void @advance(ptr dereferenceable(4))
define i32 @progress() {
  %scratch = alloca i32
  %buffer = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %word = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %buffer, i32 0)
  %before = load i32, ptr %word
  call void @advance(ptr %scratch)
  %after = load i32, ptr %word
  %step = sub i32 %after, %before
  ret i32 %step
}
