; Each name has exactly one definition, which may follow its uses.
; --- no such value
; run: as --emit bitcode
define i32 @f() {
  ret i32 %x ; error: llvm.undefined
}
; --- no such block
; run: as --emit bitcode
define void @f() {
  br label %away ; error: llvm.undefined
}
; --- a value of another function
; run: as --emit bitcode
define i32 @f(i32 %x) {
  ret i32 %x
}
define i32 @g() {
  ret i32 %x ; error: llvm.undefined
}
; --- no such function
; run: as --emit bitcode
define void @f() {
  call void @g() ; error: llvm.undefined
  ret void
}
; --- no such type
; run: as --emit bitcode
@g = external global %Light ; error: llvm.undefined
; --- no such node
; run: as --emit bitcode
!notes = !{!7} ; error: llvm.undefined
; --- a name with a line break stays on its line
; run: as --emit bitcode
@g = global ptr @"a\0Ab" ; error: llvm.undefined
; --- a value twice
; run: as --emit bitcode
define i32 @f(i32 %x) {
  %x = add i32 1, 2 ; error: llvm.redefined
  ret i32 %x
}
; --- a global twice
; run: as --emit bitcode
declare void @f()
@f = global i32 0 ; error: llvm.redefined
; --- a type twice
; run: as --emit bitcode
%T = type { i32 }
%T = type { float } ; error: llvm.redefined
; --- a node twice
; run: as --emit bitcode
!0 = !{}
!0 = !{null} ; error: llvm.redefined
; --- the first block takes a number
; run: as --emit bitcode
define i32 @f(i32 %0) {
  %1 = add i32 %0, 1 ; error: llvm.numbering
  ret i32 %1
}
