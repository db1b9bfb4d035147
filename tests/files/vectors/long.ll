; From model 6.9, LLVM's vectors of any length stay vectors: in buffers, in arithmetic, through loops and in reductions.
; run: compile -T cs_6_9
; check: fmul <8 x float>
; check: phi <8 x float>
; check: @dx.op.vectorReduce.v8i1
; check: @dx.op.rawBufferVectorStore.v8
; check: load <8 x float>, <8 x float> addrspace(3)*
; input: u0 f32 1 -2 3 -4 5 -6 7 -8 u32 3
; expect: u0 f32 8 16 24 32 40 48 56 64 u32 1 f32 -32
target triple = "dxilv1.9-pc-shadermodel6.9-compute"

@rows = addrspace(3) global [2 x <8 x float>] undef

define void @main() #0 {
entry:
  %buffer = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %start = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %buffer, i32 0)
  %after = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %buffer, i32 32)
  %last = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %buffer, i32 36)
  %given = load <8 x float>, ptr %start, align 4
  %rounds = load i32, ptr %after
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %vector = phi <8 x float> [ %given, %entry ], [ %doubled, %loop ]
  %doubled = fmul <8 x float> %vector, splat (float 2.0)
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, %rounds
  br i1 %again, label %loop, label %done
done:
  %odd = and i32 %rounds, 1
  %row = getelementptr inbounds [2 x <8 x float>], ptr addrspace(3) @rows, i32 0, i32 %odd
  store <8 x float> %doubled, ptr addrspace(3) %row
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %shared = load <8 x float>, ptr addrspace(3) %row
  %magnitude = call <8 x float> @llvm.fabs.v8f32(<8 x float> %shared)
  store <8 x float> %magnitude, ptr %start, align 4
  %negative = fcmp olt <8 x float> %shared, zeroinitializer
  %any = call i1 @llvm.vector.reduce.or.v8i1(<8 x i1> %negative)
  %word = zext i1 %any to i32
  store i32 %word, ptr %after
  %picked = extractelement <8 x float> %shared, i32 %rounds
  store float %picked, ptr %last
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
