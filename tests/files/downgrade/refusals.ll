; What has no form in LLVM 3.7 is refused by name, at its place.
; --- a target type
; run: as --emit bitcode
@handle = global target("dx.Sampler", 0) poison ; error: downgrade.no-form

; --- bfloat
; run: as --emit bitcode
define void @f(ptr %p) {
  %short = fptrunc float 1.0 to bfloat ; error: downgrade.no-form
  ret void
}

; --- an atomic operation on floats
; run: as --emit bitcode
define void @f(ptr %p) {
  %old = atomicrmw fadd ptr %p, float 1.0 monotonic ; error: downgrade.no-form
  ret void
}

; --- a stack in another address space
; run: as --emit bitcode
define void @f(ptr %p) {
  %own = alloca i32, addrspace(5) ; error: downgrade.no-form
  ret void
}

; --- an alias of a type that nothing can point to
; run: as --emit bitcode
@anchor = global ptr null
@other = alias metadata, ptr @anchor ; error: llvm.type-use
