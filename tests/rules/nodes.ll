; A work graph's node, and a compute shader with a range of wave sizes.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.NodeHandle = type { i8* }
%dx.types.NodeRecordHandle = type { i8* }

define void @node() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %slope = call float @dx.op.unary.f32(i32 83, float 1.0)
  %output = call %dx.types.NodeHandle @dx.op.createNodeOutputHandle(i32 247, i32 0)
  %records = call %dx.types.NodeRecordHandle @dx.op.allocateNodeOutputRecords(i32 238, %dx.types.NodeHandle %output, i32 1, i1 true)
; breaks Instr.NoReadingUninitialized: %output => undef
  call void @dx.op.barrierByMemoryType(i32 244, i32 8, i32 3)
  call void @dx.op.outputComplete(i32 241, %dx.types.NodeRecordHandle %records)
; breaks Instr.NodeRecordHandleUseAfterComplete: call => call void @dx.op.outputComplete(i32 241, %dx.types.NodeRecordHandle %records)\ncall
  ret void
}

define void @compute() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  call void @dx.op.barrierByMemoryType(i32 244, i32 15, i32 4)
; breaks Instr.BarrierRequiresNode: i32 15 => i32 4
; breaks Instr.BarrierFlagInvalid: i32 4) => i32 8)
; breaks Instr.BarrierNonConstantFlagArgument: i32 15 => i32 %id
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32) #0
declare float @dx.op.unary.f32(i32, float) #0
declare %dx.types.NodeHandle @dx.op.createNodeOutputHandle(i32, i32) #0
declare %dx.types.NodeRecordHandle @dx.op.allocateNodeOutputRecords(i32, %dx.types.NodeHandle, i32, i1) #2
declare void @dx.op.barrierByMemoryType(i32, i32, i32) #3
declare void @dx.op.outputComplete(i32, %dx.types.NodeRecordHandle) #2

!dx.entryPoints = !{!0, !1, !2}
!0 = !{null, !"", null, null, null}
!1 = !{void ()* @node, !"node", null, null, !{i32 8, i32 15, i32 13, i32 1, i32 15, !{!"node", i32 0}, i32 18, !5, i32 20, !{!3}, i32 21, !{!4}, i32 4, !{i32 4, i32 1, i32 1}}}
; breaks Instr.SVConflictingLaunchMode, Decl.NodeLaunchInputType, Sm.IncompatibleDerivLaunch: i32 13, i32 1 => i32 13, i32 2
; breaks Sm.IncompatibleRequiresGroup, Sm.IncompatibleOperation: i32 13, i32 1 => i32 13, i32 3
; breaks Sm.IncompatibleThreadGroupDim: !{i32 4 => !{i32 6
; breaks Decl.MultipleNodeInputs: !3 => !3, !3
!2 = !{void ()* @compute, !"compute", null, null, !{i32 8, i32 5, i32 23, !{i32 16, i32 64, i32 32}, i32 4, !5}}
; breaks Meta.ComputeWithNode: i32 23 => i32 13, i32 1, i32 23
; breaks Sm.WaveSizeValue: i32 16 => i32 12
; breaks Sm.WaveSizeAllZeroWhenUndefined: i32 16 => i32 0
; breaks Sm.WaveSizeMaxAndPreferredZeroWhenNoRange: i32 64 => i32 0
; breaks Sm.WaveSizeMaxGreaterThanMin: i32 64 => i32 8
; breaks Sm.WaveSizePreferredInRange: i32 32 => i32 8
; breaks Sm.WaveSizeRangeExpectsThreeParams: i32 32 => i32 32, i32 0
; breaks Sm.WaveSizeNeedsConstantOperands: i32 32 => !"32"
; breaks Sm.WaveSizeTagDuplicate: i32 23 => i32 23, !{i32 16, i32 0, i32 0}, i32 23
!3 = !{i32 1, i32 97, i32 2, !{i32 0, i32 4}}
; breaks risk.shape: i32 4} => i32 4, i32 1, !{i32 0, i32 129, i32 1}}
!4 = !{i32 1, i32 6, i32 2, !{i32 0, i32 4}, i32 3, i32 4, i32 0, !{!"next", i32 0}}
!5 = !{i32 1, i32 1, i32 1}

attributes #0 = { nounwind readnone }
attributes #2 = { nounwind }
attributes #3 = { noduplicate nounwind }

!llvm.ident = !{!90}
!dx.version = !{!91}
!dx.valver = !{!92}
!dx.shaderModel = !{!93}
!90 = !{!"dixel's tests"}
!91 = !{i32 1, i32 8}
!92 = !{i32 1, i32 8}
!93 = !{!"lib", i32 6, i32 8}
