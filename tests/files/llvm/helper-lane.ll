; Below shader model 6.6 a helper is a lane without coverage, or one that any discard so far has taken, not only the last.
; run: compile -T ps_6_0 --inputs SV_Position --outputs SV_Target
; twin: inputs/helper-lane.hlsl -T ps_6_6
; check-not: isHelperLane
define void @main() "hlsl.shader"="pixel" {
  %position = call <4 x float> @llvm.dx.load.input.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %pixel = fptoui <4 x float> %position to <4 x i32>
  %low = and <4 x i32> %pixel, <i32 3, i32 7, i32 0, i32 0>
  %goes = icmp eq <4 x i32> %low, <i32 1, i32 2, i32 0, i32 0>
  %by_column = extractelement <4 x i1> %goes, i32 0
  %by_row = extractelement <4 x i1> %goes, i32 1
  call void @llvm.dx.discard(i1 %by_column)
  call void @llvm.dx.discard(i1 %by_row)
  %helper = call i1 @dx.op.isHelperLane.i1(i32 221)
  %word = zext i1 %helper to i32
  %neighbour = call i32 @llvm.dx.quad.read.across.x.i32(i32 %word)
  %colour = uitofp i32 %neighbour to float
  call void @llvm.dx.store.output.f32(i32 4, i32 0, i32 0, i8 0, i32 poison, float %colour)
  ret void
}
declare i1 @dx.op.isHelperLane.i1(i32)
