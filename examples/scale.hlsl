// Multiplies each value of a buffer by a factor, and clamps it.

cbuffer Settings : register(b0) {
    float factor;
    uint count;
};
RWStructuredBuffer<float> values : register(u0);

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    if (id.x < count)
        values[id.x] = saturate(values[id.x] * factor);
}
