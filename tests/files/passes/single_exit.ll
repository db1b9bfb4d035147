; A jump out of two loops leaves them one at a time, and a parameter says which jump is pending.
; run: compile -T cs_6_0
; dump: optimise,single_exit
; check: icmp.ugt
; input: u0 0 0 0 0
; expect: u0 1 1 2 3
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
start:
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  br label %outer
outer:
  br label %inner
inner:
  %old = load i32, ptr %to
  %new = add i32 %old, 1
  store i32 %new, ptr %to
  %is_done = icmp uge i32 %new, %id
  br i1 %is_done, label %done, label %test
test:
  %is_odd = trunc i32 %new to i1
  br i1 %is_odd, label %inner, label %next
next:
  %goes_on = icmp ult i32 %new, 9
  br i1 %goes_on, label %outer, label %give_up
give_up:
  store i32 0, ptr %to
  br label %done
done:
  ret void
}
