//! DXC gives the same verdict on each of the validator's tests.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use dixel_testing::dxc;
use dixel_testing::rule_test::{self, RuleTest};

const CHILD: &str = "DIXEL_VALIDATE_STDIN";

/// DXC can crash on a malformed module, so a copy of this test asks it, in a process of its own. A crash is no verdict.
fn dxc_accepts(container: &[u8]) -> Option<bool> {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", "rules::dxc_refuses_the_errors_and_lets_the_warnings_through"]).env(CHILD, "1");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(container).unwrap();
    child.wait().unwrap().code().map(|code| code == 0)
}

#[test]
fn dxc_refuses_the_errors_and_lets_the_warnings_through() {
    if std::env::var_os(CHILD).is_some() {
        let mut container = Vec::new();
        std::io::stdin().read_to_end(&mut container).unwrap();
        return dxc::validate(&container).unwrap();
    }
    let mut judged = 0;
    let mut disagreements = Vec::new();
    // DXC 1.8 cannot judge a later version.
    let can_judge = |test: &&RuleTest| !test.listing.contains("!92 = !{i32 1, i32 9}");
    for test in rule_test::all().iter().filter(can_judge) {
        // Without readable metadata, there are no parts to make a container of.
        let Ok(container) = dixel::assemble(test.listing.as_bytes(), &dixel::AssembleOptions::default()) else {
            assert!(test.is_invalid(), "{} must assemble", test.name);
            continue;
        };
        let Some(is_accepted) = dxc_accepts(&container) else { continue };
        if is_accepted == test.is_invalid() {
            disagreements.push(test.name.clone());
        }
        judged += 1;
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    assert!(judged > 250, "only {judged} were judged");
}
