//! DXC reads the bitcode that `dixel as --emit bitcode` writes, and finds in it what dixel does.

use dixel_testing::{dxc, file_test, scratch};

use crate::listings::code_lines;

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
            assert_eq!(code_lines(&ours), code_lines(&theirs), "{} ({})", test.name, run.title());
            compared += 1;
        }
    }
    assert!(compared > 0);
}
