; Buffers of every kind, and their declarations.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
; breaks Sm.64bitRawBufferLoadStore, risk.layout: e-m:e => E-m:e && -i32:32 => -i32:64
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }
%dx.types.Dimensions = type { i32, i32, i32, i32 }
; breaks Instr.DxilStructUserOutOfBound: i32 } => i32, i32, i32 } && %size, 0 => %size, 5
%word = type { i32 }
%settings = type { i32, [2 x i32] }

define void @main() {
  %raw = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
; breaks Instr.OpConstRange: i8 0 => i8 4
; breaks Instr.OpConstRange: i32 0, i32 0 => i32 1, i32 0
; breaks Instr.OpConstRange: i32 0, i1 => i32 1, i1
; breaks Sm.OpcodeInInvalidFunction: !{i32 1, i32 2} => !{i32 1, i32 6} && i32 6, i32 2} => i32 6, i32 6}
; breaks risk.validator-version: !92 = !{i32 1, i32 8} => !92 = !{i32 1, i32 1}
  %list = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %typed = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)
  %constants = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %row = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %constants, i32 2)
; breaks Instr.CBufferOutOfBound: i32 2 => i32 3
; breaks Instr.CBufferClassForCBufferHandle: %constants => %raw
  %at = extractvalue %dx.types.CBufRet.i32 %row, 0
  %loaded = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %raw, i32 %at, i32 undef, i8 1, i32 4)
; breaks Instr.CoordinateCountForRawTypedBuf: undef => 0
; breaks Instr.CoordinateCountForRawTypedBuf: i32 4 => i32 %at
; breaks risk.alignment: i32 4 => i32 16
; breaks Instr.CoordinateCountForStructBuf: %raw => %list
; breaks risk.stride: %raw, i32 %at, i32 undef => %list, i32 %at, i32 4
; breaks Instr.ResourceKindForBufferLoadStore: %raw => %typed
; breaks Instr.ResourceClassForLoad: %raw => %constants
; breaks Instr.NoReadingUninitialized: %raw => zeroinitializer
; breaks Instr.HandleNotFromCreateHandle: %raw => %either && %at = => %either = select i1 true, %dx.types.Handle %raw, %dx.types.Handle %raw\n%at =
; breaks Sm.64bitRawBufferLoadStore: %loaded => call void @dx.op.rawBufferStore.i64(i32 140, %dx.types.Handle %list, i32 0, i32 0, i64 1, i64 undef, i64 undef, i64 undef, i8 1, i32 8)\n%loaded && declare => declare void @dx.op.rawBufferStore.i64(i32, %dx.types.Handle, i32, i32, i64, i64, i64, i64, i8, i32) #2\ndeclare
  %status = extractvalue %dx.types.ResRet.i32 %loaded, 4
; breaks Instr.CheckAccessFullyMapped: , 4 => , 0
  %mapped = call i1 @dx.op.checkAccessFullyMapped.i32(i32 71, i32 %status)
  %size = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %raw, i32 undef)
; breaks Instr.MipLevelForGetDimension: undef => 0
; breaks Instr.ResourceKindForGetDim: %raw => %constants
  %bytes = extractvalue %dx.types.Dimensions %size, 0
; breaks Instr.UndefResultForGetDimension: , 0 => , 1
; breaks Instr.DxilStructUser: %bytes => %new = select i1 %mapped, %dx.types.Dimensions %size, %dx.types.Dimensions %size\n%bytes
  %end = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %list, i8 1)
; breaks Instr.BufferUpdateCounterOnUAV: %list => %raw
; breaks Instr.BufferUpdateCounterOnResHasCounter, Sm.CounterOnlyOnStructBuf: %list => %typed
; breaks Instr.OnlyOneAllocConsume: %end => %new = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %list, i8 -1)\n%end
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %list, i32 %end, i32 0, i32 %bytes, i32 undef, i32 undef, i32 undef, i8 1)
; breaks Instr.ResourceClassForUAVStore: %list => %raw
; breaks Instr.WriteMaskForTypedUAVStore: %list => %typed
; breaks Instr.WriteMaskGapForUAV: undef, i8 1 => 7, i8 9
; breaks Instr.UndefinedValueForUAVStore: i8 1 => i8 3
; breaks Instr.WriteMaskMatchValueForUAVStore: undef => 7
  %before = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %typed, i32 0, i32 %at, i32 undef, i32 undef, i32 1)
