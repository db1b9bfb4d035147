// Arguments are evaluated from right to left, and copied in and out. A parameter shares its argument's memory only where
// nothing can tell.
// run: dxc -T cs_6_0 -Fo -
// twin: calls.hlsl -T cs_6_0
// input: t0 1
// expect: u0 21 101 5 6 7 2 1 13 11 2 1 3 4 5
StructuredBuffer<uint> given : register(t0);
RWStructuredBuffer<uint> found : register(u0);
static uint ticks;
static uint shared_by_all = 4 + given[0];

uint tick() { return ++ticks; }
uint digits(uint tens, uint ones) { return 10 * tens + ones; }
void twice(inout uint first, inout uint second) { first += 10; second += 100; }
uint peek(inout uint copy) { copy += 1; return shared_by_all; }
void maybe(out uint result, bool writes) { if (writes) result = 0; }
void swap(inout uint2 both) { both = both.yx; }
uint spoil(uint all[3], uint index) { all[index] += 2; return all[index]; }
void halve(inout float number) { number /= 2; }
uint count() { static uint calls = given[0] + 2; return calls++; }

[numthreads(1, 1, 1)]
void main() {
    found[0] = digits(tick(), tick());
    uint same = given[0];
    twice(same, same);
    found[1] = same;
    found[2] = peek(shared_by_all);
    found[3] = shared_by_all;
    uint kept = 7;
    maybe(kept, given[0] == 0);
    found[4] = kept;
    uint3 parts = uint3(1, 9, 2);
    swap(parts.xz);
    found[5] = parts.x;
    found[6] = parts.z;
    uint numbers[3] = { 10, 11, 12 };
    found[7] = spoil(numbers, given[0]);
    found[8] = numbers[1];
    uint whole = 5;
    halve(whole);
    found[9] = whole;
    ticks = 0;
    found[9 + tick() / 2] = tick();
    for (uint round = 11; round < 14; round++) found[round] = count();
}
