; ModuleID = 'spectrum.hlsl'
source_filename = "spectrum.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
target triple = "dxilv1.0-unknown-shadermodel6.0-compute"

%__cblayout_Settings = type <{ i32, i32, float, float }>

@Settings.cb = local_unnamed_addr global target("dx.CBuffer", %__cblayout_Settings) poison
@hop = external hidden local_unnamed_addr addrspace(2) global i32, align 4
@sampleCount = external hidden local_unnamed_addr addrspace(2) global i32, align 4
@sampleRate = external hidden local_unnamed_addr addrspace(2) global float, align 4
@smoothing = external hidden local_unnamed_addr addrspace(2) global float, align 4
@Settings.str = private unnamed_addr constant [9 x i8] c"Settings\00", align 1
@_ZL7samples.0 = internal unnamed_addr global target("dx.TypedBuffer", float, 0, 0, 0) poison, align 4
@.str = private unnamed_addr constant [8 x i8] c"samples\00", align 1
@.str.2 = private unnamed_addr constant [6 x i8] c"bands\00", align 1
@.str.4 = private unnamed_addr constant [6 x i8] c"peaks\00", align 1
@values = hidden local_unnamed_addr addrspace(3) global [512 x <2 x float>] zeroinitializer, align 8
@loudest = hidden local_unnamed_addr addrspace(3) global [256 x <2 x float>] zeroinitializer, align 8

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.CBuffer", %__cblayout_Settings) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s___cblayout_Settingsst(i32, i32, i32, i32, ptr) #0

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define hidden noundef nofpclass(nan inf) <2 x float> @_Z7productDv2_fS_(<2 x float> noundef nofpclass(nan inf) %0, <2 x float> noundef nofpclass(nan inf) %1) local_unnamed_addr #1 {
  %3 = extractelement <2 x float> %0, i64 0
  %4 = extractelement <2 x float> %1, i64 0
  %5 = extractelement <2 x float> %0, i64 1
  %6 = extractelement <2 x float> %1, i64 1
  %7 = fneg reassoc nnan ninf nsz arcp afn float %5
  %8 = fmul reassoc nnan ninf nsz arcp afn float %6, %7
  %9 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %3, float %4, float %8)
  %10 = insertelement <2 x float> poison, float %9, i64 0
  %11 = fmul reassoc nnan ninf nsz arcp afn float %4, %5
  %12 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %3, float %6, float %11)
  %13 = insertelement <2 x float> %10, float %12, i64 1
  ret <2 x float> %13
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #2

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, argmem: read, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define hidden void @_Z4loadjj(i32 noundef %0, i32 noundef %1) local_unnamed_addr #3 {
  %3 = add i32 %1, %0
  %4 = load i32, ptr addrspace(2) @sampleCount, align 4, !tbaa !4
  %5 = icmp ult i32 %3, %4
  br i1 %5, label %6, label %10

6:                                                ; preds = %2
  %7 = load target("dx.TypedBuffer", float, 0, 0, 0), ptr @_ZL7samples.0, align 4, !tbaa !8
  %8 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_0_0_0t(target("dx.TypedBuffer", float, 0, 0, 0) %7, i32 %3)
  %9 = load float, ptr %8, align 4, !tbaa !10
  br label %10

