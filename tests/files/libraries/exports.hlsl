// Exports take their parameters as DXC's do: numbers by value, and all else through pointers. A matrix goes row by row as a
// value, and in its own order in memory. `given` holds the arguments, and `told` the result and then what the pointers lead to.

// --- values
// run: dxc -T lib_6_3 -Fo -
// call: blend
// input: given f32 1 2 3 0.5 u32 1
// expect: told f32 0.5 1 1.5
// call: flags
// input: given 1 0 2
// expect: told 1 0
// call: corner
// input: given f32 1 2 3 4 5 6
// expect: told f32 3 6 2 5
enum Mode { Off, On, Inverted };
export float3 blend(float3 colour, float weight, bool is_on) { return is_on ? colour * weight : colour; }
export bool2 flags(bool2 both, Mode mode) { return mode == Inverted ? !both.yx : both; }
export float2x2 corner(float2x3 m) { return float2x2(m._13, m._23, m._12, m._22); }

// --- pointers
// run: dxc -T lib_6_3 -Fo -
// call: orders
// input: given f32 1 2 3 4 5 6  1 2 3 4 5 6
// expect: told f32 5  1 2 3 4 9 6  1 2 9 4 5 6
// call: spoil
// input: given f32 1 2 3 u32 1
// expect: told f32 12 1 2 3
// call: swapped
// input: given 0 0 0  f32 1.5 2.5 u32 1
// expect: told f32 2.5 1.5 u32 0  f32 1.5 2.5 u32 1
// call: row
// input: given f32 1 2 3 4 5 6 u32 2
// expect: told f32 3 6  1 2 3 4 5 6
// call: invert
// input: given 1 0 0 0
// expect: told 0 1 1 1
struct Sample { float2 place; bool is_hit; };
export float orders(inout column_major float2x3 columns, inout row_major float2x3 rows) {
    columns._13 = 9;
    rows._13 = 9;
    return columns._12 + rows._12;
}
export float spoil(float all[3], uint index) { all[index] += 10; return all[index]; }
export Sample swapped(Sample given) { Sample made = { given.place.yx, !given.is_hit }; return made; }
export float2 row(inout float3x2 tall, uint index) { return tall[index]; }
export void invert(inout bool2x2 all) { all = !all; }

// --- methods
// run: dxc -T lib_6_3 -default-linkage external -Fo -
// call: next
// input: given 4 0 3
// expect: told 7 4
// check: @"\01?next@Counter@@QAA?AU1@I@Z"(%struct.Counter*, %struct.Counter*, i32)
// check: @"\01?limit@Counter@@SAIXZ"()
// check-not: ?twice@
struct Counter {
    uint count;
    Counter next(uint step);
    static uint limit();
    uint twice() { return 2 * count; }
};
Counter Counter::next(uint step) { Counter old = { count }; count += step; return old; }
uint Counter::limit() { return 9; }

// --- not inlined
// The callee counts in the variable that the entry point has set up.
// run: dxc -T lib_6_3 -Fo -
// check: call i32 @"\01?next@
// check: noinline
// call: main
// input: u0 0 0
// expect: u0 7 12
RWStructuredBuffer<uint> results : register(u0);
static uint count = 2;
[noinline] export uint next(uint step) { return count += step; }
[shader("raygeneration")] void main() {
    count += 4;
    results[0] = next(1);
    results[1] = next(5);
}
