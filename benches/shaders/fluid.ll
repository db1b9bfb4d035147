; ModuleID = 'fluid.hlsl'
source_filename = "fluid.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
target triple = "dxilv1.0-unknown-shadermodel6.0-compute"

%__cblayout_Settings = type <{ <3 x float>, float, <3 x float>, float, <4 x float>, float, float, i32, i32 }>
%struct.Particle = type { <3 x float>, [4 x i8], float, <3 x float>, [4 x i8], float }

@Settings.cb = local_unnamed_addr global target("dx.CBuffer", %__cblayout_Settings) poison
@gravity = external hidden local_unnamed_addr addrspace(2) global <3 x float>, align 16
@timeStep = external hidden local_unnamed_addr addrspace(2) global float, align 4
@bounds = external hidden local_unnamed_addr addrspace(2) global <3 x float>, align 16
@reach = external hidden local_unnamed_addr addrspace(2) global float, align 4
@obstacle = external hidden local_unnamed_addr addrspace(2) global <4 x float>, align 16
@viscosity = external hidden local_unnamed_addr addrspace(2) global float, align 4
@cohesion = external hidden local_unnamed_addr addrspace(2) global float, align 4
@particleCount = external hidden local_unnamed_addr addrspace(2) global i32, align 4
@cellMask = external hidden local_unnamed_addr addrspace(2) global i32, align 4
@Settings.str = private unnamed_addr constant [9 x i8] c"Settings\00", align 1
@.str = private unnamed_addr constant [7 x i8] c"before\00", align 1
@.str.2 = private unnamed_addr constant [6 x i8] c"cells\00", align 1
@.str.4 = private unnamed_addr constant [6 x i8] c"after\00", align 1
@.str.6 = private unnamed_addr constant [8 x i8] c"fastest\00", align 1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.CBuffer", %__cblayout_Settings) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s___cblayout_Settingsst(i32, i32, i32, i32, ptr) #0

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(read, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define hidden noundef i32 @_Z6cellOfDv3_i(<3 x i32> noundef %0) local_unnamed_addr #1 {
  %2 = mul <3 x i32> %0, <i32 -1640531535, i32 -2048144789, i32 -1028477387>
  %3 = shufflevector <3 x i32> %2, <3 x i32> poison, <3 x i32> <i32 1, i32 poison, i32 poison>
  %4 = shufflevector <3 x i32> %2, <3 x i32> poison, <3 x i32> <i32 2, i32 poison, i32 poison>
  %5 = xor <3 x i32> %3, %4
  %6 = xor <3 x i32> %5, %2
  %7 = extractelement <3 x i32> %6, i64 0
  %8 = load i32, ptr addrspace(2) @cellMask, align 4, !tbaa !4
  %9 = and i32 %8, %7
  ret i32 %9
}

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define hidden noundef nofpclass(nan inf) <3 x float> @_Z4pull8ParticleS_(ptr noundef readonly byval(%struct.Particle) align 1 captures(none) %0, ptr noundef readonly byval(%struct.Particle) align 1 captures(none) %1) local_unnamed_addr #2 {
  %3 = load <3 x float>, ptr %1, align 1, !tbaa !8
  %4 = load <3 x float>, ptr %0, align 1, !tbaa !8
  %5 = fsub reassoc nnan ninf nsz arcp afn <3 x float> %3, %4
  %6 = tail call reassoc nnan ninf nsz arcp afn float @llvm.dx.fdot.v3f32(<3 x float> nofpclass(nan inf) %5, <3 x float> nofpclass(nan inf) %5)
  %7 = tail call reassoc nnan ninf nsz arcp afn noundef float @llvm.sqrt.f32(float %6)
  %8 = load float, ptr addrspace(2) @reach, align 4, !tbaa !9
  %9 = fcmp reassoc nnan ninf nsz arcp afn oge float %7, %8
  %10 = fcmp reassoc nnan ninf nsz arcp afn oeq float %6, 0.000000e+00
  %11 = select i1 %9, i1 true, i1 %10
  br i1 %11, label %56, label %12

