; Text that breaks LLVM's grammar is refused at the token that breaks it.
; --- a missing comma
; run: as --emit bitcode
define i32 @f(i32 %x) {
  %y = add i32 %x 1 ; error: llvm.syntax
  ret i32 %y
}
; --- a misspelt instruction
; run: as --emit bitcode
define void @f() {
  retrun void ; error: llvm.syntax
}
; --- a block without an end
; run: as --emit bitcode
define void @f() {
  %slot = alloca i32
next: ; error: llvm.syntax
  ret void
}
; --- a file that is cut short
; run: as --emit bitcode
define void @f() {
  ret void ; error: llvm.syntax
; --- a string without an end
; run: as --emit bitcode
@name = constant [2 x i8] c"a ; error: llvm.syntax
; --- a literal of another type
; run: as --emit bitcode
@g = global ptr 5 ; error: llvm.syntax
; --- a float without a point
; run: as --emit bitcode
@g = global float 1 ; error: llvm.literal
; --- a double that no float equals
; run: as --emit bitcode
@g = global float 0x3FB999999999999A ; error: llvm.literal
; --- an alignment that is no power of two
; run: as --emit bitcode
@g = global i32 0, align 3 ; error: llvm.literal
; --- a vector without elements
; run: as --emit bitcode
@g = external global <0 x i32> ; error: llvm.literal
; --- exceptions
; run: as --emit bitcode
define void @f() {
  invoke void @f() to label %a unwind label %b ; error: llvm.unsupported
}
; --- inline assembly
; run: as --emit bitcode
define void @f() {
  call void asm "nop", ""() ; error: llvm.unsupported
  ret void
}
; --- a vector that is too long to spell out
; run: as --emit bitcode
@g = global <2000000000 x i32> splat (i32 1) ; error: limit
