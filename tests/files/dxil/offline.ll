; DXC's libraries for `lib_6_x` keep resources in local arrays and choose among them, which no runtime takes. Linking sees through it.
; run: compile -T cs_6_0
; input: u0 0 0
; input: u1 0 0
; expect: u0 0 7
; expect: u1 7 0
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }
%struct.RWByteAddressBuffer = type { i32 }

@results = external global [2 x %dx.types.Handle], align 4

define void @main() {
  %kept = alloca [1 x [1 x %dx.types.Handle]], align 4
  %at = getelementptr inbounds [1 x [1 x %dx.types.Handle]], [1 x [1 x %dx.types.Handle]]* %kept, i32 0, i32 0, i32 0
  %first = load %dx.types.Handle, %dx.types.Handle* getelementptr inbounds ([2 x %dx.types.Handle], [2 x %dx.types.Handle]* @results, i32 0, i32 0), align 4
  %second = load %dx.types.Handle, %dx.types.Handle* getelementptr inbounds ([2 x %dx.types.Handle], [2 x %dx.types.Handle]* @results, i32 0, i32 1), align 4
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %is_zero = icmp eq i32 %id, 0
  %chosen = select i1 %is_zero, %dx.types.Handle %second, %dx.types.Handle %first
  store %dx.types.Handle %chosen, %dx.types.Handle* %at, align 4
  %resource = load %dx.types.Handle, %dx.types.Handle* %at, align 4
  %plain = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %resource)
  %handle = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %plain, %dx.types.ResourceProperties { i32 4107, i32 0 })
  %offset = shl i32 %id, 2
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %handle, i32 %offset, i32 undef, i32 7, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32) nounwind readnone
declare %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32, %dx.types.Handle) nounwind readonly
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) nounwind readnone
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32) nounwind

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.entryPoints = !{!6, !8}

!0 = !{i32 1, i32 8}
!1 = !{i32 0, i32 0}
!2 = !{!"lib", i32 6, i32 15}
!3 = !{null, !4, null, null}
!4 = !{!5}
!5 = !{i32 0, [2 x %struct.RWByteAddressBuffer]* bitcast ([2 x %dx.types.Handle]* @results to [2 x %struct.RWByteAddressBuffer]*), !"results", i32 0, i32 0, i32 2, i32 11, i1 false, i1 false, i1 false, null}
!6 = !{null, !"", null, !3, !7}
!7 = !{i32 0, i64 8589934608}
!8 = !{void ()* @main, !"main", null, null, !9}
!9 = !{i32 8, i32 5, i32 4, !10}
!10 = !{i32 2, i32 1, i32 1}
