//! An input is read whole or refused, and no output replaces it.

use std::fs::File;
use std::io::Write;

use dixel_testing::{Outcome, Scratch, scratch};
use serde_json::{Value, json};

use crate::shaders::{LLVM, WGSL};

const LISTING: &str = include_str!("../listings/fill.ll");

fn with_inputs() -> Scratch {
    let scratch = scratch!();
    scratch.write("a.wgsl", WGSL).write("b.ll", LLVM).write("listing", LISTING).write("note", "v1");
    scratch.write("jobs", "a.wgsl -o jobs\n").run("as listing -o shader").succeeds();
    scratch
}

fn through_a_pipe(scratch: &Scratch, arguments: &str, content: &[u8]) -> Outcome {
    let (reader, mut writer) = std::io::pipe().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || writer.write_all(content).unwrap());
        Outcome::of(scratch.command(arguments).stdin(reader))
    })
}

#[test]
fn no_command_replaces_the_file_that_is_on_standard_input() {
    let scratch = with_inputs();
    let cases = [
        ("a.wgsl", "compile - -o a.wgsl"),
        ("a.wgsl", "compile - -o new -MF a.wgsl"),
        ("a.wgsl", "compile - -o new -Fd a.wgsl"),
        ("jobs", "batch -"),
        ("listing", "as - -o listing"),
        ("listing", "as - --emit bitcode -o listing"),
        ("shader", "dis - -o shader"),
        ("shader", "parts - --extract DXIL -o shader"),
        ("note", "parts shader --add PRIV=- -o note"),
    ];
    for (input, arguments) in cases {
        let content = scratch.read(input);
        let redirected = Outcome::of(scratch.command(arguments).stdin(File::open(scratch.path(input)).unwrap()));
        redirected.refuses("file.output-is-input");
        through_a_pipe(&scratch, arguments, &content).refuses("file.output-is-input");
        assert_eq!(scratch.read(input), content, "{arguments}");
    }
    assert!(!scratch.path("new").exists());
}

#[test]
fn a_piped_input_protects_no_other_file() {
    let scratch = scratch!();
    scratch.write("a.dxil", WGSL.to_uppercase());
    through_a_pipe(&scratch, "compile - -o a.dxil", WGSL.as_bytes()).succeeds();
    assert!(scratch.read("a.dxil").starts_with(b"DXBC"));
}

#[test]
fn the_inputs_of_a_faulty_job_are_kept_too() {
    let scratch = with_inputs();
    let faulty_jobs = [
        "b.ll -T nonsense",
        "--unknown b.ll",
        "b.ll -o -",
        "b.ll -o 'open",
        "-E 'open b.ll",
        "b.ll --layout missing",
        "a.wgsl --layout=b.ll --unknown",
    ];
    for faulty in faulty_jobs {
        scratch.pipe("batch -", format!("a.wgsl -o b.ll\n{faulty}\n")).refuses("file.output-is-input");
        assert_eq!(scratch.text("b.ll"), LLVM, "{faulty}");
    }
    scratch.pipe("batch -", "b.ll -T nonsense -o note\na.wgsl -o note\n").refuses("target.profile");
    assert!(scratch.read("note").starts_with(b"DXBC"));
}

#[test]
fn a_job_does_not_make_the_input_of_another() {
    let scratch = with_inputs();
    scratch.pipe("batch -", "a.wgsl --emit listing -o c.ll\n./c.ll\n").refuses("file.output-is-input");
    assert!(!scratch.path("c.ll").exists());
}

#[test]
#[cfg(windows)]
fn a_name_in_other_letters_is_the_same_file() {
    let scratch = with_inputs();
    scratch.run("compile a.wgsl -o A.WGSL").refuses("file.output-is-input");
    scratch.run("compile a.wgsl -o new -Fd NEW").refuses("file.same-output");
}

#[test]
fn a_file_past_the_limit_is_refused_and_never_cut() {
    let scratch = with_inputs();
    let shader = scratch.read("shader");
    let limit = u64::from(dixel::Limits::default().input_bytes);
    // It starts as a container, so what is cut off would look like bytes past its end.
    let large = File::options().write(true).open(scratch.write("large", &shader).path("large")).unwrap();
    large.set_len(limit + 1).unwrap();
    for arguments in ["sign large", "parts shader --add PRIV=large", "batch large", "compile a.wgsl --layout large"] {
        assert!(scratch.run(arguments).refuses("limit").contains("--> large"), "{arguments}");
    }
    assert_eq!(std::fs::metadata(scratch.path("large")).unwrap().len(), limit + 1);

    // The part is within the limit, but the container would not be.
    large.set_len(limit).unwrap();
    scratch.run("parts shader --add PRIV=large").refuses("limit");
    assert_eq!(scratch.read("shader"), shader);
}

#[test]
fn a_faulty_layout_is_shown_in_its_own_file() {
    let scratch = with_inputs();
    for line_break in ["\n", "\r\n", "\r"] {
        scratch.write("layout", ["# A comment.", "0 0 storage", "0 1 storge", ""].join(line_break));
        let printed = scratch.run("compile a.wgsl --layout layout --message-format json").stderr;
        let message: Value = serde_json::from_str(&printed).unwrap();
        assert_eq!([&message["code"], &message["file"]], ["bindings.layout", "layout"]);
        assert_eq!(message["location"]["line"], json!(3));
        assert_eq!(message["location"]["excerpt"], "0 1 storge");
    }
}
