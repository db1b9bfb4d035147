; Memory is bytes to the input, but DXIL has typed arrays, and resources that move up to four words at a time.

; --- neighbours-merge
; run: compile -T cs_6_2
; check: i8 15, i32 4
; check: i8 3, i32 4
; input: u0 1..7
; expect: u0 1..7 1..7 @168 1..7
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %out = call target("dx.RawBuffer", [6 x i32], 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [6 x i32], 1, 0) %out, i32 0)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [6 x i32], 1, 0) %out, i32 %id)
  %all = load [6 x i32], ptr %from
  store [6 x i32] %all, ptr %to
  ret void
}

; --- a-store-separates-loads
; The two elements may be the same one, so the second load must not join the first.
; run: compile -T cs_6_2
; input: u0 5 9 0*4
; expect: u0 5 5
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %out = call target("dx.RawBuffer", [6 x i32], 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [6 x i32], 1, 0) %out, i32 0)
  %other = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [6 x i32], 1, 0) %out, i32 %id)
  %second = getelementptr i8, ptr %first, i32 4
  %a = load i32, ptr %first
  %to = getelementptr i8, ptr %other, i32 4
  store i32 %a, ptr %to
  %b = load i32, ptr %second
  store i32 %b, ptr %other
  ret void
}

; --- part-of-a-texel
; A texel is written whole, so the other components are read first.
; run: compile -T cs_6_2
; check: bufferLoad
; input: u0 f32 10..42
; expect: u0 f32 10 1 12 13  14 1 16 17 @112 38 1 40 41
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %out = call target("dx.TypedBuffer", <4 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %texel = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %out, i32 %id)
  %to = getelementptr i8, ptr %texel, i32 4
  store float 1.0, ptr %to
  ret void
}

; --- byte-of-a-buffer
; Another thread may write the neighbouring byte, so the word is changed with atomics.
; run: compile -T cs_6_2
; check: atomicBinOp
; input: u0 u8 0xF8*12
; expect: u0 u8 7*8 0xF8*4
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %out = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %out, i32 %id)
  store i8 7, ptr %to
  ret void
}

; --- byte-table
; run: compile -T cs_6_2
; expect: u0 0x33 0x31 0x34 0x31 0x35 0x39 0x32 0x36
@digits = private constant [8 x i8] c"31415926"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %index = and i32 %id, 7
  %from = getelementptr i8, ptr @digits, i32 %index
  %digit = load i8, ptr %from
  %result = zext i8 %digit to i32
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  store i32 %result, ptr %to
  ret void
}

; --- punned-variable
; run: compile -T cs_6_2
; check-not: alloca
; expect: u0 0 0x3FF00000 0x40000000 0x40080000 0x40100000 0x40140000 0x40180000 0x401C0000
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %cell = alloca double
  %real = uitofp i32 %id to double
  store double %real, ptr %cell
  %upper = getelementptr i8, ptr %cell, i32 4
  %result = load i32, ptr %upper
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  store i32 %result, ptr %to
  ret void
}

; --- constant-stores-make-a-table
; run: compile -T cs_6_2
; check-not: alloca
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %primes = alloca [4 x i32]
  store [4 x i32] [i32 2, i32 3, i32 5, i32 7], ptr %primes
  %from = getelementptr i32, ptr %primes, i32 %id
  %result = load i32, ptr %from
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  store i32 %result, ptr %to
  ret void
}

; --- constant-index-out-of-bounds
; The validator refuses such an index, even where no thread would reach it.
; run: compile -T cs_6_2
@few = addrspace(3) global [4 x i32] undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %result = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @few, i32 9)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  store i32 %result, ptr %to
  ret void
}

; --- a-constant-word-beside-shared-64-bit-numbers
; Writing half of a 64-bit element would take atomics that this model lacks.
; run: compile -T cs_6_0
; check-not: atomicrmw
@tally = addrspace(3) global { [2 x i64], i32 } undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,1,1" {
  %id = call i32 @llvm.dx.thread.id.in.group(i32 0)
  store i32 1, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @tally, i32 16)
  %from = getelementptr i64, ptr addrspace(3) @tally, i32 %id
  %sum = load i64, ptr addrspace(3) %from
  %out = call target("dx.RawBuffer", i64, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i64, 1, 0) %out, i32 %id)
  store i64 %sum, ptr %to
  ret void
}
