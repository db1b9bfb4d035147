// With `-g`, each instruction keeps its line in its own file, and a call that linking inlines becomes part of its chain.
// run: link -T cs_6_0 -g inputs/seed.hlsl
// check: !DIFile(filename: "inputs/seed.hlsl"
// check: !DISubprogram(name: "Seed"
// check: !DISubprogram(name: "Squared"
// check: !DILocation(line: 2, column: 26
// check: inlinedAt:
// check: static uint seed = start + 1;
RWStructuredBuffer<uint> results : register(u0);
uint Seed();
uint Squared(uint x) { return x * x; }

[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = Squared(Seed()); }
