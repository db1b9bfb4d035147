; Most of what bitcode can hold, in the text that every LLVM from 15 on reads. `make` turns it into bitcode.
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.6-unknown-shadermodel6.6-library"

%Light = type { <3 x float>, i32, ptr }
%Packed = type <{ i8, i64 }>
%"odd name" = type opaque

@shared = internal addrspace(3) global [4 x float] undef, align 16, !dbg !30
@table = private unnamed_addr constant [3 x i16] [i16 1, i16 -2, i16 3], align 2
@halves = constant <2 x half> <half 0xH3C00, half 0xHC000>, section "cold data"
@text = constant [4 x i8] c"a\FFc\00"
@bytes = constant [2 x i8] c"hi"
@light = hidden global %Light { <3 x float> <float 1.0, float poison, float -0.0>, i32 -2147483648, ptr @second }
@second = weak_odr global %Packed <{ i8 7, i64 -9223372036854775808 }>
@inner = global ptr getelementptr inbounds ([3 x i16], ptr @table, i32 0, i32 2)
@number = global i32 ptrtoint (ptr @light to i32)
@wide = global i128 -18446744073709551617
@extended = global x86_fp80 0xK4000C000000000000001
@empty = global [2 x %Light] zeroinitializer
@outside = external global %"odd name"
@other = alias %Light, ptr @light

declare void @fill(ptr sret(%Light) align 4, ptr nocapture readonly, i8 signext, ...) nounwind "mode"="fast" "bare"
declare float @pure(float) readnone nounwind
declare i32 @peek(ptr) argmemonly readonly
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.declare(metadata, metadata, metadata)

define <2 x float> @arithmetic(i32 %a, <2 x float> %v, double %d) {
  %sum = add nuw nsw i32 %a, 1
  %part = lshr exact i32 %sum, 2
  %rest = srem i32 %part, -7
  %real = sitofp i32 %rest to float
  %narrow = fptrunc double %d to float
  %product = fmul fast float %real, %narrow
  %quotient = fdiv nnan arcp float %product, 0x7FF8000000000000
  %negated = fneg nsz float %quotient
  %called = tail call float @pure(float %negated)
  %less = fcmp ninf olt float %called, 2.5
  %frozen = freeze i1 %less
  %lane = extractelement <2 x float> %v, i32 %a
  %changed = insertelement <2 x float> %v, float %lane, i64 1
  %four = shufflevector <2 x float> %v, <2 x float> %changed, <4 x i32> <i32 3, i32 undef, i32 0, i32 1>
  %two = shufflevector <4 x float> %four, <4 x float> poison, <2 x i32> zeroinitializer
  %chosen = select i1 %frozen, <2 x float> %two, <2 x float> <float 1.0, float 1.0>
  ret <2 x float> %chosen
}

define internal fastcc i32 @memory(ptr %out, i32 %index) {
  %local = alloca %Light, align 16
  %many = alloca i32, i32 %index, align 4
  call void (ptr, ptr, i8, ...) @fill(ptr sret(%Light) align 4 %local, ptr @text, i8 signext 1, i32 %index, ptr %many)
  %field = getelementptr inbounds %Light, ptr %local, i32 0, i32 1
  %loaded = load volatile i32, ptr %field, align 4, !range !40
  %cell = getelementptr [4 x float], ptr addrspace(3) @shared, i32 0, i32 %loaded
  %old = atomicrmw umax ptr addrspace(3) %cell, i32 %loaded acq_rel, align 4
  %pair = cmpxchg weak volatile ptr %out, i32 %old, i32 0 syncscope("singlethread") seq_cst monotonic, align 4
  %other = insertvalue { i32, i1 } %pair, i1 true, 1
  %seen = extractvalue { i32, i1 } %other, 0
  fence release
  store atomic i32 %seen, ptr %out release, align 4
  %again = load atomic i32, ptr %out acquire, align 4
  %peeked = call i32 @peek(ptr %out)
  ret i32 %again
}

; Block `%late` uses a value that the file defines after it.
define float @flow(i32 %n, float %x) !dbg !10 {
entry:
  %slot = alloca float, align 4
  call void @llvm.dbg.declare(metadata ptr %slot, metadata !15, metadata !DIExpression()), !dbg !20
  call void @llvm.dbg.value(metadata i32 %n, metadata !14, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 16)), !dbg !20
  br label %loop, !dbg !20
late:
  %twice = fadd float %next, %next, !dbg !21
  call void @llvm.dbg.value(metadata !DIArgList(float %twice, float %x), metadata !15, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)), !dbg !21
  ret float %twice, !dbg !21
loop:
  %value = phi nnan float [ %x, %entry ], [ %next, %loop ]
  %next = fsub float %value, 1.0, !dbg !22
  call void @llvm.dbg.value(metadata float %next, metadata !15, metadata !DIExpression()), !dbg !20
  switch i32 %n, label %loop [ i32 0, label %late
                               i32 -1, label %never ], !llvm.loop !41
never:
  unreachable
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!notes = !{!42}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "by hand", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !{!4}, globals: !{!30}, imports: !{!33})
!1 = !DIFile(filename: "flow.hlsl", directory: "shaders", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f")
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Mode", file: !1, line: 1, baseType: !5, size: 32, elements: !{!DIEnumerator(name: "Off", value: -3)})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!7 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Box", file: !1, line: 2, size: 160, flags: DIFlagTypePassByValue, elements: !{!8}, templateParams: !{!DITemplateTypeParameter(name: "T", type: !6), !DITemplateValueParameter(name: "N", type: !5, value: i32 4)}, identifier: "Box4")
!8 = !DIDerivedType(tag: DW_TAG_member, name: "cells", scope: !7, file: !1, line: 3, baseType: !9, size: 128, offset: 32, flags: DIFlagPublic)
!9 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 128, elements: !{!DISubrange(count: 4, lowerBound: -1)})
!10 = distinct !DISubprogram(name: "flow", linkageName: "flow", scope: !32, file: !1, line: 10, type: !11, scopeLine: 11, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !{!14, !15, !16})
!11 = !DISubroutineType(types: !{!6, !5, !6})
!12 = distinct !DILexicalBlock(scope: !10, file: !1, line: 12, column: 3)
!13 = distinct !DISubprogram(name: "step", scope: !1, file: !1, line: 5, type: !11, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !0, retainedNodes: !{})
!14 = !DILocalVariable(name: "n", arg: 1, scope: !10, file: !1, line: 10, type: !5)
!15 = !DILocalVariable(name: "value", scope: !12, file: !1, line: 13, type: !6, align: 32)
!16 = !DILabel(scope: !10, name: "again", file: !1, line: 14)
!20 = !DILocation(line: 13, column: 5, scope: !12)
!21 = !DILocation(line: 15, column: 9, scope: !DILexicalBlockFile(scope: !12, file: !1, discriminator: 2))
!22 = !DILocation(line: 6, column: 1, scope: !13, inlinedAt: !23)
!23 = distinct !DILocation(line: 14, column: 7, scope: !12)
!30 = !DIGlobalVariableExpression(var: !31, expr: !DIExpression())
!31 = distinct !DIGlobalVariable(name: "shared", scope: !0, file: !1, line: 8, type: !7, isLocal: true, isDefinition: true)
!32 = !DINamespace(name: "space", scope: null)
!33 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !0, entity: !32, file: !1, line: 9)
!40 = !{i32 0, i32 4}
!41 = distinct !{!41, !{!"llvm.loop.unroll.disable"}}
!42 = !{!"text", null, ptr @flow, <2 x i32> <i32 1, i32 2>, !{}}
