//! Checks on the tests themselves.

use dixel_testing::file_test::files_under;

pub fn every_snapshot_has_a_test() {
    let snapshots = files_under("tests/files").filter(|path| path.extension().is_some_and(|ending| ending == "snap"));
    let orphans: Vec<_> = snapshots.filter(|path| !path.with_extension("").exists()).collect();
    assert!(orphans.is_empty(), "no test is left for {orphans:?}");
}
