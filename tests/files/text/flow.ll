; A value is used only where its definition is certain to have run.
; --- a definition in one arm
; run: as --emit bitcode
define i32 @f(i1 %c) {
  br i1 %c, label %then, label %join
then:
  %x = add i32 1, 2
  br label %join
join:
  ret i32 %x ; error: llvm.dominance
}
; --- a value that uses itself
; run: as --emit bitcode
define i32 @f() {
  %x = add i32 %x, 1 ; error: llvm.dominance
  ret i32 %x
}
; --- a phi's value from the other arm
; run: as --emit bitcode
define i32 @f(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %x = add i32 1, 2
  br label %join
join:
  %y = phi i32 [ 0, %then ], [ %x, %entry ] ; error: llvm.dominance
  ret i32 %y
}
; --- a phi that lacks an edge
; run: as --emit bitcode
define i32 @f(i1 %c) {
entry:
  br i1 %c, label %join, label %join
join:
  %y = phi i32 [ 0, %entry ] ; error: llvm.phi-edges
  ret i32 %y
}
; --- a phi with two values for one block
; run: as --emit bitcode
define i32 @f(i1 %c) {
entry:
  br i1 %c, label %join, label %join
join:
  %y = phi i32 [ 0, %entry ], [ 1, %entry ] ; error: llvm.phi-edges
  ret i32 %y
}
; --- a late phi
; run: as --emit bitcode
define i32 @f() {
entry:
  br label %next
next:
  %x = add i32 1, 2
  %y = phi i32 [ 0, %entry ] ; error: llvm.phi-place
  ret i32 %y
}
; --- a loop through the entry
; run: as --emit bitcode
define void @f() {
entry:
  br label %entry ; error: llvm.entry-block
}
; --- one case twice
; run: as --emit bitcode
define void @f(i8 %x) {
  switch i8 %x, label %end [ i8 255, label %end i8 -1, label %end ] ; error: llvm.switch
end:
  ret void
}