; breaks Instr.AtomicIntrinNonUAV: %typed => %raw
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #1
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32) #1
declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32) #1
declare i1 @dx.op.checkAccessFullyMapped.i32(i32, i32) #1
declare %dx.types.Dimensions @dx.op.getDimensions(i32, %dx.types.Handle, i32) #1
declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8) #2
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #2
declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32) #2

!dx.resources = !{!1}
!dx.typeAnnotations = !{!6}
!dx.entryPoints = !{!0}
!0 = !{void ()* @main, !"main", null, !1, !{i32 0, i64 4112, i32 4, !{i32 1, i32 1, i32 1}}}
!1 = !{!{!2}, !{!3, !4}, !{!5}, null}
; breaks nothing: !{!2} => !{!2, !{i32 1, %word* undef, !"empty", i32 0, i32 1, i32 0, i32 11, i32 0, null}, !{i32 2, %word* undef, !"next", i32 0, i32 2, i32 1, i32 11, i32 0, null}}
!2 = !{i32 0, %word* undef, !"raw", i32 0, i32 0, i32 1, i32 11, i32 0, null}
; breaks Sm.SampleCountOnlyOn2DMS: i32 0, null => i32 4, null
; breaks Sm.InvalidResourceKind: i32 11 => i32 13
; breaks Meta.DenseResIDs: i32 0 => i32 1
!3 = !{i32 0, %word* undef, !"list", i32 0, i32 0, i32 1, i32 12, i1 false, i1 true, i1 false, !{i32 1, i32 4}}
; breaks Meta.StructBufAlignment: i32 4} => i32 6}
; breaks Meta.StructBufAlignmentOutOfBound: i32 4} => i32 2052}
; breaks Meta.GlcNotOnAppendConsume: i1 false => i1 true
; breaks Sm.ROVOnlyInPS: i1 false, !{ => i1 true, !{
; breaks Sm.ResourceRangeOverlap: i32 1, i32 12 => i32 -1, i32 12
!4 = !{i32 1, %word* undef, !"typed", i32 0, i32 1, i32 1, i32 10, i1 false, i1 false, i1 false, !{i32 0, i32 5}}
; breaks Sm.InvalidResourceCompType: i32 5} => i32 1}
; breaks Sm.InvalidTextureKindOnUAV: i32 10 => i32 5
; breaks Meta.TextureType: %word* => { <4 x double> }*
; breaks Sm.InvalidSamplerFeedbackType: i32 10 => i32 17 && !{i32 0, i32 5} => !{i32 2, i32 2}
!5 = !{i32 0, %settings* undef, !"constants", i32 0, i32 0, i32 1, i32 36, null}
; breaks Sm.CBufferSize: i32 36 => i32 65552
; breaks Sm.CBufferTemplateTypeMustBeStruct: %settings* => i32*
!6 = !{i32 0, %settings undef, !{i32 36, !{i32 3, i32 0, i32 7, i32 4}, !{i32 3, i32 16, i32 7, i32 4}}}
; breaks Sm.CBufferArrayOffsetAlignment: i32 16 => i32 4
; breaks Sm.CBufferOffsetOverlap: i32 16 => i32 0
; breaks Sm.CBufferElementOverflow: i32 16 => i32 32
; breaks Meta.WellFormed: i32 7 => i32 99

attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!llvm.ident = !{!90}
!dx.version = !{!91}
!dx.valver = !{!92}
!dx.shaderModel = !{!93}
!90 = !{!"dixel's tests"}
!91 = !{i32 1, i32 2}
!92 = !{i32 1, i32 8}
!93 = !{!"cs", i32 6, i32 2}
