; ModuleID = 'cull.hlsl'
source_filename = "cull.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
target triple = "dxilv1.0-unknown-shadermodel6.0-compute"

%__cblayout_View = type <{ <4 x float>, <3 x float>, float, <4 x float>, <2 x float>, float, i32, i32 }>
%struct.Level = type { i32, i32, float }
%struct.Mesh = type { <3 x float>, [4 x i8], float, i32, i32 }
%struct.Instance = type <{ <4 x float>, <3 x float>, [4 x i8], float, i32 }>

@View.cb = local_unnamed_addr global target("dx.CBuffer", %__cblayout_View) poison
@eyeRotation = external hidden local_unnamed_addr addrspace(2) global <4 x float>, align 16
@eyePosition = external hidden local_unnamed_addr addrspace(2) global <3 x float>, align 16
@nearPlane = external hidden local_unnamed_addr addrspace(2) global float, align 4
@frustum = external hidden local_unnamed_addr addrspace(2) global <4 x float>, align 16
@lens = external hidden local_unnamed_addr addrspace(2) global <2 x float>, align 8
@tolerance = external hidden local_unnamed_addr addrspace(2) global float, align 4
@instanceCount = external hidden local_unnamed_addr addrspace(2) global i32, align 4
@pyramidSize = external hidden local_unnamed_addr addrspace(2) global i32, align 4
@View.str = private unnamed_addr constant [5 x i8] c"View\00", align 1
@.str = private unnamed_addr constant [10 x i8] c"instances\00", align 1
@.str.2 = private unnamed_addr constant [7 x i8] c"meshes\00", align 1
@.str.4 = private unnamed_addr constant [7 x i8] c"levels\00", align 1
@_ZL7pyramid.0 = internal unnamed_addr global target("dx.TypedBuffer", float, 0, 0, 0) poison, align 4
@.str.6 = private unnamed_addr constant [8 x i8] c"pyramid\00", align 1
@.str.8 = private unnamed_addr constant [6 x i8] c"draws\00", align 1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.CBuffer", %__cblayout_View) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s___cblayout_Viewst(i32, i32, i32, i32, ptr) #0

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define hidden noundef nofpclass(nan inf) <3 x float> @_Z6rotateDv3_fDv4_f(<3 x float> noundef nofpclass(nan inf) %0, <4 x float> noundef nofpclass(nan inf) %1) local_unnamed_addr #1 {
  %3 = shufflevector <4 x float> %1, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %4 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.dx.cross.v3f32(<3 x float> %3, <3 x float> %0)
  %5 = shufflevector <4 x float> %1, <4 x float> poison, <3 x i32> <i32 3, i32 3, i32 3>
  %6 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fmuladd.v3f32(<3 x float> %5, <3 x float> %0, <3 x float> %4)
  %7 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.dx.cross.v3f32(<3 x float> %3, <3 x float> %6)
  %8 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fmuladd.v3f32(<3 x float> %7, <3 x float> splat (float 2.000000e+00), <3 x float> %0)
  ret <3 x float> %8
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare <3 x float> @llvm.dx.cross.v3f32(<3 x float>, <3 x float>) #0

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <3 x float> @llvm.fmuladd.v3f32(<3 x float>, <3 x float>, <3 x float>) #2

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(read, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define hidden noundef i1 @_Z9inFrustumDv3_ff(<3 x float> noundef nofpclass(nan inf) %0, float noundef nofpclass(nan inf) %1) local_unnamed_addr #3 {
  %3 = extractelement <3 x float> %0, i64 2
  %4 = fadd reassoc nnan ninf nsz arcp afn float %3, %1
  %5 = load float, ptr addrspace(2) @nearPlane, align 4, !tbaa !8
  %6 = fcmp reassoc nnan ninf nsz arcp afn ogt float %4, %5
  br i1 %6, label %7, label %27

7:                                                ; preds = %2
  %8 = load <4 x float>, ptr addrspace(2) @frustum, align 16
  %9 = extractelement <4 x float> %8, i64 1
  %10 = extractelement <3 x float> %0, i64 0
  %11 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fabs.f32(float %10)
  %12 = extractelement <4 x float> %8, i64 0
  %13 = fneg reassoc nnan ninf nsz arcp afn float %11
  %14 = fmul reassoc nnan ninf nsz arcp afn float %12, %13
  %15 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %3, float %9, float %14)
  %16 = fneg reassoc nnan ninf nsz arcp afn float %1
  %17 = fcmp reassoc nnan ninf nsz arcp afn ogt float %15, %16
  br i1 %17, label %18, label %27

18:                                               ; preds = %7
  %19 = extractelement <4 x float> %8, i64 3
  %20 = extractelement <3 x float> %0, i64 1
  %21 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fabs.f32(float %20)
  %22 = extractelement <4 x float> %8, i64 2
  %23 = fneg reassoc nnan ninf nsz arcp afn float %21
  %24 = fmul reassoc nnan ninf nsz arcp afn float %22, %23
  %25 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %3, float %19, float %24)
  %26 = fcmp reassoc nnan ninf nsz arcp afn ogt float %25, %16
  br label %27

