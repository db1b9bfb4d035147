; A driver reads an index that is not marked non-uniform from one lane only.

; --- lanes leave a loop in different rounds
; run: compile -T cs_6_0
; check: i1 true)
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
start:
  %thread = call i32 @llvm.dx.thread.id(i32 0)
  br label %count
count:
  %index = phi i32 [ 0, %start ], [ %next, %count ]
  %next = add i32 %index, 1
  %goes_on = icmp ult i32 %next, %thread
  br i1 %goes_on, label %count, label %use
use:
  %buffer = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 %index, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %buffer, i32 0)
  store i32 1, ptr %to
  ret void
}

; --- the id of a group is uniform
; run: compile -T cs_6_0
; check-not: i1 true)
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
start:
  %thread = call i32 @llvm.dx.thread.id(i32 0)
  %group = call i32 @llvm.dx.group.id(i32 0)
  %buffer = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 %group, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %buffer, i32 0)
  store i32 1, ptr %to
  ret void
}

; --- HLSL promises that an unmarked index is uniform
; run: compile -T cs_6_0
; check-not: i1 true)
!llvm.ident = !{!0}
!dx.valver = !{!1}
!0 = !{!"clang version 22.1.0"}
!1 = !{i32 1, i32 8}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
start:
  %thread = call i32 @llvm.dx.thread.id(i32 0)
  %buffer = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 %thread, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %buffer, i32 0)
  store i32 1, ptr %to
  ret void
}

; --- a mark in HLSL passes through a branch
; run: compile -T cs_6_0
; check: i1 true)
!llvm.ident = !{!0}
!dx.valver = !{!1}
!0 = !{!"clang version 22.1.0"}
!1 = !{i32 1, i32 8}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
start:
  %thread = call i32 @llvm.dx.thread.id(i32 0)
  %marked = call i32 @llvm.dx.resource.nonuniformindex(i32 %thread)
  br label %count
count:
  %index = phi i32 [ 0, %start ], [ %next, %count ]
  %next = add i32 %index, 1
  %goes_on = icmp ult i32 %next, %marked
  br i1 %goes_on, label %count, label %use
use:
  %buffer = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 %index, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %buffer, i32 0)
  store i32 1, ptr %to
  ret void
}

; --- a handle that is never set
; run: compile -T cs_6_0
@holder = internal global target("dx.RawBuffer", i8, 1, 0) zeroinitializer
define void @main(ptr %out) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %buffer = load target("dx.RawBuffer", i8, 1, 0), ptr @holder
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %buffer, i32 0)
  %value = load i32, ptr %from ; error: pointer.unset
  store i32 %value, ptr %out
  ret void
}