10:                                               ; preds = %2, %6
  %11 = phi reassoc nnan ninf nsz arcp afn float [ %9, %6 ], [ 0.000000e+00, %2 ]
  %12 = uitofp i32 %1 to float
  %13 = fmul reassoc nnan ninf nsz arcp afn float %12, 0x3F992E92A0000000
  %14 = tail call reassoc nnan ninf nsz arcp afn float @llvm.cos.f32(float %13)
  %15 = fmul reassoc nnan ninf nsz arcp afn float %12, 0x3F892E92A0000000
  %16 = tail call reassoc nnan ninf nsz arcp afn float @llvm.cos.f32(float %15)
  %17 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %16, float -5.000000e-01, float 0x3FDAE147A0000000)
  %18 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %14, float 0x3FB47AE140000000, float %17)
  %19 = fmul reassoc nnan ninf nsz arcp afn float %11, %18
  %20 = insertelement <2 x float> <float poison, float 0.000000e+00>, float %19, i64 0
  %21 = tail call i32 @llvm.bitreverse.i32(i32 %1)
  %22 = lshr i32 %21, 23
  %23 = getelementptr inbounds nuw <2 x float>, ptr addrspace(3) @values, i32 %22
  store <2 x float> %20, ptr addrspace(3) %23, align 8, !tbaa !12
  ret void
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.cos.f32(float) #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.bitreverse.i32(i32) #2

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(read, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define hidden noundef nofpclass(nan inf) float @_Z9binOfBandf(float noundef nofpclass(nan inf) %0) local_unnamed_addr #4 {
  %2 = load float, ptr addrspace(2) @sampleRate, align 4, !tbaa !10
  %3 = fmul reassoc nnan ninf nsz arcp afn float %2, 0x3F4767DCE0000000
  %4 = fadd reassoc nnan ninf nsz arcp afn float %3, 1.000000e+00
  %5 = tail call reassoc nnan ninf nsz arcp afn float @llvm.log.f32(float %4)
  %6 = fmul reassoc nnan ninf nsz arcp afn float %0, 0x3F9F07C200000000
  %7 = fmul reassoc nnan ninf nsz arcp afn float %6, %5
  %8 = tail call reassoc nnan ninf nsz arcp afn float @llvm.exp.f32(float %7)
  %9 = fmul reassoc nnan ninf nsz arcp afn float %8, 3.584000e+05
  %10 = fadd reassoc nnan ninf nsz arcp afn float %9, -3.584000e+05
  %11 = fdiv reassoc nnan ninf nsz arcp afn float %10, %2
  ret float %11
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.log.f32(float) #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.exp.f32(float) #2

; Function Attrs: convergent nofree noinline norecurse nosync nounwind
define void @main() local_unnamed_addr #5 {
  %1 = tail call target("dx.CBuffer", %__cblayout_Settings) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s___cblayout_Settingsst(i32 0, i32 0, i32 1, i32 0, ptr nonnull @Settings.str)
  store target("dx.CBuffer", %__cblayout_Settings) %1, ptr @Settings.cb, align 4
  %2 = tail call target("dx.TypedBuffer", float, 0, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_0_0_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str)
  store target("dx.TypedBuffer", float, 0, 0, 0) %2, ptr @_ZL7samples.0, align 4, !tbaa !8
  %3 = tail call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_f32_1_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str.2)
  %4 = tail call target("dx.RawBuffer", <2 x float>, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_v2f32_1_0t(i32 0, i32 1, i32 1, i32 0, ptr nonnull @.str.4)
  %5 = tail call i32 @llvm.dx.group.id(i32 0)
  %6 = tail call i32 @llvm.dx.flattened.thread.id.in.group()
  %7 = load i32, ptr addrspace(2) @hop, align 4, !tbaa !4
  %8 = mul i32 %7, %5
  %9 = add i32 %8, %6
  %10 = load i32, ptr addrspace(2) @sampleCount, align 4, !tbaa !4
  %11 = icmp ult i32 %9, %10
  br i1 %11, label %12, label %15

12:                                               ; preds = %0
  %13 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_0_0_0t(target("dx.TypedBuffer", float, 0, 0, 0) %2, i32 %9)
  %14 = load float, ptr %13, align 4, !tbaa !10
  br label %15

15:                                               ; preds = %12, %0
  %16 = phi reassoc nnan ninf nsz arcp afn float [ %14, %12 ], [ 0.000000e+00, %0 ]
  %17 = uitofp i32 %6 to float
  %18 = fmul reassoc nnan ninf nsz arcp afn float %17, 0x3F992E92A0000000
  %19 = tail call reassoc nnan ninf nsz arcp afn float @llvm.cos.f32(float %18)
  %20 = fmul reassoc nnan ninf nsz arcp afn float %17, 0x3F892E92A0000000
  %21 = tail call reassoc nnan ninf nsz arcp afn float @llvm.cos.f32(float %20)
  %22 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %21, float -5.000000e-01, float 0x3FDAE147A0000000)
  %23 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %19, float 0x3FB47AE140000000, float %22)
  %24 = fmul reassoc nnan ninf nsz arcp afn float %16, %23
  %25 = insertelement <2 x float> <float poison, float 0.000000e+00>, float %24, i64 0
  %26 = tail call i32 @llvm.bitreverse.i32(i32 %6)
  %27 = lshr i32 %26, 23
  %28 = getelementptr inbounds nuw <2 x float>, ptr addrspace(3) @values, i32 %27
  store <2 x float> %25, ptr addrspace(3) %28, align 8, !tbaa !12
  %29 = add i32 %6, 256
  %30 = add i32 %8, %29
  %31 = icmp ult i32 %30, %10
  br i1 %31, label %32, label %35

32:                                               ; preds = %15
  %33 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_0_0_0t(target("dx.TypedBuffer", float, 0, 0, 0) %2, i32 %30)
  %34 = load float, ptr %33, align 4, !tbaa !10
  br label %35

