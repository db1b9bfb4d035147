; A hull shader for isolines, and its patch constant function.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() {
  %point = call i32 @dx.op.outputControlPointID.i32(i32 107)
  %height = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 1)
; breaks Instr.OperandRange: i32 1 => i32 2
; breaks Sm.OpcodeInInvalidFunction: %height => call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float 1.0)\n%height
  ret void
}

define void @factors() {
  %first = call float @dx.op.loadOutputControlPoint.f32(i32 103, i32 0, i32 0, i8 0, i32 0)
; breaks Sm.OpcodeInInvalidFunction: %first => %new = call i32 @dx.op.outputControlPointID.i32(i32 107)\n%first
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float %first)
  ret void
}

declare i32 @dx.op.outputControlPointID.i32(i32) #0
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0
declare float @dx.op.loadOutputControlPoint.f32(i32, i32, i32, i8, i32) #0
declare void @dx.op.storePatchConstant.f32(i32, i32, i32, i8, float) #2

!dx.entryPoints = !{!0}
!0 = !{void ()* @main, !"main", !{!{!2}, !{!2}, !{!3}}, null, !{i32 3, !1}}
; breaks Sm.HullPassThruControlPointCountMatch: @main => @absent && declare => declare void @absent()\ndeclare && i32 2, i32 2, i32 1 => i32 2, i32 3, i32 1
; breaks Sm.OutputControlPointsTotalScalars: @main => @absent && declare => declare void @absent()\ndeclare && i32 2, i32 2, i32 1 => i32 32, i32 32, i32 1 && i8 2, i32 1, i8 1 => i8 2, i32 32, i8 4
!1 = !{void ()* @factors, i32 2, i32 2, i32 1, i32 1, i32 2, float 64.0}
; breaks Sm.ZeroHSInputControlPointWithInput: i32 2 => i32 0
; breaks Sm.HSInputControlPointCountRange: i32 2 => i32 33
; breaks Sm.OutputControlPointCountRange: i32 2, i32 1 => i32 0, i32 1
; breaks Sm.ValidDomain: i32 1, i32 1 => i32 0, i32 1
; breaks Sm.TriOutputPrimitiveMismatch, Sm.TessFactorForDomain, Sm.TessFactorSizeMatchDomain: i32 1, i32 1 => i32 2, i32 1
; breaks Meta.TessellatorPartition: i32 1, i32 2, float => i32 0, i32 2, float
; breaks Meta.TessellatorOutputPrimitive: i32 2, float => i32 0, float
; breaks Sm.IsoLineOutputPrimitiveMismatch: i32 2, float => i32 3, float
; breaks Meta.MaxTessFactor: 64.0 => 65.0
!2 = !{i32 0, !"HEIGHT", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 1, i32 0, i8 0, !{i32 3, i32 1}}
!3 = !{i32 0, !"SV_TessFactor", i8 9, i8 25, !{i32 0, i32 1}, i8 0, i32 2, i8 1, i32 0, i8 3, !{i32 3, i32 1}}

attributes #0 = { nounwind readnone }
attributes #2 = { nounwind }

!llvm.ident = !{!90}
!dx.version = !{!91}
!dx.valver = !{!92}
!dx.shaderModel = !{!93}
!90 = !{!"dixel's tests"}
!91 = !{i32 1, i32 0}
!92 = !{i32 1, i32 8}
!93 = !{!"hs", i32 6, i32 0}
