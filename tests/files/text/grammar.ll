; What LLVM's grammar allows though Clang seldom writes it: other producers do, and so do people.
; --- literals
; run: as --emit bitcode
@floats = global [11 x float] [float 1.5e+00, float -0.1, float 0x3FB99999A0000000, float f0x7F7FFFFF, float +inf,
  float -nan(0x3FFFFF), float +qnan, float +snan(0x1), float +0x1.8p-3, float 0x7FF4000000000000, float 1.]
@halves = global <4 x half> <half 0xH3C00, half 2.5, half 0x4000000000000000, half f0xFC00>
@integers = global { i8, i8, i32, i1, i64 } { i8 255, i8 s0x80, i32 u0xFFFF, i1 true, i64 -9223372036854775808 }
@wide = global [2 x i128] [i128 -2, i128 170141183460469231731687303715884105727]
@text = private unnamed_addr constant [5 x i8] c"\\\22é\00"
@same = global <3 x i16> splat (i16 7)
; --- names
; run: as --emit bitcode
%"a struct" = type <{ i8, %0 }>
%0 = type { %Word }
%Word = type { i32 }
%Pair = type [2 x i32]
@0 = internal global %"a struct" zeroinitializer
@"with \22quotes\22" = global %Pair [i32 1, i32 2]
define i32 @gaps(i32, i32 %5) { /* Numbers may be skipped. */
  %9 = add i32 %0, %5 mul i32 %9, 2 br label %"next block"
"next block": br label %20
20:
  %21 = phi i32 [ %10, %"next block" ], [ %"is.late", %20 ]
  %is.late = load i32, ptr @0
  br label %20
}
; --- properties of globals and functions
; run: as --emit bitcode
$shared = comdat any
@variable = weak_odr dso_local thread_local(initialexec) local_unnamed_addr global i32 0, section "data", comdat($shared), align 8, !note !0 #0
@other = hidden alias i32, ptr @variable
declare !note !0 extern_weak fastcc noundef zeroext i8 @imported(ptr noalias captures(none) dead_on_return, ...) nounwind willreturn
define linkonce_odr protected range(i32 0, 9) i32 @shared(ptr nofree align(4) %p, float nofpclass(nan inf) %x) unnamed_addr
    mustprogress memory(argmem: read) uwtable(sync) "key"="value" #0 #7 comdat align 2 personality ptr null !note !0 {
  %small = notail call fastcc i8 (ptr, ...) @imported(ptr %p, i32 1) nounwind [ "other"(i32 1, float %x) ]
  %most = call i8 @llvm.umax.i8(i8 %small, i8 3)
  %wide = zext nneg i8 %most to i32
  ret i32 %wide
  uselistorder ptr %p, { 1, 0 }
}
attributes #0 = { alignstack=4 an_attribute_of_tomorrow(1, "a)") "empty" }
!0 = !{!"note"}
!notes = !{!0}
!notes = !{!1}
!1 = distinct !{!1, !{i32 1}, null}
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
; --- memory instructions
; run: as --emit bitcode
@table = addrspace(3) global [4 x i32] undef
define void @memory(i32 %count) {
  %slots = alloca i32, i32 %count, align 16
  %at = getelementptr nusw nuw i32, ptr %slots, i64 1
  %old = load atomic volatile i32, ptr %at syncscope("singlethread") acquire, align 4
  store atomic i32 %old, ptr addrspace(3) getelementptr inbounds ([4 x i32], ptr addrspace(3) @table, i32 0, i32 2) release, align 4
  %swapped = cmpxchg weak volatile ptr %at, i32 0, i32 1 syncscope("workgroup") acq_rel monotonic, align 4
  %least = atomicrmw umin ptr %at, i32 %old seq_cst
  %is.low = icmp samesign ult i32 %least, 5
  fence seq_cst
  ret void
}
; --- dominance does not hold in unreachable code
; run: as --emit bitcode
define i32 @dead() {
  ret i32 0
never:
  %a = add i32 %b, 1
  %b = add i32 %a, 1
  ret i32 %b
}
; --- a listing of LLVM 3.7
; run: as --emit bitcode
target triple = "dxil-ms-dx"
%List = type { i32, %List* }
@first = internal global %List { i32 1, %List* @first }
@view = alias bitcast (%List* @first to i32*)
define float @old(float addrspace(3)* nocapture, void (i32)* %callback) #0 {
  call void %callback(i32 ptrtoint (%List* @first to i32))
  br label %2

; <label>:2
  %3 = load float, float addrspace(3)* %0, align 4, !dx.precise !0, !tbaa !0
  %4 = fcmp fast olt float %3, 0x3FB99999A0000000
  ret float %3
}
attributes #0 = { readonly nounwind }
!0 = !{i32 1}
