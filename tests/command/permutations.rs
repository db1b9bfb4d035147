//! Lists in job files, and the summary.

use dixel_testing::scratch;
use serde_json::{Value, json};

/// `B` is only tested, and changes nothing.
const KERNEL: &str = "
#if B > 1
#error too large
#endif
RWBuffer<uint> output;
[numthreads(1, 1, 1)] void main() { output[0] = A; }";

#[test]
fn a_line_stands_for_each_combination() {
    for line in [
        "k.hlsl -T cs_6_0 -D A={1,2,3} -D B={0,1} -o k{A}_{B}.dxil",
        "k.hlsl -T cs_6_0 -D 'A={1, 2, 3}' '-DB={0,1}' -o 'k{A}_{B}.dxil'",
        "dxc k.hlsl -T cs_6_0 /D A={1,2,3} -DB={0,1} -Fok{A}_{B}.dxil",
    ] {
        let scratch = scratch!();
        let printed = scratch.write("k.hlsl", KERNEL).pipe("batch -", format!("\n{line}")).printed();
        let summary = "6 jobs: 6 compiled, 0 cached, 0 failed\n6 outputs are identical to another; 3 distinct\n";
        assert_eq!(printed, format!("{summary}line 2: B changes nothing\n"));
        for [a, b] in [[1, 0], [1, 1], [2, 0], [2, 1], [3, 0], [3, 1]] {
            let alone = scratch.run(&format!("compile k.hlsl -T cs_6_0 -D A={a} -D B={b} -o -")).bytes();
            assert_eq!(scratch.read(format!("k{a}_{b}.dxil")), alone, "{line}");
        }
    }
}

#[test]
fn an_override_that_matters_only_beside_another_value_is_not_called_idle() {
    let source = "override ON = false; override N = 1u; override IDLE = 0;
        @compute @workgroup_size(select(1, N, ON)) fn main() {}";
    let line = "a.wgsl --override ON={false,true} --override=N={1,2} --override IDLE={1,2} -o {ON}{N}{IDLE}";
    let printed = scratch!().write("a.wgsl", source).pipe("batch - --message-format json", line).succeeds();
    let expected = json!({
        "jobs": 8, "compiled": 8, "cached": 0, "failed": 0, "identical": 8, "distinct": 2,
        "no_effect": [{ "line": 1, "name": "IDLE" }],
    });
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap(), expected);
}

#[test]
fn a_failure_names_its_permutation_and_counts_as_a_change() {
    let scratch = scratch!();
    let outcome = scratch.write("k.hlsl", KERNEL).pipe("batch -", "k.hlsl -T cs_6_0 -D A=7 -D B={0,2} -o {A}{B}");
    let printed = outcome.printed();
    assert!(!outcome.succeeded && printed.contains("in the permutation A=7 B=2"), "{printed}");
    assert!(printed.contains("1 compiled, 0 cached, 1 failed") && !printed.contains("changes nothing"), "{printed}");
    assert_eq!(scratch.names(), ["70", "k.hlsl"]);
}

#[test]
fn braces_that_nothing_names_are_an_initialiser() {
    let source = "static const uint w[] = W; RWBuffer<uint> o; [numthreads(1, 1, 1)] void main() { o[0] = w[1]; }";
    let scratch = scratch!();
    let alone = scratch.write("k.hlsl", source).run("compile k.hlsl -T cs_6_0 -D W={4,5} -o -").bytes();
    assert_eq!(scratch.pipe("batch -", "k.hlsl -T cs_6_0 -D 'W={4,5}' -o {quoted}").printed(), "");
    assert!(scratch.pipe("batch -", "k.hlsl -T cs_6_0 -D W={4,5} -o bare").stderr.starts_with("warning[batch.braces]"));
    scratch.pipe("batch -", "k.hlsl -T cs_6_0 -D W=\"{4,5}\" -D A={1} -o beside{A}").succeeds();
    assert_eq!(["{quoted}", "bare", "beside1"].map(|name| scratch.read(name)), [(); 3].map(|()| alone.clone()));
}

#[test]
fn faulty_lists_are_refused_at_their_line() {
    let bits = |count| (0..count).map(|bit| format!(" -D B{bit}={{0,1}} -I {{B{bit}}}")).collect::<String>();
    let scratch = scratch!();
    scratch.write("k.hlsl", KERNEL);
    for (flags, code) in [
        ("-D A={1,2} -D B={0,1} -o {A}", "batch.unnamed"),
        ("--override A={1,2} -o a", "batch.unnamed"),
        ("-D A={1,2} -o {A}{b}", "batch.placeholder"),
        ("-D A={} -o {A}", "batch.list"),
        ("-D A={1} -D A={2} -o {A}", "batch.list"),
        ("-D A={hlsl} -o k.{A}", "file.output-is-input"),
        (&bits(70), "batch.permutations"),
    ] {
        assert!(scratch.pipe("batch -", format!("k.hlsl -T cs_6_0 {flags}")).refuses(code).contains("<stdin>:1"));
    }
    scratch.pipe("batch -", format!("k.hlsl{}\n", bits(16)).repeat(17)).refuses("batch.size");
    scratch.pipe("batch -", format!("k.hlsl{} -E {}", bits(16), "e".repeat(20_000))).refuses("batch.size");
    assert_eq!(scratch.names(), ["k.hlsl"]);
    scratch.pipe("batch -", "k.hlsl -T cs_6_0 -D A={1,1} -o {A}").refuses("file.same-output");
}
