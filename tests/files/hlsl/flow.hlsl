// `[unroll]` unrolls from the outside in, `[unroll(n)]` cuts a loop short, and a case falls through.
// run: dxc -T cs_6_0 -Fo -
// twin: flow.hlsl -T cs_6_0
// check-not: alloca
// input: t0 5
// expect: u0 20 3 4 110 2 6 5
StructuredBuffer<uint> given : register(t0);
RWStructuredBuffer<uint> found : register(u0);

uint root(uint square) {
    for (uint guess = 0;; guess++) {
        if ((guess + 1) * (guess + 1) > square) return guess;
    }
}

[numthreads(1, 1, 1)]
void main() {
    uint five = given[0];
    uint sums[4] = { five, five, five, five };
    [unroll] for (uint outer = 1; outer < 4; outer++) {
        [unroll] for (uint inner = 0; inner < outer; inner++) sums[outer] += given[0];
    }
    found[0] = sums[3];
    uint rounds = 0;
    [unroll(3)] for (uint i = 0; i < five; i++) rounds++;
    found[1] = rounds;
    uint even = 0;
    [unroll] for (uint j = 0; j < 8; j++) {
        if (j == five) break;
        if (j % 2 == 0) continue;
        even += j;
    }
    found[2] = even;
    uint digits = 0;
    switch (five) {
        case 4: digits += 1;
        case 5: digits += 10;
        default: digits += 100; break;
        case 6: digits += 1000;
    }
    found[3] = digits;
    found[4] = root(five);
    uint passes = five;
    do passes++; while (passes < five);
    found[5] = passes;
    if (five < 2) found[6] = 2; else if (five < 6) found[6] = five; else found[6] = 0;
}
