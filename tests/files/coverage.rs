//! Checks on the tests themselves.

use std::fs;
use std::path::Path;

use dixel_testing::file_test::{self, files_under};
use dixel_testing::{rule_test, scratch};

/// A code is tested if a file test or a test of a rule expects it, or if test code in Rust names it.
pub fn every_code_is_tested() {
    let runs: Vec<_> = file_test::all().iter().flat_map(|test| test.runs()).collect();
    let expected: Vec<_> = runs.iter().flat_map(|run| run.with("error").chain(run.with("warning"))).collect();
    let rust: String = files_under("src").chain(files_under("tests")).filter_map(|path| test_code(&path)).collect();
    let broken: Vec<_> = rule_test::all().into_iter().flat_map(|test| test.codes).collect();
    let is_tested = |code: &&str| {
        expected.iter().any(|directive| directive.text == *code)
            || broken.iter().any(|broken| broken == code)
            || rust.contains(&format!("\"{code}\""))
            || rust.contains(&format!("[{code}]"))
    };
    let explanations = scratch!().run("explain").succeeds();
    let codes: Vec<_> = explanations.lines().filter_map(|line| line.strip_prefix("## ")).collect();
    assert!(codes.len() > dixel::Explanation::diagnostics().count());
    let untested: Vec<_> = codes.into_iter().filter(|code| !is_tested(code)).collect();
    assert!(untested.is_empty(), "no test raises {untested:?}");
}

fn test_code(path: &Path) -> Option<String> {
    path.extension().filter(|ending| *ending == "rs")?;
    let text = fs::read_to_string(path).unwrap();
    let is_all_tests = path.with_extension("").iter().any(|part| part == "tests");
    if is_all_tests { Some(text) } else { Some(text.split_once("#[cfg(test)]\nmod tests {")?.1.to_owned()) }
}

pub fn every_snapshot_has_a_test() {
    let snapshots = files_under("tests/files").filter(|path| path.extension().is_some_and(|ending| ending == "snap"));
    let orphans: Vec<_> = snapshots.filter(|path| !path.with_extension("").exists()).collect();
    assert!(orphans.is_empty(), "no test is left for {orphans:?}");
}
