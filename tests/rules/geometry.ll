; A geometry shader that turns a line into a strip of triangles.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() {
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 0.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float 0.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float 0.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float 1.0)
; breaks Sm.CompletePosition: i8 3 => i8 2
  call void @dx.op.emitStream(i32 97, i8 0)
; breaks Instr.OperandRange: i8 0 => i8 1
  ret void
}

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #2
declare void @dx.op.emitStream(i32, i8) #2

!dx.entryPoints = !{!0}
!0 = !{void ()* @main, !"main", !{null, !{!2}, null}, null, !{i32 1, !1}}
!1 = !{i32 2, i32 3, i32 1, i32 5, i32 32}
; breaks Sm.GSValidInputPrimitive: i32 2 => i32 4
; breaks Sm.GSTotalOutputVertexDataRange: i32 3 => i32 257
; breaks Sm.GSOutputVertexCountRange: i32 3 => i32 1025
; breaks Sm.GSValidOutputPrimitiveTopology: i32 5 => i32 4
; breaks Sm.GSInstanceCountRange: i32 32 => i32 33
!2 = !{i32 0, !"SV_Position", i8 9, i8 3, !{i32 0}, i8 4, i32 1, i8 4, i32 0, i8 0, !{i32 3, i32 15}}
; breaks Sm.MultiStreamMustBePoint: !{i32 3 => !{i32 0, i32 1, i32 3

attributes #2 = { nounwind }

!llvm.ident = !{!90}
!dx.version = !{!91}
!dx.valver = !{!92}
!dx.shaderModel = !{!93}
!90 = !{!"dixel's tests"}
!91 = !{i32 1, i32 0}
!92 = !{i32 1, i32 8}
!93 = !{!"gs", i32 6, i32 0}
