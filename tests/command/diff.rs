//! `diff`: what it shows, and what it sets aside.

use dixel_testing::{Scratch, scratch};
use expect_test::expect;

const SHADER: &str = "
cbuffer Frame { float gain; float bias; };
RWStructuredBuffer<float> values;
groupshared float kept[8];
[numthreads(8, 1, 1)] void main(uint id : SV_GroupIndex) {
    kept[id] = values[id] * gain;
    GroupMemoryBarrierWithGroupSync();
    float x = kept[7 - id];
    [branch] if (x > bias) { values[id] = x * x * gain; }
}";

fn compiled(sources: [&str; 2], flags: [&str; 2]) -> Scratch {
    let scratch = scratch!();
    for ((name, source), flags) in ["a", "b"].into_iter().zip(sources).zip(flags) {
        scratch.write("s.hlsl", source).run(&format!("dxc s.hlsl -T cs_6_0 {flags} -Fo {name}")).succeeds();
    }
    scratch
}

#[track_caller]
fn difference(scratch: &Scratch) -> String {
    let outcome = scratch.run("diff a b");
    assert!(!outcome.succeeded && outcome.stderr.is_empty(), "{}", outcome.printed());
    outcome.printed()
}

fn after_edit(old: &str, new: &str) -> String {
    assert!(SHADER.contains(old));
    difference(&compiled([SHADER, &SHADER.replace(old, new)], ["", ""]))
}

#[test]
fn names_and_debug_info_are_no_difference() {
    let renamed = SHADER.replace("kept", "held").replace("float x", "\n\nfloat x");
    for flags in ["-Zi -Qembed_debug", "-Qstrip_reflect", "-Zi -Fd b.pdb"] {
        assert_eq!(compiled([SHADER, &renamed], ["", flags]).run("diff a b").succeeds(), "");
    }
    let scratch = compiled([SHADER; 2], ["", "-Zi -Fd b.pdb"]);
    let listing = scratch.run("dis a").succeeds();
    let named = listing.replace('%', "%v").replace("%vdx.", "%dx.").replace("%v\"", "%\"");
    let named: Vec<_> =
        named.lines().map(|line| line.strip_prefix("; <label>:").map_or(line.to_owned(), label)).collect();
    scratch.write("named.ll", named.join("\n"));
    assert_eq!(scratch.run("diff a named.ll").succeeds() + &scratch.run("diff b.pdb a").succeeds(), "");
}

fn label(rest: &str) -> String {
    format!("v{}:", rest.split(' ').next().unwrap())
}

#[test]
fn a_new_instruction_does_not_move_the_lines_after_it() {
    expect![[r#"
        --- a
        +++ b

        Operations
          Sqrt  0 -> 1

        Code
        @@ main
            %4 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %1, i32 %3, i32 0)  ; BufferLoad
            %5 = extractvalue %dx.types.ResRet.f32 %4, 0
        +   %19 = call float @dx.op.unary.f32(i32 24, float %5)  ; Sqrt
            %6 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %2, i32 0)  ; CBufferLoadLegacy
            %7 = extractvalue %dx.types.CBufRet.f32 %6, 0
        -   %8 = fmul fast float %5, %7
        +   %8 = fmul fast float %19, %7
            %9 = getelementptr inbounds [8 x float], [8 x float] addrspace(3)* @0, i32 0, i32 %3
            store float %8, float addrspace(3)* %9, align 4
    "#]].assert_eq(&after_edit("values[id] * gain", "sqrt(values[id]) * gain"));
}

#[test]
fn each_kind_of_change_is_named() {
    for (old, new, shown) in [
        ("(8, 1, 1)", "(4, 2, 1)", "+ threads: 4, 2, 1"),
        ("values;", "values : register(u3, space1);", "u3, space1"),
        ("float bias;", "float bias; uint2 size;", "+ binding Frame.size: uint2 at byte 8"),
        ("RWStructured", "globallycoherent RWStructured", "globally_coherent true"),
        ("[numthreads", "[RootSignature(\"CBV(b0), UAV(u0)\")] [numthreads", "+ root signature: "),
        ("x * x", "WaveActiveSum(x)", "Features\n+ "),
        ("x > bias", "bias > x", "fcmp"),
        ("x * x * gain", "x * x * bias", "Code"),
        ("[branch]", "[flatten]", "dx.controlflow.hints"),
        ("kept[8]", "kept[9]", "@@ variables and types"),
    ] {
        let printed = after_edit(old, new);
        assert!(printed.contains(shown), "{new}:\n{printed}");
    }
}

#[test]
fn a_library_is_compared_by_function() {
    let [one, other] = ["export int f(int x) { return x + 1; }", "export int g(int x, int y) { return x - y; }"];
    let flags = ["-T lib_6_3"; 2];
    compiled([&[one, other].concat(), &[other, one].concat()], flags).run("diff a b").succeeds();
    let printed = difference(&compiled([&[one, other].concat(), &other.replace("x - y", "y - x")], flags));
    assert!(
        printed.contains("- export ") && printed.contains("-   %3 = sub i32 %0, %1\n+   %3 = sub i32 %1, %0"),
        "{printed}"
    );
}

#[test]
fn a_faulty_input_is_named() {
    let scratch = compiled([SHADER; 2], [""; 2]);
    assert!(
        scratch
            .write("cut", &scratch.read("a")[..200])
            .run("diff a cut")
            .refuses("container.truncated")
            .contains("in cut")
    );
    scratch.run("diff missing a").refuses("file.read");
}
