// What only passes through an export is moved whole, or not at all.

// --- a result that is handed on
// What the memory for a result holds before the call is left open.
// run: dxc -T lib_6_3 -Fo -
// check-not: alloca
// call: forward
// input: given 0 0  3 4
// expect: told 0 0  3 4
// call: both
// input: given 0 0  3 4  5 6
// expect: told _ _  _ _  3 6
struct Pair { uint left; uint right; };
Pair change();
export Pair forward() { return change(); }
export Pair both() {
    Pair first = change();
    Pair second = change();
    first.right = second.right;
    return first;
}

// --- matrices
// run: dxc -T lib_6_3 -Fo -
// check-not: insertelement
// call: choose
// input: given f32 1 2 3 4 5 6  7 8 9 10 11 12 u32 1
// expect: told f32 7 9 11 8 10 12  1 2 3 4 5 6  7 8 9 10 11 12 u32 1
// call: keep
// input: given f32 1 2 3 4 5 6  0*6
// expect: told f32 1 4 2 5 3 6
// call: same
// input: given f32 1 2 3 4 5 6
// expect: told f32 1 2 3 4 5 6
struct Bones { float2x3 all[2]; uint chosen; };
export float2x3 choose(Bones bones) { return bones.all[bones.chosen]; }
export void keep(float2x3 given, out float2x3 kept) { kept = given; }
export float3x2 same(float3x2 given) { return given; }
