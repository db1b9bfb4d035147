; Debug info follows the code through inlining and scalarising.
; --- each inlined copy has a chain of its own, and a vector becomes pieces
; run: compile -g
; run: compile
; check-not: Debug Info Version
target triple = "dxil-unknown-shadermodel6.3-library"
define internal float @square(float %x) !dbg !11 {
    #dbg_value(float %x, !12, !DIExpression(), !13)
  %product = fmul float %x, %x, !dbg !13
  ret float %product, !dbg !13
}
define float @length(float %a, float %b) !dbg !5 {
  %half = insertelement <2 x float> poison, float %a, i32 0
  %both = insertelement <2 x float> %half, float %b, i32 1
    #dbg_value(<2 x float> %both, !6, !DIExpression(), !7)
  %first = call float @square(float %a), !dbg !7
  %second = call float @square(float %b), !dbg !7
  %sum = fadd float %first, %second, !dbg !7
  ret float %sum
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "length.c", directory: ".", source: "the text\0A")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!4 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 64, flags: DIFlagVector, elements: !{!DISubrange(count: 2)})
!5 = distinct !DISubprogram(name: "length", file: !1, line: 5, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocalVariable(name: "both", scope: !5, type: !4)
!7 = !DILocation(line: 6, column: 3, scope: !5)
!11 = distinct !DISubprogram(name: "square", file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!12 = !DILocalVariable(name: "x", arg: 1, scope: !11, type: !3)
!13 = !DILocation(line: 2, column: 10, scope: !11)

; --- a declared variable follows its stores, and is unknown while its value is optimised away
; run: compile -g
target triple = "dxil-unknown-shadermodel6.3-library"
define i32 @count(i32 %n, i1 %again) !dbg !5 {
entry:
  %cell = alloca i32
  store i32 %n, ptr %cell
    #dbg_declare(ptr %cell, !6, !DIExpression(), !7)
  %next = mul i32 %n, 3, !dbg !7
  %dead = add i32 %n, 9, !dbg !8
  store i32 %dead, ptr %cell, !dbg !8
  %even = shl i32 %next, 1, !dbg !8
  store i32 7, ptr %cell, !dbg !8
  ret i32 %even, !dbg !8
}
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "count.c", directory: ".")
!5 = distinct !DISubprogram(name: "count", file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocalVariable(name: "cell", scope: !5, type: !DIDerivedType(tag: DW_TAG_typedef, name: "index", baseType: !DIBasicType(name: "int", size: 32)))
!7 = !DILocation(line: 2, scope: !5)
!8 = !DILocation(line: 3, scope: !5)

; --- a wrapper without debug info stands for what it runs last, and the rest is inlined into that
; run: compile -g
target triple = "dxil-unknown-shadermodel6.0-compute"
define internal void @prepare() !dbg !2 {
  call void @llvm.dx.group.memory.barrier.with.group.sync(), !dbg !DILocation(line: 2, scope: !2)
  ret void
}
define internal void @work() !dbg !3 {
  call void @llvm.dx.all.memory.barrier(), !dbg !DILocation(line: 8, scope: !3)
  ret void
}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,1,1" {
  call void @prepare()
  call void @work()
  ret void
}
declare void @llvm.dx.group.memory.barrier.with.group.sync()
declare void @llvm.dx.all.memory.barrier()
!llvm.dbg.cu = !{!0}
!dx.source.mainFileName = !{!4}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "work.hlsl", directory: ".")
!2 = distinct !DISubprogram(name: "prepare", file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!3 = distinct !DISubprogram(name: "work", file: !1, line: 7, spFlags: DISPFlagDefinition, unit: !0)
!4 = !{!"work.hlsl"}
