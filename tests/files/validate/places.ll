; One run reports every fault, and each finding says where it is: an instruction, a function, a variable, a resource or
; an element. The undefined handle is a finding, where DXC can crash.
; run: validate
; error: Sm.ResourceRangeOverlap
; error: Meta.IntegerInterpMode
; error: Meta.FlagsUsage
; warning: risk.metadata
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%raw = type { i32 }

@spare = internal global i32 0 ; error: Decl.UsedInternal

define void @main() { ; error: Flow.DeadLoop
entry:
  %end = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle undef, i8 1) ; error: Instr.NoReadingUninitialized
  br label %forever
forever:
  br label %forever
}

declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8) nounwind

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}
!0 = !{i32 1, i32 0}
!1 = !{!"ps", i32 6, i32 0}
!2 = !{void ()* @main, !"main", !{!{!3}, null, null}, !{!{!4, !5}, null, null, null}, null}
!3 = !{i32 0, !"LAYER", i8 5, i8 0, !{i32 2}, i8 2, i32 1, i8 1, i32 0, i8 0, null}
!4 = !{i32 0, [4 x %raw]* undef, !"pages", i32 1, i32 0, i32 4, i32 11, i32 0, null}
!5 = !{i32 1, %raw* undef, !"", i32 1, i32 3, i32 1, i32 11, i32 0, null}
