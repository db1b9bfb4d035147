; Fast-math flags allow much, but neither a rewrite across a fence nor another function than LangRef's.
; --- a fence holds, also around a value that only a later pass finds
; run: compile -T lib_6_3
; check: fmul float %0, 3.000000e+00
; check: fmul float %2, 5.000000e+00
; check-not: 1.500000e+01
define float @scaled(float %x) {
entry:
  %cell = alloca float
  %tripled = fmul fast float %x, 3.0
  store float %tripled, ptr %cell
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %loaded = load float, ptr %cell
  %fenced = call float @llvm.arithmetic.fence.f32(float %loaded)
  %result = fmul fast float %fenced, 5.0
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, 2
  br i1 %again, label %loop, label %done
done:
  ret float %result
}
; --- `pow` takes a negative base
; run: compile -T lib_6_3
; check: ret float -8.000000e+00
define float @cube() {
  %power = call fast float @llvm.pow.f32(float -2.0, float 3.0)
  ret float %power
}
; --- but HLSL's does not, and stays three instructions
; run: compile
; check-not: select
target triple = "dxil-pc-shadermodel6.3-library"
define float @power(float %x, float %y) {
  %power = call fast float @llvm.pow.f32(float %x, float %y)
  ret float %power
}
!llvm.ident = !{!0}
!dx.valver = !{!1}
!0 = !{!"clang version 22.1.0"}
!1 = !{i32 1, i32 8}
; --- whole and half turns give exact zeros, however many
; run: compile -T cs_6_0 -E main --threads 1,1,1
; check: float -0.000000e+00, float 0.000000e+00, float 1.000000e+00, float 0x7FF8000000000000
; check: float -1.000000e+00, float 1.000000e+00, float 0.000000e+00, float 0x7FF8000000000000
define void @main(ptr %out) {
  %both = call { <4 x float>, <4 x float> } @llvm.sincospi.v4f32(<4 x float> <float -3.0, float 0x47E0000000000000, float 2.5, float 0x7FF0000000000000>)
  store { <4 x float>, <4 x float> } %both, ptr %out
  ret void
}
