; Readers that know only DXC's output refuse a phi that is its own operand, so the two ways back meet in one latch.
; run: compile -T cs_6_0
; dump: exits,single_latch
; input: u0 7
; expect: u0 12
define void @main(ptr %io) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
start:
  %end = load i32, ptr %io
  br label %round
round:
  %i = phi i32 [ 0, %start ], [ %next, %round ], [ %next, %even ]
  %sum = phi i32 [ 0, %start ], [ %sum, %round ], [ %more, %even ]
  %next = add i32 %i, 1
  %is_odd = trunc i32 %i to i1
  br i1 %is_odd, label %round, label %even
even:
  %more = add i32 %sum, %i
  %goes_on = icmp ult i32 %next, %end
  br i1 %goes_on, label %round, label %done
done:
  store i32 %more, ptr %io
  ret void
}
