// Each input holds the number of its word, so the results are the offsets that an application must use.
// run: dxc -T cs_6_0 -Fo -
// twin: layout.hlsl -T cs_6_0
// input: b0 0..40
// input: b1 0..20
// input: b2 0..8
// input: t0 0..24
// expect: u0 0 4 8 11 16 17 21 25 29 32 36 13 14 1 4 13 15 18 19 3
struct Pair { uint a; };
cbuffer Rows : register(b0) {
    uint first;
    uint4 crossing;
    uint3 fits;
    uint after;
    uint spaced[2];
    uint behind;
    column_major uint2x2 columns;
    row_major uint2x2 rows;
    Pair pair;
};
cbuffer Placed : register(b1) {
    uint placed : packoffset(c3.y);
    uint follows;
};
uint2 loose;
uint3 also_loose;
struct Packed { uint a; uint2x2 columns; row_major uint2x2 rows; uint3 tail; };
StructuredBuffer<Packed> packed : register(t0);
RWStructuredBuffer<uint> found : register(u0);

[numthreads(1, 1, 1)]
void main() {
    uint one = first + 1;
    found[0] = first;
    found[1] = crossing.x;
    found[2] = fits.x;
    found[3] = after;
    found[4] = spaced[one];
    found[5] = behind;
    found[6] = columns[one][0];
    found[7] = columns._22;
    found[8] = rows[0][one];
    found[9] = rows._21;
    found[10] = pair.a;
    found[11] = placed;
    found[12] = follows;
    found[13] = loose.y;
    found[14] = also_loose.x;
    found[15] = packed[one].columns._11;
    found[16] = packed[1].columns[0][one];
    found[17] = packed[1].rows._12;
    found[18] = packed[1].rows[one].x;
    found[19] = packed[0].columns._12;
}
