//! No control character of a name reaches a terminal, where it could move the cursor or forge a line.

use dixel_testing::{Outcome, scratch};
use serde_json::Value;

use crate::shaders::WGSL;

const LISTING: &str = include_str!("../listings/fill.ll");
/// BEL, backspace, ESC, DEL, and the one-character form of `ESC [`.
const NAME: &str = "a\x07\x08\x1b]\x7f\u{9b}b";
/// The same, as a listing spells it.
const SPELLED: &str = r"a\07\08\1B]\7F\C2\9Bb";

/// Colours are forced on, since otherwise escape sequences are dropped with them. Those of the colours are taken out.
fn assert_harmless(command: &mut std::process::Command) {
    let printed = Outcome::of(command.env("CLICOLOR_FORCE", "1")).printed();
    let is_control = |character: char| character.is_control() && character != '\n';
    assert!(!printed.replace("\x1b[", "").contains(is_control), "{command:?} prints {printed:?}");
    assert!(printed.contains(']') && !printed.contains("\nforged"), "{command:?} prints {printed:?}");
}

#[test]
fn names_on_the_command_line_stay_text() {
    let scratch = scratch!();
    scratch.write("a.wgsl", WGSL);
    let starts = [
        "",
        "compile",
        "compile a.wgsl",
        "compile a.wgsl -E",
        "compile a.wgsl -T",
        "compile a.wgsl --emit",
        "compile a.wgsl --layout",
        "compile a.wgsl -o a.wgsl/x -MF",
        "validate --json",
        "--message-format json dis",
        "explain",
    ];
    for start in starts {
        assert_harmless(scratch.command(start).arg(format!("{NAME}\nforged/x")));
    }
}

#[test]
fn names_in_files_stay_text() {
    let scratch = scratch!();
    let listing = LISTING.replace("\"values\"", &format!("\"{SPELLED}\"")).replace("@fill", &format!("@\"{SPELLED}\""));
    scratch.write("a.ll", &listing).run("as a.ll -o a.dxil").succeeds();
    scratch.write("invalid.ll", listing.replace("shl i32 %id, 2", "udiv i32 %id, 0"));
    scratch.write("text", format!("{NAME} -o x\n")).write("a.wgsl", WGSL);
    let commands = [
        "dis a.dxil",
        "inspect a.dxil",
        "inspect a.dxil --json",
        "validate invalid.ll",
        "validate invalid.ll --json",
        "batch text",
        "compile text",
        "compile text --message-format json",
        "compile a.wgsl --layout text",
    ];
    for arguments in commands {
        assert_harmless(&mut scratch.command(arguments));
    }
    let described: Value = serde_json::from_str(&scratch.run("inspect a.dxil --json").succeeds()).unwrap();
    assert_eq!(described["shader"]["bindings"][0]["name"], NAME);
}

#[test]
fn the_library_escapes_names_when_it_displays_an_error() {
    let mut options = dixel::Options::default();
    options.entry = Some(NAME.into());
    let shown = dixel::Compiler::new().compile(WGSL.as_bytes(), &options).unwrap_err().to_string();
    assert!(shown.contains("\\u{1b}]") && !shown.contains(['\x07', '\x1b', '\u{9b}']), "{shown:?}");
}