27:                                               ; preds = %18, %7, %2
  %28 = phi i1 [ false, %7 ], [ false, %2 ], [ %26, %18 ]
  ret i1 %28
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fabs.f32(float) #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #2

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define hidden noundef nofpclass(nan inf) <2 x float> @_Z6extentfff(float noundef nofpclass(nan inf) %0, float noundef nofpclass(nan inf) %1, float noundef nofpclass(nan inf) %2) local_unnamed_addr #1 {
  %4 = fmul reassoc nnan ninf nsz arcp afn float %1, %1
  %5 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %0, float %0, float %4)
  %6 = fneg reassoc nnan ninf nsz arcp afn float %2
  %7 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %6, float %2, float %5)
  %8 = tail call reassoc nnan ninf nsz arcp afn float @llvm.sqrt.f32(float %7)
  %9 = fmul reassoc nnan ninf nsz arcp afn float %2, %1
  %10 = fneg reassoc nnan ninf nsz arcp afn float %9
  %11 = fmul reassoc nnan ninf nsz arcp afn float %2, %0
  %12 = fneg reassoc nnan ninf nsz arcp afn float %11
  %13 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %8, float %0, float %9)
  %14 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %8, float %0, float %10)
  %15 = insertelement <2 x float> poison, float %8, i64 0
  %16 = shufflevector <2 x float> %15, <2 x float> poison, <2 x i32> zeroinitializer
  %17 = insertelement <2 x float> poison, float %1, i64 0
  %18 = shufflevector <2 x float> %17, <2 x float> poison, <2 x i32> zeroinitializer
  %19 = insertelement <2 x float> poison, float %11, i64 0
  %20 = insertelement <2 x float> %19, float %12, i64 1
  %21 = tail call reassoc nnan ninf nsz arcp afn <2 x float> @llvm.fmuladd.v2f32(<2 x float> %16, <2 x float> %18, <2 x float> %20)
  %22 = insertelement <2 x float> poison, float %14, i64 0
  %23 = insertelement <2 x float> %22, float %13, i64 1
  %24 = fdiv reassoc nnan ninf nsz arcp afn <2 x float> %23, %21
  ret <2 x float> %24
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.sqrt.f32(float) #2

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define hidden noundef i1 @_Z8isHiddenDv3_ff(<3 x float> noundef nofpclass(nan inf) %0, float noundef nofpclass(nan inf) %1) local_unnamed_addr #4 {
  %3 = extractelement <3 x float> %0, i64 2
  %4 = load float, ptr addrspace(2) @nearPlane, align 4, !tbaa !8
  %5 = fadd reassoc nnan ninf nsz arcp afn float %4, %1
  %6 = fcmp reassoc nnan ninf nsz arcp afn olt float %3, %5
  br i1 %6, label %124, label %7

