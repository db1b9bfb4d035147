; The validator, or a translator to structured control flow, fails on each of these ways to leave a loop.

; --- only a switch leaves the loop
; run: compile -T cs_6_0
; dump: switches,exits
; check: branch
; input: u0 0
; expect: u0 7
define void @main(ptr %io) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
start:
  br label %again
again:
  %state = load i32, ptr %io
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

; --- nothing leaves the loop
; run: compile -T cs_6_0
; dump: switches,exits
; check: opaque_branch
define void @main(ptr %io) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
start:
  br label %again
again:
  store i32 1, ptr %io
  br label %again
}

; --- the exit is the back edge of an outer loop
; run: compile -T cs_6_0
; dump: switches,exits
; input: u0 0
; expect: u0 8
define void @main(ptr %io) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
start:
  br label %outer
outer:
  %before = load i32, ptr %io
  %is_done = icmp ugt i32 %before, 5
  br i1 %is_done, label %done, label %inner
inner:
  %old = load i32, ptr %io
  %new = add i32 %old, 1
  store i32 %new, ptr %io
  %low = and i32 %new, 3
  %is_whole = icmp eq i32 %low, 0
  br i1 %is_whole, label %outer, label %inner
done:
  ret void
}

; --- one of two exits leads to a block that the other reaches too
; run: compile -T cs_6_0
; dump: switches,exits
; input: u0 0
; expect: u0 70
define void @main(ptr %io) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
start:
  br label %again
again:
  %old = load i32, ptr %io
  %is_large = icmp ugt i32 %old, 100
  br i1 %is_large, label %done, label %step
step:
  %new = add i32 %old, 1
  store i32 %new, ptr %io
  %is_found = icmp eq i32 %new, 7
  br i1 %is_found, label %found, label %again
found:
  store i32 70, ptr %io
  br label %done
done:
  ret void
}
