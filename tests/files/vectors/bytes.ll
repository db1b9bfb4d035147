; A variable with long vectors that is also indexed as flat scalars is plain memory, since a lane's index cannot leave its vector.
; run: compile -T cs_6_9
; check: [16 x i32]
; input: u0 1..9 10
; expect: u0 3
target triple = "dxilv1.9-pc-shadermodel6.9-compute"

@rows = addrspace(3) global [2 x <8 x i32>] undef

define void @main() #0 {
  %buffer = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %start = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %buffer, i32 0)
  %after = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %buffer, i32 32)
  %given = load <8 x i32>, ptr %start, align 4
  %index = load i32, ptr %after
  %second = getelementptr [2 x <8 x i32>], ptr addrspace(3) @rows, i32 0, i32 1
  store <8 x i32> %given, ptr addrspace(3) %second
  %flat = getelementptr i32, ptr addrspace(3) @rows, i32 %index
  %found = load i32, ptr addrspace(3) %flat
  store i32 %found, ptr %start
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
