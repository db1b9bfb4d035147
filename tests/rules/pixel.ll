; The signatures of a pixel shader, and the operations on them.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() {
  %x = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 1, i32 undef)
; breaks Instr.OpConstRange: i32 1 => i32 9
; breaks Instr.OperandRange: i32 0 => i32 1
; breaks Instr.OperandRange: i8 1 => i8 3
; breaks risk.overlooked: i8 1 => i8 2
; breaks Sm.Operand: undef => 0
  %y = call float @dx.op.evalCentroid.f32(i32 89, i32 1, i32 0, i8 0)
; breaks Instr.CannotPullPosition: i32 1 => i32 0
; breaks Instr.EvalInterpolationMode: i32 1 => i32 3
  %z = call float @dx.op.attributeAtVertex.f32(i32 137, i32 3, i32 0, i8 0, i8 2)
; breaks Instr.AttributeAtVertexNoInterpolation: i32 3 => i32 1
  %covered = call i32 @dx.op.coverage.i32(i32 91)
; breaks Sm.PSCoverageAndInnerCoverage: %covered => %new = call i32 @dx.op.innerCoverage.i32(i32 92)\n%covered && declare => declare i32 @dx.op.innerCoverage.i32(i32) #0\ndeclare
  %view = call i32 @dx.op.viewID.i32(i32 138)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %x)
; breaks risk.undefined-output: %x => undef
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float 0.5)
; breaks Sm.UndefinedOutput: i32 1 => i32 0
  ret void
}
; breaks Instr.SignatureOperationNotInEntry: } => }\ndefine void @other() {\n%new = call i32 @dx.op.coverage.i32(i32 91)\nret void\n}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0
declare float @dx.op.evalCentroid.f32(i32, i32, i32, i8) #0
declare float @dx.op.attributeAtVertex.f32(i32, i32, i32, i8, i8) #0
declare i32 @dx.op.coverage.i32(i32) #0
declare i32 @dx.op.viewID.i32(i32) #0
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #2

