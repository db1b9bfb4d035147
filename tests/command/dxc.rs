//! `dixel dxc`: dxc's way of writing flags, and its files.

use dixel_testing::{Scratch, scratch};
use serde_json::Value;

const SOURCE: &str = "#include \"value.h\"\nVALUE A __HLSL_VERSION";

fn project() -> Scratch {
    let scratch = scratch!();
    scratch.write("a.hlsl", SOURCE).write("inc/value.h", "#define VALUE 7");
    scratch
}

fn last_line(text: &str) -> &str {
    text.lines().last().unwrap()
}

#[test]
fn flags_take_either_sign_and_may_be_joined_and_the_last_wins() {
    let scratch = project();
    for line in [
        "a.hlsl -P -Fi - -I inc -D A=x=y -HV 2018",
        "/P /Fi- /Iinc /DA=x=y /HV 2016 /HV 2018 /nologo /Tcs_6_0 /Emain -O3 -Wall a.hlsl",
        "-P -Fi - -Iinc -DA=x=y -HV 2018 -all_resources_bound -opt-select a b -Zi -Fo b.dxil -- a.hlsl",
    ] {
        assert_eq!(last_line(&scratch.run(&format!("dxc {line}")).succeeds()), "7 x=y 2018", "{line}");
    }
    assert_eq!(scratch.names(), ["a.hlsl", "inc"]);
}

#[test]
fn unknown_flags_can_be_passed_over() {
    let text = project().run("dxc -fast a.hlsl /quick -P -Fi - -I inc -Qunused-arguments").succeeds();
    assert_eq!(last_line(&text), "7 A 2021");
}

#[test]
fn response_files_nest_and_are_inputs() {
    let scratch = project();
    let marked = "\u{feff}/D \"A=1 + 2\"\r\n@inner".encode_utf16().flat_map(u16::to_le_bytes);
    scratch.write("outer", marked.collect::<Vec<_>>()).write("inner", "-I inc a.hlsl -P");
    assert_eq!(last_line(&scratch.run("dxc @outer -Fi -").succeeds()), "7 1 + 2 2021");
    scratch.run("dxc @outer -Fi inner").refuses("file.output-is-input");
    scratch.run("dxc @absent").refuses("file.read");
    for (content, word) in [(&b"@faulty"[..], "64"), (b"-D \"A", "quote"), (b"-D \xe9", "UTF-8")] {
        assert!(scratch.write("faulty", content).run("dxc @faulty").refuses("file.response").contains(word));
    }
}

#[cfg(unix)]
#[test]
fn under_the_name_dxc_the_program_is_that_subcommand() {
    let scratch = project();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_dixel"), scratch.path("dxc")).unwrap();
    let renamed = Scratch::new(scratch.path("dxc"));
    assert_eq!(last_line(&renamed.write("b.hlsl", "B").run("-P -Fi - -DB=2 b.hlsl").succeeds()), "2");
    assert!(renamed.run("--version").succeeds().starts_with("dxcompiler: 1.8 "));
    assert!(renamed.run("--help").succeeds().contains("-Fo FILE"));
}

#[test]
fn messages_have_dxcs_form_on_standard_error_or_in_a_file() {
    let scratch = scratch!();
    scratch.write("a.hlsl", "float2 main(float4 c : C) : SV_Target {\n\treturn LAST;\n}");
    let start = |flags: &str| {
        let said = scratch.run(&format!("dxc a.hlsl -T ps_6_0 -Fo a.dxil {flags}")).stderr;
        said.lines().take(3).collect::<Vec<_>>().join("\n")
    };
    let error = start("");
    assert!(error.starts_with("a.hlsl:2:9: error: ") && error.ends_with("]\n\treturn LAST;\n\t       ^~~~"), "{error}");
    assert!(start("-fdiagnostics-format=msvc").starts_with("a.hlsl(2,9) :  error: "));
    assert!(start("-fdiagnostics-format=vi").starts_with("a.hlsl +2:9: error: "));
    assert!(start("-DLAST=c").lines().next().unwrap().ends_with(" [-Wconversion]"));

    assert_eq!(start("-DLAST=c -Fe log"), "");
    assert!(scratch.text("log").starts_with("a.hlsl:2:9: warning: "));
    assert!(!scratch.run("dxc a.hlsl -T ps_6_0 -Fe log").succeeded);
    assert!(scratch.text("log").starts_with(&error));
}

#[test]
fn an_absolute_path_is_no_flag() {
    let scratch = project();
    let mut command = scratch.command("dxc -P -Fi - -DA -I");
    command.arg(scratch.path("inc")).arg(scratch.path("a.hlsl"));
    assert_eq!(last_line(&dixel_testing::Outcome::of(&mut command).succeeds()), "7 1 2021");
    assert!(scratch.run("dxc -P /Temp/absent.hlsl").refuses("file.read").contains("/Temp/absent.hlsl"));
}