12:                                               ; preds = %2
  %13 = fsub reassoc nnan ninf nsz arcp afn float %8, %7
  %14 = tail call reassoc nnan ninf nsz arcp afn float @llvm.powi.f32.i32(float %8, i32 6)
  %15 = fmul reassoc nnan ninf nsz arcp afn float %14, 0x400921FB60000000
  %16 = getelementptr inbounds nuw i8, ptr %1, i32 16
  %17 = load float, ptr %16, align 1, !tbaa !11
  %18 = fmul reassoc nnan ninf nsz arcp afn float %15, %17
  %19 = fdiv reassoc nnan ninf nsz arcp afn float 4.500000e+01, %18
  %20 = insertelement <3 x float> poison, float %7, i64 0
  %21 = shufflevector <3 x float> %20, <3 x float> poison, <3 x i32> zeroinitializer
  %22 = getelementptr inbounds nuw i8, ptr %0, i32 36
  %23 = load float, ptr %22, align 1, !tbaa !13
  %24 = getelementptr inbounds nuw i8, ptr %1, i32 36
  %25 = load float, ptr %24, align 1, !tbaa !13
  %26 = fadd reassoc nnan ninf nsz arcp afn float %25, %23
  %27 = insertelement <3 x float> poison, float %26, i64 0
  %28 = insertelement <3 x float> poison, float %13, i64 0
  %29 = shufflevector <3 x float> %28, <3 x float> poison, <3 x i32> zeroinitializer
  %30 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %28, %28
  %31 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %30, <float 5.000000e-01, float poison, float poison>
  %32 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %31, %27
  %33 = shufflevector <3 x float> %32, <3 x float> poison, <3 x i32> zeroinitializer
  %34 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %33, %5
  %35 = fdiv reassoc nnan ninf nsz arcp afn <3 x float> %34, %21
  %36 = getelementptr inbounds nuw i8, ptr %1, i32 20
  %37 = load <3 x float>, ptr %36, align 1, !tbaa !8
  %38 = getelementptr inbounds nuw i8, ptr %0, i32 20
  %39 = load <3 x float>, ptr %38, align 1, !tbaa !8
  %40 = fsub reassoc nnan ninf nsz arcp afn <3 x float> %37, %39
  %41 = load float, ptr addrspace(2) @viscosity, align 4, !tbaa !9
  %42 = fmul reassoc nnan ninf nsz arcp afn float %41, %13
  %43 = insertelement <3 x float> poison, float %42, i64 0
  %44 = shufflevector <3 x float> %43, <3 x float> poison, <3 x i32> zeroinitializer
  %45 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %44, %40
  %46 = fsub reassoc nnan ninf nsz arcp afn <3 x float> %45, %35
  %47 = load float, ptr addrspace(2) @cohesion, align 4, !tbaa !9
  %48 = insertelement <3 x float> poison, float %47, i64 0
  %49 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %48, %30
  %50 = shufflevector <3 x float> %49, <3 x float> poison, <3 x i32> zeroinitializer
  %51 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %50, %5
  %52 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fmuladd.v3f32(<3 x float> %51, <3 x float> %29, <3 x float> %46)
  %53 = insertelement <3 x float> poison, float %19, i64 0
  %54 = shufflevector <3 x float> %53, <3 x float> poison, <3 x i32> zeroinitializer
  %55 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %52, %54
  br label %56

56:                                               ; preds = %2, %12
  %57 = phi nsz <3 x float> [ %55, %12 ], [ zeroinitializer, %2 ]
  ret <3 x float> %57
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <3 x float> @llvm.fmuladd.v3f32(<3 x float>, <3 x float>, <3 x float>) #3

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define hidden void @_Z7collideR8Particle(ptr noalias noundef nonnull align 1 captures(none) dereferenceable(40) %0) local_unnamed_addr #4 {
  %2 = load <3 x float>, ptr %0, align 1, !tbaa !8
  %3 = load <4 x float>, ptr addrspace(2) @obstacle, align 16
  %4 = shufflevector <4 x float> %3, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %5 = fsub reassoc nnan ninf nsz arcp afn <3 x float> %2, %4
  %6 = tail call reassoc nnan ninf nsz arcp afn float @llvm.dx.fdot.v3f32(<3 x float> %5, <3 x float> %5)
  %7 = fmul reassoc nnan ninf nsz arcp afn <4 x float> %3, %3
  %8 = extractelement <4 x float> %7, i64 3
  %9 = fcmp reassoc nnan ninf nsz arcp afn olt float %6, %8
  br i1 %9, label %13, label %10