35:                                               ; preds = %32, %15
  %36 = phi reassoc nnan ninf nsz arcp afn float [ %34, %32 ], [ 0.000000e+00, %15 ]
  %37 = uitofp i32 %29 to float
  %38 = fmul reassoc nnan ninf nsz arcp afn float %37, 0x3F992E92A0000000
  %39 = tail call reassoc nnan ninf nsz arcp afn float @llvm.cos.f32(float %38)
  %40 = fmul reassoc nnan ninf nsz arcp afn float %37, 0x3F892E92A0000000
  %41 = tail call reassoc nnan ninf nsz arcp afn float @llvm.cos.f32(float %40)
  %42 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %41, float -5.000000e-01, float 0x3FDAE147A0000000)
  %43 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %39, float 0x3FB47AE140000000, float %42)
  %44 = fmul reassoc nnan ninf nsz arcp afn float %36, %43
  %45 = insertelement <2 x float> <float poison, float 0.000000e+00>, float %44, i64 0
  %46 = tail call i32 @llvm.bitreverse.i32(i32 %29)
  %47 = lshr i32 %46, 23
  %48 = getelementptr inbounds nuw <2 x float>, ptr addrspace(3) @values, i32 %47
  store <2 x float> %45, ptr addrspace(3) %48, align 8, !tbaa !12
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %49 = shl i32 %6, 4
  %50 = getelementptr i8, ptr addrspace(3) @values, i32 %49
  %51 = load <2 x float>, ptr addrspace(3) %50, align 8, !tbaa !12
  %52 = getelementptr i8, ptr addrspace(3) %50, i32 8
  %53 = load <2 x float>, ptr addrspace(3) %52, align 8, !tbaa !12
  %54 = fadd reassoc nnan ninf nsz arcp afn <2 x float> %53, %51
  store <2 x float> %54, ptr addrspace(3) %50, align 8, !tbaa !12
  %55 = fsub reassoc nnan ninf nsz arcp afn <2 x float> %51, %53
  store <2 x float> %55, ptr addrspace(3) %52, align 8, !tbaa !12
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %56 = and i32 %6, 1
  %57 = uitofp nneg i32 %56 to float
  %58 = fmul reassoc nnan ninf nsz arcp afn float %57, 0xBFF921FB60000000
  %59 = shl i32 %6, 4
  %60 = and i32 %59, -32
  %61 = getelementptr i8, ptr addrspace(3) @values, i32 %60
  %62 = getelementptr <2 x float>, ptr addrspace(3) %61, i32 %56
  %63 = load <2 x float>, ptr addrspace(3) %62, align 8, !tbaa !12
  %64 = getelementptr i8, ptr addrspace(3) %62, i32 16
  %65 = tail call reassoc nnan ninf nsz arcp afn float @llvm.cos.f32(float %58)
  %66 = tail call reassoc nnan ninf nsz arcp afn float @llvm.sin.f32(float %58)
  %67 = load float, ptr addrspace(3) %64, align 8, !tbaa !12
  %68 = getelementptr i8, ptr addrspace(3) %62, i32 20
  %69 = load float, ptr addrspace(3) %68, align 4, !tbaa !12
  %70 = fneg reassoc nnan ninf nsz arcp afn float %66
  %71 = fmul reassoc nnan ninf nsz arcp afn float %69, %70
  %72 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %67, float %65, float %71)
  %73 = insertelement <2 x float> poison, float %72, i64 0
  %74 = fmul reassoc nnan ninf nsz arcp afn float %69, %65
  %75 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %67, float %66, float %74)
  %76 = insertelement <2 x float> %73, float %75, i64 1
  %77 = fadd reassoc nnan ninf nsz arcp afn <2 x float> %76, %63
  store <2 x float> %77, ptr addrspace(3) %62, align 8, !tbaa !12
  %78 = fsub reassoc nnan ninf nsz arcp afn <2 x float> %63, %76
  store <2 x float> %78, ptr addrspace(3) %64, align 8, !tbaa !12
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %79 = and i32 %6, 3
  %80 = uitofp nneg i32 %79 to float
  %81 = fmul reassoc nnan ninf nsz arcp afn float %80, 0xBFE921FB60000000
  %82 = shl i32 %6, 4
  %83 = and i32 %82, -64
  %84 = getelementptr i8, ptr addrspace(3) @values, i32 %83
  %85 = getelementptr <2 x float>, ptr addrspace(3) %84, i32 %79
  %86 = load <2 x float>, ptr addrspace(3) %85, align 8, !tbaa !12
  %87 = getelementptr i8, ptr addrspace(3) %85, i32 32
  %88 = tail call reassoc nnan ninf nsz arcp afn float @llvm.cos.f32(float %81)
  %89 = tail call reassoc nnan ninf nsz arcp afn float @llvm.sin.f32(float %81)
  %90 = load float, ptr addrspace(3) %87, align 8, !tbaa !12
  %91 = getelementptr i8, ptr addrspace(3) %85, i32 36
  %92 = load float, ptr addrspace(3) %91, align 4, !tbaa !12
  %93 = fneg reassoc nnan ninf nsz arcp afn float %89
  %94 = fmul reassoc nnan ninf nsz arcp afn float %92, %93
  %95 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %90, float %88, float %94)
  %96 = insertelement <2 x float> poison, float %95, i64 0
  %97 = fmul reassoc nnan ninf nsz arcp afn float %92, %88
  %98 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %90, float %89, float %97)
  %99 = insertelement <2 x float> %96, float %98, i64 1
  %100 = fadd reassoc nnan ninf nsz arcp afn <2 x float> %99, %86
  store <2 x float> %100, ptr addrspace(3) %85, align 8, !tbaa !12
  %101 = fsub reassoc nnan ninf nsz arcp afn <2 x float> %86, %99
  store <2 x float> %101, ptr addrspace(3) %87, align 8, !tbaa !12
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %102 = and i32 %6, 7
  %103 = uitofp nneg i32 %102 to float
  %104 = fmul reassoc nnan ninf nsz arcp afn float %103, 0xBFD921FB60000000
  %105 = shl i32 %6, 4
  %106 = and i32 %105, -128
  %107 = getelementptr i8, ptr addrspace(3) @values, i32 %106
  %108 = getelementptr <2 x float>, ptr addrspace(3) %107, i32 %102
  %109 = load <2 x float>, ptr addrspace(3) %108, align 8, !tbaa !12
  %110 = getelementptr i8, ptr addrspace(3) %108, i32 64
  %111 = tail call reassoc nnan ninf nsz arcp afn float @llvm.cos.f32(float %104)
  %112 = tail call reassoc nnan ninf nsz arcp afn float @llvm.sin.f32(float %104)
  %113 = load float, ptr addrspace(3) %110, align 8, !tbaa !12
  %114 = getelementptr i8, ptr addrspace(3) %108, i32 68
  %115 = load float, ptr addrspace(3) %114, align 4, !tbaa !12
  %116 = fneg reassoc nnan ninf nsz arcp afn float %112
  %117 = fmul reassoc nnan ninf nsz arcp afn float %115, %116
  %118 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %113, float %111, float %117)
  %119 = insertelement <2 x float> poison, float %118, i64 0
  %120 = fmul reassoc nnan ninf nsz arcp afn float %115, %111
  %121 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %113, float %112, float %120)
  %122 = insertelement <2 x float> %119, float %121, i64 1
  %123 = fadd reassoc nnan ninf nsz arcp afn <2 x float> %122, %109
  store <2 x float> %123, ptr addrspace(3) %108, align 8, !tbaa !12
  %124 = fsub reassoc nnan ninf nsz arcp afn <2 x float> %109, %122
  store <2 x float> %124, ptr addrspace(3) %110, align 8, !tbaa !12
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %125 = and i32 %6, 15
  %126 = uitofp nneg i32 %125 to float
  %127 = fmul reassoc nnan ninf nsz arcp afn float %126, 0xBFC921FB60000000
  %128 = shl i32 %6, 4
  %129 = and i32 %128, -256
  %130 = getelementptr i8, ptr addrspace(3) @values, i32 %129
  %131 = getelementptr <2 x float>, ptr addrspace(3) %130, i32 %125
  %132 = load <2 x float>, ptr addrspace(3) %131, align 8, !tbaa !12
  %133 = getelementptr i8, ptr addrspace(3) %131, i32 128
  %134 = tail call reassoc nnan ninf nsz arcp afn float @llvm.cos.f32(float %127)
  %135 = tail call reassoc nnan ninf nsz arcp afn float @llvm.sin.f32(float %127)
  %136 = load float, ptr addrspace(3) %133, align 8, !tbaa !12
  %137 = getelementptr i8, ptr addrspace(3) %131, i32 132
  %138 = load float, ptr addrspace(3) %137, align 4, !tbaa !12
  %139 = fneg reassoc nnan ninf nsz arcp afn float %135
  %140 = fmul reassoc nnan ninf nsz arcp afn float %138, %139
  %141 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %136, float %134, float %140)
  %142 = insertelement <2 x float> poison, float %141, i64 0
  %143 = fmul reassoc nnan ninf nsz arcp afn float %138, %134
  %144 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %136, float %135, float %143)
  %145 = insertelement <2 x float> %142, float %144, i64 1
  %146 = fadd reassoc nnan ninf nsz arcp afn <2 x float> %145, %132
  store <2 x float> %146, ptr addrspace(3) %131, align 8, !tbaa !12
  %147 = fsub reassoc nnan ninf nsz arcp afn <2 x float> %132, %145
  store <2 x float> %147, ptr addrspace(3) %133, align 8, !tbaa !12
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %148 = and i32 %6, 31
  %149 = uitofp nneg i32 %148 to float
  %150 = fmul reassoc nnan ninf nsz arcp afn float %149, 0xBFB921FB60000000
  %151 = shl i32 %6, 4
  %152 = and i32 %151, -512
  %153 = getelementptr i8, ptr addrspace(3) @values, i32 %152
  %154 = getelementptr <2 x float>, ptr addrspace(3) %153, i32 %148
  %155 = load <2 x float>, ptr addrspace(3) %154, align 8, !tbaa !12
  %156 = getelementptr i8, ptr addrspace(3) %154, i32 256
  %157 = tail call reassoc nnan ninf nsz arcp afn float @llvm.cos.f32(float %150)
  %158 = tail call reassoc nnan ninf nsz arcp afn float @llvm.sin.f32(float %150)
  %159 = load float, ptr addrspace(3) %156, align 8, !tbaa !12
  %160 = getelementptr i8, ptr addrspace(3) %154, i32 260
  %161 = load float, ptr addrspace(3) %160, align 4, !tbaa !12
  %162 = fneg reassoc nnan ninf nsz arcp afn float %158
  %163 = fmul reassoc nnan ninf nsz arcp afn float %161, %162
  %164 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %159, float %157, float %163)
  %165 = insertelement <2 x float> poison, float %164, i64 0
  %166 = fmul reassoc nnan ninf nsz arcp afn float %161, %157
  %167 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %159, float %158, float %166)
  %168 = insertelement <2 x float> %165, float %167, i64 1
  %169 = fadd reassoc nnan ninf nsz arcp afn <2 x float> %168, %155
  store <2 x float> %169, ptr addrspace(3) %154, align 8, !tbaa !12
  %170 = fsub reassoc nnan ninf nsz arcp afn <2 x float> %155, %168
  store <2 x float> %170, ptr addrspace(3) %156, align 8, !tbaa !12
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %171 = and i32 %6, 63
  %172 = uitofp nneg i32 %171 to float
  %173 = fmul reassoc nnan ninf nsz arcp afn float %172, 0xBFA921FB60000000
  %174 = shl i32 %6, 4
  %175 = and i32 %174, -1024
  %176 = getelementptr i8, ptr addrspace(3) @values, i32 %175
  %177 = getelementptr <2 x float>, ptr addrspace(3) %176, i32 %171
  %178 = load <2 x float>, ptr addrspace(3) %177, align 8, !tbaa !12
  %179 = getelementptr i8, ptr addrspace(3) %177, i32 512
  %180 = tail call reassoc nnan ninf nsz arcp afn float @llvm.cos.f32(float %173)
  %181 = tail call reassoc nnan ninf nsz arcp afn float @llvm.sin.f32(float %173)
  %182 = load float, ptr addrspace(3) %179, align 8, !tbaa !12
  %183 = getelementptr i8, ptr addrspace(3) %177, i32 516
  %184 = load float, ptr addrspace(3) %183, align 4, !tbaa !12
  %185 = fneg reassoc nnan ninf nsz arcp afn float %181
  %186 = fmul reassoc nnan ninf nsz arcp afn float %184, %185
  %187 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %182, float %180, float %186)
  %188 = insertelement <2 x float> poison, float %187, i64 0
  %189 = fmul reassoc nnan ninf nsz arcp afn float %184, %180
  %190 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %182, float %181, float %189)
  %191 = insertelement <2 x float> %188, float %190, i64 1
  %192 = fadd reassoc nnan ninf nsz arcp afn <2 x float> %191, %178
  store <2 x float> %192, ptr addrspace(3) %177, align 8, !tbaa !12
  %193 = fsub reassoc nnan ninf nsz arcp afn <2 x float> %178, %191
  store <2 x float> %193, ptr addrspace(3) %179, align 8, !tbaa !12
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %194 = and i32 %6, 127
  %195 = uitofp nneg i32 %194 to float
  %196 = fmul reassoc nnan ninf nsz arcp afn float %195, 0xBF9921FB60000000
  %197 = shl i32 %6, 4
  %198 = and i32 %197, -2048
  %199 = getelementptr i8, ptr addrspace(3) @values, i32 %198
  %200 = getelementptr <2 x float>, ptr addrspace(3) %199, i32 %194
  %201 = load <2 x float>, ptr addrspace(3) %200, align 8, !tbaa !12
  %202 = getelementptr i8, ptr addrspace(3) %200, i32 1024
  %203 = tail call reassoc nnan ninf nsz arcp afn float @llvm.cos.f32(float %196)
  %204 = tail call reassoc nnan ninf nsz arcp afn float @llvm.sin.f32(float %196)
  %205 = load float, ptr addrspace(3) %202, align 8, !tbaa !12
  %206 = getelementptr i8, ptr addrspace(3) %200, i32 1028
  %207 = load float, ptr addrspace(3) %206, align 4, !tbaa !12
  %208 = fneg reassoc nnan ninf nsz arcp afn float %204
  %209 = fmul reassoc nnan ninf nsz arcp afn float %207, %208
  %210 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %205, float %203, float %209)
  %211 = insertelement <2 x float> poison, float %210, i64 0
  %212 = fmul reassoc nnan ninf nsz arcp afn float %207, %203
  %213 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %205, float %204, float %212)
  %214 = insertelement <2 x float> %211, float %213, i64 1
  %215 = fadd reassoc nnan ninf nsz arcp afn <2 x float> %214, %201
  store <2 x float> %215, ptr addrspace(3) %200, align 8, !tbaa !12
  %216 = fsub reassoc nnan ninf nsz arcp afn <2 x float> %201, %214
  store <2 x float> %216, ptr addrspace(3) %202, align 8, !tbaa !12
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %217 = and i32 %6, 255
  %218 = uitofp nneg i32 %217 to float
  %219 = fmul reassoc nnan ninf nsz arcp afn float %218, 0xBF8921FB60000000
  %220 = shl i32 %6, 4
  %221 = and i32 %220, -4096
  %222 = getelementptr i8, ptr addrspace(3) @values, i32 %221
  %223 = getelementptr <2 x float>, ptr addrspace(3) %222, i32 %217
  %224 = load <2 x float>, ptr addrspace(3) %223, align 8, !tbaa !12
  %225 = getelementptr i8, ptr addrspace(3) %223, i32 2048
  %226 = tail call reassoc nnan ninf nsz arcp afn float @llvm.cos.f32(float %219)
  %227 = tail call reassoc nnan ninf nsz arcp afn float @llvm.sin.f32(float %219)
  %228 = load float, ptr addrspace(3) %225, align 8, !tbaa !12
  %229 = getelementptr i8, ptr addrspace(3) %223, i32 2052
  %230 = load float, ptr addrspace(3) %229, align 4, !tbaa !12
  %231 = fneg reassoc nnan ninf nsz arcp afn float %227
  %232 = fmul reassoc nnan ninf nsz arcp afn float %230, %231
  %233 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %228, float %226, float %232)
  %234 = insertelement <2 x float> poison, float %233, i64 0
  %235 = fmul reassoc nnan ninf nsz arcp afn float %230, %226
  %236 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %228, float %227, float %235)
  %237 = insertelement <2 x float> %234, float %236, i64 1
  %238 = fadd reassoc nnan ninf nsz arcp afn <2 x float> %237, %224
  store <2 x float> %238, ptr addrspace(3) %223, align 8, !tbaa !12
  %239 = fsub reassoc nnan ninf nsz arcp afn <2 x float> %224, %237
  store <2 x float> %239, ptr addrspace(3) %225, align 8, !tbaa !12
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %240 = getelementptr inbounds nuw <2 x float>, ptr addrspace(3) @values, i32 %6
  %241 = load <2 x float>, ptr addrspace(3) %240, align 8, !tbaa !12
  %242 = tail call reassoc nnan ninf nsz arcp afn float @llvm.dx.fdot.v2f32(<2 x float> %241, <2 x float> %241)
  %243 = insertelement <2 x float> poison, float %242, i64 0
  %244 = insertelement <2 x float> %243, float %17, i64 1
  %245 = getelementptr inbounds nuw <2 x float>, ptr addrspace(3) @loudest, i32 %6
  store <2 x float> %244, ptr addrspace(3) %245, align 8, !tbaa !12
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %246 = icmp ult i32 %6, 128
  br i1 %246, label %247, label %254

