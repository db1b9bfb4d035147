; What a driver is told about control flow and arithmetic survives: `precise`, the hints, a non-uniform index, and the branches
; on `dx.break.cond`, which keep a wave operation in its loop even when they are joined with another condition.
; run: compile -T cs_6_6
; check: @dx.break.cond
; check: !"dx.controlflow.hints", i32 1
; check: !"llvm.loop.unroll.disable"
; check: fmul float
; check: fadd fast float
; check: frem fast float
; check: !dx.precise
; check: i1 true)
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%struct.RWByteAddressBuffer = type { i32 }

@dx.break.cond = internal constant [1 x i32] zeroinitializer

define void @main() {
entry:
  %zero = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 0)
  %always = icmp eq i32 %zero, 0
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %register = add i32 %id, 2
  %out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 %register, i1 true)
  br label %loop

loop:
  %round = phi i32 [ 0, %entry ], [ %next, %again ]
  %is_mine = icmp eq i32 %round, %id
  br i1 %is_mine, label %mine, label %again, !dx.controlflow.hints !10

mine:
  %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %id)
  %never = xor i1 %always, true
  %is_late = icmp ugt i32 %first, 3
  %stays = and i1 %never, %is_late
  br i1 %stays, label %again, label %done

again:
  %next = add i32 %round, 1
  br label %loop, !llvm.loop !11

done:
  %x = uitofp i32 %first to float
  %square = fmul float %x, %x
  %root = call float @dx.op.unary.f32(i32 24, float %square), !dx.precise !13
  %sum = fadd fast float %root, %x
  %rest = frem fast float %sum, %x
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %out, i32 0, i32 undef, float %rest, float undef, float undef, float undef, i8 1)
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32) nounwind readnone
declare float @dx.op.unary.f32(i32, float) nounwind readnone
declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32) nounwind
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) nounwind readonly
declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) nounwind

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.entryPoints = !{!6}

!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 8}
!2 = !{!"cs", i32 6, i32 0}
!3 = !{null, !4, null, null}
!4 = !{!5}
!5 = !{i32 0, [4 x %struct.RWByteAddressBuffer]* undef, !"outs", i32 0, i32 2, i32 4, i32 11, i1 false, i1 false, i1 false, null}
!6 = !{void ()* @main, !"main", null, !3, !7}
!7 = !{i32 0, i64 524304, i32 4, !8}
!8 = !{i32 4, i32 1, i32 1}
!10 = distinct !{!10, !"dx.controlflow.hints", i32 1}
!11 = distinct !{!11, !12}
!12 = !{!"llvm.loop.unroll.disable"}
!13 = !{i32 1}
