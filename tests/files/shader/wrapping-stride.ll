; Without `inbounds`, an offset is right only in its low 32 bits, so the index cannot be read off the product.

; --- the product wraps
; run: compile -T cs_6_0
; input: u0 0x40000002
; expect: u0 30
@table = internal constant [4 x i32] [i32 10, i32 20, i32 30, i32 40]
define void @main(ptr %io) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %index = load i32, ptr %io
  %from = getelementptr i32, ptr @table, i32 %index
  %value = load i32, ptr %from
  store i32 %value, ptr %io
  ret void
}

; --- the sum with a constant wraps
; run: compile -T cs_6_0
; input: u0 0x20000003
; expect: u0 40
@table = internal constant [4 x i32] [i32 10, i32 20, i32 30, i32 40]
define void @main(ptr %io) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %index = load i32, ptr %io
  %far = getelementptr i8, ptr @table, i32 2147483648
  %from = getelementptr i32, ptr %far, i32 %index
  %value = load i32, ptr %from
  store i32 %value, ptr %io
  ret void
}
