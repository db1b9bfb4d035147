; An insertion into a large value may reuse its scalars, but only if nothing reads the old value afterwards.
; run: compile -T cs_6_0 --threads 1,1,1 -E main
; input: u0 1 2 3 4 0 0 0 0
; expect: u0 1 2 3 4 2 5 6 8
define void @main(ptr %buffer) {
start:
  %at1 = getelementptr i32, ptr %buffer, i32 1
  %one = load i32, ptr %buffer
  %two = load i32, ptr %at1
  %a = insertvalue [70 x i32] zeroinitializer, i32 %one, 0
  %b = insertvalue [70 x i32] %a, i32 %two, 1
  ; %b is read after this one.
  %c = insertvalue [70 x i32] %b, i32 5, 1
  %old = extractvalue [70 x i32] %b, 1
  %new = extractvalue [70 x i32] %c, 1
  %d = insertvalue [70 x i32] %c, i32 6, 69
  %is_large = icmp ugt i32 %one, %two
  br i1 %is_large, label %change, label %join
change:
  ; The phi needs %d as it was.
  %e = insertvalue [70 x i32] %d, i32 7, 69
  br label %join
join:
  %f = phi [70 x i32] [ %d, %start ], [ %e, %change ]
  %last = extractvalue [70 x i32] %f, 69
  %v = insertelement <70 x i32> zeroinitializer, i32 %two, i32 3
  %w = insertelement <70 x i32> %v, i32 %last, i32 4
  %third = extractelement <70 x i32> %w, i32 3
  %fourth = extractelement <70 x i32> %w, i32 4
  %sum = add i32 %third, %fourth
  %r0 = insertelement <4 x i32> poison, i32 %old, i32 0
  %r1 = insertelement <4 x i32> %r0, i32 %new, i32 1
  %r2 = insertelement <4 x i32> %r1, i32 %last, i32 2
  %r3 = insertelement <4 x i32> %r2, i32 %sum, i32 3
  %at4 = getelementptr i32, ptr %buffer, i32 4
  store <4 x i32> %r3, ptr %at4, align 4
  ret void
}