10:                                               ; preds = %1
  %11 = getelementptr inbounds nuw i8, ptr %0, i32 20
  %12 = load <3 x float>, ptr %11, align 1, !tbaa !8
  br label %25

13:                                               ; preds = %1
  %14 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.dx.normalize.v3f32(<3 x float> %5)
  %15 = shufflevector <4 x float> %3, <4 x float> poison, <3 x i32> <i32 3, i32 3, i32 3>
  %16 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fmuladd.v3f32(<3 x float> %14, <3 x float> %15, <3 x float> %4)
  %17 = getelementptr inbounds nuw i8, ptr %0, i32 20
  %18 = load <3 x float>, ptr %17, align 1, !tbaa !8
  %19 = tail call reassoc nnan ninf nsz arcp afn float @llvm.dx.fdot.v3f32(<3 x float> %18, <3 x float> %14)
  %20 = tail call reassoc nnan ninf nsz arcp afn float @llvm.minnum.f32(float %19, float 0.000000e+00)
  %21 = insertelement <3 x float> poison, float %20, i64 0
  %22 = shufflevector <3 x float> %21, <3 x float> poison, <3 x i32> zeroinitializer
  %23 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %14, splat (float -1.500000e+00)
  %24 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fmuladd.v3f32(<3 x float> %23, <3 x float> %22, <3 x float> %18)
  br label %25

25:                                               ; preds = %10, %13
  %26 = phi <3 x float> [ %24, %13 ], [ %12, %10 ]
  %27 = phi <3 x float> [ %16, %13 ], [ %2, %10 ]
  %28 = load <3 x float>, ptr addrspace(2) @bounds, align 16, !tbaa !8
  %29 = fneg reassoc nnan ninf nsz arcp afn <3 x float> %28
  %30 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.dx.nclamp.v3f32(<3 x float> %27, <3 x float> %29, <3 x float> %28)
  %31 = fsub reassoc nnan ninf nsz arcp afn <3 x float> %30, %27
  %32 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fabs.v3f32(<3 x float> %31)
  %33 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.dx.step.v3f32(<3 x float> splat (float 0x3EB0C6F7A0000000), <3 x float> %32)
  %34 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fmuladd.v3f32(<3 x float> %33, <3 x float> splat (float 0xBFF6666660000000), <3 x float> splat (float 1.000000e+00))
  %35 = getelementptr inbounds nuw i8, ptr %0, i32 20
  %36 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %26, %34
  store <3 x float> %36, ptr %35, align 1, !tbaa !8
  store <3 x float> %30, ptr %0, align 1, !tbaa !8
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.dx.fdot.v3f32(<3 x float>, <3 x float>) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare <3 x float> @llvm.dx.normalize.v3f32(<3 x float>) #0

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.minnum.f32(float, float) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare <3 x float> @llvm.dx.nclamp.v3f32(<3 x float>, <3 x float>, <3 x float>) #0

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <3 x float> @llvm.fabs.v3f32(<3 x float>) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare <3 x float> @llvm.dx.step.v3f32(<3 x float>, <3 x float>) #0

; Function Attrs: convergent nofree noinline norecurse nosync nounwind
define void @main() local_unnamed_addr #5 {
  %1 = tail call target("dx.CBuffer", %__cblayout_Settings) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s___cblayout_Settingsst(i32 0, i32 0, i32 1, i32 0, ptr nonnull @Settings.str)
  store target("dx.CBuffer", %__cblayout_Settings) %1, ptr @Settings.cb, align 4
  %2 = tail call target("dx.RawBuffer", %struct.Particle, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_s_struct.Particles_0_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str)
  %3 = tail call target("dx.RawBuffer", <2 x i32>, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_v2i32_0_0t(i32 0, i32 1, i32 1, i32 0, ptr nonnull @.str.2)
  %4 = tail call target("dx.RawBuffer", %struct.Particle, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_s_struct.Particles_1_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str.4)
  %5 = tail call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32 0, i32 1, i32 1, i32 0, ptr nonnull @.str.6)
  %6 = tail call i32 @llvm.dx.thread.id(i32 0)
  %7 = load i32, ptr addrspace(2) @particleCount, align 4, !tbaa !4
  %8 = icmp ult i32 %6, %7
  br i1 %8, label %9, label %172

