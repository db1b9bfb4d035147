; Translators to structured control flow lose cases of a switch that both repeats and leaves a loop, so it becomes branches.
; run: compile -T cs_6_0
; dump: lower,switches
; check-not: switch %
; input: u0 0
; expect: u0 7
define void @main(ptr %io) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
start:
  br label %again
again:
  %state = load i32, ptr %io
  %is_large = icmp ugt i32 %state, 100
  br i1 %is_large, label %done, label %choose
choose:
  switch i32 %state, label %done [ i32 0, label %first
                                   i32 1, label %second ]
first:
  store i32 1, ptr %io
  br label %again
second:
  store i32 7, ptr %io
  br label %again
done:
  ret void
}
