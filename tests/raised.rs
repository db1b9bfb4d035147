//! Checks that each error code has a test. It reads what the other targets have recorded, so its name sorts after theirs,
//! and it holds only after a whole `cargo test`.

// Some codes need a shell, a signal or a terminal, and their tests run only on Linux.
#![cfg(target_os = "linux")]

use dixel_testing::{raised, scratch};

/// The unit tests, the tests of the command and the file tests. The witness tests need DXC, and so do not count.
const TARGETS: [&str; 3] = ["dixel", "command", "files"];

#[test]
fn every_code_is_tested() {
    let codes_of = |target| raised::by_target(target).unwrap_or_else(|| panic!("the tests `{target}` must run first"));
    let seen: Vec<String> = TARGETS.into_iter().flat_map(codes_of).collect();
    let explanations = scratch!().run("explain").succeeds();
    let codes: Vec<_> = explanations.lines().filter_map(|line| line.strip_prefix("## ")).collect();
    assert!(codes.len() > dixel::Explanation::diagnostics().count());
    let unseen: Vec<_> = codes.into_iter().filter(|code| !seen.iter().any(|seen| seen == code)).collect();
    assert!(
        unseen.is_empty(),
        "in their latest run, which must be a whole one, no test saw {unseen:?} raised. \
        A test in `tests/command` that calls the library passes the code through `dixel_testing::raised`."
    );
}
