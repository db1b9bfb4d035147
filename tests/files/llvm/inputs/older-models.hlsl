StructuredBuffer<int> given : register(t0);
RWStructuredBuffer<uint> results : register(u0);

[numthreads(8, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    int word = given[id];
    int4 spread = unpack_s8s32((int8_t4_packed)word) * 3;
    uint4 bytes = unpack_u8u32((uint8_t4_packed)word);
    uint packs = (uint)pack_clamp_s8(spread) * 3 + (uint)pack_clamp_u8(spread) * 5 + (uint)pack_u8(bytes.wzyx);
    bool any = QuadAny((id & 7) == 1), all = QuadAll(id != 6);
    results[id] = packs * 8 + any * 4 + all * 2 + IsHelperLane();
}
