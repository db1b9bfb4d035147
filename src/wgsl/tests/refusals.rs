//! Programs that break a rule. `»` marks where the message must point.

use super::check;
use crate::diagnostic::Place;

/// Each row is a program and a part of its message. `@@` stands for a binding, and `{{` opens a function's body.
fn refuses(code: &str, rows: &[(&str, &str)]) {
    for (marked, words) in rows {
        let marked = marked.replace("@@", "@group(0) @binding(0)").replace("{{", "fn f(n: u32, x: f32) {");
        let Err(error) = check(&marked.replace('»', "")) else { panic!("{marked} is accepted") };
        let start = if let Place::Text(span) = error.place() { Some(span.start as usize) } else { None };
        assert_eq!((error.code(), start), (code, marked.find('»')), "{marked}\n{error}");
        assert!(error.message().contains(words), "{marked}\n{error}");
    }
}

#[test]
fn grammar() {
    refuses(
        "wgsl.parse",
        &[
            ("const a = »01;", "not a number"),
            ("const a = »1.5u;", "not a number"),
            ("const a = »2147483648i;", "too large"),
            ("const a = »1e39f;", "too large"),
            ("const a = »0x1.0000001p0f;", "more bits"),
            ("const a = 1; »/* /* */", "no `*/`"),
            ("{{ _ = n > 1 »? 1 : 2; }", "select"),
            ("const a = »1\nconst b = 2;", "expected `;`"),
            ("»let a = 1;", "write `const`"),
            ("const a = 1; »enable f16;", "before all declarations"),
            ("{{ if true { } »fn g() {}", "expected `}`"),
            ("{{ if true »return; }", "expected `{`"),
            ("{{ var a»; }", "a type"),
            ("{{ var a = 1; a »+ +; }", "an assignment"),
            ("{{ @diagnostic(off, a) »return; }", "after the attribute"),
            ("struct S { a: u32 »b: u32 }", "`,` or `}`"),
            ("diagnostic(»loud, a);", "`off`"),
        ],
    );
}

#[test]
fn names() {
    refuses(
        "wgsl.name",
        &[
            ("{{ _ = »y; }", "not declared"),
            ("{{ { let y = 1; } _ = »y; }", "not declared"),
            ("{{ let »n = 1; }", "twice"),
            ("{{ let »self = 1; }", "reserved"),
            ("struct S { »__a: u32 }", "`__`"),
            ("struct S { a: u32, »a: u32 }", "two members"),
            ("const a = b; const b = »a;", "depends on itself"),
            ("struct S { a: array<»S, 1> }", "depends on itself"),
            ("fn a() { b(); } fn b() { »a(); }", "calls itself"),
            ("{{ let sin = 1; _ = »sin(x); }", "not a function"),
            ("{{ var a: »n; }", "not a type"),
            ("{{ _ = »f32; }", "not a value"),
            ("{{ _ = vec2(x).»z; }", "no member"),
            ("{{ _ = vec4(x).»xg; }", "no member"),
            ("var<»local> a: u32;", "an address space"),
        ],
    );
}

