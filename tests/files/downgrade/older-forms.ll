; What came after LLVM 3.7 gets its older form, where there is one.
; --- instructions, flags and attributes
; run: as --emit bitcode
; check: e-p:32:32:32-i64:64-n32"
; check: { nounwind readonly argmemonly }
target datalayout = "e-m:l-p:32:32:32:32-i64:64-ni:1-n32-Fn32-G1"
define noundef <2 x half> @forms(<2 x half> nofpclass(nan) %v, ptr captures(none) %p) nofree nounwind memory(argmem: read) {
  %token = call token @llvm.experimental.convergence.entry()
  %negated = fneg <2 x half> %v
  %fixed = freeze <2 x half> poison
  %sum = fadd reassoc nnan ninf nsz arcp <2 x half> %negated, %fixed
  %loose = fmul reassoc nsz afn <2 x half> %sum, %sum
  ret <2 x half> %loose
}
declare token @llvm.experimental.convergence.entry()

; --- intrinsics
; run: as --emit bitcode
define void @copy(ptr addrspace(3) %from) {
  %to = alloca [4 x i32], align 16
  call void @llvm.lifetime.start.p0(ptr %to)
  call void @llvm.memset.p0.i64(ptr align 16 %to, i8 0, i64 16, i1 false)
  call void @llvm.memcpy.p0.p3.i32(ptr align 16 %to, ptr addrspace(3) align 4 %from, i32 8, i1 false)
  call void @llvm.lifetime.end.p0(i64 16, ptr %to)
  ret void
}
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p3.i32(ptr, ptr addrspace(3), i32, i1)

; --- module flags keep a behaviour that LLVM 3.7 knows, and none stays that its verifier refuses
; run: as --emit bitcode
!llvm.module.flags = !{!0, !1, !2, !3, !4, !5}
!0 = !{i32 8, !"level", i32 2}
!1 = !{i32 1, !"level", i32 3}
!2 = !{i32 3, !"met", !{!"level", i32 2}}
!3 = !{i32 3, !"unmet", !{!"level", i32 3}}
!4 = !{i32 5, !"no list", i32 1}
!5 = !{!"no flag"}
@anchor = global ptr null

; --- an expression that LLVM 3.7 lacks leaves its piece of the variable unknown
; run: as --emit bitcode
define void @f(ptr %p, i32 %n) !dbg !1 {
    #dbg_declare(ptr %p, !3, !DIExpression(DW_OP_plus_uconst, 8, DW_OP_deref), !4)
    #dbg_value(!DIArgList(i32 %n), !3, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 32), !4)
    #dbg_value(i32 %n, !3, !DIExpression(DW_OP_constu, 2, DW_OP_mul, DW_OP_stack_value, DW_OP_LLVM_fragment, 32, 32), !4)
  ret void
}
!0 = distinct !DICompileUnit(language: DW_LANG_HLSL, file: !2, emissionKind: FullDebug)
!1 = distinct !DISubprogram(name: "f", file: !2, spFlags: DISPFlagDefinition, unit: !0)
!2 = !DIFile(filename: "f.hlsl", directory: "")
!3 = !DILocalVariable(name: "v", scope: !1, type: !DIDerivedType(tag: DW_TAG_atomic_type, baseType: !DIBasicType(name: "long", size: 64)))
!4 = !DILocation(line: 1, scope: !1)
!llvm.module.flags = !{!5}
!5 = !{i32 2, !"Debug Info Version", i32 3}

; --- a location within something that is no node has no record
; run: as --emit bitcode
; check-not: !dbg
define void @f(ptr %p) {
  store i32 1, ptr %p, !dbg !DILocation(line: 1, scope: !"text")
  ret void, !dbg !DILocation(line: 2, scope: !{}, inlinedAt: i32 1)
}
