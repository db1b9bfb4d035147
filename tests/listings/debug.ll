; A shader with debug info and embedded source.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() {
  call void @llvm.dbg.value(metadata i32 7, i64 0, metadata !14, metadata !DIExpression()), !dbg !15
  ret void, !dbg !15
}

declare void @llvm.dbg.value(metadata, i64, metadata, metadata) nounwind readnone

!llvm.dbg.cu = !{!10}
!llvm.module.flags = !{!5, !6}
!llvm.ident = !{!0}
!dx.source.contents = !{!7}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.entryPoints = !{!4}

!0 = !{!"written by hand"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{void ()* @main, !"main", null, null, !{i32 4, !{i32 1, i32 1, i32 1}}}
!5 = !{i32 2, !"Dwarf Version", i32 4}
!6 = !{i32 2, !"Debug Info Version", i32 3}
!7 = !{!"lucky.hlsl", !"void main() { int lucky = 7; }"}
!10 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !11, emissionKind: 1, subprograms: !{!12})
!11 = !DIFile(filename: "lucky.hlsl", directory: "")
!12 = !DISubprogram(name: "main", scope: !11, file: !11, line: 1, type: !13, isDefinition: true, function: void ()* @main)
!13 = !DISubroutineType(types: !{null})
!14 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "lucky", scope: !12, file: !11, line: 1)
!15 = !DILocation(line: 1, column: 19, scope: !12)
