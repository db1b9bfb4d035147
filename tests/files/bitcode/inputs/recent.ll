; A compute shader with what came after LLVM 15: target types, bundles, debug records, ranges and newer flags.
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.0-unknown-shadermodel6.0-compute"

@name = private constant [4 x i8] c"Out\00"
@steps = internal constant [4 x <2 x float>] [<2 x float> splat (float 1.5), <2 x float> splat (float 2.5), <2 x float> zeroinitializer, <2 x float> <float 3.0, float 4.0>], align 8

define internal range(i32 0, 256) i32 @low(i32 range(i32 -4, 1000) %x, i128 range(i128 0, 18446744073709551617) %unused) memory(none) {
  %byte = trunc nuw i32 %x to i8
  %wide = zext nneg i8 %byte to i32
  ret i32 %wide
}

define internal void @clear(ptr initializes((0, 2), (3, 4)) dead_on_unwind writable %cell) memory(argmem: write) {
  store i32 0, ptr %cell, align 4
  ret void
}

define void @main() convergent "hlsl.numthreads"="8,1,1" "hlsl.shader"="compute" !dbg !4 {
  %token = call token @llvm.experimental.convergence.entry()
  %cell = alloca i32, align 4
    #dbg_declare(ptr %cell, !6, !DIExpression(), !7)
    #dbg_label(!8, !7)
  call void @clear(ptr %cell), !dbg !7
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i32_1_0t(i32 0, i32 1, i32 1, i32 0, ptr @name)
  %id = call i32 @llvm.dx.thread.id(i32 0), !dbg !7
    #dbg_value(i32 %id, !6, !DIExpression(), !7)
    #dbg_value(i32 5, !6, !DIExpression(), !7)
  %low = call i32 @low(i32 %id, i128 1), !dbg !7
  %even = shl i32 %low, 1
  %odd = or disjoint i32 %even, 1
  %row = and i32 %id, 3
  %at = getelementptr inbounds nuw [4 x <2 x float>], ptr @steps, i32 0, i32 %row, i32 1
  %step = load float, ptr %at, align 4
  %last = load float, ptr getelementptr inbounds nuw (i8, ptr @steps, i32 28), align 4
  %both = fmul reassoc contract afn float %step, %last
  %whole = fptoui float %both to i32
  %sum = add i32 %odd, %whole
  %first = call i32 @llvm.dx.wave.readlane.i32(i32 %sum, i32 0) [ "convergencectrl"(token %token) ]
  %zero = load i32, ptr %cell, align 4
  %result = xor i32 %first, %zero
  %to = call ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_i32_1_0t(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id) [ "convergencectrl"(token %token) ]
  store i32 %result, ptr %to, align 4
  ret void
}

declare token @llvm.experimental.convergence.entry()
declare target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i32_1_0t(i32, i32, i32, i32, ptr)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_i32_1_0t(target("dx.RawBuffer", i32, 1, 0), i32) convergent
declare i32 @llvm.dx.thread.id(i32)
declare i32 @llvm.dx.wave.readlane.i32(i32, i32) convergent

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "recent.hlsl", directory: "shaders")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{})
!5 = !DIBasicType(name: "uint", size: 32, encoding: DW_ATE_unsigned)
!6 = !DILocalVariable(name: "id", scope: !4, file: !1, line: 2, type: !5)
!7 = !DILocation(line: 2, column: 3, scope: !4)
!8 = !DILabel(scope: !4, name: "start", file: !1, line: 2)