9:                                                ; preds = %0
  %10 = tail call noundef nonnull align 1 dereferenceable(40) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Particles_0_0t(target("dx.RawBuffer", %struct.Particle, 0, 0) %2, i32 %6)
  %11 = load <3 x float>, ptr %10, align 1
  %12 = getelementptr inbounds nuw i8, ptr %10, i32 12
  %13 = load i32, ptr %12, align 1, !tbaa !8
  %14 = getelementptr inbounds nuw i8, ptr %10, i32 16
  %15 = load float, ptr %14, align 1, !tbaa !9
  %16 = getelementptr inbounds nuw i8, ptr %10, i32 20
  %17 = load <3 x float>, ptr %16, align 1
  %18 = getelementptr inbounds nuw i8, ptr %10, i32 32
  %19 = load i64, ptr %18, align 1
  %20 = load float, ptr addrspace(2) @reach, align 4, !tbaa !9
  %21 = insertelement <3 x float> poison, float %20, i64 0
  %22 = shufflevector <3 x float> %21, <3 x float> poison, <3 x i32> zeroinitializer
  %23 = fdiv reassoc nnan ninf nsz arcp afn <3 x float> %11, %22
  %24 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.floor.v3f32(<3 x float> %23)
  %25 = fptosi <3 x float> %24 to <3 x i32>
  %26 = load i32, ptr addrspace(2) @cellMask, align 4, !tbaa !4
  %27 = lshr i64 %19, 32
  %28 = trunc nuw i64 %27 to i32
  %29 = bitcast i32 %28 to float
  %30 = tail call reassoc nnan ninf nsz arcp afn float @llvm.powi.f32.i32(float %20, i32 6)
  %31 = fmul reassoc nnan ninf nsz arcp afn float %30, 0x400921FB60000000
  %32 = load float, ptr addrspace(2) @viscosity, align 4
  %33 = load float, ptr addrspace(2) @cohesion, align 4
  %34 = insertelement <3 x float> poison, float %33, i64 0
  br label %83

35:                                               ; preds = %113
  %36 = insertelement <3 x float> poison, float %15, i64 0
  %37 = shufflevector <3 x float> %36, <3 x float> poison, <3 x i32> zeroinitializer
  %38 = fdiv reassoc nnan ninf nsz arcp afn <3 x float> %114, %37
  %39 = load <3 x float>, ptr addrspace(2) @gravity, align 16, !tbaa !8
  %40 = fadd reassoc nnan ninf nsz arcp afn <3 x float> %39, %38
  %41 = load float, ptr addrspace(2) @timeStep, align 4, !tbaa !9
  %42 = insertelement <3 x float> poison, float %41, i64 0
  %43 = shufflevector <3 x float> %42, <3 x float> poison, <3 x i32> zeroinitializer
  %44 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fmuladd.v3f32(<3 x float> %40, <3 x float> %43, <3 x float> %17)
  %45 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fmuladd.v3f32(<3 x float> %44, <3 x float> %43, <3 x float> %11)
  %46 = load <4 x float>, ptr addrspace(2) @obstacle, align 16, !noalias !14
  %47 = shufflevector <4 x float> %46, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %48 = fsub reassoc nnan ninf nsz arcp afn <3 x float> %45, %47
  %49 = tail call reassoc nnan ninf nsz arcp afn float @llvm.dx.fdot.v3f32(<3 x float> %48, <3 x float> %48)
  %50 = fmul reassoc nnan ninf nsz arcp afn <4 x float> %46, %46
  %51 = extractelement <4 x float> %50, i64 3
  %52 = fcmp reassoc nnan ninf nsz arcp afn olt float %49, %51
  br i1 %52, label %53, label %63

53:                                               ; preds = %35
  %54 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.dx.normalize.v3f32(<3 x float> %48)
  %55 = shufflevector <4 x float> %46, <4 x float> poison, <3 x i32> <i32 3, i32 3, i32 3>
  %56 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fmuladd.v3f32(<3 x float> %54, <3 x float> %55, <3 x float> %47)
  %57 = tail call reassoc nnan ninf nsz arcp afn float @llvm.dx.fdot.v3f32(<3 x float> %44, <3 x float> %54)
  %58 = tail call reassoc nnan ninf nsz arcp afn float @llvm.minnum.f32(float %57, float 0.000000e+00)
  %59 = insertelement <3 x float> poison, float %58, i64 0
  %60 = shufflevector <3 x float> %59, <3 x float> poison, <3 x i32> zeroinitializer
  %61 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %54, splat (float -1.500000e+00)
  %62 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fmuladd.v3f32(<3 x float> %61, <3 x float> %60, <3 x float> %44)
  br label %63

