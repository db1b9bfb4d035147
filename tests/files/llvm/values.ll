; Vectors, aggregates and integers of any width become the scalars that DXIL has.
; --- odd widths wrap and keep their sign
; run: compile -T cs_6_0 -E main --threads 8,1,1
; wave: 8
; input: u0 0x1234
; expect: u0 -34
define void @main(ptr %out) {
  %x = load i8, ptr %out
  %sum = add i8 %x, 100
  %half = sdiv i8 %sum, 3
  %wide = sext i8 %half to i32
  store i32 %wide, ptr %out
  ret void
}
; --- a product of 128 bits
; run: compile -T cs_6_0 -E main --threads 8,1,1
; check: i32 0, i32 -1, i32 -1, i32 -1, i8 15
; expect: u0 0 -1 -1 -1
define void @main(ptr %out) {
  %product = mul i128 18446744073709551615, 18446744073709551615
  %shifted = ashr i128 %product, 33
  store i128 %shifted, ptr %out
  ret void
}
; --- bits are regrouped, the lowest first
; run: compile -T cs_6_0 -E main --threads 8,1,1
; check: i32 4673,
define void @main(ptr %out) {
  %mask = bitcast <4 x i1> <i1 1, i1 0, i1 1, i1 1> to i4
  %word = zext i4 %mask to i32
  %halves = bitcast i32 305419896 to <2 x i16>
  %high = extractelement <2 x i16> %halves, i32 1
  %other = zext i16 %high to i32
  %sum = add i32 %word, %other
  store i32 %sum, ptr %out
  ret void
}
; --- booleans share a byte in memory
; run: compile -T cs_6_0 -E main --threads 8,1,1
; check: i32 35,
define void @main(ptr %out) {
  %cell = alloca <8 x i1>
  store <8 x i1> <i1 1, i1 1, i1 0, i1 0, i1 0, i1 1, i1 0, i1 0>, ptr %cell
  %byte = load i8, ptr %cell
  %word = zext i8 %byte to i32
  store i32 %word, ptr %out
  ret void
}
; --- lanes by a variable index
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(ptr %out) {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %old = load <3 x float>, ptr %out
  %new = insertelement <3 x float> %old, float 1.0, i32 %id
  %turned = shufflevector <3 x float> %new, <3 x float> poison, <3 x i32> <i32 2, i32 0, i32 1>
  %lane = extractelement <3 x float> %turned, i32 %id
  store float %lane, ptr %out
  ret void
}
; --- a struct by value
; run: compile -T cs_6_0 -E main --threads 8,1,1
; wave: 8
; input: u0 f32 5 6 7
; expect: u0 f32 2 7 7
define void @main(ptr %out) {
  %pair = load { i32, [2 x float] }, ptr %out
  %changed = insertvalue { i32, [2 x float] } %pair, float 2.0, 1, 0
  %floats = extractvalue { i32, [2 x float] } %changed, 1
  store [2 x float] %floats, ptr %out
  ret void
}
; --- matrices lie column by column
; run: compile -T cs_6_0 -E main --threads 8,1,1
; check: i32 21, i32 43, i32 65,
; expect: u0 21 43 65
define void @main(ptr %out) {
  %turned = call <6 x i32> @llvm.matrix.transpose.v6i32(<6 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6>, i32 2, i32 3)
  %product = call <3 x i32> @llvm.matrix.multiply.v3i32.v6i32.v2i32(<6 x i32> %turned, <2 x i32> <i32 1, i32 10>, i32 3, i32 2, i32 1)
  store <3 x i32> %product, ptr %out
  ret void
}
; --- lanes are rearranged and reduced
; run: compile -T cs_6_0 -E main --threads 8,1,1
; check: i32 2, i32 -9, i32 1, i32 3, i8 15
define void @main(ptr %out) {
  %steps = call <4 x i32> @llvm.stepvector.v4i32()
  %back = call <4 x i32> @llvm.vector.reverse.v4i32(<4 x i32> %steps)
  %spliced = call <4 x i32> @llvm.vector.splice.v4i32(<4 x i32> %steps, <4 x i32> %back, i32 -1)
  %mixed = call <8 x i32> @llvm.vector.interleave2.v8i32(<4 x i32> %spliced, <4 x i32> %steps)
  %part = call <4 x i32> @llvm.vector.extract.v4i32.v8i32(<8 x i32> %mixed, i64 4)
  %least = call i32 @llvm.vector.reduce.smin.v2i32(<2 x i32> <i32 5, i32 -9>)
  %result = insertelement <4 x i32> %part, i32 %least, i32 1
  store <4 x i32> %result, ptr %out
  ret void
}
; --- powers and rounding
; run: compile -T cs_6_0 -E main --threads 8,1,1
; expect: u0 f32 -0.125 -3 i32 9 -24
define void @main(ptr %out) {
  %cube = call float @llvm.powi.f32.i32(float -2.0, i32 -3)
  %away = call float @llvm.round.f32(float -2.5)
  %whole = call i32 @llvm.lround.i32.f32(float 6.5)
  %carryless = call i32 @llvm.clmul.i32(i32 %whole, i32 3)
  %quotient = call i32 @llvm.sdiv.fix.i32(i32 -48, i32 32, i32 4)
  %a = insertvalue { float, float, i32, i32 } poison, float %cube, 0
  %b = insertvalue { float, float, i32, i32 } %a, float %away, 1
  %c = insertvalue { float, float, i32, i32 } %b, i32 %carryless, 2
  %d = insertvalue { float, float, i32, i32 } %c, i32 %quotient, 3
  store { float, float, i32, i32 } %d, ptr %out
  ret void
}
; --- only fast operations may be rewritten
; run: compile -T cs_6_0 -E main --threads 8,1,1
; check: fadd float
; check: fmul fast float
; run: compile -T cs_6_0 -E main --threads 8,1,1 --strict-float
; check-not: fast
define void @main(ptr %out) {
  %x = load float, ptr %out
  %exact = fadd float %x, 0.0
  %loose = fmul fast float %exact, 3.0
  store float %loose, ptr %out
  ret void
}
