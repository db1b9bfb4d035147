//! Valid programs, and the values of constant expressions, which are worked out by hand.

use super::check;
use crate::diagnostic::Limits;
use crate::wgsl::read;

/// Each holds, and so its negation must be refused.
const TRUTHS: &[&str] = &[
    // Literals.
    "0x1.8p1 == 3 && 0x.4p2f == 1f && 0X1P-149f > 0 && 1e2 == 100 && 1.e+1 == 10 && .5h == 0.5 && 0x1f == 31",
    "0xffffffffffffffffffp0 == 0x1p72 && 9223372036854775807 > 0 && 18446744073709551615lu > 0 && 00.5 == 0.5",
    // Abstract numbers, and when they become concrete.
    "1 / 2 == 0 && 1 / 2.0 == 0.5 && (1 << 40) >> 38 == 4 && -2147483648 == i32(-2147483648) && -7 % 3 == -1",
    "16777217 != 16777216.0 && 16777217 == 16777216f && f16(2049) == 2048 && f16(6.1e-5) == 0x1.ff8p-15h",
    "array(1, 2.5)[0] / 2 == 0.5 && vec2(1, 2u).x - 2 == 0xffffffff && mat2x2(1, 2, 3, 4)[1].y / 8 == 0.5",
    // Conversions and wrapping.
    "u32(-1i) == 4294967295 && i32(4294967295u) == -1 && u32(1e20f) == 4294967040 && i32(1e20f) == 2147483520",
    "i32(-3.9) == -3 && u32(-1f) == 0 && u32(1e20) == 4294967295 && bool(0.1) && f32(true) == 1",
    "2147483647i + 1 == -2147483648 && 0u - 1 == 4294967295 && ~0u == 4294967295 && ~0 == -1 && -8i >> 1 == -4",
    "(1lu << 40) + 0x1b3lu == 1099511628211 && 0xfffffffffffffffflu * 0xfffffffffffffffflu == 1",
    "bitcast<u32>(1f) == 0x3f800000 && bitcast<u32>(-1) == 0xffffffff && bitcast<u32>(vec2h(1, -2)) == 0xc0003c00",
    "all(bitcast<vec2u>(0x100000002lu) == vec2u(2, 1)) && bitcast<i32>(0x80000000u) == -2147483648",
    // Composites.
    "all(vec4u(vec2u(), 5, 9) == vec4u(0, 0, 5, 9)) && all(vec4(1, vec2(2, 3), 4).wzx == vec3(4, 3, 1))",
    "all(vec3(2) * 2 == vec3(4)) && all(vec2() == vec2f()) && array<vec2f, 100000>()[99999].y == 0",
    "Pair(1, vec2(2, 3)).second.y == 3 && Pair().first == 0 && array(array(1, 2), array(3, 4))[1][0] == 3",
    "all(mat2x3(1, 2, 3, 4, 5, 6) * vec2(1, 10) == vec3(41, 52, 63))",
    "all(vec3(1, 10, 100) * mat2x3(1, 2, 3, 4, 5, 6) == vec2(321, 654))",
    "all((mat2x2(1, 2, 3, 4) * mat3x2(1, 0, 0, 1, 1, 1))[2] == vec2(4, 6)) && (2 * mat2x2(1, 2, 3, 4))[1].x == 6",
    // Short circuits.
    "(true || 1 / 0 == 0) && !(false && sqrt(-1.0) > f32(i32(5000000000)) / 0.0)",
    // Floats.
    "round(2.5) == 2 && round(-3.5) == -4 && trunc(-1.7) == -1 && fract(-0.25) == 0.75 && sign(-3.0) == -1",
    "ceil(1.2) == 2 && floor(-1.2) == -2 && saturate(7) == 1 && step(1, 1) == 1 && 5.5 % -2 == 1.5",
    "mix(2, 10, 0.5) == 6 && all(mix(vec2(0, 8), vec2(16, 24), 0.25) == vec2(4, 12)) && fma(2, 3, 4) == 10",
    "smoothstep(0, 4, 1) == 0.15625 && smoothstep(4, 0, 1) == 0.84375 && clamp(5.0, 1, 2) == 2",
    "pow(2, 10) == 1024 && exp2(-1) == 0.5 && log2(8) == 3 && inverseSqrt(16) == 0.25 && exp(0) == 1 && log(1) == 0",
    "degrees(atan2(1, -1)) == 135 && abs(sin(radians(30)) - 0.5) < 1e-15 && acos(1) == 0 && cosh(0) == 1",
    "frexp(12.0).fract == 0.75 && frexp(vec2f(1, 12)).exp.y == 4 && ldexp(0.75, 4) == 12 && modf(-2.5).fract == -0.5",
    "modf(vec2(1.5, 2.5)).whole.y == 2 && quantizeToF16(2049) == 2048",
    "length(vec2(3, 4)) == 5 && distance(1, 4) == 3 && normalize(vec2(0, -2)).y == -1 && dot(vec2(1, 2), vec2(3, 4)) == 11",
    "all(cross(vec3(1, 2, 3), vec3(4, 5, 6)) == vec3(-3, 6, -3)) && all(reflect(vec2(1, -1), vec2(0, 1)) == vec2(1))",
    "faceForward(vec2(1), vec2(1), vec2(1)).x == -1 && all(refract(vec2(0, -1), vec2(0, 1), 0.5) == vec2(0, -1))",
    "all(refract(vec2(1, 0), vec2(0, 1), 2) == vec2()) && all(transpose(mat2x3(1, 2, 3, 4, 5, 6))[2] == vec2(3, 6))",
    "determinant(mat2x2(5, 1, 2, 3)) == 13 && determinant(mat3x3(2, 0, 1, 1, 3, 2, 1, 1, 4)) == 18",
    // Integers.
    "abs(i32(-2147483648)) == -2147483648 && sign(-5) == -1 && min(3u, 2) == 2 && clamp(-5, -1, 1) == -1",
    "countLeadingZeros(1) == 31 && countTrailingZeros(0u) == 32 && countOneBits(-1) == 32 && reverseBits(1u) == 1 << 31",
    "firstLeadingBit(-1) == -1 && firstLeadingBit(-5) == 2 && firstLeadingBit(0u) == ~0u && firstTrailingBit(12) == 2",
    "extractBits(0xf0, 4, 4) == -1 && extractBits(0xf0u, 4, 8) == 15 && extractBits(-1, 32, 0) == 0",
    "insertBits(0xffffu, 0x12, 4, 8) == 0xf12f && insertBits(0, -1, 0, 32) == -1",
    "select(1, 2.5, false) == 1 && all(select(vec2(1), vec2(2), vec2(true, false)) == vec2(2, 1)) && !any(vec2(false))",
    // Packing.
    "pack4x8snorm(vec4(1, -1, 0, 9)) == 0x7f00817f && pack4x8unorm(vec4(1, 0.5, 0, -1)) == 0x80ff",
    "pack2x16float(vec2(1, -2)) == 0xc0003c00 && pack2x16snorm(vec2(-1, 1)) == 0x7fff8001 && pack2x16unorm(vec2(0, 1)) == 0xffff0000",
    "pack4xI8(vec4(-1, 256, 1, 2)) == 0x020100ff && pack4xI8Clamp(vec4(-300, 300, 0, 0)) == 0x7f80 && pack4xU8Clamp(vec4(300, 0, 0, 0)) == 255",
    "all(unpack4x8snorm(0x7f8081) == vec4(-1, -1, 1, 0)) && unpack2x16unorm(0xffff).x == 1 && unpack2x16float(0xc0003c00).y == -2",
    "all(unpack4xI8(0x80ff01) == vec4(1, -1, -128, 0)) && dot4I8Packed(0xff02, 0x0303) == 3 && dot4U8Packed(0xff02, 0x0303) == 771",
];