247:                                              ; preds = %35
  %248 = getelementptr i8, ptr addrspace(3) %245, i32 1024
  %249 = load <2 x float>, ptr addrspace(3) %248, align 8
  %250 = extractelement <2 x float> %249, i64 0
  %251 = load float, ptr addrspace(3) %245, align 8
  %252 = fcmp reassoc nnan ninf nsz arcp afn ogt float %250, %251
  br i1 %252, label %253, label %254

253:                                              ; preds = %247
  store <2 x float> %249, ptr addrspace(3) %245, align 8, !tbaa !12
  br label %254

254:                                              ; preds = %253, %247, %35
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %255 = icmp ult i32 %6, 64
  br i1 %255, label %256, label %263

256:                                              ; preds = %254
  %257 = getelementptr i8, ptr addrspace(3) %245, i32 512
  %258 = load <2 x float>, ptr addrspace(3) %257, align 8
  %259 = extractelement <2 x float> %258, i64 0
  %260 = load float, ptr addrspace(3) %245, align 8
  %261 = fcmp reassoc nnan ninf nsz arcp afn ogt float %259, %260
  br i1 %261, label %262, label %263

262:                                              ; preds = %256
  store <2 x float> %258, ptr addrspace(3) %245, align 8, !tbaa !12
  br label %263

