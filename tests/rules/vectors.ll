; What shader model 6.9 adds.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() {
  %local = alloca <8 x float>
  %old = load <8 x float>, <8 x float>* %local
  %waves = call <8 x float> @dx.op.unary.v8f32(i32 13, <8 x float> %old)
  %twice = fadd <8 x float> %waves, %waves
  %last = extractelement <8 x float> %twice, i32 7
  ret void
}

declare <8 x float> @dx.op.unary.v8f32(i32, <8 x float>) #0

!dx.entryPoints = !{!0}
!0 = !{void ()* @main, !"main", null, null, !{i32 4, !{i32 1, i32 1, i32 1}}}
; breaks Instr.Allowed, Types.NoVector, Instr.Oload: !91 = !{i32 1, i32 9} => !91 = !{i32 1, i32 8} && i32 6, i32 9 => i32 6, i32 8

attributes #0 = { nounwind readnone }

!llvm.ident = !{!90}
!dx.version = !{!91}
!dx.valver = !{!92}
!dx.shaderModel = !{!93}
!90 = !{!"dixel's tests"}
!91 = !{i32 1, i32 9}
!92 = !{i32 1, i32 9}
!93 = !{!"cs", i32 6, i32 9}