63:                                               ; preds = %53, %35
  %64 = phi <3 x float> [ %62, %53 ], [ %44, %35 ]
  %65 = phi <3 x float> [ %56, %53 ], [ %45, %35 ]
  %66 = load <3 x float>, ptr addrspace(2) @bounds, align 16, !tbaa !8, !noalias !14
  %67 = fneg reassoc nnan ninf nsz arcp afn <3 x float> %66
  %68 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.dx.nclamp.v3f32(<3 x float> %65, <3 x float> %67, <3 x float> %66)
  %69 = fsub reassoc nnan ninf nsz arcp afn <3 x float> %68, %65
  %70 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fabs.v3f32(<3 x float> %69)
  %71 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.dx.step.v3f32(<3 x float> splat (float 0x3EB0C6F7A0000000), <3 x float> %70)
  %72 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fmuladd.v3f32(<3 x float> %71, <3 x float> splat (float 0xBFF6666660000000), <3 x float> splat (float 1.000000e+00))
  %73 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %72, %64
  %74 = tail call noundef nonnull align 1 dereferenceable(40) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Particles_1_0t(target("dx.RawBuffer", %struct.Particle, 1, 0) %4, i32 %6)
  store <3 x float> %68, ptr %74, align 1
  %75 = getelementptr inbounds nuw i8, ptr %74, i32 12
  store i32 %13, ptr %75, align 1, !tbaa !8
  %76 = getelementptr inbounds nuw i8, ptr %74, i32 16
  store float %15, ptr %76, align 1, !tbaa !9
  %77 = getelementptr inbounds nuw i8, ptr %74, i32 20
  store <3 x float> %73, ptr %77, align 1
  %78 = getelementptr inbounds nuw i8, ptr %74, i32 32
  store i64 %19, ptr %78, align 1
  %79 = tail call reassoc nnan ninf nsz arcp afn float @llvm.dx.fdot.v3f32(<3 x float> nofpclass(nan inf) %73, <3 x float> nofpclass(nan inf) %73)
  %80 = tail call reassoc nnan ninf nsz arcp afn noundef float @llvm.sqrt.f32(float %79)
  %81 = tail call reassoc nnan ninf nsz arcp afn float @llvm.dx.wave.reduce.max.f32(float %80)
  %82 = tail call i1 @llvm.dx.wave.is.first.lane()
  br i1 %82, label %168, label %172

83:                                               ; preds = %9, %113
  %84 = phi i32 [ 0, %9 ], [ %115, %113 ]
  %85 = phi <3 x float> [ zeroinitializer, %9 ], [ %114, %113 ]
  %86 = trunc nuw nsw i32 %84 to i8
  %87 = freeze i8 %86
  %88 = udiv i8 %87, 3
  %89 = mul i8 %88, 3
  %90 = sub i8 %87, %89
  %91 = zext nneg i8 %90 to i32
  %92 = insertelement <3 x i32> poison, i32 %91, i64 0
  %93 = urem i8 %88, 3
  %94 = udiv i8 %86, 9
  %95 = insertelement <3 x i8> poison, i8 %93, i64 0
  %96 = insertelement <3 x i8> %95, i8 %94, i64 1
  %97 = zext <3 x i8> %96 to <3 x i32>
  %98 = shufflevector <3 x i32> %92, <3 x i32> %97, <3 x i32> <i32 0, i32 3, i32 4>
  %99 = add <3 x i32> %98, %25
  %100 = mul <3 x i32> %99, <i32 -1640531535, i32 -2048144789, i32 -1028477387>
  %101 = add <3 x i32> %100, <i32 1640531535, i32 2048144789, i32 1028477387>
  %102 = shufflevector <3 x i32> %101, <3 x i32> poison, <3 x i32> <i32 1, i32 poison, i32 poison>
  %103 = shufflevector <3 x i32> %101, <3 x i32> poison, <3 x i32> <i32 2, i32 poison, i32 poison>
  %104 = xor <3 x i32> %102, %103
  %105 = xor <3 x i32> %104, %101
  %106 = extractelement <3 x i32> %105, i64 0
  %107 = and i32 %26, %106
  %108 = tail call noundef nonnull align 8 dereferenceable(8) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v2i32_0_0t(target("dx.RawBuffer", <2 x i32>, 0, 0) %3, i32 %107)
  %109 = load i32, ptr %108, align 8, !tbaa !8
  %110 = getelementptr inbounds nuw i8, ptr %108, i32 4
  %111 = load i32, ptr %110, align 4, !tbaa !8
  %112 = icmp ult i32 %109, %111
  br i1 %112, label %117, label %113

