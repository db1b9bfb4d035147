// Atomics, counters and byte addresses, and a wave operation that must stay in its loop.
// run: dxc -T cs_6_0 -Fo -
// twin: buffers.hlsl -T cs_6_0
// input: t0 7 0x3F800000 2 0
// input: u2.counter 0
// expect: u0 6 i32 -3 u32 8 2 2 2 2
// expect: u1 _ 7 f32 2 u32 1 0
// expect: u2 9
ByteAddressBuffer given : register(t0);
RWStructuredBuffer<int> found : register(u0);
RWByteAddressBuffer copied : register(u1);
AppendStructuredBuffer<uint> appended : register(u2);
groupshared int total, least;

struct Record { uint id; float scale; bool2 flags; };

[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    if (thread == 0) total = least = 0;
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(total, thread);
    InterlockedMin(least, -int(thread));
    GroupMemoryBarrierWithGroupSync();
    uint alike;
    for (;;) {
        if (WaveReadLaneFirst(thread % 2) == thread % 2) {
            alike = WaveActiveCountBits(true);
            break;
        }
    }
    found[3 + thread] = alike;
    if (thread == 0) {
        found[0] = total;
        found[1] = least;
        Record record = given.Load<Record>(0);
        record.scale *= 2;
        copied.Store(4, record);
        found[2] = record.id + record.flags.x;
        appended.Append(9);
    }
}
