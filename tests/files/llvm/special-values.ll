; Without fast-math flags, zeros, infinities and NaN give LangRef's results, though Direct3D's operations give others.
; Each thread replaces its own operands by its results.
; --- atan2
; run: compile -T cs_6_0 -E main --threads 8,1,1
; input: u0 f32 0 0  -0.0 0  nan 0  1 nan  -0.0 -1  0 -0.0  inf -inf  -1 0
; expect: u0 f32 0 _  -0.0 _  nan _  nan _  ~1e-6 -3.1415927 _  3.1415927 _  2.3561945 _  -1.5707964 _
define void @main(ptr %all) {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %own = getelementptr <2 x float>, ptr %all, i32 %id
  %pair = load <2 x float>, ptr %own
  %y = extractelement <2 x float> %pair, i32 0
  %x = extractelement <2 x float> %pair, i32 1
  %angle = call float @llvm.atan2.f32(float %y, float %x)
  store float %angle, ptr %own
  ret void
}
; --- pow
; run: compile -T cs_6_0 -E main --threads 10,1,1
; input: u0 f32 -0.0 -1  -0.0 3  -inf 0.5  -inf -3  -1 inf  -1 nan  1 nan  nan 0  -2 0.5  0.5 -inf
; expect: u0 f32 -inf _  -0.0 _  inf _  -0.0 _  1 _  nan _  1 _  1 _  nan _  inf _
define void @main(ptr %all) {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %own = getelementptr <2 x float>, ptr %all, i32 %id
  %pair = load <2 x float>, ptr %own
  %x = extractelement <2 x float> %pair, i32 0
  %y = extractelement <2 x float> %pair, i32 1
  %power = call float @llvm.pow.f32(float %x, float %y)
  store float %power, ptr %own
  ret void
}
; --- frem is exact, also in one arm of a branch
; run: compile -T cs_6_0 -E main --threads 8,1,1
; check-not: frem
; input: u0 f32 -4 2  -0.0 1  5 inf  inf 5  5 0  0x71800000 3  -7.5 2  9 9
; expect: u0 f32 -0.0 _  -0.0 _  5 _  nan _  nan _  1 _  -1.5 _  9 _
define void @main(ptr %all) {
entry:
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %own = getelementptr <2 x float>, ptr %all, i32 %id
  %pair = load <2 x float>, ptr %own
  %x = extractelement <2 x float> %pair, i32 0
  %y = extractelement <2 x float> %pair, i32 1
  %is_last = icmp eq i32 %id, 7
  br i1 %is_last, label %done, label %divide
divide:
  %rest = frem float %x, %y
  br label %done
done:
  %result = phi float [ %x, %entry ], [ %rest, %divide ]
  store float %result, ptr %own
  ret void
}
; --- the lesser and the greater of two zeros, and of a number and NaN
; run: compile -T cs_6_0 -E main --threads 4,1,1
; input: u0 f32 0 -0.0  -0.0 0  nan 1  2 nan
; expect: u0 f32 -0.0 0  -0.0 0  1 1  2 2
define void @main(ptr %all) {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %own = getelementptr <2 x float>, ptr %all, i32 %id
  %pair = load <2 x float>, ptr %own
  %x = extractelement <2 x float> %pair, i32 0
  %y = extractelement <2 x float> %pair, i32 1
  %least = call float @llvm.minimumnum.f32(float %x, float %y)
  %second = getelementptr float, ptr %own, i32 1
  store float %least, ptr %own
  %old = atomicrmw fmax ptr %second, float %x monotonic
  ret void
}
; --- sincospi
; run: compile -T cs_6_0 -E main --threads 4,1,1
; input: u0 f32 -3 0  0x7f000000 0  2.5 0  inf 0
; expect: u0 f32 -0.0 -1  0 1  1 0  nan nan
define void @main(ptr %all) {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %own = getelementptr <2 x float>, ptr %all, i32 %id
  %x = load float, ptr %own
  %both = call { float, float } @llvm.sincospi.f32(float %x)
  store { float, float } %both, ptr %own
  ret void
}
; --- Direct3D's hyperbolic tangent is NaN for an infinity, and +0 for -0
; run: compile -T cs_6_0 -E main --threads 3,1,1
; check: fcmp oge float
; input: u0 f32 -inf inf -0.0
; expect: u0 f32 -1 1 -0.0
define void @main(ptr %all) {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %own = getelementptr float, ptr %all, i32 %id
  %x = load float, ptr %own
  %tangent = call float @llvm.tanh.f32(float %x)
  store float %tangent, ptr %own
  ret void
}
