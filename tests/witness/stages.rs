//! DXC is the witness for the file tests in `stages`: it takes and refuses the same sources, declares the same signatures and
//! properties, and its mesh and amplification shaders do what ours do.

use dixel_testing::file_test::{self, FileTest, Run};
use dixel_testing::interpreter::mesh::is_mesh_stage;
use dixel_testing::{dxc, execution, meshes, scratch};

/// Gives `check` each run of these files, and fails with all that it finds.
fn check_runs(files: &[&str], check: impl Fn(&FileTest, &Run) -> Result<(), String>) {
    let all = file_test::all();
    let mut faults = Vec::new();
    for file in files {
        let test = all.iter().find(|test| test.name == format!("stages/{file}.hlsl")).unwrap();
        let verdicts = test.runs().into_iter().map(|run| (check(test, &run), run));
        faults.extend(
            verdicts.filter_map(|(verdict, run)| Some(format!("{file} ({}): {}", run.title(), verdict.err()?))),
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn reference(run: &Run) -> Result<Vec<u8>, String> {
    dxc::compile(&run.source, run.arguments.trim_start_matches("dxc ").trim_end_matches(" -Fo -"))
}

/// DXC's listing, and ours.
fn listings(test: &FileTest, run: &Run) -> Result<[String; 2], String> {
    let ours = test.execute(run, &scratch!()).stdout;
    dxc::validate(&ours)?;
    Ok([dxc::disassemble(&reference(run)?)?, dxc::disassemble(&ours)?])
}

/// What the comments before the code say of signatures, the stage, and what depends on the view and on each input.
///
/// It leaves out the masks at the ends of lines. DXC forgets computed rows in patch constant functions and in primitives.
fn interface(listing: &str) -> Vec<&str> {
    let comments = || listing.lines().take_while(|line| line.starts_with(';') || line.is_empty());
    let signatures = comments().take_while(|line| *line != "; Buffer Definitions:");
    let dependences = comments().skip_while(|line| *line != "; ViewId state:");
    let lines = signatures.chain(dependences).filter(|line| !line.starts_with("; shader "));
    lines.map(|line| line.trim_end_matches(['x', 'y', 'z', 'w', ' '])).collect()
}

#[test]
fn the_stages_have_dxcs_interface() {
    check_runs(&["hull", "factors", "domain", "geometry", "mesh", "amplification"], |test, run| {
        let listings = listings(test, run)?;
        let [wanted, found] = listings.each_ref().map(|listing| interface(listing));
        let difference = wanted.iter().zip(&found).find(|(wanted, found)| wanted != found);
        if wanted == found { Ok(()) } else { Err(format!("DXC's and ours: {difference:?}")) }
    });
}

#[test]
fn meshes_and_dispatches_are_dxcs() {
    check_runs(&["mesh", "amplification"], |test, run| {
        let [wanted, found] = listings(test, run)?;
        assert!(is_mesh_stage(&wanted));
        execution::check(&run.directives, &wanted).map_err(|fault| format!("DXC's container: {fault}"))?;
        let tally = meshes::compare(&wanted, &found)?;
        if tally.runs > 0 { Ok(()) } else { Err(format!("DXC's container never ran: {:?}", tally.left_out)) }
    });
}

#[test]
fn dxc_refuses_the_stages_that_we_refuse() {
    check_runs(&["faults"], |_, run| reference(run).map_or(Ok(()), |_| Err("DXC takes it".into())));
}
