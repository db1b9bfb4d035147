; Some runtimes refuse a shader with the flag for 16-bit types, 8388608, on a device without them. So only one with such a type has it.
; --- allowed, but not used
; run: compile -T cs_6_2 -E main --threads 1,1,1
; check: !{i32 0, i64 16,
define void @main(ptr %out) {
  %folded = fpext half 1.0 to float
  store float %folded, ptr %out
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"dx.nativelowprec", i32 1}
; --- a library without them
; run: compile -T lib_6_3
; check-not: i64 8388608
define float @same(float %x) {
  ret float %x
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"dx.nativelowprec", i32 1}
; --- an import may use them
; run: compile -T lib_6_3
; check: i64 8388608
declare void @elsewhere()
define void @caller() {
  call void @elsewhere()
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"dx.nativelowprec", i32 1}
; --- only in a parameter
; run: compile -T lib_6_3
; check: i64 8388608
define void @ignores(half %x) {
  ret void
}
; --- only in a payload, whose size depends on the flag
; run: compile -T lib_6_3
; check: i64 8388608
%Payload = type { half, half }
define void @miss(ptr %payload) "hlsl.shader"="miss" !dx.pointees !{%Payload poison} {
  ret void
}
