; A vertex or pixel shader's signature comes from the options or from metadata, and must fit its accesses.
; --- a vertex shader from a released Clang
; run: compile -T vs_6_0 --inputs POSITION,TEXCOORD3,SV_VertexID,UNUSED --outputs SV_Position,TEXCOORD0:centroid,INDEX
; twin: inputs/vertex.hlsl -T vs_6_0
; run: compile -T vs_6_0
; error: signature.absent
; run: compile -T vs_6_0 --inputs POSITION --outputs SV_Position,TEXCOORD,INDEX
; error: signature.count
; run: compile -T vs_6_0 --inputs A,B,C,D --outputs SV_Position,TEXCOORD:smooth,INDEX
; error: signature.option
; run: compile -T vs_6_0 --inputs A,B,SV_IsFrontFace,D --outputs SV_Position,TEXCOORD,INDEX
; error: signature.semantic
define void @main() "hlsl.shader"="vertex" {
  %position = call <4 x float> @llvm.dx.load.input.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %rows = call [2 x <2 x float>] @llvm.dx.load.input.a2v2f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %vertex = call i32 @llvm.dx.load.input.i32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %unused = call <4 x float> @llvm.dx.load.input.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %second = extractvalue [2 x <2 x float>] %rows, 1
  call void @llvm.dx.store.output.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison, <4 x float> %position)
  call void @llvm.dx.store.output.v2f32(i32 4, i32 0, i32 0, i8 0, i32 poison, <2 x float> %second)
  call void @llvm.dx.store.output.i32(i32 4, i32 0, i32 0, i8 0, i32 poison, i32 %vertex)
  ret void
}
; --- a pixel shader with its signature
; run: compile -T ps_6_0
; twin: inputs/pixel.hlsl -T ps_6_0
define void @main() "hlsl.shader"="pixel" {
  %pick = call i32 @llvm.dx.load.input.i32(i32 7, i32 0, i8 0, i32 poison)
  %row = and i32 %pick, 1
  %color = call <3 x float> @llvm.dx.load.input.v3f32(i32 0, i32 %row, i8 1, i32 poison)
  %front = call i1 @llvm.dx.load.input.i1(i32 2, i32 0, i8 0, i32 poison)
  %alpha = uitofp i1 %front to float
  call void @llvm.dx.store.output.v3f32(i32 0, i32 0, i8 0, <3 x float> %color)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %alpha)
  ret void
}
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)
!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1, !2, !3}, !{!4}}
!1 = !{i32 0, !"COLOR", i32 9, i32 0, !{i32 0, i32 1}, i32 2, i32 2, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!2 = !{i32 7, !"PICK", i32 5, i32 0, !{i32 0}, i32 1, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!3 = !{i32 2, !"SV_IsFrontFace", i32 1, i32 13, !{i32 0}, i32 1, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!4 = !{i32 0, !"SV_Target", i32 9, i32 16, !{i32 0}, i32 0, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0}
; --- system values with operations of their own
; run: compile -T ps_6_0 --inputs SV_Coverage,SV_SampleIndex,DATA --outputs SV_Target1:signed
; check: @dx.op.coverage.i32
; check: @dx.op.sampleIndex.i32
define void @main() "hlsl.shader"="pixel" {
  %covered = call i32 @llvm.dx.load.input.i32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %sample = call i32 @llvm.dx.load.input.i32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %data = call i32 @llvm.dx.load.input.i32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %sum = call i32 @llvm.dx.imad.i32(i32 %covered, i32 %sample, i32 %data)
  call void @llvm.dx.store.output.i32(i32 4, i32 0, i32 0, i8 0, i32 poison, i32 %sum)
  ret void
}
; --- an element with two types
; run: compile -T ps_6_0 --inputs DATA
define void @main() "hlsl.shader"="pixel" {
  %real = call float @llvm.dx.load.input.f32(i32 0, i32 0, i8 0, i32 poison)
  %whole = call i32 @llvm.dx.load.input.i32(i32 0, i32 0, i8 1, i32 poison) ; error: signature.access
  ret void
}