#[test]
fn preprocessed_text_is_named_as_dxc_names_it() {
    let scratch = project();
    for (line, name) in [("a.hlsl -P", "a.i"), ("-P old.txt a.hlsl", "old.txt"), ("a.hlsl -P -Fi new.txt", "new.txt")] {
        scratch.run(&format!("dxc -I inc {line}")).succeeds();
        assert_eq!(scratch.text(name), "#line 2 \"a.hlsl\"\n7 A 2021\n");
    }
}

#[test]
fn what_is_not_offered_is_refused_by_name() {
    let scratch = project();
    for (flags, code, word) in [
        ("-P -fast", "dxc.flag", "`-fast`"),
        ("-P -qstrip-reflct", "dxc.flag", "`-Qstrip_reflect`"),
        ("-P /nolgo", "dxc.flag", "`-nologo`"),
        ("-P -spirv", "dxc.unsupported", "`-spirv`"),
        ("-P -Gec -HV 2018", "dxc.usage", "2016"),
        ("-P -Zpr -Zpc", "dxc.usage", "both"),
        ("-P -Qembed_debug", "dxc.usage", "`-Zi`"),
        ("-T cs_6_0 -Fd a.pdb", "dxc.usage", "`-Zs`"),
        ("-P -opt-select a", "dxc.value", "NAME VALUE"),
        ("-P -HV 2020", "dxc.value", "2021"),
        ("-P -E", "dxc.value", "`-E`"),
        ("-P -T cs_6_1 -enable-16bit-types", "dxc.usage", "6.2"),
        ("-Fo a.dxil", "dxc.usage", "profile"),
        ("-T xs_6_0", "target.profile", "xs_6_0"),
    ] {
        assert!(scratch.run(&format!("dxc a.hlsl -I inc {flags}")).refuses(code).contains(word), "{flags}");
    }
    assert_eq!(scratch.names(), ["a.hlsl", "inc"]);
}

#[test]
fn the_manual_names_every_flag_that_the_help_describes() {
    let help = scratch!().run("dxc -help").succeeds();
    let (described, _) = help.split_once("These are taken").unwrap();
    let flags: Vec<_> = described.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(flags.contains(&"-Fi"));
    for flag in flags {
        assert!(include_str!("../../docs/dxc.md").contains(&format!("`{flag}")), "docs/dxc.md lacks {flag}");
    }
}

#[test]
fn no_output_replaces_a_source_and_a_failure_replaces_nothing() {
    let scratch = project();
    scratch.run("dxc a.hlsl -I inc -P -Fi a.hlsl").refuses("file.output-is-input");
    scratch.run("dxc a.hlsl -I inc -P -Fi inc/../inc/value.h").refuses("file.output-is-input");
    scratch.write("a.i", "earlier").run("dxc a.hlsl -P").refuses("preprocess.include-missing");
    assert_eq!(["a.hlsl", "inc/value.h", "a.i"].map(|name| scratch.text(name)), [SOURCE, "#define VALUE 7", "earlier"]);
}

#[test]
fn a_batch_takes_lines_of_dxc_and_keeps_what_any_of_them_includes() {
    let scratch = project();
    let jobs = "dxc b.hlsl -P -Fi inc/value.h\ndxc a.hlsl -P -I inc -D 'A=1 + 2'\ndxc b.hlsl -P -Fi -\n";
    let said = scratch.write("b.hlsl", "b").write("jobs", jobs).run("batch jobs -j 1").refuses("file.output-is-input");
    assert_eq!(said.matches("error[").count(), 2, "{said}");
    assert_eq!(last_line(&scratch.text("a.i")), "7 1 + 2 2021");
    assert_eq!(scratch.text("inc/value.h"), "#define VALUE 7");
}

#[test]
fn utf_16_without_a_byte_order_mark_is_named_as_the_cause() {
    let unmarked: Vec<u8> = "#define VALUE 7".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let said = project().write("inc/value.h", unmarked).run("dxc a.hlsl -P -I inc").refuses("preprocess.encoding");
    assert!(said.contains("inc/value.h:1"), "{said}");
}

#[cfg(unix)]
#[test]
fn a_device_is_not_included() {
    scratch!().pipe("dxc - -P", "#include \"/dev/null\"").refuses("preprocess.include-unreadable");
}

#[test]
fn json_has_the_file_of_each_place() {
    let scratch = project();
    let said = scratch.run("--message-format json dxc a.hlsl -P -I inc -D VALUE=1 -Zi").stderr;
    let message: Value = serde_json::from_str(&said).unwrap();
    assert_eq!([&message["severity"], &message["file"]], ["warning", "./inc/value.h"]);
    assert_eq!(message["notes"][0], "included from a.hlsl:1");
    assert_eq!(message["labels"][0]["file"], "<command line>");
    assert_eq!(message["labels"][0]["location"]["excerpt"], "#define VALUE 1");
}
