; A model limits what reaches the driver, not the source: these expansions compute what the newer operations do.
; run: compile -T cs_6_0
; twin: inputs/older-models.hlsl -T cs_6_7
; check-not: pack4x8
; check-not: quadVote
; check-not: isHelperLane
; input: t0 0x1 0x100 0x10000 0x1000000 0xff 0x80808080 0x7f7f7f7f 0x1020304
; expect: u0 0x80000c6 0x8c006 0xc00806 0xc000000e 0xf80017b8 0x10101000 0xefefefb8 0xe19a5308
%dx.types.fouri32 = type { i32, i32, i32, i32 }
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %given = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.given(i32 0, i32 0, i32 1, i32 0, ptr null)
  %results = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.results(i32 0, i32 0, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %from = call ptr @llvm.dx.resource.getpointer.tdx.given(target("dx.RawBuffer", i32, 0, 0) %given, i32 %id)
  %word = load i32, ptr %from
  %signed = call %dx.types.fouri32 @dx.op.unpack4x8.i32(i32 219, i8 1, i32 %word)
  %bytes = call %dx.types.fouri32 @dx.op.unpack4x8.i32(i32 219, i8 0, i32 %word)
  %s0 = extractvalue %dx.types.fouri32 %signed, 0
  %t0 = mul i32 %s0, 3
  %b0 = extractvalue %dx.types.fouri32 %bytes, 0
  %s1 = extractvalue %dx.types.fouri32 %signed, 1
  %t1 = mul i32 %s1, 3
  %b1 = extractvalue %dx.types.fouri32 %bytes, 1
  %s2 = extractvalue %dx.types.fouri32 %signed, 2
  %t2 = mul i32 %s2, 3
  %b2 = extractvalue %dx.types.fouri32 %bytes, 2
  %s3 = extractvalue %dx.types.fouri32 %signed, 3
  %t3 = mul i32 %s3, 3
  %b3 = extractvalue %dx.types.fouri32 %bytes, 3
  %sclamp = call i32 @dx.op.pack4x8.i32(i32 220, i8 2, i32 %t0, i32 %t1, i32 %t2, i32 %t3)
  %uclamp = call i32 @dx.op.pack4x8.i32(i32 220, i8 1, i32 %t0, i32 %t1, i32 %t2, i32 %t3)
  %plain = call i32 @dx.op.pack4x8.i32(i32 220, i8 0, i32 %b3, i32 %b2, i32 %b1, i32 %b0)
  %thrice = mul i32 %sclamp, 3
  %fivefold = mul i32 %uclamp, 5
  %clamps = add i32 %thrice, %fivefold
  %packs = add i32 %clamps, %plain
  %low = and i32 %id, 7
  %is_one = icmp eq i32 %low, 1
  %not_six = icmp ne i32 %id, 6
  %any = call i1 @dx.op.quadVote.i1(i32 222, i1 %is_one, i8 0)
  %all = call i1 @dx.op.quadVote.i1(i32 222, i1 %not_six, i8 1)
  %helper = call i1 @dx.op.isHelperLane.i1(i32 221)
  %four = select i1 %any, i32 4, i32 0
  %two = select i1 %all, i32 2, i32 0
  %one = zext i1 %helper to i32
  %high = mul i32 %packs, 8
  %votes = add i32 %four, %two
  %bits = add i32 %votes, %one
  %result = add i32 %high, %bits
  %to = call ptr @llvm.dx.resource.getpointer.tdx.results(target("dx.RawBuffer", i32, 1, 0) %results, i32 %id)
  store i32 %result, ptr %to
  ret void
}
declare %dx.types.fouri32 @dx.op.unpack4x8.i32(i32, i8, i32)
declare i32 @dx.op.pack4x8.i32(i32, i8, i32, i32, i32, i32)
declare i1 @dx.op.quadVote.i1(i32, i1, i8)
declare i1 @dx.op.isHelperLane.i1(i32)
