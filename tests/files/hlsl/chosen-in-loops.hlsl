// A resource that nested loops choose from an array is an index that passes through both loops.
// run: compile -T cs_6_0
// input: b0 3 2
// input: t0 1 2 3
// input: t1 10 20 30 40
// expect: u0 111 23
cbuffer Counts : register(b0) { uint rows; uint columns; };
Buffer<uint> tables[2] : register(t0);
RWStructuredBuffer<uint> results : register(u0);

[numthreads(1, 1, 1)]
void main() {
    Buffer<uint> table = tables[0];
    uint2 sums = 0;
    for (uint row = 0; row < rows; row++) {
        for (uint column = 0; column < columns; column++) {
            if (column > row) table = tables[1];
            uint length;
            table.GetDimensions(length);
            sums += uint2(table[row], length);
        }
    }
    results[0] = sums.x;
    results[1] = sums.y;
}