113:                                              ; preds = %164, %83
  %114 = phi <3 x float> [ %85, %83 ], [ %165, %164 ]
  %115 = add nuw nsw i32 %84, 1
  %116 = icmp eq i32 %115, 27
  br i1 %116, label %35, label %83, !llvm.loop !17

117:                                              ; preds = %83, %164
  %118 = phi i32 [ %166, %164 ], [ %109, %83 ]
  %119 = phi <3 x float> [ %165, %164 ], [ %85, %83 ]
  %120 = tail call noundef nonnull align 1 dereferenceable(40) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Particles_0_0t(target("dx.RawBuffer", %struct.Particle, 0, 0) %2, i32 %118)
  %121 = load <3 x float>, ptr %120, align 1
  %122 = fsub reassoc nnan ninf nsz arcp afn <3 x float> %121, %11
  %123 = tail call reassoc nnan ninf nsz arcp afn float @llvm.dx.fdot.v3f32(<3 x float> nofpclass(nan inf) %122, <3 x float> nofpclass(nan inf) %122)
  %124 = tail call reassoc nnan ninf nsz arcp afn noundef float @llvm.sqrt.f32(float %123)
  %125 = fcmp reassoc nnan ninf nsz arcp afn oge float %124, %20
  %126 = fcmp reassoc nnan ninf nsz arcp afn oeq float %123, 0.000000e+00
  %127 = select i1 %125, i1 true, i1 %126
  br i1 %127, label %164, label %128

128:                                              ; preds = %117
  %129 = getelementptr inbounds nuw i8, ptr %120, i32 36
  %130 = load float, ptr %129, align 1, !tbaa !9
  %131 = getelementptr inbounds nuw i8, ptr %120, i32 20
  %132 = load <3 x float>, ptr %131, align 1
  %133 = getelementptr inbounds nuw i8, ptr %120, i32 16
  %134 = load float, ptr %133, align 1, !tbaa !9
  %135 = fsub reassoc nnan ninf nsz arcp afn float %20, %124
  %136 = fmul reassoc nnan ninf nsz arcp afn float %31, %134
  %137 = fdiv reassoc nnan ninf nsz arcp afn float 4.500000e+01, %136
  %138 = insertelement <3 x float> poison, float %124, i64 0
  %139 = shufflevector <3 x float> %138, <3 x float> poison, <3 x i32> zeroinitializer
  %140 = fadd reassoc nnan ninf nsz arcp afn float %130, %29
  %141 = insertelement <3 x float> poison, float %140, i64 0
  %142 = insertelement <3 x float> poison, float %135, i64 0
  %143 = shufflevector <3 x float> %142, <3 x float> poison, <3 x i32> zeroinitializer
  %144 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %142, %142
  %145 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %144, <float 5.000000e-01, float poison, float poison>
  %146 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %145, %141
  %147 = shufflevector <3 x float> %146, <3 x float> poison, <3 x i32> zeroinitializer
  %148 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %147, %122
  %149 = fdiv reassoc nnan ninf nsz arcp afn <3 x float> %148, %139
  %150 = fsub reassoc nnan ninf nsz arcp afn <3 x float> %132, %17
  %151 = fmul reassoc nnan ninf nsz arcp afn float %32, %135
  %152 = insertelement <3 x float> poison, float %151, i64 0
  %153 = shufflevector <3 x float> %152, <3 x float> poison, <3 x i32> zeroinitializer
  %154 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %153, %150
  %155 = fsub reassoc nnan ninf nsz arcp afn <3 x float> %154, %149
  %156 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %34, %144
  %157 = shufflevector <3 x float> %156, <3 x float> poison, <3 x i32> zeroinitializer
  %158 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %157, %122
  %159 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fmuladd.v3f32(<3 x float> %158, <3 x float> %143, <3 x float> %155)
  %160 = insertelement <3 x float> poison, float %137, i64 0
  %161 = shufflevector <3 x float> %160, <3 x float> poison, <3 x i32> zeroinitializer
  %162 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %159, %161
  %163 = fadd reassoc nnan ninf nsz arcp afn <3 x float> %162, %119
  br label %164

