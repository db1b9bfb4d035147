; Sampling, loading and storing textures, and arithmetic in a pixel shader.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%texture = type { <4 x float> }
%sampler = type { i32 }

define void @main() {
  %flat = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %multi = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 1, i1 false)
  %image = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %linear = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false)
  %shadow = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 1, i32 1, i1 false)
  %u = call float @dx.op.unary.f32(i32 23, float 2.0)
; breaks Instr.NoIndefiniteLog: 2.0 => 0x7FF0000000000000
; breaks Instr.NoIndefiniteAcos: 23, float 2.0 => 15, float 0x7FF0000000000000
; breaks Instr.NoIndefiniteAsin: 23, float 2.0 => 16, float 0xFFF0000000000000
; breaks Instr.NoIndefiniteDsxy: 23, float 2.0 => 83, float 0x7FF0000000000000
; breaks Instr.BarrierModeForNonCS: %u => call void @dx.op.barrier(i32 80, i32 9)\n%u && declare => declare void @dx.op.barrier(i32, i32)\ndeclare
; breaks Sm.IncompatibleDerivInComputeShaderModel, Sm.IncompatibleShaderModel: "ps" => "cs"
  %narrow = fptrunc float %u to half
; breaks risk.half-class: to half => to half\n%new = call i1 @dx.op.isSpecialFloat.f16(i32 8, half %narrow) && declare => declare i1 @dx.op.isSpecialFloat.f16(i32, half) #0\ndeclare
  %v = fpext half %narrow to float, !dx.precise !{i32 0}
; breaks Instr.MinPrecisionNotPrecise: i32 0 => i32 1
; breaks Meta.ValueRange: i32 0 => i32 2
  %a = call %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32 61, %dx.types.Handle %flat, %dx.types.Handle %linear, float %u, float %v, float undef, float undef, i32 7, i32 -8, i32 undef, float 1.0, float undef)
; breaks Instr.ImmBiasForSampleB: 1.0 => 16.0
; breaks Instr.TextureOffset: i32 7 => i32 8
; breaks Instr.ResourceOffsetMiss: -8 => undef
; breaks Instr.ResourceOffsetTooMany: i32 undef => i32 0
; breaks Instr.ResourceCoordinateMiss: %v => undef
; breaks Instr.ResourceCoordinateTooMany: float undef => float %u
; breaks Instr.SamplerModeForSample: %linear => %shadow
; breaks Instr.ResourceKindForSample: %flat => %multi
; breaks Instr.ResourceClassForSamplerGather: %flat => %image
  %b = call %dx.types.ResRet.f32 @dx.op.sampleCmpLevelZero.f32(i32 65, %dx.types.Handle %flat, %dx.types.Handle %shadow, float %u, float %v, float undef, float undef, i32 0, i32 0, i32 undef, float 0.5)
; breaks Instr.SamplerModeForSampleC: %shadow => %linear
; breaks Instr.ResourceKindForSampleC: %flat => %multi
  %c = call %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32 73, %dx.types.Handle %flat, %dx.types.Handle %linear, float %u, float %v, float undef, float undef, i32 31, i32 0, i32 0)
; breaks Instr.ResourceKindForGather: %flat => %multi
  %d = call float @dx.op.calculateLOD.f32(i32 81, %dx.types.Handle %flat, %dx.types.Handle %linear, float %u, float %v, float undef, i1 true)
; breaks Instr.SamplerModeForLOD: %linear => %shadow
; breaks Instr.ResourceKindForCalcLOD: %flat => %multi
  %e = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %multi, i32 3, i32 0, i32 0, i32 undef, i32 1, i32 1, i32 undef)
; breaks Instr.SampleIndexForLoad2DMS: i32 3 => i32 undef
; breaks Instr.MipOnUAVLoad, Instr.OffsetOnUAVLoad: %multi => %image
; breaks Instr.ResourceKindForTextureLoad: %multi => %linear
  call void @dx.op.textureStore.f32(i32 67, %dx.types.Handle %image, i32 0, i32 0, i32 undef, float %d, float %d, float %d, float %d, i8 15)
; breaks Instr.ResourceKindForTextureStore: %image => %linear
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #1
declare float @dx.op.unary.f32(i32, float) #0
declare %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float, float) #1
declare %dx.types.ResRet.f32 @dx.op.sampleCmpLevelZero.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float) #1
declare %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32) #1
declare float @dx.op.calculateLOD.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, i1) #1
declare %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32) #1
declare void @dx.op.textureStore.f32(i32, %dx.types.Handle, i32, i32, i32, float, float, float, float, i8) #2

!dx.resources = !{!1}
!dx.entryPoints = !{!0}
!0 = !{void ()* @main, !"main", null, !1, !{i32 0, i64 32}}
; breaks Sm.WaveSizeOnComputeOrNode: i64 32 => i64 32, i32 11, !{i32 32}
!1 = !{!{!2, !3}, !{!4}, null, !{!5, !6}}
!2 = !{i32 0, %texture* undef, !"flat", i32 0, i32 0, i32 1, i32 2, i32 0, !{i32 0, i32 9}}
; breaks Instr.SampleCompType: i32 9 => i32 5
!3 = !{i32 1, %texture* undef, !"multi", i32 0, i32 1, i32 1, i32 3, i32 4, !{i32 0, i32 9}}
!4 = !{i32 0, %texture* undef, !"image", i32 0, i32 0, i32 1, i32 2, i1 false, i1 false, i1 false, !{i32 0, i32 9}}
!5 = !{i32 0, %sampler* undef, !"linear", i32 0, i32 0, i32 1, i32 0, null}
; breaks Meta.ValidSamplerMode: i32 0, null => i32 3, null
; breaks risk.code: i32 0, null => i32 4, null
!6 = !{i32 1, %sampler* undef, !"shadow", i32 0, i32 1, i32 1, i32 1, null}

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!llvm.ident = !{!90}
!dx.version = !{!91}
!dx.valver = !{!92}
!dx.shaderModel = !{!93}
!90 = !{!"dixel's tests"}
!91 = !{i32 1, i32 0}
!92 = !{i32 1, i32 8}
!93 = !{!"ps", i32 6, i32 0}
