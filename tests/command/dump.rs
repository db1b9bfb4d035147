//! `DIXEL_DUMP`. What each pass makes of the IR is tested in `tests/files/passes`.

use dixel_testing::{Outcome, Scratch, scratch};

const SHADER: &str = "@compute @workgroup_size(1) fn main() {}";

fn dump(scratch: &Scratch, steps: &str, arguments: &str) -> Outcome {
    Outcome::of(scratch.command(arguments).env("DIXEL_DUMP", steps))
}

#[test]
fn all_steps_are_shown_and_the_output_stays_the_same() {
    let scratch = scratch!();
    let plain = scratch.write("a.wgsl", SHADER).run("compile a.wgsl -o -");
    let dumped = dump(&scratch, "all", "compile a.wgsl -o -");
    let headings = dumped.stderr.lines().filter_map(|line| line.strip_prefix("; after "));
    assert!(headings.map(|heading| heading.trim_end_matches(": unchanged")).eq(dixel::Compiler::ir_steps()));
    assert_eq!(plain.stderr, "");
    assert_eq!(dumped.bytes(), plain.bytes());
}

#[test]
fn each_job_of_a_batch_is_shown() {
    let scratch = scratch!();
    scratch.write("a.wgsl", SHADER).write("jobs", "a.wgsl -o a.dxil\na.wgsl -o b.dxil\n");
    let one = "; after lower\nfunction \"main\" {\nb0:\n  return\n}\n";
    assert_eq!(dump(&scratch, "lower", "batch jobs -j 1").stderr, one.repeat(2));
}

#[test]
fn an_unknown_step_is_refused_with_the_list() {
    let scratch = scratch!();
    scratch.write("a.wgsl", SHADER).write("jobs", "a.wgsl -o a.dxil\n");
    for arguments in ["compile a.wgsl -o a.dxil", "batch jobs"] {
        let message = dump(&scratch, "build,setle", arguments).refuses("dump.step");
        assert!(message.contains("\"setle\"") && message.contains("build, settle, optimise"), "{message}");
    }
    assert_eq!(scratch.names(), ["a.wgsl", "jobs"]);
}

#[test]
fn names_stay_text() {
    let scratch = scratch!();
    scratch.write("a.ll", "define void @\"a\\1B[2J\\0A\\22\"() {\n  ret void\n}\n");
    let shown = dump(&scratch, "build", "compile a.ll -T lib_6_3 -o a.dxil").stderr;
    assert!(shown.contains(r#"function "a\u{1b}[2J\n\"" {"#), "{shown}");
}
