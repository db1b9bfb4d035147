// A debugger goes on showing a value until it is told otherwise, so one that has ceased to be true must become `undef`.

// --- a branch that became a select leaves neither of its values behind
// run: dxc -T cs_6_0 -Zi -Qembed_debug -Fo -
RWStructuredBuffer<int> cells;
[numthreads(8, 1, 1)]
void main(uint index : SV_GroupIndex) {
    int x = 1;
    if (index > 3) x = 5;
    cells[0] = 9;
    cells[index] = x;
}

// --- a loop forgets what it writes, and a read shows the phi
// run: dxc -T cs_6_0 -Zi -Qembed_debug -Fo -
RWStructuredBuffer<int> cells;
[numthreads(8, 1, 1)]
void main(uint count : SV_GroupIndex) {
    int sum = 0;
    for (uint i = 0; i < count; i++) sum += cells[i];
    cells[0] = sum;
}

// --- no round of a loop that the optimiser unrolls shows the counter of another
// run: dxc -T cs_6_0 -Zi -Qembed_debug -Fo -
// check-not: var:"i"
RWStructuredBuffer<int> cells;
[numthreads(8, 1, 1)]
void main() {
    for (int i = 0; i < 2; i++) cells[i] = 7;
}

// --- each round of `[unroll]` has its counter
// run: dxc -T cs_6_0 -Zi -Qembed_debug -Fo -
RWStructuredBuffer<int> cells;
[numthreads(8, 1, 1)]
void main() {
    [unroll] for (int i = 10; i < 12; i++) InterlockedAdd(cells[i], 1);
}

// --- a store at a computed index may have changed any element
// run: dxc -T cs_6_0 -Zi -Qembed_debug -Fo -
RWStructuredBuffer<int> cells;
[numthreads(2, 1, 1)]
void main(uint index : SV_GroupIndex) {
    int pair[2] = { 3, 4 };
    pair[index] = 5;
    cells[0] = pair[cells[1]];
}

// --- two calls share a subprogram, and each has its own chain and values
// run: dxc -T cs_6_0 -Zi -Qembed_debug -Fo -
// check: DISubprogram(name: "scale"
// check: name: "factor", arg: 2
RWStructuredBuffer<int> cells;
void scale(inout int value, int factor) { value = value * factor + 1; }
[numthreads(8, 1, 1)]
void main(uint index : SV_GroupIndex) {
    int x = index;
    scale(x, 3);
    scale(x, 5);
    cells[0] = x;
}