7:                                                ; preds = %2
  %8 = extractelement <3 x float> %0, i64 0
  %9 = fmul reassoc nnan ninf nsz arcp afn float %3, %3
  %10 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float nofpclass(nan inf) %8, float nofpclass(nan inf) %8, float %9)
  %11 = fneg reassoc nnan ninf nsz arcp afn float %1
  %12 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %11, float nofpclass(nan inf) %1, float %10)
  %13 = tail call reassoc nnan ninf nsz arcp afn float @llvm.sqrt.f32(float %12)
  %14 = fmul reassoc nnan ninf nsz arcp afn float %1, %3
  %15 = fneg reassoc nnan ninf nsz arcp afn float %14
  %16 = fmul reassoc nnan ninf nsz arcp afn float %1, %8
  %17 = fneg reassoc nnan ninf nsz arcp afn float %16
  %18 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %13, float nofpclass(nan inf) %8, float %14)
  %19 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %13, float nofpclass(nan inf) %8, float %15)
  %20 = insertelement <2 x float> poison, float %13, i64 0
  %21 = shufflevector <2 x float> %20, <2 x float> poison, <2 x i32> zeroinitializer
  %22 = shufflevector <3 x float> %0, <3 x float> poison, <2 x i32> <i32 2, i32 2>
  %23 = insertelement <2 x float> poison, float %16, i64 0
  %24 = insertelement <2 x float> %23, float %17, i64 1
  %25 = tail call reassoc nnan ninf nsz arcp afn <2 x float> @llvm.fmuladd.v2f32(<2 x float> %21, <2 x float> %22, <2 x float> %24)
  %26 = insertelement <2 x float> poison, float %19, i64 0
  %27 = insertelement <2 x float> %26, float %18, i64 1
  %28 = load <2 x float>, ptr addrspace(2) @lens, align 8
  %29 = shufflevector <2 x float> %28, <2 x float> poison, <2 x i32> zeroinitializer
  %30 = fmul reassoc nnan ninf nsz arcp afn <2 x float> %27, %29
  %31 = fdiv reassoc nnan ninf nsz arcp afn <2 x float> %30, %25
  %32 = tail call reassoc nnan ninf nsz arcp afn <2 x float> @llvm.fmuladd.v2f32(<2 x float> %31, <2 x float> splat (float 5.000000e-01), <2 x float> splat (float 5.000000e-01))
  %33 = tail call reassoc nnan ninf nsz arcp afn <2 x float> @llvm.dx.saturate.v2f32(<2 x float> %32)
  %34 = extractelement <3 x float> %0, i64 1
  %35 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float nofpclass(nan inf) %34, float nofpclass(nan inf) %34, float %9)
  %36 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %11, float nofpclass(nan inf) %1, float %35)
  %37 = tail call reassoc nnan ninf nsz arcp afn float @llvm.sqrt.f32(float %36)
  %38 = fmul reassoc nnan ninf nsz arcp afn float %1, %34
  %39 = fneg reassoc nnan ninf nsz arcp afn float %38
  %40 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %37, float nofpclass(nan inf) %34, float %14)
  %41 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %37, float nofpclass(nan inf) %34, float %15)
  %42 = insertelement <2 x float> poison, float %37, i64 0
  %43 = shufflevector <2 x float> %42, <2 x float> poison, <2 x i32> zeroinitializer
  %44 = insertelement <2 x float> poison, float %38, i64 0
  %45 = insertelement <2 x float> %44, float %39, i64 1
  %46 = tail call reassoc nnan ninf nsz arcp afn <2 x float> @llvm.fmuladd.v2f32(<2 x float> %43, <2 x float> %22, <2 x float> %45)
  %47 = insertelement <2 x float> poison, float %41, i64 0
  %48 = insertelement <2 x float> %47, float %40, i64 1
  %49 = shufflevector <2 x float> %28, <2 x float> poison, <2 x i32> <i32 1, i32 1>
  %50 = fmul reassoc nnan ninf nsz arcp afn <2 x float> %48, %49
  %51 = fdiv reassoc nnan ninf nsz arcp afn <2 x float> %50, %46
  %52 = tail call reassoc nnan ninf nsz arcp afn <2 x float> @llvm.fmuladd.v2f32(<2 x float> %51, <2 x float> splat (float 5.000000e-01), <2 x float> splat (float 5.000000e-01))
  %53 = tail call reassoc nnan ninf nsz arcp afn <2 x float> @llvm.dx.saturate.v2f32(<2 x float> %52)
  %54 = shufflevector <2 x float> %33, <2 x float> poison, <2 x i32> <i32 1, i32 poison>
  %55 = fsub reassoc nnan ninf nsz arcp afn <2 x float> %54, %33
  %56 = extractelement <2 x float> %55, i64 0
  %57 = shufflevector <2 x float> %53, <2 x float> poison, <2 x i32> <i32 1, i32 poison>
  %58 = fsub reassoc nnan ninf nsz arcp afn <2 x float> %57, %53
  %59 = extractelement <2 x float> %58, i64 0
  %60 = tail call reassoc nnan ninf nsz arcp afn float @llvm.maxnum.f32(float %56, float %59)
  %61 = load i32, ptr addrspace(2) @pyramidSize, align 4, !tbaa !4
  %62 = uitofp i32 %61 to float
  %63 = fmul reassoc nnan ninf nsz arcp afn float %60, %62
  %64 = tail call reassoc nnan ninf nsz arcp afn float @llvm.maxnum.f32(float %63, float 1.000000e+00)
  %65 = tail call reassoc nnan ninf nsz arcp afn float @llvm.log2.f32(float %64)
  %66 = tail call reassoc nnan ninf nsz arcp afn float @llvm.ceil.f32(float %65)
  %67 = fptoui float %66 to i32
  %68 = tail call i32 @llvm.dx.firstbituhigh.i32(i32 %61)
  %69 = sub i32 31, %68
  %70 = icmp eq i32 %68, -1
  %71 = tail call i32 @llvm.umin.i32(i32 %67, i32 %69)
  %72 = select i1 %70, i32 %67, i32 %71
  %73 = icmp eq i32 %72, 0
  br i1 %73, label %74, label %115

