//! HLSL through `compile`.

use dixel_testing::{Scratch, scratch};

const SHADER: &str = "#include \"a.h\"\n#include <b.h>\nRWBuffer<uint> sums;\n[numthreads(1, 1, 1)] void main() { sums[0] = A + B + C; }";

fn project() -> Scratch {
    let scratch = scratch!();
    scratch.write("a.hlsl", SHADER).write("a.h", "#define A 100").write("my headers/b.h", "#define B 20");
    scratch
}

const FLAGS: &str = "-T cs_6_0 -I 'my headers' -D C=3";

#[test]
fn compile_gives_the_container_of_dxc() {
    let scratch = project();
    assert!(scratch.run(&format!("compile a.hlsl {FLAGS} --emit listing")).succeeds().contains("i32 123, i32 123"));
    scratch.run(&format!("compile a.hlsl {FLAGS} --inputs A --outputs B")).succeeds();
    scratch.run(&format!("dxc a.hlsl {FLAGS} -Fo b.dxil")).succeeds();
    assert_eq!(scratch.read("a.dxil"), scratch.read("b.dxil"));
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let scratch = project();
    scratch.run("compile a.hlsl -I 'my headers' -D C").refuses("hlsl.profile");
    scratch.run(&format!("compile a.hlsl {FLAGS} --bindings naga")).refuses("option.language");
    assert!(scratch.run("compile a.hlsl -T cs_6_0 -I 'my headers' -MF a.d").stderr.contains("a.hlsl:4:"));
    assert!(!scratch.path("a.dxil").exists() && !scratch.path("a.d").exists());
}

#[test]
fn no_output_replaces_a_file_that_the_source_includes() {
    let scratch = project();
    for flags in ["--emit header", "-MF 'my headers/b.h'", "-Fd a.h"] {
        scratch.run(&format!("compile a.hlsl {FLAGS} {flags}")).refuses("file.output-is-input");
    }
    scratch.write("b.hlsl", "[numthreads(1, 1, 1)] void main() {}");
    // Without `C`, the job that includes the header fails.
    let jobs = "b.hlsl -T cs_6_0 --emit header -o a.h\na.hlsl -T cs_6_0 -I 'my headers'\n";
    assert!(scratch.pipe("batch - -j 1", jobs).stderr.contains("file.output-is-input"));
    assert_eq!(scratch.text("a.h"), "#define A 100");
}

#[test]
fn a_rule_lists_what_the_source_includes() {
    let rule = project().run(&format!("compile a.hlsl {FLAGS} -MF -")).succeeds();
    assert_eq!(rule, "a.dxil: a.hlsl a.h my\\ headers/b.h\n");
}
