//! DXC reads the bitcode that `dixel as --emit bitcode` writes, and finds in it what dixel does.

use dixel_testing::{dxc, file_test, scratch};

/// The lines without their comments. No string of these tests holds a `;`.
fn code(listing: &str) -> Vec<&str> {
    let lines = listing.lines().map(|line| line.split(';').next().unwrap_or_default().trim_end());
    lines.filter(|line| !line.is_empty()).collect()
}

#[test]
fn dxc_lists_downgraded_modules_as_dixel_does() {
    let scratch = scratch!();
    let mut compared = 0;
    for test in
        file_test::all().iter().filter(|test| test.name.starts_with("bitcode/") || test.name.starts_with("downgrade/"))
    {
        let runs = test.runs();
        let downgrades = runs.iter().filter(|run| run.subcommand() == "as" && run.with("error").next().is_none());
        // DXC's disassembler crashes on an indirect call, while it looks for the callee's name.
        for run in downgrades.filter(|run| !run.title().contains("calls through a pointer")) {
            let bitcode = test.execute(run, &scratch).bytes();
            let ours = scratch.pipe("dis -", &bitcode).succeeds();
            let theirs = dxc::disassemble(&bitcode).unwrap();
            assert_eq!(code(&ours), code(&theirs), "{} ({})", test.name, run.title());
            compared += 1;
        }
    }
    assert!(compared > 0);
}
