RWStructuredBuffer<uint> results : register(u0);

[numthreads(4, 1, 1)]
void main(uint3 id : SV_GroupThreadID) {
    results[id.x] = id.x < 2 ? results[id.x] + 3 : 7 + 1;
}
