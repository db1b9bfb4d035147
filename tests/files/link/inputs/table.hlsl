cbuffer Settings : register(b2) { uint step; uint offset; };
RWStructuredBuffer<uint> results : register(u1);
RWStructuredBuffer<uint> idle : register(u0);
StructuredBuffer<uint> addends;
namespace Far { StructuredBuffer<uint> factors; }
groupshared uint tile[2];
export void Finish(uint i) { results[i] = tile[1 - i] * step + addends[i] + Far::factors[i]; }
export void Idle() { idle[0] = 1; }
