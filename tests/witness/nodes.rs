//! DXC's nodes and ours, from the same source and flags, store the same and send the same records.
//!
//! The sources are those of the file tests in `nodes`.

use dixel_testing::file_test::{self, FileTest, Run};
use dixel_testing::{dxc, execution, nodes, scratch};

use crate::libraries::flags;

fn file(name: &str) -> FileTest {
    file_test::all().into_iter().find(|test| test.name.starts_with("nodes") && test.name.ends_with(name)).unwrap()
}

#[test]
fn nodes_do_what_dxcs_do() {
    for test in ["launches.hlsl", "records.hlsl"].map(file) {
        for run in test.runs() {
            compare(&test, &run).unwrap_or_else(|fault| panic!("{} ({}): {fault}", test.name, run.title()));
        }
    }
}

#[test]
fn dxc_refuses_the_nodes_that_we_refuse() {
    let runs = file("faults.hlsl").runs().into_iter();
    let taken: Vec<_> =
        runs.filter(|run| dxc::compile(&run.source, &flags(run)).is_ok()).filter_map(|run| run.case).collect();
    assert_eq!(taken, [""; 0]);
}

fn compare(test: &FileTest, run: &Run) -> Result<(), String> {
    let ours = test.execute(run, &scratch!()).stdout;
    dxc::validate(&ours)?;
    let reference = dxc::disassemble(&dxc::compile(&run.source, &flags(run))?)?;
    execution::check(&run.directives, &reference).map_err(|fault| format!("DXC's node: {fault}"))?;
    let tally = nodes::compare(&reference, &dxc::disassemble(&ours)?)?;
    // A made-up float is no index, so a node need not run in every world.
    if tally.runs == 0 { Err(format!("DXC's node ran in no world: {:?}", tally.left_out.first())) } else { Ok(()) }
}
