// Resources and group-shared variables of one name are one, but not across namespaces, and one declaration's register serves
// both. Open registers go by name, whatever the order of the files, and what the entry point does not reach takes none.
// run: link -T cs_6_6 inputs/table.hlsl
// check-not: idle
// input: b2 2 100
// input: t0 10 20
// input: t1 3 4
// input: t2 1000 2000
// expect: u1 1218 2226
cbuffer Settings : register(b2) { uint step; uint offset; };
RWStructuredBuffer<uint> results;
StructuredBuffer<uint> factors : register(t1);
groupshared uint tile[2];
void Finish(uint i);

[shader("compute")] [numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex) {
    tile[i] = factors[i] + offset;
    GroupMemoryBarrierWithGroupSync();
    Finish(i);
}