74:                                               ; preds = %115, %7
  %75 = phi i32 [ 0, %7 ], [ %121, %115 ]
  %76 = and i32 %72, 31
  %77 = lshr i32 %61, %76
  %78 = shufflevector <2 x float> %33, <2 x float> %53, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %79 = uitofp i32 %77 to float
  %80 = insertelement <4 x float> poison, float %79, i64 0
  %81 = shufflevector <4 x float> %80, <4 x float> poison, <4 x i32> zeroinitializer
  %82 = fmul reassoc nnan ninf nsz arcp afn <4 x float> %81, %78
  %83 = fptoui <4 x float> %82 to <4 x i32>
  %84 = add i32 %77, -1
  %85 = insertelement <4 x i32> poison, i32 %84, i64 0
  %86 = shufflevector <4 x i32> %85, <4 x i32> poison, <4 x i32> zeroinitializer
  %87 = tail call noundef <4 x i32> @llvm.umin.v4i32(<4 x i32> %83, <4 x i32> %86)
  %88 = extractelement <4 x i32> %87, i64 2
  %89 = mul i32 %88, %77
  %90 = add i32 %75, %89
  %91 = extractelement <4 x i32> %87, i64 0
  %92 = add i32 %90, %91
  %93 = load target("dx.TypedBuffer", float, 0, 0, 0), ptr @_ZL7pyramid.0, align 4, !tbaa !10
  %94 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_0_0_0t(target("dx.TypedBuffer", float, 0, 0, 0) %93, i32 %92)
  %95 = load float, ptr %94, align 4, !tbaa !8
  %96 = extractelement <4 x i32> %87, i64 1
  %97 = add i32 %90, %96
  %98 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_0_0_0t(target("dx.TypedBuffer", float, 0, 0, 0) %93, i32 %97)
  %99 = load float, ptr %98, align 4, !tbaa !8
  %100 = tail call reassoc nnan ninf nsz arcp afn float @llvm.minnum.f32(float %95, float %99)
  %101 = extractelement <4 x i32> %87, i64 3
  %102 = mul i32 %101, %77
  %103 = add i32 %75, %102
  %104 = add i32 %103, %91
  %105 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_0_0_0t(target("dx.TypedBuffer", float, 0, 0, 0) %93, i32 %104)
  %106 = load float, ptr %105, align 4, !tbaa !8
  %107 = add i32 %103, %96
  %108 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_0_0_0t(target("dx.TypedBuffer", float, 0, 0, 0) %93, i32 %107)
  %109 = load float, ptr %108, align 4, !tbaa !8
  %110 = tail call reassoc nnan ninf nsz arcp afn float @llvm.minnum.f32(float %106, float %109)
  %111 = fsub reassoc nnan ninf nsz arcp afn float %3, %1
  %112 = fdiv reassoc nnan ninf nsz arcp afn float %4, %111
  %113 = tail call reassoc nnan ninf nsz arcp afn float @llvm.minnum.f32(float %100, float %110)
  %114 = fcmp reassoc nnan ninf nsz arcp afn olt float %112, %113
  br label %124

115:                                              ; preds = %7, %115
  %116 = phi i32 [ %121, %115 ], [ 0, %7 ]
  %117 = phi i32 [ %122, %115 ], [ 0, %7 ]
  %118 = and i32 %117, 31
  %119 = lshr i32 %61, %118
  %120 = mul i32 %119, %119
  %121 = add i32 %120, %116
  %122 = add nuw i32 %117, 1
  %123 = icmp eq i32 %122, %72
  br i1 %123, label %74, label %115, !llvm.loop !12

124:                                              ; preds = %2, %74
  %125 = phi i1 [ %114, %74 ], [ false, %2 ]
  ret i1 %125
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <2 x float> @llvm.fmuladd.v2f32(<2 x float>, <2 x float>, <2 x float>) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare <2 x float> @llvm.dx.saturate.v2f32(<2 x float>) #0

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.maxnum.f32(float, float) #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.log2.f32(float) #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.ceil.f32(float) #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.umin.i32(i32, i32) #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.minnum.f32(float, float) #2

