; Without fast-math flags `pow` is C's, which takes a negative base to a whole power: -8, 4, NaN, and 1 for 0⁰.
; run: compile -T cs_6_0
; check: float -8.000000e+00, float 4.000000e+00, float 0x7FF8000000000000, float 1.000000e+00
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %powers = call <4 x float> @llvm.pow.v4f32(<4 x float> <float -2.0, float -2.0, float -2.0, float 0.0>, <4 x float> <float 3.0, float 2.0, float 0.5, float 0.0>)
  %out = call target("dx.RawBuffer", <4 x float>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <4 x float>, 1, 0) %out, i32 0)
  store <4 x float> %powers, ptr %to
  ret void
}