164:                                              ; preds = %128, %117
  %165 = phi <3 x float> [ %163, %128 ], [ %119, %117 ]
  %166 = add nuw i32 %118, 1
  %167 = icmp eq i32 %166, %111
  br i1 %167, label %113, label %117, !llvm.loop !19

168:                                              ; preds = %63
  %169 = tail call i32 @llvm.dx.wave.get.lane.count()
  %170 = udiv i32 %6, %169
  %171 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %5, i32 %170)
  store float %81, ptr %171, align 4, !tbaa !9
  br label %172

172:                                              ; preds = %63, %168, %0
  ret void
}

; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.thread.id(i32) #6

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <3 x float> @llvm.floor.v3f32(<3 x float>) #3

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.dx.wave.reduce.max.f32(float) #7

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn
declare i1 @llvm.dx.wave.is.first.lane() #8

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn
declare i32 @llvm.dx.wave.get.lane.count() #8

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.RawBuffer", %struct.Particle, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_s_struct.Particles_0_0t(i32, i32, i32, i32, ptr) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.RawBuffer", <2 x i32>, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_v2i32_0_0t(i32, i32, i32, i32, ptr) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.RawBuffer", %struct.Particle, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_s_struct.Particles_1_0t(i32, i32, i32, i32, ptr) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32, i32, i32, i32, ptr) #0

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.sqrt.f32(float) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Particles_0_0t(target("dx.RawBuffer", %struct.Particle, 0, 0), i32) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v2i32_0_0t(target("dx.RawBuffer", <2 x i32>, 0, 0), i32) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Particles_1_0t(target("dx.RawBuffer", %struct.Particle, 1, 0), i32) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0), i32) #0

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.powi.f32.i32(float, i32) #9

attributes #0 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #1 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(read, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #5 = { convergent nofree noinline norecurse nosync nounwind "frame-pointer"="all" "hlsl.numthreads"="64,1,1" "hlsl.shader"="compute" "no-infs-fp-math"="false" "no-nans-fp-math"="false" "no-signed-zeros-fp-math"="false" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #6 = { mustprogress nofree nosync nounwind willreturn memory(none) }
attributes #7 = { convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #8 = { convergent mustprogress nocallback nofree nosync nounwind willreturn }
attributes #9 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!hlsl.cbs = !{!0}
!llvm.module.flags = !{!1, !2}
!dx.valver = !{!3}
!llvm.errno.tbaa = !{!4}

!0 = !{ptr @Settings.cb, ptr addrspace(2) @gravity, ptr addrspace(2) @timeStep, ptr addrspace(2) @bounds, ptr addrspace(2) @reach, ptr addrspace(2) @obstacle, ptr addrspace(2) @viscosity, ptr addrspace(2) @cohesion, ptr addrspace(2) @particleCount, ptr addrspace(2) @cellMask}
!1 = !{i32 1, !"wchar_size", i32 4}
!2 = !{i32 7, !"frame-pointer", i32 2}
!3 = !{i32 1, i32 8}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C++ TBAA"}
!8 = !{!6, !6, i64 0}
!9 = !{!10, !10, i64 0}
!10 = !{!"float", !6, i64 0}
!11 = !{!12, !10, i64 16}
!12 = !{!"_ZTS8Particle", !6, i64 0, !10, i64 16, !6, i64 20, !10, i64 36}
!13 = !{!12, !10, i64 36}
!14 = !{!15}
!15 = distinct !{!15, !16, !"_Z7collideR8Particle: argument 0"}
!16 = distinct !{!16, !"_Z7collideR8Particle"}
!17 = distinct !{!17, !18}
!18 = !{!"llvm.loop.mustprogress"}
!19 = distinct !{!19, !18}