#[test]
fn constant_expressions_have_their_values() {
    for truth in TRUTHS {
        let module = |claim: &str| {
            check(&format!("enable f16; struct Pair {{ first: u32, second: vec2f }} const_assert {claim};"))
        };
        module(truth).unwrap_or_else(|error| panic!("{truth}\n{error}"));
        assert_eq!(module(&format!("!({truth})")).err().map(|error| error.code()), Some("wgsl.constant"), "{truth}");
    }
}

const PROGRAMS: &[&str] = &[
    "",
    "/* a /* nested */ comment */ // and a line\u{2028}const größe = 1; const 長さ = größe;;",
    "requires swizzle_assignment, linear_indexing,; enable f16, subgroups; diagnostic(off, a.b); diagnostic(off, a.b);",
    // Declarations come in any order, and names that are local or a member's are no dependencies.
    "fn f() -> A { return A(b); } struct A { b: B } alias B = array<i32, N>; const N = b[0]; const b = array(2, 3);",
    "fn f() { let f = 1; g(); } fn g() { var f = 2; { let f = f + 1; } }",
    "struct position { @builtin(position) position: vec4f } const flat = S().flat; struct S { @location(0) @interpolate(flat) flat: u32 }",
    "alias f32 = i32; fn max(a: f32) -> i32 { let vec3 = a; return vec3; }",
    // Template lists and operators.
    "fn f(a: i32, b: u32) { var v: vec2<i32>= vec2<i32,>(a); _ = a < 1 || a > 2; _ = array<bool, 1 << 1>(a < (a >> b), true); }",
    "fn f() { var a = 2; var b = a--a; a--; (a)++; *&a += 1; a >>= 1; _ = - - -a; }",
    "const big = 1 << 40; fn f(n: u32) -> i32 { return 1 << n; }",
    "const r = frexp(1.5); fn f(i: i32) -> f32 { var v = frexp(2f); v = r; return array(r, r)[i].fract; }",
    "@group(4294967295) @binding(0) var s: sampler;",
    // Control flow.
    "fn f(n: u32) -> u32 { loop { if n > 1 { return 1; } } } fn g() -> u32 { for (;;) { return 1; } }",
    "fn f(n: u32) -> u32 { switch n { case 1, default, 2,: { return 1; } case 3 { return 2; } } }",
    "fn f() { switch 1 { case 2u {} default {} } return; let unreached = 1; }",
    "fn f() { loop { let a = true; if a { continue; } let b = 1; continuing { let b = a; loop { break; } break if b; } } }",
    "@diagnostic(off, x) @diagnostic(off, y) fn f() @diagnostic(info, x) { @diagnostic(off, x) while true @diagnostic(off, x) {} }",
    // Pointers, textures and overrides.
    "fn f(p: ptr<storage, array<vec3f>, read_write>, q: ptr<uniform, mat2x2f>) { p[arrayLength(p) - 1].xy = q[1]; }",
    "@group(0) @binding(0) var t: texture_2d<u32>; fn f() -> vec4u { let u = t; _ = u; return textureLoad(u, vec2(), 0); }",
    "override n: u32; var<workgroup> a: array<f32, n>; fn f(p: ptr<workgroup, array<f32, n>>) {} fn g() { f(&a); }",
    // What wgpu allows, and WGSL does not.
    "fn f(a: u32, b: bool) { _ = a << 1 | a & 2; _ = b && b || b; _ = bitcast<f32>(0x7f800000); _ = subgroupBallot(); }",
    "fn f(b: bool) -> f32 { if b { return 1; } discard; } fn g() { loop {} } @compute @workgroup_size(1u, 1i) fn h() {}",
    "struct S { n: atomic<u32>, m: u32 } @group(0) @binding(0) var<storage> s: S; fn f() -> u32 { return s.m; }",
];

