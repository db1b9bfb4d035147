//! How `compile` finds and runs Clang. Shell scripts stand in for it here; a script under `.ci` runs a real one.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use dixel_testing::{Outcome, Scratch, scratch};

use crate::shaders::LLVM;

/// Notes its name and arguments, and prints the IR.
const COMPILES: &str = r#"printf '%s ' "${0##*/}" "$@" >called; /bin/cat module.ll"#;

/// Copies the files `headers` and `rule` to where Clang is asked to list what it has read.
const LISTS: &str = r#"before=; flag=; for word; do
    case $flag in -header-include-file) /bin/cp headers "$word";; -dependency-file) /bin/cp rule "$word";; esac
    flag=$before; before=$word
done"#;

fn with_clangs(clangs: &[(&str, &str)]) -> Scratch {
    let scratch = scratch!();
    scratch.write("a.hlsl", "").write("module.ll", LLVM);
    for (name, script) in clangs {
        scratch.write("script", format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(scratch.path("script"), Permissions::from_mode(0o755)).unwrap();
        // A program that this process has written may be busy: another test's child can still hold it open.
        assert!(Command::new("cp").arg(scratch.path("script")).arg(scratch.path(name)).status().unwrap().success());
    }
    scratch
}

fn compile(scratch: &Scratch, arguments: &str) -> Outcome {
    Outcome::of(scratch.command(&format!("compile {arguments}")).env("PATH", scratch.path("")))
}

#[test]
fn the_newest_clang_on_the_path_runs_unless_one_is_named() {
    let plain = format!("[ \"$1\" = -dumpversion ] && echo 23.1.0 && exit; {COMPILES}");
    let scratch =
        with_clangs(&[("clang-9", COMPILES), ("clang-22", COMPILES), ("clang", &plain), ("clang-tidy-30", "")]);
    let ran = |flags| {
        compile(&scratch, &format!("a.hlsl -T cs_6_0 {flags}")).succeeds();
        scratch.text("called").split(' ').next().unwrap().to_owned()
    };
    assert_eq!(ran(""), "clang");
    assert_eq!(ran("--clang clang-9"), "clang-9");
    fs::remove_file(scratch.path("clang")).unwrap();
    assert_eq!(ran(""), "clang-22");
}

#[test]
fn flags_reach_clang_and_its_own_headers_are_a_system_folder() {
    let scratch = with_clangs(&[("clang-22", COMPILES)]);
    scratch.write("headers/hlsl.h", "").write("@b.hlsl", "");
    compile(&scratch, "@b.hlsl -T cs_6_2 -E main -D A=1 -DB -I mine -I headers -enable-16bit-types").succeeds();
    let called = scratch.text("called");
    assert!(called.contains("-Tcs_6_2 -E main -DA=1 -DB -enable-16bit-types "), "{called}");
    assert!(called.contains("-Xclang -I -Xclang mine -Xclang -isystem -Xclang headers "), "{called}");
    assert!(called.ends_with(" -- ./@b.hlsl "), "{called}");
}

#[test]
fn clangs_messages_are_shown_as_they_are() {
    let warns = format!("echo 'a.hlsl:1:2: warning: odd' >&2; {COMPILES}");
    let scratch = with_clangs(&[("warns", &warns), ("fails", "echo 'a.hlsl:1:2: error: bad' >&2; exit 1")]);
    let failed = compile(&scratch, "a.hlsl -T cs_6_0 --clang fails").refuses("clang.failed");
    assert!(failed.starts_with("a.hlsl:1:2: error: bad\n") && !scratch.path("a.dxil").exists());
    let warned = compile(&scratch, "a.hlsl -T cs_6_0 --clang warns");
    assert!(warned.succeeded && warned.stderr.starts_with("a.hlsl:1:2: warning: odd\nwarning[clang.warning]"));
}

#[test]
fn what_is_missing_is_named_with_the_way_to_get_it() {
    let lacks_headers = "echo \"fatal error: 'hlsl.h' file not found\" >&2; exit 1";
    let scratch = with_clangs(&[("clang-14", COMPILES), ("bare", lacks_headers)]);
    compile(&scratch, "a.hlsl").refuses("hlsl.profile");
    assert!(compile(&scratch, "a.hlsl -T cs_6_0").refuses("clang.missing").contains("apt install"));
    compile(&scratch, "a.hlsl -T cs_6_0 --clang none").refuses("clang.start");
    assert!(compile(&scratch, "a.hlsl -T cs_6_0 --clang bare").refuses("clang.headers").contains("pip install"));
}

fn with_includes() -> Scratch {
    let compiles = format!("{LISTS}; {COMPILES}");
    let scratch = with_clangs(&[("clang-22", &compiles), ("fails", &format!("{LISTS}; exit 1"))]);
    for name in ["a.h", r"odd\name.h", "system/hlsl.h", "my #$.bin"] {
        scratch.write(name, "kept");
    }
    scratch.write("headers", "system/hlsl.h\n./a.h\nodd\\\\name.h\n");
    scratch.write("rule", "target: a.hlsl system/hlsl.h \\\n  a.h odd/name.h my\\ \\#$$.bin\n");
    scratch
}

#[test]
fn no_output_replaces_a_file_that_the_source_includes() {
    let scratch = with_includes();
    for flags in ["--emit header", r"-o 'odd\name.h'", "-MF system/hlsl.h", "-Fd 'my #$.bin'"] {
        compile(&scratch, &format!("a.hlsl -T cs_6_0 {flags}")).refuses("file.output-is-input");
    }
    for clang in ["./clang-22", "./fails"] {
        let jobs = format!("module.ll --emit header -o a.h\na.hlsl -T cs_6_0 --clang {clang}\n");
        scratch.pipe("batch - -j 1", jobs).refuses("file.output-is-input");
    }
    assert_eq!(scratch.text("a.h"), "kept");
}

#[test]
fn a_rule_lists_what_the_source_includes_but_for_clangs_own_headers() {
    let scratch = with_includes();
    let rule = compile(&scratch, "a.hlsl -T cs_6_0 -I system -MF -").succeeds();
    assert_eq!(rule, "a.dxil: a.hlsl a.h odd\\name.h my\\ \\#$$.bin\n");
    scratch.write("a=b.h", "").write("headers", "a=b.h\n");
    compile(&scratch, "a.hlsl -T cs_6_0 -MF -").refuses("file.rule-name");
}

#[test]
fn control_characters_in_clangs_messages_stay_text() {
    let scratch = with_clangs(&[("clang-22", r"printf 'a\007b.h:1:2: error\n\tcode\n' >&2; exit 1")]);
    assert!(
        compile(&scratch, "a.hlsl -T cs_6_0").refuses("clang.failed").starts_with("a\\u{7}b.h:1:2: error\n\tcode\n")
    );
}