263:                                              ; preds = %262, %256, %254
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %264 = icmp ult i32 %6, 32
  br i1 %264, label %265, label %272

265:                                              ; preds = %263
  %266 = getelementptr i8, ptr addrspace(3) %245, i32 256
  %267 = load <2 x float>, ptr addrspace(3) %266, align 8
  %268 = extractelement <2 x float> %267, i64 0
  %269 = load float, ptr addrspace(3) %245, align 8
  %270 = fcmp reassoc nnan ninf nsz arcp afn ogt float %268, %269
  br i1 %270, label %271, label %272

271:                                              ; preds = %265
  store <2 x float> %267, ptr addrspace(3) %245, align 8, !tbaa !12
  br label %272

272:                                              ; preds = %271, %265, %263
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %273 = icmp ult i32 %6, 16
  br i1 %273, label %274, label %281

274:                                              ; preds = %272
  %275 = getelementptr i8, ptr addrspace(3) %245, i32 128
  %276 = load <2 x float>, ptr addrspace(3) %275, align 8
  %277 = extractelement <2 x float> %276, i64 0
  %278 = load float, ptr addrspace(3) %245, align 8
  %279 = fcmp reassoc nnan ninf nsz arcp afn ogt float %277, %278
  br i1 %279, label %280, label %281

