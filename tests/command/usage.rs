//! Help, completions, explanations, and the form of messages.

use dixel_testing::{Outcome, scratch};
use serde_json::{Value, json};

pub fn subcommands() -> Vec<String> {
    let help = scratch!().run("--help").succeeds();
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<_> = list.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help").collect();
    assert!(names.contains(&"compile"));
    names.into_iter().map(str::to_owned).collect()
}

#[test]
fn every_subcommand_has_help_with_examples() {
    let scratch = scratch!();
    for name in subcommands() {
        let help = scratch.run(&format!("{name} --help")).succeeds();
        let (_, examples) = help.split_once("Examples:").unwrap_or_else(|| panic!("{name} has no examples"));
        assert!(examples.contains(&format!("dixel {name}")));
    }
}

#[test]
fn the_version_is_the_crates() {
    assert_eq!(scratch!().run("--version").succeeds(), concat!("dixel ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn a_faulty_command_line_is_a_refusal_with_a_tip() {
    let scratch = scratch!();
    assert!(scratch.run("compile a.ll --strict-flot").refuses("usage").contains("'--strict-float'"));
    assert!(scratch.run("compile").refuses("usage").contains("<FILE>"));
    let says = |flags: &str, words| {
        let printed = scratch.run(&format!("compile a.ll {flags}")).refuses("usage");
        assert!(printed.contains(words), "{printed}");
    };
    says("--emit pdf", "'container, listing, header'");
    says("--threads 8,8", "such as 8,8,1");
    says("-E a -E b", "'--entry <NAME>' is given twice");
    says("-o", "'--output <FILE>' needs a value");
    for flags in ["--override x", "--override x=y", "--bindings naga --layout a", "--layout -"] {
        scratch.run(&format!("compile a.ll {flags}")).refuses("usage");
    }
}

#[test]
fn a_faulty_target_has_the_librarys_code() {
    let scratch = scratch!();
    for profile in ["xs_6_0", "cs_6", "cs_6.0", "rootsig_1_3"] {
        scratch.run(&format!("compile a.ll -T {profile}")).refuses("target.profile");
    }
    scratch.run("compile a.ll -Tcs_5_0").refuses("target.model");
    scratch.run("compile a.ll --target x86_64-pc-linux-gnu").refuses("target.machine");
    scratch.run("compile a.ll --target dxil-pc-shadermodel6.0-kernel").refuses("target.stage");
    scratch.run("compile a.ll --validator-version 2.0").refuses("target.validator-version");
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(scratch!().run(&format!("completions {shell}")).succeeds().contains("validator-version"));
    }
}

#[test]
fn codes_of_the_library_and_of_the_command_are_explained() {
    let scratch = scratch!();
    assert!(scratch.run("explain target.no-model").succeeds().contains("needs a shader model"));
    assert!(scratch.run("explain 'error[file.write]:'").succeeds().contains("temporary file"));
    scratch.run("explain file").refuses("explain.code");
}

#[test]
fn no_code_is_used_twice() {
    let explanations = scratch!().run("explain").succeeds();
    let codes: Vec<_> = explanations.lines().filter(|line| line.starts_with("## ")).collect();
    assert!(codes.is_sorted());
    assert_eq!(codes.windows(2).find(|pair| pair[0] == pair[1]), None);
}

#[test]
fn colour_needs_a_terminal_or_force_and_yields_to_no_color() {
    let scratch = scratch!();
    let is_coloured = |variables: &[&str]| {
        let mut command = scratch.command("compile missing.ll");
        Outcome::of(command.envs(variables.iter().map(|name| (name, "1")))).stderr.contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_usage_error_is_json_too() {
    let printed = scratch!().run("compile --bogus --message-format json").stderr;
    let message: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!((&message["severity"], &message["code"]), (&json!("error"), &json!("usage")));
}
