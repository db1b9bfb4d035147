RWByteAddressBuffer buffer : register(u0);

[numthreads(8, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    uint sum = dot4add_i8packed(buffer.Load(4 * id), 0xFF020405, id);
    buffer.Store(4 * id, sum + WaveActiveBitXor(sum));
}