280:                                              ; preds = %274
  store <2 x float> %276, ptr addrspace(3) %245, align 8, !tbaa !12
  br label %281

281:                                              ; preds = %280, %274, %272
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %282 = icmp ult i32 %6, 8
  br i1 %282, label %283, label %290

283:                                              ; preds = %281
  %284 = getelementptr i8, ptr addrspace(3) %245, i32 64
  %285 = load <2 x float>, ptr addrspace(3) %284, align 8
  %286 = extractelement <2 x float> %285, i64 0
  %287 = load float, ptr addrspace(3) %245, align 8
  %288 = fcmp reassoc nnan ninf nsz arcp afn ogt float %286, %287
  br i1 %288, label %289, label %290

289:                                              ; preds = %283
  store <2 x float> %285, ptr addrspace(3) %245, align 8, !tbaa !12
  br label %290

290:                                              ; preds = %289, %283, %281
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %291 = icmp ult i32 %6, 4
  br i1 %291, label %292, label %299

292:                                              ; preds = %290
  %293 = getelementptr i8, ptr addrspace(3) %245, i32 32
  %294 = load <2 x float>, ptr addrspace(3) %293, align 8
  %295 = extractelement <2 x float> %294, i64 0
  %296 = load float, ptr addrspace(3) %245, align 8
  %297 = fcmp reassoc nnan ninf nsz arcp afn ogt float %295, %296
  br i1 %297, label %298, label %299

298:                                              ; preds = %292
  store <2 x float> %294, ptr addrspace(3) %245, align 8, !tbaa !12
  br label %299

