; A mesh shader with a payload.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%payload = type { [4 x i32] }
; breaks Sm.MaxMSSMSize: } => }\n@large = addrspace(3) global [7169 x i32] undef

define void @main() {
entry:
  %given = call %payload* @dx.op.getMeshPayload.payload(i32 170)
; breaks Instr.MultipleGetMeshPayload: %given => %new = call %payload* @dx.op.getMeshPayload.payload(i32 170)\n%given
  br label %count
; breaks Instr.NonDominatingSetMeshOutputCounts: label %count => i1 true, label %count, label %write
count:
  call void @dx.op.setMeshOutputCounts(i32 168, i32 3, i32 1)
; breaks Instr.MissingSetMeshOutputCounts: call => ; call
; breaks Instr.MultipleSetMeshOutputCounts: call => call void @dx.op.setMeshOutputCounts(i32 168, i32 0, i32 0)\ncall
; breaks risk.overlooked: call => call void @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 1, i32 2)\ncall
  br label %write
write:
  call void @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 1, i32 2)
  ret void
}

declare %payload* @dx.op.getMeshPayload.payload(i32) #1
declare void @dx.op.setMeshOutputCounts(i32, i32, i32) #2
declare void @dx.op.emitIndices(i32, i32, i32, i32, i32) #2

!dx.viewIdState = !{!4}
!dx.entryPoints = !{!0}
!0 = !{void ()* @main, !"main", !{null, !{!2}, !{!3}}, null, !{i32 9, !1}}
!1 = !{!{i32 32, i32 1, i32 1}, i32 256, i32 1, i32 2, i32 16}
; breaks Sm.MaxTheadGroup: i32 1 => i32 5
; breaks Sm.MeshShaderMaxVertexCount: 256 => 257
; breaks Sm.MeshShaderMaxPrimitiveCount: i32 1, i32 2 => i32 257, i32 2
; breaks Sm.MeshShaderPayloadSizeDeclared: i32 16 => i32 12
; breaks Sm.MeshShaderPayloadSize, Sm.MeshShaderInOutSize: i32 16 => i32 48000
!2 = !{i32 0, !"COLOR", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 4, i32 0, i8 0, null}
; breaks Sm.MeshShaderOutputSize: i32 1 => i32 8
; breaks Sm.MeshTotalSigRowCount: i32 0, i8 0, null => i32 31, i8 0, null
; breaks Sm.MeshVSigRowCount: i32 0, i8 0, null => i32 32, i8 0, null
!3 = !{i32 0, !"SHADE", i8 9, i8 0, !{i32 0}, i8 1, i32 1, i8 1, i32 0, i8 0, null}
; breaks Sm.ConstantInterpMode: i8 1 => i8 2
; breaks Sm.MeshPSigRowCount: i32 0, i8 0, null => i32 32, i8 0, null
!4 = !{[3 x i32] [i32 0, i32 4, i32 1]}

attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!llvm.ident = !{!90}
!dx.version = !{!91}
!dx.valver = !{!92}
!dx.shaderModel = !{!93}
!90 = !{!"dixel's tests"}
!91 = !{i32 1, i32 5}
!92 = !{i32 1, i32 8}
!93 = !{!"ms", i32 6, i32 5}
