// Sources of several languages link. LLVM IR meets HLSL by the mangled name, and WGSL brings an entry point.
// run: link -T cs_6_0 inputs/halve.ll inputs/paint.wgsl
// input: u0 10
// expect: u0 5
// run: link -T lib_6_3 inputs/halve.ll inputs/paint.wgsl
// check: define void @paint()
// check: define void @main()
RWStructuredBuffer<uint> results : register(u0);
uint Halved(uint x);

[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = Halved(results[0]); }