299:                                              ; preds = %298, %292, %290
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %300 = icmp ult i32 %6, 2
  br i1 %300, label %301, label %308

301:                                              ; preds = %299
  %302 = getelementptr i8, ptr addrspace(3) %245, i32 16
  %303 = load <2 x float>, ptr addrspace(3) %302, align 8
  %304 = extractelement <2 x float> %303, i64 0
  %305 = load float, ptr addrspace(3) %245, align 8
  %306 = fcmp reassoc nnan ninf nsz arcp afn ogt float %304, %305
  br i1 %306, label %307, label %308

307:                                              ; preds = %301
  store <2 x float> %303, ptr addrspace(3) %245, align 8, !tbaa !12
  br label %308

308:                                              ; preds = %307, %301, %299
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %309 = icmp eq i32 %6, 0
  br i1 %309, label %310, label %317

310:                                              ; preds = %308
  %311 = getelementptr i8, ptr addrspace(3) %245, i32 8
  %312 = load <2 x float>, ptr addrspace(3) %311, align 8
  %313 = extractelement <2 x float> %312, i64 0
  %314 = load float, ptr addrspace(3) %245, align 8
  %315 = fcmp reassoc nnan ninf nsz arcp afn ogt float %313, %314
  br i1 %315, label %316, label %317

316:                                              ; preds = %310
  store <2 x float> %312, ptr addrspace(3) %245, align 8, !tbaa !12
  br label %317

317:                                              ; preds = %316, %310, %308
  tail call void @llvm.dx.group.memory.barrier.with.group.sync()
  %318 = icmp eq i32 %6, 0
  br i1 %318, label %319, label %329

319:                                              ; preds = %317
  %320 = load float, ptr addrspace(3) @loudest, align 8
  %321 = tail call reassoc nnan ninf nsz arcp afn float @llvm.sqrt.f32(float %320)
  %322 = insertelement <2 x float> poison, float %321, i64 0
  %323 = load float, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @loudest, i32 4), align 4
  %324 = load float, ptr addrspace(2) @sampleRate, align 4, !tbaa !10
  %325 = fmul reassoc nnan ninf nsz arcp afn float %324, 0x3F60000000000000
  %326 = fmul reassoc nnan ninf nsz arcp afn float %325, %323
  %327 = insertelement <2 x float> %322, float %326, i64 1
  %328 = tail call noundef nonnull align 8 dereferenceable(8) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v2f32_1_0t(target("dx.RawBuffer", <2 x float>, 1, 0) %4, i32 %5)
  store <2 x float> %327, ptr %328, align 8, !tbaa !12
  br label %330

329:                                              ; preds = %317
  br i1 %264, label %330, label %392

330:                                              ; preds = %319, %329
  %331 = load float, ptr addrspace(2) @sampleRate, align 4, !tbaa !10
  %332 = fmul reassoc nnan ninf nsz arcp afn float %331, 0x3F4767DCE0000000
  %333 = fadd reassoc nnan ninf nsz arcp afn float %332, 1.000000e+00
  %334 = tail call reassoc nnan ninf nsz arcp afn float @llvm.log.f32(float %333)
  %335 = fmul reassoc nnan ninf nsz arcp afn float %17, 0x3F9F07C200000000
  %336 = fmul reassoc nnan ninf nsz arcp afn float %335, %334
  %337 = tail call reassoc nnan ninf nsz arcp afn float @llvm.exp.f32(float %336)
  %338 = fmul reassoc nnan ninf nsz arcp afn float %337, 3.584000e+05
  %339 = fadd reassoc nnan ninf nsz arcp afn float %338, -3.584000e+05
  %340 = fdiv reassoc nnan ninf nsz arcp afn float %339, %331
  %341 = add nuw nsw i32 %6, 2
  %342 = uitofp nneg i32 %341 to float
  %343 = fmul reassoc nnan ninf nsz arcp afn float %334, 0x3F9F07C200000000
  %344 = fmul reassoc nnan ninf nsz arcp afn float %343, %342
  %345 = tail call reassoc nnan ninf nsz arcp afn float @llvm.exp.f32(float %344)
  %346 = fmul reassoc nnan ninf nsz arcp afn float %345, 3.584000e+05
  %347 = fadd reassoc nnan ninf nsz arcp afn float %346, -3.584000e+05
  %348 = fdiv reassoc nnan ninf nsz arcp afn float %347, %331
  %349 = tail call reassoc nnan ninf nsz arcp afn float @llvm.ceil.f32(float %340)
  %350 = fptoui float %349 to i32
  %351 = uitofp i32 %350 to float
  %352 = fcmp reassoc nnan ninf nsz arcp afn ogt float %348, %351
  br i1 %352, label %353, label %368

353:                                              ; preds = %330
  %354 = add nuw nsw i32 %6, 1
  %355 = uitofp nneg i32 %354 to float
  %356 = fmul reassoc nnan ninf nsz arcp afn float %343, %355
  %357 = tail call reassoc nnan ninf nsz arcp afn float @llvm.exp.f32(float %356)
  %358 = fmul reassoc nnan ninf nsz arcp afn float %357, 3.584000e+05
  %359 = fadd reassoc nnan ninf nsz arcp afn float %358, -3.584000e+05
  %360 = fdiv reassoc nnan ninf nsz arcp afn float %359, %331
  %361 = fsub reassoc nnan ninf nsz arcp afn float %360, %340
  %362 = fsub reassoc nnan ninf nsz arcp afn float %348, %360
  %363 = fdiv reassoc nnan ninf nsz arcp afn float 1.000000e+00, %361
  %364 = fdiv reassoc nnan ninf nsz arcp afn float 1.000000e+00, %362
  br label %376

