//! DXC gives the same verdict on each of the validator's tests.

use dixel_testing::dxc;
use dixel_testing::rule_test::{self, RuleTest};

#[test]
fn dxc_refuses_the_errors_and_lets_the_warnings_through() {
    let (mut judged, mut disagreements) = (0, Vec::new());
    // DXC 1.8 cannot judge a later version, and crashes on a shader without a function.
    let can_judge = |test: &&RuleTest| {
        !test.listing.contains("!92 = !{i32 1, i32 9}") && test.codes != ["Meta.NoEntryPropsForEntry"]
    };
    for test in rule_test::all().iter().filter(can_judge) {
        // Without readable metadata, there are no parts to make a container of.
        let Ok(container) = dixel::assemble(test.listing.as_bytes(), &dixel::AssembleOptions::default()) else {
            assert!(test.is_invalid(), "{} must assemble", test.name);
            continue;
        };
        // Where DXC refuses with a bare error code, its wrapper panics.
        let verdict = std::panic::catch_unwind(|| dxc::validate(&container)).unwrap_or(Err("no result".to_owned()));
        if verdict.is_err() != test.is_invalid() {
            disagreements.push(format!("{}: {verdict:?}", test.name));
        }
        judged += 1;
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    assert!(judged > 250, "only {judged} were judged");
}