#[test]
fn valid_programs_are_read() {
    for program in PROGRAMS {
        check(program).unwrap_or_else(|error| panic!("{program}\n{}", error.located(Some(program))));
    }
}

/// The code of the first entry point's failure, which is no fault of the module.
fn failure(text: &str, overrides: &[(&str, f64)]) -> Option<&'static str> {
    let overrides: Vec<_> = overrides.iter().map(|&(name, value)| (name.to_owned(), value)).collect();
    let module = read(text, &overrides, Limits::default()).unwrap_or_else(|error| panic!("{text}\n{error}"));
    module.check_entry(0).err().map(|error| error.code())
}

#[test]
fn an_override_fails_only_where_it_is_evaluated() {
    let text = "override a: i32; @id(7) override b = 10 / a; override unused = 1 / (a - a); override safe = a != 0 && 1 / a > 0;
        fn f() -> i32 { return b; } @fragment fn main() { _ = f(); }";
    assert_eq!(failure(text, &[]), Some("override.value"));
    assert_eq!(failure(text, &[("a", 0.0)]), Some("override.value"));
    assert_eq!(failure(text, &[("a", 3e9)]), Some("override.value"));
    assert_eq!(failure(text, &[("a", 0.0), ("a", 2.0)]), None);
    assert_eq!(failure(text, &[("7", 1.0)]), None);
    assert_eq!(failure(&text.replace("f();", "safe;"), &[("a", 0.0)]), None);
}

#[test]
fn what_direct3d_lacks_fails_only_where_it_is_reached() {
    let head = "enable wgpu_debug_printf, wgpu_cooperative_matrix, wgpu_ray_tracing_pipeline;
        @group(0) @binding(0) var<storage, read_write> data: array<f32>;
        @group(0) @binding(1) var scene: acceleration_structure;
        var<ray_payload> hits: u32;
        fn say() { debugPrintf(\"%d\", 1); }
        fn add() { let m = coopLoad<coop_mat8x8<f32, C>>(&data[0]); coopStore(m + m, &data[0]); }";
    let tail = "@ray_generation fn cast_rays() { traceRay(scene, RayDesc(), &hits); }";
    for (body, code) in [("", None), ("say();", Some("naga.unsupported")), ("add();", Some("naga.unsupported"))] {
        assert_eq!(failure(&format!("{head} @compute @workgroup_size(1) fn main() {{ {body} }} {tail}"), &[]), code);
    }
}