; Function Attrs: nofree noinline norecurse nosync nounwind memory(readwrite, target_mem0: none, target_mem1: none)
define void @main() local_unnamed_addr #5 {
  %1 = tail call target("dx.CBuffer", %__cblayout_View) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s___cblayout_Viewst(i32 0, i32 0, i32 1, i32 0, ptr nonnull @View.str)
  store target("dx.CBuffer", %__cblayout_View) %1, ptr @View.cb, align 4
  %2 = tail call target("dx.RawBuffer", %struct.Level, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_s_struct.Levels_0_0t(i32 0, i32 2, i32 1, i32 0, ptr nonnull @.str.4)
  %3 = tail call target("dx.TypedBuffer", float, 0, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_0_0_0t(i32 0, i32 3, i32 1, i32 0, ptr nonnull @.str.6)
  store target("dx.TypedBuffer", float, 0, 0, 0) %3, ptr @_ZL7pyramid.0, align 4, !tbaa !10
  %4 = tail call target("dx.RawBuffer", <4 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_v4i32_1_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str.8)
  %5 = tail call i32 @llvm.dx.thread.id(i32 0)
  %6 = load i32, ptr addrspace(2) @instanceCount, align 4, !tbaa !4
  %7 = icmp ult i32 %5, %6
  br i1 %7, label %8, label %217

8:                                                ; preds = %0
  %9 = tail call target("dx.RawBuffer", %struct.Mesh, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_s_struct.Meshs_0_0t(i32 0, i32 1, i32 1, i32 0, ptr nonnull @.str.2)
  %10 = tail call target("dx.RawBuffer", %struct.Instance, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_s_struct.Instances_0_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str)
  %11 = tail call noundef nonnull align 1 dereferenceable(40) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Instances_0_0t(target("dx.RawBuffer", %struct.Instance, 0, 0) %10, i32 %5)
  %12 = load <4 x float>, ptr %11, align 1, !tbaa !14
  %13 = getelementptr inbounds nuw i8, ptr %11, i32 16
  %14 = load <3 x float>, ptr %13, align 1
  %15 = getelementptr inbounds nuw i8, ptr %11, i32 32
  %16 = load float, ptr %15, align 1, !tbaa !8
  %17 = getelementptr inbounds nuw i8, ptr %11, i32 36
  %18 = load i32, ptr %17, align 1, !tbaa !4
  %19 = tail call noundef nonnull align 1 dereferenceable(28) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Meshs_0_0t(target("dx.RawBuffer", %struct.Mesh, 0, 0) %9, i32 %18)
  %20 = load <3 x float>, ptr %19, align 1
  %21 = getelementptr inbounds nuw i8, ptr %19, i32 16
  %22 = load float, ptr %21, align 1, !tbaa !8
  %23 = getelementptr inbounds nuw i8, ptr %19, i32 20
  %24 = load i32, ptr %23, align 1, !tbaa !4
  %25 = getelementptr inbounds nuw i8, ptr %19, i32 24
  %26 = load i32, ptr %25, align 1, !tbaa !4
  %27 = shufflevector <4 x float> %12, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %28 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.dx.cross.v3f32(<3 x float> %27, <3 x float> nofpclass(nan inf) %20)
  %29 = shufflevector <4 x float> %12, <4 x float> poison, <3 x i32> <i32 3, i32 3, i32 3>
  %30 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fmuladd.v3f32(<3 x float> %29, <3 x float> nofpclass(nan inf) %20, <3 x float> %28)
  %31 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.dx.cross.v3f32(<3 x float> %27, <3 x float> %30)
  %32 = tail call reassoc nnan ninf nsz arcp afn noundef <3 x float> @llvm.fmuladd.v3f32(<3 x float> %31, <3 x float> splat (float 2.000000e+00), <3 x float> nofpclass(nan inf) %20)
  %33 = insertelement <3 x float> poison, float %16, i64 0
  %34 = shufflevector <3 x float> %33, <3 x float> poison, <3 x i32> zeroinitializer
  %35 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fmuladd.v3f32(<3 x float> %32, <3 x float> %34, <3 x float> %14)
  %36 = load <3 x float>, ptr addrspace(2) @eyePosition, align 16, !tbaa !14
  %37 = fsub reassoc nnan ninf nsz arcp afn <3 x float> %35, %36
  %38 = load <4 x float>, ptr addrspace(2) @eyeRotation, align 16, !tbaa !14
  %39 = shufflevector <4 x float> %38, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %40 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.dx.cross.v3f32(<3 x float> %39, <3 x float> nofpclass(nan inf) %37)
  %41 = shufflevector <4 x float> %38, <4 x float> poison, <3 x i32> <i32 3, i32 3, i32 3>
  %42 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fmuladd.v3f32(<3 x float> %41, <3 x float> nofpclass(nan inf) %37, <3 x float> %40)
  %43 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.dx.cross.v3f32(<3 x float> %39, <3 x float> %42)
  %44 = tail call reassoc nnan ninf nsz arcp afn noundef <3 x float> @llvm.fmuladd.v3f32(<3 x float> %43, <3 x float> splat (float 2.000000e+00), <3 x float> nofpclass(nan inf) %37)
  %45 = fmul reassoc nnan ninf nsz arcp afn float %22, %16
  %46 = extractelement <3 x float> %44, i64 2
  %47 = fadd reassoc nnan ninf nsz arcp afn float %46, %45
  %48 = load float, ptr addrspace(2) @nearPlane, align 4, !tbaa !8
  %49 = fcmp reassoc nnan ninf nsz arcp afn ogt float %47, %48
  br i1 %49, label %50, label %217

50:                                               ; preds = %8
  %51 = load <4 x float>, ptr addrspace(2) @frustum, align 16
  %52 = extractelement <4 x float> %51, i64 1
  %53 = extractelement <3 x float> %44, i64 0
  %54 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fabs.f32(float %53)
  %55 = extractelement <4 x float> %51, i64 0
  %56 = fneg reassoc nnan ninf nsz arcp afn float %54
  %57 = fmul reassoc nnan ninf nsz arcp afn float %55, %56
  %58 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %46, float %52, float %57)
  %59 = fneg reassoc nnan ninf nsz arcp afn float %45
  %60 = fcmp reassoc nnan ninf nsz arcp afn ogt float %58, %59
  br i1 %60, label %61, label %217

61:                                               ; preds = %50
  %62 = extractelement <4 x float> %51, i64 3
  %63 = extractelement <3 x float> %44, i64 1
  %64 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fabs.f32(float %63)
  %65 = extractelement <4 x float> %51, i64 2
  %66 = fneg reassoc nnan ninf nsz arcp afn float %64
  %67 = fmul reassoc nnan ninf nsz arcp afn float %65, %66
  %68 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %46, float %62, float %67)
  %69 = fcmp reassoc nnan ninf nsz arcp afn ogt float %68, %59
  br i1 %69, label %70, label %217

70:                                               ; preds = %61
  %71 = fadd reassoc nnan ninf nsz arcp afn float %48, %45
  %72 = fcmp reassoc nnan ninf nsz arcp afn olt float %46, %71
  br i1 %72, label %186, label %73

73:                                               ; preds = %70
  %74 = fmul reassoc nnan ninf nsz arcp afn float %46, %46
  %75 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float nofpclass(nan inf) %53, float nofpclass(nan inf) %53, float %74)
  %76 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %59, float nofpclass(nan inf) %45, float %75)
  %77 = tail call reassoc nnan ninf nsz arcp afn float @llvm.sqrt.f32(float %76)
  %78 = fmul reassoc nnan ninf nsz arcp afn float %46, %45
  %79 = fneg reassoc nnan ninf nsz arcp afn float %78
  %80 = fmul reassoc nnan ninf nsz arcp afn float %53, %45
  %81 = fneg reassoc nnan ninf nsz arcp afn float %80
  %82 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %77, float nofpclass(nan inf) %53, float %78)
  %83 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %77, float nofpclass(nan inf) %53, float %79)
  %84 = insertelement <2 x float> poison, float %77, i64 0
  %85 = shufflevector <2 x float> %84, <2 x float> poison, <2 x i32> zeroinitializer
  %86 = shufflevector <3 x float> %44, <3 x float> poison, <2 x i32> <i32 2, i32 2>
  %87 = insertelement <2 x float> poison, float %80, i64 0
  %88 = insertelement <2 x float> %87, float %81, i64 1
  %89 = tail call reassoc nnan ninf nsz arcp afn <2 x float> @llvm.fmuladd.v2f32(<2 x float> %85, <2 x float> %86, <2 x float> %88)
  %90 = insertelement <2 x float> poison, float %83, i64 0
  %91 = insertelement <2 x float> %90, float %82, i64 1
  %92 = load <2 x float>, ptr addrspace(2) @lens, align 8
  %93 = shufflevector <2 x float> %92, <2 x float> poison, <2 x i32> zeroinitializer
  %94 = fmul reassoc nnan ninf nsz arcp afn <2 x float> %91, %93
  %95 = fdiv reassoc nnan ninf nsz arcp afn <2 x float> %94, %89
  %96 = tail call reassoc nnan ninf nsz arcp afn <2 x float> @llvm.fmuladd.v2f32(<2 x float> %95, <2 x float> splat (float 5.000000e-01), <2 x float> splat (float 5.000000e-01))
  %97 = tail call reassoc nnan ninf nsz arcp afn <2 x float> @llvm.dx.saturate.v2f32(<2 x float> %96)
  %98 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float nofpclass(nan inf) %63, float nofpclass(nan inf) %63, float %74)
  %99 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %59, float nofpclass(nan inf) %45, float %98)
  %100 = tail call reassoc nnan ninf nsz arcp afn float @llvm.sqrt.f32(float %99)
  %101 = fmul reassoc nnan ninf nsz arcp afn float %63, %45
  %102 = fneg reassoc nnan ninf nsz arcp afn float %101
  %103 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %100, float nofpclass(nan inf) %63, float %78)
  %104 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %100, float nofpclass(nan inf) %63, float %79)
  %105 = insertelement <2 x float> poison, float %100, i64 0
  %106 = shufflevector <2 x float> %105, <2 x float> poison, <2 x i32> zeroinitializer
  %107 = insertelement <2 x float> poison, float %101, i64 0
  %108 = insertelement <2 x float> %107, float %102, i64 1
  %109 = tail call reassoc nnan ninf nsz arcp afn <2 x float> @llvm.fmuladd.v2f32(<2 x float> %106, <2 x float> %86, <2 x float> %108)
  %110 = insertelement <2 x float> poison, float %104, i64 0
  %111 = insertelement <2 x float> %110, float %103, i64 1
  %112 = shufflevector <2 x float> %92, <2 x float> poison, <2 x i32> <i32 1, i32 1>
  %113 = fmul reassoc nnan ninf nsz arcp afn <2 x float> %111, %112
  %114 = fdiv reassoc nnan ninf nsz arcp afn <2 x float> %113, %109
  %115 = tail call reassoc nnan ninf nsz arcp afn <2 x float> @llvm.fmuladd.v2f32(<2 x float> %114, <2 x float> splat (float 5.000000e-01), <2 x float> splat (float 5.000000e-01))
  %116 = tail call reassoc nnan ninf nsz arcp afn <2 x float> @llvm.dx.saturate.v2f32(<2 x float> %115)
  %117 = shufflevector <2 x float> %97, <2 x float> poison, <2 x i32> <i32 1, i32 poison>
  %118 = fsub reassoc nnan ninf nsz arcp afn <2 x float> %117, %97
  %119 = extractelement <2 x float> %118, i64 0
  %120 = shufflevector <2 x float> %116, <2 x float> poison, <2 x i32> <i32 1, i32 poison>
  %121 = fsub reassoc nnan ninf nsz arcp afn <2 x float> %120, %116
  %122 = extractelement <2 x float> %121, i64 0
  %123 = tail call reassoc nnan ninf nsz arcp afn float @llvm.maxnum.f32(float %119, float %122)
  %124 = load i32, ptr addrspace(2) @pyramidSize, align 4, !tbaa !4
  %125 = uitofp i32 %124 to float
  %126 = fmul reassoc nnan ninf nsz arcp afn float %123, %125
  %127 = tail call reassoc nnan ninf nsz arcp afn float @llvm.maxnum.f32(float %126, float 1.000000e+00)
  %128 = tail call reassoc nnan ninf nsz arcp afn float @llvm.log2.f32(float %127)
  %129 = tail call reassoc nnan ninf nsz arcp afn float @llvm.ceil.f32(float %128)
  %130 = fptoui float %129 to i32
  %131 = tail call i32 @llvm.dx.firstbituhigh.i32(i32 %124)
  %132 = sub i32 31, %131
  %133 = icmp eq i32 %131, -1
  %134 = tail call i32 @llvm.umin.i32(i32 %130, i32 %132)
  %135 = select i1 %133, i32 %130, i32 %134
  %136 = icmp eq i32 %135, 0
  br i1 %136, label %146, label %137