365:                                              ; preds = %376
  %366 = tail call reassoc nnan ninf nsz arcp afn float @llvm.log10.f32(float %388)
  %367 = fmul reassoc nnan ninf nsz arcp afn float %366, 1.000000e+01
  br label %368

368:                                              ; preds = %365, %330
  %369 = phi float [ -1.000000e+02, %330 ], [ %367, %365 ]
  %370 = shl i32 %5, 5
  %371 = add nuw nsw i32 %370, %6
  %372 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_f32_1_0t(target("dx.RawBuffer", float, 1, 0) %3, i32 %371)
  %373 = load float, ptr %372, align 4, !tbaa !10
  %374 = load float, ptr addrspace(2) @smoothing, align 4, !tbaa !10
  %375 = tail call reassoc nnan ninf nsz arcp afn float @llvm.dx.lerp.f32(float %369, float %373, float %374)
  store float %375, ptr %372, align 4, !tbaa !10
  br label %392

376:                                              ; preds = %353, %376
  %377 = phi float [ %351, %353 ], [ %390, %376 ]
  %378 = phi float [ 0x3DDB7CDFE0000000, %353 ], [ %388, %376 ]
  %379 = phi i32 [ %350, %353 ], [ %389, %376 ]
  %380 = fsub reassoc nnan ninf nsz arcp afn float %377, %340
  %381 = fmul reassoc nnan ninf nsz arcp afn float %380, %363
  %382 = fsub reassoc nnan ninf nsz arcp afn float %348, %377
  %383 = fmul reassoc nnan ninf nsz arcp afn float %382, %364
  %384 = tail call reassoc nnan ninf nsz arcp afn float @llvm.minnum.f32(float %381, float %383)
  %385 = getelementptr inbounds nuw <2 x float>, ptr addrspace(3) @values, i32 %379
  %386 = load <2 x float>, ptr addrspace(3) %385, align 8, !tbaa !12
  %387 = tail call reassoc nnan ninf nsz arcp afn float @llvm.dx.fdot.v2f32(<2 x float> %386, <2 x float> %386)
  %388 = tail call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float %384, float %387, float %378)
  %389 = add i32 %379, 1
  %390 = uitofp i32 %389 to float
  %391 = fcmp reassoc nnan ninf nsz arcp afn ogt float %348, %390
  br i1 %391, label %376, label %365, !llvm.loop !13

392:                                              ; preds = %329, %368
  ret void
}

; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.group.id(i32) #6

; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.flattened.thread.id.in.group() #6

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.dx.group.memory.barrier.with.group.sync() #7

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.sin.f32(float) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.dx.fdot.v2f32(<2 x float>, <2 x float>) #0

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.sqrt.f32(float) #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.ceil.f32(float) #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.minnum.f32(float, float) #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.log10.f32(float) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.dx.lerp.f32(float, float, float) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.TypedBuffer", float, 0, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_0_0_0t(i32, i32, i32, i32, ptr) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_f32_1_0t(i32, i32, i32, i32, ptr) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.RawBuffer", <2 x float>, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_v2f32_1_0t(i32, i32, i32, i32, ptr) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_0_0_0t(target("dx.TypedBuffer", float, 0, 0, 0), i32) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v2f32_1_0t(target("dx.RawBuffer", <2 x float>, 1, 0), i32) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_f32_1_0t(target("dx.RawBuffer", float, 1, 0), i32) #0

attributes #0 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #1 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(none) "frame-pointer"="all" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, argmem: read, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(read, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #5 = { convergent nofree noinline norecurse nosync nounwind "frame-pointer"="all" "hlsl.numthreads"="256,1,1" "hlsl.shader"="compute" "no-infs-fp-math"="false" "no-nans-fp-math"="false" "no-signed-zeros-fp-math"="false" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #6 = { mustprogress nofree nosync nounwind willreturn memory(none) }
attributes #7 = { convergent mustprogress nocallback nofree nosync nounwind willreturn }

!hlsl.cbs = !{!0}
!llvm.module.flags = !{!1, !2}
!dx.valver = !{!3}
!llvm.errno.tbaa = !{!4}

!0 = !{ptr @Settings.cb, ptr addrspace(2) @hop, ptr addrspace(2) @sampleCount, ptr addrspace(2) @sampleRate, ptr addrspace(2) @smoothing}
!1 = !{i32 1, !"wchar_size", i32 4}
!2 = !{i32 7, !"frame-pointer", i32 2}
!3 = !{i32 1, i32 8}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C++ TBAA"}
!8 = !{!9, !6, i64 0}
!9 = !{!"_ZTSN4hlsl6BufferIfEE", !6, i64 0}
!10 = !{!11, !11, i64 0}
!11 = !{!"float", !6, i64 0}
!12 = !{!6, !6, i64 0}
!13 = distinct !{!13, !14}
!14 = !{!"llvm.loop.mustprogress"}
