//! The pages of the manual that must follow the code. `UPDATE_EXPECT=1` writes the generated one anew.

use dixel_testing::scratch;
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