#[test]
fn types_of_expressions() {
    refuses(
        "wgsl.type",
        &[
            ("{{ _ = »n + x; }", "`+` does not take `u32` and `f32`"),
            ("{{ _ = »n + 1.0; }", "AbstractFloat"),
            ("{{ _ = »-n; }", "`-` does not take `u32`"),
            ("{{ _ = »vec2(n) & n; }", "`&` does not take"),
            ("{{ _ = »mat2x3f() * vec3f(); }", "`*` does not take"),
            ("{{ _ = true && »n; }", "expected `bool`"),
            ("{{ let a: f32 = »1 << n; }", "found `i32`"),
            ("{{ let a: u32 = »select(1, 2, n > 0); }", "found `i32`"),
            ("{{ let a: u32 = »array(1, 2)[n]; }", "found `i32`"),
            ("{{ _ = vec2(1)[»x]; }", "`i32` or `u32`"),
            ("{{ _ = »vec3f(x, x); }", "cannot be made of (f32, f32)"),
            ("{{ _ = vec2f(»n, n); }", "found `u32`"),
            ("{{ _ = »mat2x2f(vec2f(), x, x); }", "cannot be made of"),
            ("{{ _ = array(x, »n); }", "as before it"),
            ("{{ _ = »array<f32, 2>(x); }", "made of 2 values"),
            ("{{ _ = »bitcast<vec2u>(x); }", "same size"),
            ("{{ _ = »sqrt(n); }", "`sqrt` does not take (u32)"),
            ("{{ _ = »cross(vec2f(), vec2f()); }", "does not take"),
            ("{{ »abs(x); }", "must be used"),
            ("@must_use fn g() -> u32 { return 1; } {{ »g(); }", "must be used"),
            ("{{ _ = »f(n, x); }", "returns no value"),
            ("fn g() {} {{ »g(1); }", "takes 0 arguments"),
            ("@fragment fn g() {} {{ »g(); }", "entry point"),
            ("fn g() -> u32 { »return; }", "must return `u32`"),
        ],
    );
}

#[test]
fn types_of_memory() {
    refuses(
        "wgsl.type",
        &[
            ("{{ »n = 1; }", "is a value"),
            ("{{ var a = 1; let p = &a; »p = 2; }", "write `*p`"),
            ("{{ var a = 1.0; »a++; }", "an integer"),
            ("{{ var a = x; »a += vec2f(); }", "found `vec2<f32>`"),
            ("{{ var v = vec2f(); _ = »&v.x; }", "no address"),
            ("{{ var v = vec2f(); »v.xx = v; }", "repeat"),
            ("{{ var a = 1; var p = »&a; }", "no data"),
            ("@@ var<uniform> u: u32; {{ »u = 1; }", "read-only"),
            ("@@ var<storage> s: u32; {{ »s = 1; }", "read_write"),
            (
                "@@ var<storage> s: u32; fn g(p: ptr<storage, u32, read_write>) {} {{ g(»&s); }",
                "ptr<storage, u32, read>",
            ),
            ("@@ var<storage> s: atomic<u32>; {{ _ = »atomicLoad(&s); }", "read_write"),
            ("var<workgroup> a: atomic<u32>; {{ »a = 1; }", "atomicStore"),
            ("@@ var<storage> s: »bool;", "cannot share"),
            ("@@ var<uniform> u: »array<vec4f>;", "runtime-sized"),
            ("var<private> a: »atomic<u32>;", "atomics"),
            ("var a: »u32;", "needs an address space"),
            ("var<private, »read> a: u32;", "only the address space `storage`"),
            ("var<workgroup> a = »1;", "no initializer"),
            ("override n = 1; var<private> a: »array<u32, n>;", "only `workgroup`"),
            (
                "override n = 1; var<workgroup> a: array<u32, n + 1>; fn g(p: ptr<workgroup, array<u32, n + 1>>) { g(»&a); }",
                "found",
            ),
            ("struct S { »a: array<u32>, b: u32 }", "last member"),
            ("struct S { a: array<u32> } alias A = »array<S, 2>;", "element"),
            ("var<private> b: »buffer<16>;", "no such buffer"),
            ("var<workgroup> b: buffer<16>; {{ _ = »bufferView<atomic<u32>>(&b, 0); }", "cannot view"),
            ("var<workgroup> b: buffer<16>; fn g(p: ptr<workgroup, buffer<32>>) { g(»&b); }", "buffer<16>"),
            ("override v = »vec2f();", "a scalar"),
            ("@@ var t: texture_cube<f32>; {{ _ = textureLoad(»t, vec3u(), 0); }", "does not take `texture_cube<f32>`"),
            ("@@ var t: texture_2d<f32>; {{ _ = »textureLoad(t, vec2u()); }", "the level"),
            ("@@ var t: texture_storage_2d<r32uint, read>; {{ textureStore(»t, vec2u(), vec4u()); }", "r32uint, read"),
            ("@fragment fn g(@builtin(position) p: »vec3f) {}", "`vec4<f32>`, not `vec3<f32>`"),
            ("struct S { @location(0) a: »bool }", "a location holds"),
        ],
    );
}

