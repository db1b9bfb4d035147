; Pointers are traced back to variables and buffers, whatever types the code reads them with.
; --- a kernel follows its module's layout
; run: compile --target dxil-pc-shadermodel6.2-compute -E main --threads 8,1,1
; check: , 24
; input: u0 0*36
; expect: u0 0*4 7 0*5 7 0*5 7 0*5 7 0*5 7 0*7
target datalayout = "e-p:64:64-i64:64"
target triple = "x86_64-unknown-linux-gnu"
define void @main(ptr %out) {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %index = zext i32 %id to i64
  %at = getelementptr { i8, ptr, i32 }, ptr %out, i64 %index, i32 2
  %fits = icmp ult i32 %id, 5
  br i1 %fits, label %inside, label %panic
panic:
  call void @fail(ptr @place)
  unreachable
inside:
  store i32 7, ptr %at
  ret void
}
declare void @fail(ptr) noreturn
@place = constant { ptr, i64 } { ptr @fail, i64 3 }
; --- a loop between two pointers
; run: compile -T cs_6_0 -E main --threads 8,1,1
; wave: 8
; input: u0 3 0*4
; expect: u0 1 1 1 0 0
define void @main(ptr %out) {
entry:
  %count = load i32, ptr %out
  %end = getelementptr i32, ptr %out, i32 %count
  br label %loop
loop:
  %at = phi ptr [ %out, %entry ], [ %next, %loop ]
  store i32 1, ptr %at
  %next = getelementptr i8, ptr %at, i32 4
  %done = icmp eq ptr %next, %end
  br i1 %done, label %exit, label %loop, !llvm.loop !0
exit:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
; --- an argument by value is a copy
; run: compile -T cs_6_0 -E main --threads 8,1,1
; check: i32 5,
; expect: u0 5
define void @main(ptr %out) {
  %own = alloca i32
  store i32 5, ptr %own
  call void @spoil(ptr byval(i32) %own)
  %kept = load i32, ptr %own
  store i32 %kept, ptr %out
  ret void
}
define internal void @spoil(ptr byval(i32) %copy) {
  store i32 0, ptr %copy
  ret void
}
; --- a table of pointers
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %which = and i32 %id, 1
  %entry = getelementptr ptr, ptr @table, i32 %which
  %chosen = load ptr, ptr %entry
  %value = load i32, ptr %chosen
  store i32 %value, ptr %out
  ret void
}
@numbers = constant [3 x i32] [i32 10, i32 20, i32 30]
@table = constant [2 x ptr] [ptr getelementptr (i32, ptr @numbers, i32 2), ptr @numbers]
; --- a constructor runs first
; run: compile -T cs_6_0 -E main --threads 8,1,1
; check: i32 9,
; expect: u0 9
define void @main(ptr %out) {
  %value = load i32, ptr @state
  store i32 %value, ptr %out
  ret void
}
@state = internal global i32 1
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr null }]
define internal void @start() {
  store i32 9, ptr @state
  ret void
}
; --- an ordering takes fences
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %old = atomicrmw add ptr addrspace(3) @count, i32 1 monotonic
  %swap = cmpxchg ptr %out, i32 0, i32 %old release monotonic
  ret void
}
@count = addrspace(3) global i32 undef
; --- masked lanes are not touched
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %odd = trunc i32 %id to i1
  %mask = insertelement <2 x i1> zeroinitializer, i1 %odd, i32 1
  %lanes = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %out, <2 x i1> %mask, <2 x i32> <i32 3, i32 4>)
  call void @llvm.masked.store.v2i32.p0(<2 x i32> %lanes, ptr %out, <2 x i1> <i1 1, i1 1>)
  ret void
}
; --- a wave operation stays in the loop of its token
; run: compile -T cs_6_0 -E main --threads 8,1,1
; check: dx.break.cond
; wave: 8
; expect: u0 8
define void @main(ptr %out) {
  %entry = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %entry) ]
  %first = call i1 @llvm.dx.wave.is.first.lane() [ "convergencectrl"(token %turn) ]
  br i1 %first, label %exit, label %loop
exit:
  %inside = call i32 @llvm.dx.wave.active.countbits(i1 true) [ "convergencectrl"(token %turn) ]
  %outside = call i32 @llvm.dx.wave.reduce.usum.i32(i32 %inside) [ "convergencectrl"(token %entry) ]
  store i32 %outside, ptr %out
  ret void
}
