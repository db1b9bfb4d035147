//! HLSL through the library: on the stack that Windows gives, past its limits, and with the options that change a container.

use dixel::{Compiler, Diagnostic, Limits, Options};
use dixel_testing::{raised, scratch};

/// A shader that stores `value` after `statements`.
fn shader(declarations: &str, statements: &str, value: &str) -> String {
    format!(
        "RWStructuredBuffer<uint> Out; {declarations}
        [numthreads(8, 1, 1)] void main(uint id : SV_DispatchThreadID) {{ {statements} Out[id] = {value}; }}"
    )
}

fn nest(open: &str, inner: &str, close: &str, depth: usize) -> String {
    [open.repeat(depth), inner.to_owned(), close.repeat(depth)].concat()
}

/// `f0` to `f{count}`, each of which has the one before it for the `CALL` in its body.
fn functions(count: usize, body: &str) -> String {
    let function =
        |number: usize| format!("uint f{}(uint x) {{ {} }}\n", number + 1, body.replace("CALL", &format!("f{number}")));
    "uint f0(uint x) { return x * x; }".to_owned() + &(0..count).map(function).collect::<String>()
}

/// Compiles and validates on a thread of 1 MiB.
fn compile(source: &str, profile: Option<&str>, limits: Limits) -> Result<(), Diagnostic> {
    let mut options = Options::default();
    options.profile = profile.map(|profile| profile.parse().unwrap());
    options.limits = limits;
    let work = || {
        let mut outcome = Compiler::new().compile_hlsl(source.as_bytes(), &options, |path| std::fs::read(path));
        let container = outcome.output.ok_or_else(|| outcome.messages.remove(0).diagnostic)?;
        assert!(dixel::validate(&container)?.is_valid());
        Ok(())
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(1 << 20).spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

/// Each way to nest, at this depth.
fn nested_shaders(depth: usize) -> Vec<String> {
    let values = [
        ("(", ")"),
        ("(id +", ")"),
        ("-", " "),
        ("abs(", ")"),
        ("f0(", ")"),
        ("Out.Load(", ")"),
        ("Out[", "]"),
        ("id ? Out[0] : ", ""),
    ];
    let statements = ["if (id) {", "[unroll] for (int i = 0; i < 1; i++) {", "switch (id) { case 1:"];
    let counted =
        format!("template <uint N> struct D {{ D<N - 1> inner; }}; template <> struct D<0> {{}}; D<{depth}> all;");
    let powers = "template <uint N> static const uint p = 3 * p<N - 1>; template <> static const uint p<0> = 1;";
    let mut all = vec![
        shader(&nest("struct S {", "int a;", "} s;", depth).replace("struct S", "struct"), "", "id"),
        shader(&nest("namespace a {", "", "}", depth), "", "id"),
        shader(&format!("template <typename T> struct B {{ T a; }}; {} b;", nest("B<", "int", " >", depth)), "", "id"),
        shader(&counted, "", "id"),
        shader(powers, "", &format!("p<{}>", depth / 3)),
        shader("", &format!("uint a[] = {};", nest("{", "id", "}", depth)), "a[0]"),
        shader(&functions(depth / 3, "return Out.Load(abs(CALL(x)));"), "", &format!("f{}(id)", depth / 3)),
    ];
    all.extend(
        values.map(|(open, close)| shader(&functions(0, ""), "", &nest(&format!("{open} "), "id", close, depth))),
    );
    all.extend(statements.map(|open| shader("", &nest(open, "id++;", "}", depth), "id")));
    all
}

#[test]
fn deep_nesting_compiles_or_is_refused_within_a_small_stack() {
    for source in nested_shaders(100) {
        compile(&source, Some("cs_6_0"), Limits::default()).unwrap_or_else(|error| panic!("{error}\n{source}"));
    }
    let through_calls =
        |open| shader(&functions(30, &format!("return {};", nest(open, "CALL(x)", ")", 40))), "", "f30(id)");
    let getter = |number: usize| format!("S g{}() {{ S s = g{number}(); return all; }}", number + 1);
    let getters =
        "struct S { uint a[2]; }; S all; S g0() { return all; }".to_owned() + &(0..500).map(getter).collect::<String>();
    let through_views = shader(&getters, "S s = g500();", "s.a[id]");
    for source in nested_shaders(1000).into_iter().chain(["f0(", "Out.Load("].map(through_calls)).chain([through_views])
    {
        assert_eq!(
            raised(compile(&source, Some("cs_6_0"), Limits::default()).unwrap_err().code()),
            "limit",
            "{source}"
        );
    }
}

#[test]
fn a_long_row_of_operators_or_branches_costs_no_stack() {
    const LEN: usize = 2000;
    let branches: Vec<_> = (0..LEN).map(|number| format!("if (id == {number}) id *= {number};")).collect();
    for source in [shader("", "", &vec!["id < 1.5"; LEN].join(" + ")), shader("", &branches.join(" else "), "id")] {
        compile(&source, Some("cs_6_0"), Limits::default()).unwrap();
    }
}

#[test]
fn what_multiplies_without_end_meets_a_limit() {
    let mut limits = Limits::default();
    limits.instructions = 20_000;
    for source in [
        shader(&functions(60, "return CALL(CALL(x));"), "", "f60(1)"),
        shader("", "[unroll] for (uint i = 0; i < 2000000000; i++) {}", "id"),
        shader("template <uint N> uint f() { return f<N + 1>(); }", "", "f<0>()"),
        shader("", "uint a[1000000000] = (uint[1000000000])id;", "a[id]"),
    ] {
        assert_eq!(raised(compile(&source, Some("cs_6_0"), limits).unwrap_err().code()), "limit", "{source}");
    }
}

#[test]
fn hlsl_needs_a_profile() {
    assert_eq!(raised(compile(&shader("", "", "id"), None, Limits::default()).unwrap_err().code()), "hlsl.profile");
}

#[test]
fn helper_lanes_join_waves_from_model_6_7() {
    let scratch = scratch!();
    scratch.write(
        "a.hlsl",
        "[WaveOpsIncludeHelperLanes] float main(float a : A) : SV_Target { return WaveActiveSum(a); }",
    );
    let asks = |profile| scratch.run(&format!("dxc a.hlsl -T {profile}")).succeeds().contains("include-helper-lanes");
    assert!(asks("ps_6_7") && !asks("ps_6_6"));
}

#[test]
fn unused_resources_can_keep_their_registers() {
    let scratch = scratch!();
    let unused = "RWBuffer<uint> A : register(u0); struct S { RWBuffer<uint> b[2]; } s : register(u1);
        RWBuffer<uint> C[2] : register(u2); cbuffer D : register(b0) { uint d; }; uint scale;";
    scratch.write("a.hlsl", shader(unused, "", "scale"));
    let listing = |flags: &str| scratch.run(&format!("dxc a.hlsl -T cs_6_0 {flags}")).succeeds();
    for (flags, registers) in [("", [" u0 ", " cb0 "]), ("-flegacy-resource-reservation", [" u4 ", " cb1 "])] {
        assert!(registers.iter().all(|register| listing(flags).contains(register)), "{}", listing(flags));
    }
}

#[test]
fn flags_reach_the_container() {
    let scratch = scratch!();
    scratch.write("a.hlsl", shader("float2x2 turn;", "", "turn._12 * id"));
    let listing = |flags: &str| scratch.run(&format!("dxc a.hlsl -T cs_6_7 {flags}")).succeeds();
    let plain = listing("");
    for (flags, sign) in [
        ("-denorm ftz", "\"fp32-denorm-mode\"=\"ftz\""),
        ("-auto-binding-space 5", "u0,space5"),
        ("-Gis", "fmul float"),
        ("-Zpr", "%dx.types.CBufRet.f32 %6, 1"),
        ("-all-resources-bound", "i64 8589934864"),
        ("-res-may-alias", "i64 16,"),
    ] {
        assert!(listing(flags).contains(sign) && !plain.contains(sign), "{flags}\n{}", listing(flags));
    }
}
