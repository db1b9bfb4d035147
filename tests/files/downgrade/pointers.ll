; A pointer gets its type from where it comes from or how it is used. Each use that disagrees gets a cast.
; --- a phi of two types casts in the block that its value comes from, once for two edges
; run: as --emit bitcode
define float @merge(i32 %way, ptr %given) {
entry:
  %own = alloca [2 x i32]
  switch i32 %way, label %other [ i32 0, label %join
                                  i32 1, label %join ]
other:
  store i16 1, ptr %given
  br label %join
join:
  %either = phi ptr [ %own, %entry ], [ %own, %entry ], [ %given, %other ]
  %value = load float, ptr %either
  ret float %value
}

; --- pointers in memory, in results and in calls through a pointer point to bytes
; run: as --emit bitcode
@table = constant [2 x ptr] [ptr @first, ptr null]
define ptr @first(ptr %node) {
  %next = getelementptr { i32, ptr }, ptr %node, i32 0, i32 1
  %is_last = icmp eq ptr %next, %node
  %chosen = select i1 %is_last, ptr null, ptr %next
  ret ptr %chosen
}
define void @through(<2 x i32> %lanes) {
  %callee = load ptr, ptr @table
  %found = call ptr %callee(ptr byval(i64) @table)
  %many = getelementptr float, ptr %found, <2 x i32> %lanes
  %one = extractelement <2 x ptr> %many, i32 0
  ret void
}
