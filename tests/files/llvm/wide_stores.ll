; Other readers of DXIL have seen only DXC's forms: at most 16 bytes in one merged store, a double stored as a double, and
; words where the source copies a pair of them as an unaligned integer.
; run: compile -E main --threads 1,1,1
; check: rawBufferStore.f64
; check-not: splitDouble
; check-not: rawBufferLoad.i64
; check-not: i8 7,
; input: u0 u32 @48 5 6
; expect: u0 f64 1.5 u64 7 8 9 u32 5 6
target triple = "dxil-pc-shadermodel6.3-compute"

define void @main(ptr %buffer) {
  %source = getelementptr inbounds i8, ptr %buffer, i32 48
  %pair = load i64, ptr %source, align 1
  store { double, i64, i64, i64 } { double 1.5, i64 7, i64 8, i64 9 }, ptr %buffer, align 8
  %copy = getelementptr inbounds i8, ptr %buffer, i32 32
  store i64 %pair, ptr %copy, align 1
  ret void
}