137:                                              ; preds = %73, %137
  %138 = phi i32 [ %143, %137 ], [ 0, %73 ]
  %139 = phi i32 [ %144, %137 ], [ 0, %73 ]
  %140 = and i32 %139, 31
  %141 = lshr i32 %124, %140
  %142 = mul i32 %141, %141
  %143 = add i32 %142, %138
  %144 = add nuw i32 %139, 1
  %145 = icmp eq i32 %144, %135
  br i1 %145, label %146, label %137, !llvm.loop !12

146:                                              ; preds = %137, %73
  %147 = phi i32 [ 0, %73 ], [ %143, %137 ]
  %148 = and i32 %135, 31
  %149 = lshr i32 %124, %148
  %150 = shufflevector <2 x float> %97, <2 x float> %116, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %151 = uitofp i32 %149 to float
  %152 = insertelement <4 x float> poison, float %151, i64 0
  %153 = shufflevector <4 x float> %152, <4 x float> poison, <4 x i32> zeroinitializer
  %154 = fmul reassoc nnan ninf nsz arcp afn <4 x float> %153, %150
  %155 = fptoui <4 x float> %154 to <4 x i32>
  %156 = add i32 %149, -1
  %157 = insertelement <4 x i32> poison, i32 %156, i64 0
  %158 = shufflevector <4 x i32> %157, <4 x i32> poison, <4 x i32> zeroinitializer
  %159 = tail call noundef <4 x i32> @llvm.umin.v4i32(<4 x i32> %155, <4 x i32> %158)
  %160 = extractelement <4 x i32> %159, i64 2
  %161 = mul i32 %160, %149
  %162 = add i32 %147, %161
  %163 = extractelement <4 x i32> %159, i64 0
  %164 = add i32 %162, %163
  %165 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_0_0_0t(target("dx.TypedBuffer", float, 0, 0, 0) %3, i32 %164)
  %166 = load float, ptr %165, align 4, !tbaa !8
  %167 = extractelement <4 x i32> %159, i64 1
  %168 = add i32 %162, %167
  %169 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_0_0_0t(target("dx.TypedBuffer", float, 0, 0, 0) %3, i32 %168)
  %170 = load float, ptr %169, align 4, !tbaa !8
  %171 = tail call reassoc nnan ninf nsz arcp afn float @llvm.minnum.f32(float %166, float %170)
  %172 = extractelement <4 x i32> %159, i64 3
  %173 = mul i32 %172, %149
  %174 = add i32 %147, %173
  %175 = add i32 %174, %163
  %176 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_0_0_0t(target("dx.TypedBuffer", float, 0, 0, 0) %3, i32 %175)
  %177 = load float, ptr %176, align 4, !tbaa !8
  %178 = add i32 %174, %167
  %179 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_0_0_0t(target("dx.TypedBuffer", float, 0, 0, 0) %3, i32 %178)
  %180 = load float, ptr %179, align 4, !tbaa !8
  %181 = tail call reassoc nnan ninf nsz arcp afn float @llvm.minnum.f32(float %177, float %180)
  %182 = fsub reassoc nnan ninf nsz arcp afn float %46, %45
  %183 = fdiv reassoc nnan ninf nsz arcp afn float %48, %182
  %184 = tail call reassoc nnan ninf nsz arcp afn float @llvm.minnum.f32(float %171, float %181)
  %185 = fcmp reassoc nnan ninf nsz arcp afn olt float %183, %184
  br i1 %185, label %217, label %186

