; Translators take only a word as a selector. A wider one is narrowed so that its upper half still counts.

; --- small-cases
; run: compile -T cs_6_0
; check: switch i32
; input: u0 i64 5
; expect: u0 i64 2
; input: u0 i64 0x100000005
; expect: u0 i64 0x100000005
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %out = call target("dx.RawBuffer", i64, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i64, 1, 0) %out, i32 0)
  %state = load i64, ptr %to
  switch i64 %state, label %done [ i64 0, label %first
                                   i64 5, label %second ]
first:
  store i64 1, ptr %to
  br label %done
second:
  store i64 2, ptr %to
  br label %done
done:
  ret void
}

; --- a-case-beyond-a-word
; run: compile -T cs_6_0
; check: switch i32
; input: u0 i64 -1
; expect: u0 i64 1
; input: u0 i64 0xFFFFFFFF
; expect: u0 i64 0xFFFFFFFF
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %out = call target("dx.RawBuffer", i64, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i64, 1, 0) %out, i32 0)
  %state = load i64, ptr %to
  switch i64 %state, label %done [ i64 -1, label %first
                                   i64 5, label %second ]
first:
  store i64 1, ptr %to
  br label %done
second:
  store i64 2, ptr %to
  br label %done
done:
  ret void
}
