//! The pages of the manual that must follow the code. `UPDATE_EXPECT=1` writes the generated parts anew.

use dixel_testing::{Outcome, scratch};
use expect_test::expect_file;

const INTRODUCTION: &str = "\
# Diagnostics

Every error has a code that stays the same in later versions. `dixel explain CODE` prints one entry of this page, which is
generated from the table in the source: after changing that, run `UPDATE_EXPECT=1 cargo test --test command manual`.

";

#[test]
fn the_page_of_diagnostics_is_current() {
    let page = INTRODUCTION.to_owned() + &scratch!().run("explain").succeeds();
    expect_file!["../../docs/diagnostics.md"].assert_eq(&page);
}

#[test]
fn the_page_of_commands_names_every_subcommand_and_flag() {
    let scratch = scratch!();
    let page = include_str!("../../docs/commands.md");
    for name in crate::usage::subcommands() {
        assert!(page.contains(&format!("`{name}")), "docs/commands.md lacks {name}");
    }
    let help = scratch.run("compile --help").succeeds();
    for flag in help.split([' ', '\n', '`', ']', ',']).filter(|word| word.starts_with("--") && *word != "--help") {
        assert!(page.contains(flag), "docs/commands.md lacks {flag}");
    }
}

/// The page holds the shader, and a block of code that starts with `; after STEP` for each step that it shows.
#[test]
fn the_shader_on_the_page_of_architecture_takes_the_steps_shown() {
    const OPENING: &str = "```llvm\n; after ";
    let page = include_str!("../../docs/architecture.md");
    let (_, section) = page.split_once("## One shader, step by step").unwrap();
    let (source, _) = section.split_once("```wgsl\n").and_then(|(_, rest)| rest.split_once("```")).unwrap();
    let scratch = scratch!();
    scratch.write("a.wgsl", source);
    let after = |step: &str| match step {
        "emit" => {
            let listing = scratch.run("compile a.wgsl --emit listing").succeeds();
            let body = listing.lines().skip_while(|line| !line.starts_with("define")).take_while(|&line| line != "}");
            let code: String = body.map(|line| line.split("  ; ").next().unwrap().to_owned() + "\n").collect();
            format!("; after emit\n{code}}}\n")
        }
        _ => Outcome::of(scratch.command("compile a.wgsl -o a.dxil").env("DIXEL_DUMP", step)).stderr,
    };
    let mut parts = page.split(OPENING);
    let mut current = parts.next().unwrap().to_owned();
    for part in parts {
        let (step, rest) = part.split_once('\n').unwrap();
        let (_, prose) = rest.split_once("```").unwrap();
        current += &format!("```llvm\n{}```{prose}", after(step));
    }
    assert!(current.contains("; after build\n") && current.contains("; after emit\n"));
    expect_file!["../../docs/architecture.md"].assert_eq(&current);
}
