// An entry point sets up the static variables that it uses. Exports share theirs, and the constructor sets those up.

// --- shared
// run: dxc -T lib_6_6 -Fo -
// check: @llvm.global_ctors = appending global
// call: take
// input: b0 5
// expect: told 49
// expect: u0 10
// call: main
// input: b0 5
// expect: u0 11 49 52
cbuffer Settings : register(b0) { uint start; };
RWStructuredBuffer<uint> output : register(u0);
static uint next = 2 * start;
static uint table[2] = { 30, 40 };
export uint take() {
    static uint calls = start + 3;
    output[0] = next;
    table[0] += 1;
    return next++ + table[0] + calls++;
}
[shader("compute")] [numthreads(1, 1, 1)]
void main() {
    uint first = take();
    uint second = take();
    output[1] = first;
    output[2] = second;
}

// --- called back
// Another library may call `count` while `main` waits for it.
// run: dxc -T lib_6_3 -Fo -
// check-not: global_ctors
// call: main
// input: given 0
// expect: u0 4 3
RWStructuredBuffer<uint> output : register(u0);
static uint calls = 3;
groupshared uint seen;
void elsewhere();
export void count() { seen = calls++; }
[shader("compute")] [numthreads(1, 1, 1)]
void main() { count(); elsewhere(); output[0] = calls; output[1] = seen; }
// check: @"\01?seen@@3IA" = external addrspace(3) global

// --- many
// Each entry point skips those that it cannot reach, but for the initialisers that have effects, and what those read.
// run: dxc -T lib_6_6 -Fo -
// call: first
// input: b0 5
// expect: u0 8 36 1
// call: second
// input: b0 5
// expect: u0 8 45 1
cbuffer Settings : register(b0) { uint start; };
RWStructuredBuffer<uint> output : register(u0);
#define FOUR(N) static uint N##0 = start, N##1 = N##0 + 1, N##2 = N##1 + 1, N##3 = N##2 + 1;
FOUR(a) FOUR(b) FOUR(c) FOUR(d) FOUR(e) FOUR(f) FOUR(g) FOUR(h)
static uint count = 0;
uint note() { return output[0] = h3; }
uint product(uint x = c1) { uint factor = d1; return x * factor; }
static uint noted = note();
static uint counted = count++;
static uint area = product();
[shader("compute")] [numthreads(1, 1, 1)]
void first() { output[1] = area; output[2] = count; }
[shader("compute")] [numthreads(1, 1, 1)]
void second() {
    for (uint round = a0; round < b2; round += e1 - f0) {
        switch (round) { case 5: g0 += a3; break; default: if (round > 0) g0 *= 3; }
    }
    output[1] = g0 + b1;
    output[2] = count;
}
