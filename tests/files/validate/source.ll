; A finding leads back to the shader's source, also past calls that only carry debug info.
; run: validate
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() {
  call void @llvm.dbg.value(metadata i32 7, i64 0, metadata !13, metadata !DIExpression()), !dbg !14
  %ratio = sdiv i32 7, 0, !dbg !DILocation(line: 4, column: 17, scope: !12) ; error: Instr.NoIDivByZero
  ret void
}

declare void @llvm.dbg.value(metadata, i64, metadata, metadata)

!llvm.dbg.cu = !{!10}
!llvm.module.flags = !{!15}
!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!0 = !{!"dixel's tests"}
!1 = !{i32 1, i32 0}
!2 = !{!"cs", i32 6, i32 0}
!3 = !{void ()* @main, !"main", null, null, !{i32 4, !{i32 1, i32 1, i32 1}}}
!10 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !11, subprograms: !{!12})
!11 = !DIFile(filename: "ratio.hlsl", directory: "")
!12 = !DISubprogram(name: "main", scope: !11, file: !11, line: 2, isDefinition: true, function: void ()* @main)
!13 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "count", scope: !12, file: !11, line: 3)
!14 = !DILocation(line: 3, column: 9, scope: !12)
!15 = !{i32 2, !"Debug Info Version", i32 3}
