// A depth pass and a colour pass must agree on an invariant position, though only one may know an operand at compile time.
// And `ldexp` must not overflow in its power of two alone.
// --- an invariant position leaves to the GPU what GPUs round differently
// run: compile
// check: @dx.op.unary.f32(i32 13, float 2.000000e+00)
// check: fdiv float 2.000000e+00, 3.000000e+00
// check: uitofp i32 16777217 to float
// check: float 6.000000e+00
@vertex fn main() -> @builtin(position) @invariant vec4f {
    var two = 2.0;
    var odd = 16777217u;
    return vec4f(sin(two), two / 3.0, f32(odd), two * 3.0);
}
// --- an override elsewhere in the shader does not change that
// run: compile -E main --override count=3 --override unused=1
// check: @dx.op.unary.f32(i32 13, float 1.500000e+00)
// check: float 1.200000e+01
override unused: f32;
override count: u32;
override gain = f32(count) + 1.0;
struct Vertex { @builtin(position) @invariant position: vec4f, @location(0) brightness: f32 }
fn other() -> f32 { return unused; }
fn sway() -> f32 { let angle = 1.5; return sin(angle); }
@fragment fn paint() -> @location(0) f32 { return other(); }
@vertex fn main() -> Vertex {
    var gains = array(vec2f(gain * 2.0), vec2f(gain, 1.0));
    return Vertex(vec4f(sway()), gains[0].y + gain);
}
// --- a power of 2 is a product, known or not
// run: compile
// check: fcmp oeq float %2, 2.000000e+00
// check: fmul float %1, %1
@vertex fn main(@location(0) x: f32, @location(1) power: f32) -> @builtin(position) @invariant vec4f {
    return vec4f(pow(x, power));
}
// --- the ends of the range of `ldexp`: 2^127, 2^127, 2^-126 and 0
// run: compile -T cs_6_2
// check: i32 2130706432, i32 2130706432, i32 8388608, i32 0, i8 15
// check-not: i64 8388624
@group(0) @binding(0) var<storage, read_write> out: vec4u;
@compute @workgroup_size(1) fn main() {
    var powers = vec4i(128, 253, -253, 1000);
    out = bitcast<vec4u>(ldexp(vec4f(0.5, 0x1p-126, 0x1p127, 0.0), powers));
}
// --- the same at run time, and for halves: 2^15, 2^-14 and 2^-24
// run: compile -T cs_6_2
// input: u0 f32 0.5 0x00800000 0x7f000000 0 i32 128 253 -253 1000 f16 0x0400 0x7800 1 0 i32 @48 29 -29 -24 1000
// expect: u0 f32 0x7f000000 0x7f000000 0x00800000 0 @32 f16 0x7800 0x0400 0x0001 0
enable f16;
struct Data { floats: vec4f, float_powers: vec4i, halves: vec4h, half_powers: vec4i }
@group(0) @binding(0) var<storage, read_write> data: Data;
@compute @workgroup_size(1) fn main() {
    data.floats = ldexp(data.floats, data.float_powers);
    data.halves = ldexp(data.halves, data.half_powers);
}
