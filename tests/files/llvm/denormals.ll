; A shader that asks to keep or to flush denormals computes other numbers if the request is lost, or if folding ignores it.
; --- DXIL's attribute comes first
; run: compile -T cs_6_2 -E main --threads 1,1,1
; check: "fp32-denorm-mode"="preserve"
; check: i32 2097152, i32 2097152, i32 undef
define void @main(ptr %out) "fp32-denorm-mode"="preserve" "denormal-fp-math-f32"="preserve-sign" {
  %tiny = fmul <2 x float> <float 0x3810000000000000, float 0x37E0000000000000>, <float 0.25, float 2.0>
  %bits = bitcast <2 x float> %tiny to <2 x i32>
  store <2 x i32> %bits, ptr %out
  ret void
}
; --- results and operands are flushed, with their signs
; run: compile -T cs_6_2 -E main --threads 1,1,1
; check: "fp32-denorm-mode"="ftz"
; check: i32 -2147483648, i32 0, i32 1, i32 0, i8 15
define void @main(ptr %out) "denormal-fp-math"="ieee" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %tiny = fmul <4 x float> <float 0x3810000000000000, float 0x37E0000000000000, float 0.0, float 0.0>, <float -0.25, float 1024.0, float 0.0, float 0.0>
  %canonical = call float @llvm.canonicalize.f32(float 0x37E0000000000000)
  %three = insertelement <4 x float> %tiny, float %canonical, i32 3
  %bits = bitcast <4 x float> %three to <4 x i32>
  %is_zero = fcmp oeq float 0x37E0000000000000, 0.0
  %one = zext i1 %is_zero to i32
  %all = insertelement <4 x i32> %bits, i32 %one, i32 2
  store <4 x i32> %all, ptr %out
  ret void
}
; --- an older model always flushes, and a product with 1 does so too
; run: compile -T cs_6_0 -E main --threads 1,1,1
; check-not: fp32-denorm-mode
; check: = fmul float
define void @main(ptr %out) "denormal-fp-math"="preserve-sign" {
  %x = load float, ptr %out
  %flushed = fmul float %x, 1.0
  store float %flushed, ptr %out
  ret void
}
; --- an older model cannot keep them
; run: compile -T cs_6_1 -E main --threads 1,1,1
define void @main(ptr %out) "denormal-fp-math"="ieee,ieee" { ; error: model.too-old
  ret void
}
; --- each export has its own mode, or that of a function that it calls
; run: compile -T lib_6_3
; check: "fp32-denorm-mode"="preserve"
; check: "fp32-denorm-mode"="ftz"
; check: "fp32-denorm-mode"="any"
define void @keeps() denormal_fpenv(preservesign, float: ieee) {
  ret void
}
define internal void @flushes() denormal_fpenv(dynamic|positivezero) {
  ret void
}
define void @inherits() "denormal-fp-math"="dynamic" {
  call void @flushes()
  ret void
}
define void @either() "fp32-denorm-mode"="any" {
  ret void
}
; --- one function cannot do both
; run: compile -T lib_6_3
define internal void @flushes() "fp32-denorm-mode"="ftz" { ; error: ir.unsupported
  ret void
}
define void @keeps() "fp32-denorm-mode"="preserve" {
  call void @flushes()
  ret void
}
; --- a mode that does not exist
; run: compile -T lib_6_3
define void @f() "denormal-fp-math"="ieee,flush" { ; error: entry.attribute
  ret void
}
