; A domain shader for quads.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() {
  %v = call float @dx.op.domainLocation.f32(i32 105, i8 1)
; breaks Sm.DomainLocationIdxOOB: i8 1 => i8 2
  ret void
}

declare float @dx.op.domainLocation.f32(i32, i8) #0

!dx.entryPoints = !{!0}
!0 = !{void ()* @main, !"main", !{null, null, !{!1}}, null, !{i32 2, !{i32 3, i32 4}}}
; breaks Sm.DSInputControlPointCountRange: i32 4 => i32 33
; breaks Sm.InsideTessFactorSizeMatchDomain: i32 3 => i32 2
!1 = !{i32 0, !"SV_InsideTessFactor", i8 9, i8 26, !{i32 0, i32 1}, i8 0, i32 2, i8 1, i32 0, i8 3, null}

attributes #0 = { nounwind readnone }

!llvm.ident = !{!90}
!dx.version = !{!91}
!dx.valver = !{!92}
!dx.shaderModel = !{!93}
!90 = !{!"dixel's tests"}
!91 = !{i32 1, i32 0}
!92 = !{i32 1, i32 8}
!93 = !{!"ds", i32 6, i32 0}