186:                                              ; preds = %70, %146
  %187 = tail call reassoc nnan ninf nsz arcp afn float @llvm.dx.fdot.v3f32(<3 x float> nofpclass(nan inf) %44, <3 x float> nofpclass(nan inf) %44)
  %188 = tail call reassoc nnan ninf nsz arcp afn noundef float @llvm.sqrt.f32(float %187)
  %189 = fsub reassoc nnan ninf nsz arcp afn float %188, %45
  %190 = tail call reassoc nnan ninf nsz arcp afn float @llvm.maxnum.f32(float %189, float 0.000000e+00)
  %191 = load float, ptr addrspace(2) @tolerance, align 4, !tbaa !8
  %192 = fmul reassoc nnan ninf nsz arcp afn float %190, %191
  %193 = fdiv reassoc nnan ninf nsz arcp afn float %192, %16
  %194 = icmp ugt i32 %26, 1
  br i1 %194, label %206, label %195

195:                                              ; preds = %206, %186
  %196 = phi i32 [ %24, %186 ], [ %214, %206 ]
  %197 = tail call noundef nonnull align 1 dereferenceable(12) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Levels_0_0t(target("dx.RawBuffer", %struct.Level, 0, 0) %2, i32 %196)
  %198 = getelementptr inbounds nuw i8, ptr %197, i32 4
  %199 = load i32, ptr %198, align 1, !tbaa !15
  %200 = insertelement <4 x i32> <i32 poison, i32 1, i32 poison, i32 poison>, i32 %199, i64 0
  %201 = load i32, ptr %197, align 1, !tbaa !17
  %202 = insertelement <4 x i32> %200, i32 %201, i64 2
  %203 = insertelement <4 x i32> %202, i32 %5, i64 3
  %204 = tail call noundef i32 @llvm.dx.resource.updatecounter.tdx.RawBuffer_v4i32_1_0t(target("dx.RawBuffer", <4 x i32>, 1, 0) %4, i8 1)
  %205 = tail call noundef nonnull align 16 dereferenceable(16) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v4i32_1_0t(target("dx.RawBuffer", <4 x i32>, 1, 0) %4, i32 %204)
  store <4 x i32> %203, ptr %205, align 16, !tbaa !14
  br label %217