#[test]
fn constants() {
    refuses(
        "wgsl.constant",
        &[
            ("const a: u32 = »-1;", "-1 does not fit `u32`"),
            ("{{ let a = »3000000000; }", "does not fit `i32`"),
            ("const a = »9223372036854775807 + 1;", "does not fit"),
            ("const a = »3e38f * 2;", "does not fit `f32`"),
            ("const a = »sqrt(-1.0);", "not a number"),
            ("const a = »normalize(vec2f());", "not a number"),
            ("const a = »smoothstep(1.0, 1.0, 2.0);", "infinite"),
            ("const a = »clamp(1, 2, 1);", "lower bound"),
            ("const a = »1i << 31;", "does not fit"),
            ("const a = »i32(-2147483648) / -1;", "does not fit"),
            ("const a = »bitcast<f32>(0x7f800000);", "infinite"),
            ("{{ _ = n / »0; }", "divides by zero"),
            ("{{ _ = n << »32; }", "32 bits"),
            ("{{ _ = extractBits(n, »30, 3); }", "bit 33"),
            ("{{ var a = array(1, 2); _ = a[»2]; }", "past the end"),
            ("@@ var<storage> s: array<u32>; {{ _ = s[»-1]; }", "negative"),
            ("{{ let a = 1; const b = »a; }", "constant expression"),
            ("override a = 1; const b = »a;", "constant expression"),
            ("fn g() -> u32 { return 1; } const a = »g();", "only built-in functions"),
            ("alias A = array<u32, »0>;", "0 elements"),
            ("const a = false && array<bool, »0>()[0];", "0 elements"),
            ("var<workgroup> b: buffer<16>; {{ _ = bufferView<vec2f>(&b, »4); }", "no multiple of 8"),
            ("var<workgroup> b: buffer<16>; {{ _ = »bufferView<vec2f>(&b, 16); }", "ends at byte 24"),
            ("const_assert »1 > 2;", "assertion fails"),
            ("{{ _ = subgroupBroadcast(x, »n); }", "constant expression"),
            ("{{ switch n { case »n {} default {} } }", "constant expression"),
            ("@compute @workgroup_size(1, »0) fn g() {}", "0 wide"),
        ],
    );
}

#[test]
fn attributes() {
    refuses(
        "wgsl.attribute",
        &[
            ("@»inline fn g() {}", "no attribute"),
            ("@fragment »@fragment fn g() {}", "twice"),
            ("@vertex »@fragment fn g() {}", "cannot stand"),
            ("»@compute fn g() {}", "`@workgroup_size`"),
            ("»@must_use fn g() {}", "cannot stand"),
            ("fn g(»@location(0) a: f32) {}", "outside an entry point"),
            ("@group(0) var<uniform> »u: u32;", "`@binding`"),
            ("»@group(0) var<private> p: u32;", "cannot stand"),
            ("@group(»-1) @binding(0) var s: sampler;", "negative"),
            ("@id(1) override a = 1; »@id(1) override b = 1;", "two overrides"),
            ("struct S { »@align(24) a: u32 }", "power of two"),
            ("struct S { »@align(8) a: vec3f }", "at least 16"),
            ("struct S { »@size(8) a: vec3f }", "12 bytes"),
            ("struct S { @location(0) »@invariant a: vec4f }", "position"),
            ("struct S { @location(0) @interpolate(flat, »centroid) a: f32 }", "`first`"),
            ("diagnostic(off, a); diagnostic(info, »a);", "already"),
        ],
    );
}

