; An amplification shader.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%payload = type { [4 x i32] }
; breaks Sm.AmplificationShaderPayloadSize: 4 x => 4097 x

define void @main() {
entry:
  %passed = alloca %payload
  br label %dispatch
; breaks Instr.NonDominatingDispatchMesh: label %dispatch => i1 true, label %dispatch, label %done
dispatch:
  call void @dx.op.dispatchMesh.payload(i32 173, i32 1, i32 1, i32 1, %payload* %passed)
; breaks Instr.NotOnceDispatchMesh: call => ; call
; breaks Instr.NotOnceDispatchMesh: call => call void @dx.op.dispatchMesh.payload(i32 173, i32 0, i32 0, i32 0, %payload* %passed)\ncall
  br label %done
done:
  ret void
}

declare void @dx.op.dispatchMesh.payload(i32, i32, i32, i32, %payload*) #2

!dx.entryPoints = !{!0}
!0 = !{void ()* @main, !"main", null, null, !{i32 10, !{!{i32 1, i32 1, i32 1}, i32 16}}}
; breaks Sm.AmplificationShaderPayloadSizeDeclared: i32 16 => i32 0
; breaks risk.overlooked: i32 16 => i32 12

attributes #2 = { nounwind }

!llvm.ident = !{!90}
!dx.version = !{!91}
!dx.valver = !{!92}
!dx.shaderModel = !{!93}
!90 = !{!"dixel's tests"}
!91 = !{i32 1, i32 5}
!92 = !{i32 1, i32 8}
!93 = !{!"as", i32 6, i32 5}
