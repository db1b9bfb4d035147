//! `-MF`: how names are spelled, and which are refused. `.ci/checks/depfiles` has Make and Ninja read the rules.

use dixel_testing::{Outcome, scratch};

use crate::shaders::WGSL;

#[test]
fn a_rule_lists_the_input_and_the_layout_with_their_escapes() {
    let scratch = scratch!();
    scratch.write("my #1 (100%).wgsl", WGSL).write("layout", "0 0 read-only-storage\n0 1 storage\n");
    scratch.run("compile 'my #1 (100%).wgsl' --layout layout -o '$a.dxil' -MF a.d").succeeds();
    assert_eq!(scratch.text("a.d"), "$$a.dxil: my\\ \\#1\\ (100%).wgsl layout\n");
}

#[test]
#[cfg(unix)]
fn a_colon_is_escaped() {
    let rule = scratch!().write("a:b.wgsl", WGSL).run("compile a:b.wgsl -MF -").succeeds();
    assert_eq!(rule, "a\\:b.dxil: a\\:b.wgsl\n");
}

#[test]
#[cfg(windows)]
fn a_drive_and_backslashes_stay_as_they_are() {
    let scratch = scratch!();
    let input = scratch.write("a.wgsl", WGSL).path("a.wgsl");
    let rule = Outcome::of(scratch.command("compile -o a.dxil -MF -").arg(&input)).succeeds();
    assert_eq!(rule, format!("a.dxil: {}\n", input.display().to_string().replace(' ', "\\ ")));
}

#[test]
fn a_name_that_make_or_ninja_would_misread_is_refused_and_nothing_is_written() {
    let scratch = scratch!();
    scratch.write("a.wgsl", WGSL);
    let targets = ["a\nb", "a*", "a?", "a|b", "a\"b", "a<b", "a ", "a:", "a\\ b", "50%", ".PHONY"];
    let anywhere = ["a=b", "a;b", "a&b", "it's", "a^b", "a`b", "[id]", "a(b)", "~a", "./~a", "define"];
    for target in targets.into_iter().chain(anywhere) {
        Outcome::of(scratch.command("compile a.wgsl -MF a.d -Fd a.pdb -o").arg(target)).refuses("file.rule-name");
    }
    assert_eq!(scratch.names(), ["a.wgsl"]);
    for input in anywhere {
        Outcome::of(scratch.write(input, WGSL).command("compile -MF a.d -o a.dxil").arg(input))
            .refuses("file.rule-name");
    }
}