!dx.viewIdState = !{!1}
; breaks risk.view-id-state: !dx.viewIdState = !{!1} =>
!dx.entryPoints = !{!0}
!0 = !{void ()* @main, !"main", !{!{!10, !11, !12, !13, !14, !15, !16}, !{!20, !21}, null}, null, !{i32 0, i64 6291456}}
; breaks Sm.PSMultipleDepthSemantic: !21 => !21, !{i32 2, !"SV_Depth", i8 9, i8 17, !2, i8 0, i32 1, i8 1, i32 -1, i8 -1, null}
; breaks Meta.DuplicateSysValue: !16 => !16, !{i32 7, !"SV_Position", i8 9, i8 3, !{i32 1}, i8 5, i32 1, i8 4, i32 9, i8 0, null}
; breaks Meta.BarycentricsTwoPerspectives: !16 => !16, !{i32 7, !"SV_Barycentrics", i8 9, i8 28, !{i32 1}, i8 3, i32 1, i8 3, i32 -1, i8 -1, null}
; breaks Meta.ClipCullMaxComponents, Meta.ClipCullMaxRows: !16 => !16, !{i32 7, !"SV_CullDistance", i8 9, i8 7, !2, i8 2, i32 1, i8 4, i32 8, i8 0, null}, !{i32 8, !"SV_CullDistance", i8 9, i8 7, !{i32 1}, i8 2, i32 1, i8 4, i32 9, i8 0, null}
; breaks Sm.ViewIDNeedsSlot: !16 => !16, !{i32 7, !"REST", i8 9, i8 0, !2, i8 2, i32 28, i8 4, i32 4, i8 0, null} && i32 2, i8 1, null} => i32 2, i8 3, null} && i8 1, i32 2, i8 0 => i8 3, i32 2, i8 0
!1 = !{[16 x i32] [i32 13, i32 1, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 1, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0]}
; breaks risk.view-id-state: i32 0, i32 1, i32 0 => i32 0, i32 0, i32 0
!2 = !{i32 0}
!10 = !{i32 0, !"SV_Position", i8 9, i8 3, !2, i8 5, i32 1, i8 4, i32 0, i8 0, null}
; breaks Sm.PSConsistentInterp: i8 5 => i8 4
; breaks risk.position: i8 5 => i8 6
; breaks Meta.SemanticCompType: i8 4 => i8 3
; breaks Meta.SemanticIndexMax: !2 => !{i32 1}
; breaks Meta.SystemValueRows: i32 1 => i32 2
; breaks Sm.Semantic: i8 3 => i8 1
; breaks risk.semantic-name: SV_Position => PLACE
!11 = !{i32 1, !"UV", i8 9, i8 0, !2, i8 2, i32 1, i8 2, i32 1, i8 0, !{i32 3, i32 3}}
; breaks risk.usage-mask: i32 3} => i32 1}
; breaks Meta.SemanticLen: "UV" => ""
; breaks Meta.SignatureCompType: i8 9 => i8 0
; breaks Meta.IntegerInterpMode: i8 9 => i8 5
; breaks Meta.InterpModeValid: i8 2, i32 1 => i8 8, i32 1
; breaks Meta.SemanticShouldBeAllocated: i32 1, i8 0, !{ => i32 -1, i8 -1, !{
; breaks Sm.StreamIndexRange: !{i32 3 => !{i32 0, i32 1, i32 3
!12 = !{i32 2, !"FOG", i8 9, i8 0, !2, i8 2, i32 1, i8 1, i32 1, i8 2, null}
; breaks risk.shape: i8 1, i32 1 => i8 0, i32 1
; breaks Meta.NoSemanticOverlap: FOG => uv
; breaks Meta.SignatureOverlap: i8 2, null => i8 1, null
; breaks Meta.SignatureOutOfRange: i32 1, i8 2, null => i32 32, i8 2, null
; breaks Meta.InterpModeInOneRow: i8 2, i32 1 => i8 3, i32 1
; breaks Meta.SignatureDataWidth: i8 9 => i8 10
!13 = !{i32 3, !"FLAT", i8 9, i8 0, !2, i8 1, i32 1, i8 1, i32 2, i8 0, !{i32 3, i32 1}}
; breaks Meta.SignatureIllegalComponentOrder: i32 2, i8 0 => i32 2, i8 2
; breaks Meta.SignatureIndexConflict: !2, i8 1, i32 1 => !{i32 0, i32 1}, i8 1, i32 2
!14 = !{i32 4, !"SV_IsFrontFace", i8 5, i8 13, !2, i8 1, i32 1, i8 1, i32 2, i8 1, null}
!15 = !{i32 5, !"SV_ClipDistance", i8 9, i8 6, !2, i8 2, i32 1, i8 1, i32 3, i8 0, null}
!16 = !{i32 6, !"SV_Barycentrics", i8 9, i8 28, !2, i8 2, i32 1, i8 3, i32 -1, i8 -1, null}
; breaks Meta.BarycentricsFloat3: i8 3 => i8 2
; breaks Meta.BarycentricsInterpolation: i8 2, i32 1 => i8 1, i32 1
; breaks Meta.SemanticShouldNotBeAllocated: i32 -1, i8 -1 => i32 5, i8 0
!20 = !{i32 0, !"SV_Target", i8 9, i8 16, !2, i8 0, i32 1, i8 1, i32 0, i8 0, !{i32 3, i32 1}}
; breaks Sm.PSTargetIndexMatchesRow: , !2 => , !{i32 1}
; breaks Sm.PSTargetCol0: i8 0, !{ => i8 1, !{
; breaks Sm.NoPSOutputIdx: !2, i8 0, i32 1 => !{i32 0, i32 1}, i8 0, i32 2
; breaks Sm.NoInterpMode: i8 0, i32 1 => i8 2, i32 1
; breaks Sm.PSOutputSemantic: i8 16 => i8 0
!21 = !{i32 1, !"SV_DepthLessEqual", i8 9, i8 18, !2, i8 0, i32 1, i8 1, i32 -1, i8 -1, !{i32 3, i32 1}}

attributes #0 = { nounwind readnone }
attributes #2 = { nounwind }

!llvm.ident = !{!90}
!dx.version = !{!91}
!dx.valver = !{!92}
!dx.shaderModel = !{!93}
!90 = !{!"dixel's tests"}
!91 = !{i32 1, i32 1}
!92 = !{i32 1, i32 8}
!93 = !{!"ps", i32 6, i32 1}
