// A spectrogram: windows 512 samples, transforms them in group-shared memory, and sums the power into bands.

#define SIZE 512
#define BITS 9
#define BANDS 32

cbuffer Settings : register(b0) {
    uint hop;
    uint sampleCount;
    float sampleRate;
    float smoothing;
};

Buffer<float> samples : register(t0);
RWStructuredBuffer<float> bands : register(u0);
RWStructuredBuffer<float2> peaks : register(u1);

groupshared float2 values[SIZE];
groupshared float2 loudest[SIZE / 2];

float2 product(float2 a, float2 b) {
    return float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

void load(uint start, uint index) {
    float phase = 6.2831853f * float(index) / (SIZE - 1);
    float window = 0.42f - 0.5f * cos(phase) + 0.08f * cos(2 * phase);
    float value = start + index < sampleCount ? samples[start + index] : 0.0f;
    values[reversebits(index) >> (32 - BITS)] = float2(value * window, 0);
}

float binOfBand(float band) {
    float highest = log(1 + sampleRate / 1400);
    return 700 * (exp(highest * band / (BANDS + 1)) - 1) * SIZE / sampleRate;
}

[numthreads(SIZE / 2, 1, 1)]
void main(uint3 group : SV_GroupID, uint thread : SV_GroupIndex) {
    load(group.x * hop, thread);
    load(group.x * hop, thread + SIZE / 2);
    GroupMemoryBarrierWithGroupSync();

    for (uint span = 1; span < SIZE; span *= 2) {
        uint within = thread & (span - 1);
        uint low = (thread - within) * 2 + within;
        float angle = -3.14159265f * float(within) / float(span);
        float2 even = values[low];
        float2 odd = product(values[low + span], float2(cos(angle), sin(angle)));
        values[low] = even + odd;
        values[low + span] = even - odd;
        GroupMemoryBarrierWithGroupSync();
    }

    loudest[thread] = float2(dot(values[thread], values[thread]), float(thread));
    GroupMemoryBarrierWithGroupSync();
    for (uint rest = SIZE / 4; rest > 0; rest /= 2) {
        if (thread < rest && loudest[thread + rest].x > loudest[thread].x)
            loudest[thread] = loudest[thread + rest];
        GroupMemoryBarrierWithGroupSync();
    }
    if (thread == 0)
        peaks[group.x] = float2(sqrt(loudest[0].x), loudest[0].y * sampleRate / SIZE);

    if (thread < BANDS) {
        float3 edges = float3(binOfBand(float(thread)), binOfBand(float(thread + 1)), binOfBand(float(thread + 2)));
        float power = 1e-10f;
        for (uint bin = uint(ceil(edges.x)); float(bin) < edges.z; bin++) {
            float rising = (float(bin) - edges.x) / (edges.y - edges.x);
            float falling = (edges.z - float(bin)) / (edges.z - edges.y);
            power += min(rising, falling) * dot(values[bin], values[bin]);
        }
        uint at = group.x * BANDS + thread;
        bands[at] = lerp(10 * log10(power), bands[at], smoothing);
    }
}