206:                                              ; preds = %186, %206
  %207 = phi i32 [ %215, %206 ], [ 1, %186 ]
  %208 = phi i32 [ %214, %206 ], [ %24, %186 ]
  %209 = add i32 %207, %24
  %210 = tail call noundef nonnull align 1 dereferenceable(12) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Levels_0_0t(target("dx.RawBuffer", %struct.Level, 0, 0) %2, i32 %209)
  %211 = getelementptr inbounds nuw i8, ptr %210, i32 8
  %212 = load float, ptr %211, align 1, !tbaa !18
  %213 = fcmp reassoc nnan ninf nsz arcp afn olt float %212, %193
  %214 = select i1 %213, i32 %209, i32 %208
  %215 = add nuw i32 %207, 1
  %216 = icmp eq i32 %215, %26
  br i1 %216, label %195, label %206, !llvm.loop !19

217:                                              ; preds = %8, %50, %0, %61, %146, %195
  ret void
}

; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.thread.id(i32) #6

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.RawBuffer", %struct.Instance, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_s_struct.Instances_0_0t(i32, i32, i32, i32, ptr) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.RawBuffer", %struct.Mesh, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_s_struct.Meshs_0_0t(i32, i32, i32, i32, ptr) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.RawBuffer", %struct.Level, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_s_struct.Levels_0_0t(i32, i32, i32, i32, ptr) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.TypedBuffer", float, 0, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_0_0_0t(i32, i32, i32, i32, ptr) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.RawBuffer", <4 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_v4i32_1_0t(i32, i32, i32, i32, ptr) #0

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x i32> @llvm.umin.v4i32(<4 x i32>, <4 x i32>) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.firstbituhigh.i32(i32) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_0_0_0t(target("dx.TypedBuffer", float, 0, 0, 0), i32) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Instances_0_0t(target("dx.RawBuffer", %struct.Instance, 0, 0), i32) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Meshs_0_0t(target("dx.RawBuffer", %struct.Mesh, 0, 0), i32) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.dx.fdot.v3f32(<3 x float>, <3 x float>) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Levels_0_0t(target("dx.RawBuffer", %struct.Level, 0, 0), i32) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
declare i32 @llvm.dx.resource.updatecounter.tdx.RawBuffer_v4i32_1_0t(target("dx.RawBuffer", <4 x i32>, 1, 0), i8) #7

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v4i32_1_0t(target("dx.RawBuffer", <4 x i32>, 1, 0), i32) #0

attributes #0 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #1 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(none) "frame-pointer"="all" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(read, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #5 = { nofree noinline norecurse nosync nounwind memory(readwrite, target_mem0: none, target_mem1: none) "frame-pointer"="all" "hlsl.numthreads"="64,1,1" "hlsl.shader"="compute" "no-infs-fp-math"="false" "no-nans-fp-math"="false" "no-signed-zeros-fp-math"="false" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #6 = { mustprogress nofree nosync nounwind willreturn memory(none) }
attributes #7 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite) }

!hlsl.cbs = !{!0}
!llvm.module.flags = !{!1, !2}
!dx.valver = !{!3}
!llvm.errno.tbaa = !{!4}

!0 = !{ptr @View.cb, ptr addrspace(2) @eyeRotation, ptr addrspace(2) @eyePosition, ptr addrspace(2) @nearPlane, ptr addrspace(2) @frustum, ptr addrspace(2) @lens, ptr addrspace(2) @tolerance, ptr addrspace(2) @instanceCount, ptr addrspace(2) @pyramidSize}
!1 = !{i32 1, !"wchar_size", i32 4}
!2 = !{i32 7, !"frame-pointer", i32 2}
!3 = !{i32 1, i32 8}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C++ TBAA"}
!8 = !{!9, !9, i64 0}
!9 = !{!"float", !6, i64 0}
!10 = !{!11, !6, i64 0}
!11 = !{!"_ZTSN4hlsl6BufferIfEE", !6, i64 0}
!12 = distinct !{!12, !13}
!13 = !{!"llvm.loop.mustprogress"}
!14 = !{!6, !6, i64 0}
!15 = !{!16, !5, i64 4}
!16 = !{!"_ZTS5Level", !5, i64 0, !5, i64 4, !9, i64 8}
!17 = !{!16, !5, i64 0}
!18 = !{!16, !9, i64 8}
!19 = distinct !{!19, !13}
