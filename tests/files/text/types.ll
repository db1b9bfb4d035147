; Later layers trust a module's types, so every operand is checked.
; --- a use with another type
; run: as --emit bitcode
define float @f(i32 %x) {
  ret float %x ; error: llvm.type
}
; --- a block as a value
; run: as --emit bitcode
define i32 @f() {
entry:
  ret i32 %entry ; error: llvm.type
}
; --- a variable in another address space
; run: as --emit bitcode
@address = global ptr @shared ; error: llvm.type
@shared = addrspace(3) global i32 undef
; --- integer arithmetic on floats
; run: as --emit bitcode
define float @f(float %x) {
  %y = add float %x, %x ; error: llvm.type
  ret float %y
}
; --- another result
; run: as --emit bitcode
define i32 @f() {
  ret void ; error: llvm.type
}
; --- an argument of another type
; run: as --emit bitcode
declare void @g(i32)
define void @f() {
  call void @g(i64 1) ; error: llvm.type
  ret void
}
; --- a typed pointer to something else
; run: as --emit bitcode
define float @f(i32* %p) {
  %x = load float, i32* %p ; error: llvm.type
  ret float %x
}
; --- an element of another type
; run: as --emit bitcode
@g = global [2 x i32] [i32 1, i64 2] ; error: llvm.type
; --- too few arguments
; run: as --emit bitcode
declare void @g(i32)
define void @f() {
  call void @g() ; error: llvm.arguments
  ret void
}
; --- a local without a size
; run: as --emit bitcode
%Hidden = type opaque
define void @f() {
  %slot = alloca %Hidden ; error: llvm.type-use
  ret void
}
; --- a vector of structs
; run: as --emit bitcode
; error: llvm.type-use
@g = external global <2 x { i32 }>
; --- a struct inside itself
; run: as --emit bitcode
; error: llvm.recursive-type
%Node = type { i32, [2 x %Node] }
; --- a string without room for its zero
; run: as --emit bitcode
@g = constant [2 x i8] c"ab\00" ; error: llvm.elements
; --- a field past the last
; run: as --emit bitcode
define ptr @f(ptr %p) {
  %q = getelementptr { i32 }, ptr %p, i32 0, i32 1 ; error: llvm.indices
  ret ptr %q
}
; --- an element past the last
; run: as --emit bitcode
define i32 @f([2 x i32] %a) {
  %x = extractvalue [2 x i32] %a, 2 ; error: llvm.indices
  ret i32 %x
}
; --- a truncation that widens
; run: as --emit bitcode
define i64 @f(i32 %x) {
  %y = trunc i32 %x to i64 ; error: llvm.cast
  ret i64 %y
}
; --- a constant bitcast to another size
; run: as --emit bitcode
@g = global i64 bitcast (float 1.0 to i64) ; error: llvm.cast
; --- a lane past both vectors
; run: as --emit bitcode
define <1 x i32> @f(<2 x i32> %v) {
  %w = shufflevector <2 x i32> %v, <2 x i32> %v, <1 x i32> <i32 4> ; error: llvm.mask
  ret <1 x i32> %w
}
; --- a load that releases
; run: as --emit bitcode
define i32 @f(ptr %p) {
  %x = load atomic i32, ptr %p release, align 4 ; error: llvm.ordering
  ret i32 %x
}