#[test]
fn control_flow() {
    refuses(
        "wgsl.flow",
        &[
            ("fn g(b: bool) -> u32 { if b { return 1; } »}", "without returning `u32`"),
            ("fn g(b: bool) -> u32 { while true { return 1; } »}", "without returning"),
            ("fn g(b: bool) -> u32 { loop { if b { break; } return 1; } »}", "without returning"),
            ("{{ »break; }", "needs a loop or a switch"),
            ("{{ switch n { default { »continue; } } }", "needs a loop"),
            ("{{ loop { continuing { »break; } } }", "only `break if`"),
            ("{{ loop { continuing { if true { »return; } } } }", "cannot leave"),
            ("{{ loop { »break if true; } }", "last statement"),
            ("{{ »switch n { case 1 {} } }", "`default`"),
            ("{{ switch n { case 1, »2 - 1 {} default {} } }", "twice"),
        ],
    );
    refuses("naga.scope", &[("{{ loop { continue; var a = 1; continuing { »a++; } } }", "does not compute")]);
}

#[test]
fn interfaces() {
    refuses(
        "wgsl.interface",
        &[
            ("@vertex fn »g() {}", "position"),
            ("@fragment fn g(a: »f32) {}", "`@location` or `@builtin`"),
            ("struct S { »a: f32 } @fragment fn g(s: S) {}", "`@location` or `@builtin`"),
            ("@fragment fn g(@location(1) a: f32, »@location(1) b: f32) {}", "twice"),
            ("@fragment fn g(»@location(0) a: u32) {}", "flat"),
            ("@fragment fn g(»@builtin(vertex_index) a: u32) {}", "no input of a fragment shader"),
            ("@compute @workgroup_size(1) fn g(»@location(0) a: f32) {}", "no locations"),
            ("enable dual_source_blending; struct S { »@location(0) @blend_src(0) a: f32 }", "two members"),
            (
                "fn a() { »discard; } fn b() { a(); } @compute @workgroup_size(1) fn g() { b(); }",
                "a compute shader cannot",
            ),
            ("»var<workgroup> w: u32; @fragment fn g() { w = 1; }", "a fragment shader cannot"),
            ("@fragment fn g() { »workgroupBarrier(); }", "a fragment shader cannot"),
            ("@@ var a: sampler; @@ »var b: sampler; @fragment fn g() { _ = a; _ = b; }", "two variables at group 0"),
        ],
    );
}

#[test]
fn extensions() {
    refuses(
        "wgsl.extension",
        &[
            ("const a = »1h;", "`enable f16;`"),
            ("alias A = »mat2x2h;", "`enable f16;`"),
            ("@»task fn g() {}", "wgpu_mesh_shader"),
            ("enable »magic;", "no extension"),
            ("requires »f16;", "`enable`"),
        ],
    );
}

#[test]
fn what_doubles_at_each_line_is_refused_before_it_is_expanded() {
    let doubled = |first: &str, next: fn(usize, usize) -> String, last: &str| {
        let text = (1..=64).fold(first.to_owned(), |text, line| text + &next(line, line - 1)) + last;
        check(&text).err().map(|error| error.code())
    };
    assert_eq!(
        doubled("const c0 = 1;", |new, old| format!("const c{new} = array(c{old}, c{old});"), ""),
        Some("limit")
    );
    assert_eq!(
        doubled("alias S0 = u32;", |new, old| format!("struct S{new} {{ a: S{old}, b: S{old} }}"), ""),
        Some("limit")
    );
    assert_eq!(doubled("alias A0 = u32;", |new, old| format!("alias A{new} = array<A{old}, 2>;"), ""), Some("limit"));
    assert_eq!(
        doubled("fn f(a0: u32) {", |new, old| format!("let a{new} = array(a{old}, a{old});"), "}"),
        Some("limit")
    );
}
