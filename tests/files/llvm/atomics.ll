; A driver may hoist, merge or cache a plain access, so atomic ones become atomic operations, and fences need coherent buffers.

; --- a flag is awaited, and the data behind it is read
; run: compile -T cs_6_0
; input: u0 1 42 0
; expect: u0 1 42 42
; check: AtomicBinOp
; check: i32 11, i1 true
define void @main(ptr %p) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  br label %wait
wait:
  %flag = load atomic i32, ptr %p monotonic, align 4
  %is_clear = icmp eq i32 %flag, 0
  br i1 %is_clear, label %wait, label %done
done:
  fence acquire
  %from = getelementptr inbounds i32, ptr %p, i32 1
  %data = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %p, i32 2
  store atomic i32 %data, ptr %to monotonic, align 4
  ret void
}

; --- only a volatile access makes its buffer coherent without a fence
; run: compile -T cs_6_0
; check: !"u0", i32 0, i32 0, i32 1, i32 11, i1 false
; check: !"u1", i32 0, i32 1, i32 1, i32 11, i1 true
define void @main(ptr %plain, ptr %watched) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %seen = load volatile i32, ptr %watched
  store i32 %seen, ptr %plain
  ret void
}

; --- floats, bytes and halves of words
; run: compile -T cs_6_0
; input: u0 f32 1.5 u8 1 2 3 4 u32 0 0
; expect: u0 f32 1.5 u8 1 9 3 4 u32 0x0403 f32 1.5
; check-not: BufferStore
define void @main(ptr %p) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %number = load atomic float, ptr %p monotonic, align 4
  %byte = getelementptr inbounds i8, ptr %p, i32 5
  store atomic i8 9, ptr %byte monotonic, align 1
  %upper = getelementptr inbounds i8, ptr %p, i32 6
  %half = load atomic i16, ptr %upper monotonic, align 2
  %wide = zext i16 %half to i32
  %third = getelementptr inbounds i32, ptr %p, i32 2
  store atomic i32 %wide, ptr %third monotonic, align 4
  %fourth = getelementptr inbounds i32, ptr %p, i32 3
  store atomic float %number, ptr %fourth monotonic, align 4
  ret void
}

; --- group-shared memory needs operations, and a thread's own does not
; run: compile -T cs_6_0
; expect: u0 12
; check: atomicrmw xchg
; check: atomicrmw or
@flag = addrspace(3) global i32 undef
define void @main(ptr %out) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %own = alloca i32
  store atomic i32 5, ptr %own monotonic, align 4
  store atomic i32 7, ptr addrspace(3) @flag monotonic, align 4
  %a = load atomic i32, ptr %own monotonic, align 4
  %b = load atomic i32, ptr addrspace(3) @flag monotonic, align 4
  %sum = add i32 %a, %b
  store i32 %sum, ptr %out
  ret void
}

; --- two halves would tear
; run: compile -T cs_6_0
define void @main(ptr %p) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  store atomic i64 1, ptr %p monotonic, align 8 ; error: model.too-old
  ret void
}

; --- so would a misaligned word
; run: compile -T cs_6_6
define void @main(ptr %p) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  store atomic i32 1, ptr %p monotonic, align 2 ; error: ir.unsupported
  ret void
}

; --- two widths on one buffer, and no claim beyond a word's alignment
; run: compile -T cs_6_6
; input: u0 u64 0xffffffff 5 0
; expect: u0 u64 0x100000001 9 0x1fffffffe
; check: i8 1, i32 4)
define void @main(ptr %p) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %old = atomicrmw add ptr %p, i64 2 monotonic
  %second = getelementptr inbounds i64, ptr %p, i32 1
  %ignored = atomicrmw add ptr %second, i32 4 monotonic
  %twice = shl i64 %old, 1
  %third = getelementptr inbounds i64, ptr %p, i32 2
  store i64 %twice, ptr %third, align 8
  ret void
}
