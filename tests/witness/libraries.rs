//! DXC's library and ours, from the same source and flags, offer the same names and do the same in made-up worlds.
//!
//! The sources are those of the file tests in `libraries`. `ONLY=TEXT` picks the files whose names hold TEXT.

use std::collections::BTreeSet;
use std::env;

use dixel_testing::file_test::{self, FileTest, Run};
use dixel_testing::{dxc, execution, libraries, scratch};

/// No validator takes the first two, and DXC 1.8 lacks the last.
const OTHER_PROFILES: [&str; 3] = ["lib_6_1", "lib_6_x", "lib_6_9"];

#[test]
fn libraries_do_what_dxcs_do() {
    let only = env::var("ONLY").unwrap_or_default();
    let mut runs = 0;
    let mut faults = Vec::new();
    for test in file_test::all().iter().filter(|test| test.name.starts_with("libraries") && test.name.contains(&only)) {
        let is_comparable = |run: &Run| {
            !test.name.ends_with("differences.hlsl")
                && run.with("error").next().is_none()
                && !OTHER_PROFILES.iter().any(|profile| run.arguments.contains(profile))
        };
        for run in test.runs().into_iter().filter(is_comparable) {
            match compare(test, &run) {
                Ok(count) => runs += count,
                Err(fault) => faults.push(format!("{} ({}): {fault}", test.name, run.title())),
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(runs > 0 || !only.is_empty(), "no function was run");
}

#[test]
fn dxc_refuses_what_we_refuse() {
    let faults = file_test::all().into_iter().find(|test| test.name.ends_with("libraries/faults.hlsl")).unwrap();
    let is_known = |run: &Run| !OTHER_PROFILES.iter().any(|profile| run.arguments.contains(profile));
    let runs = faults.runs().into_iter().filter(is_known);
    let taken: Vec<_> =
        runs.filter(|run| dxc::compile(&run.source, &flags(run)).is_ok()).filter_map(|run| run.case).collect();
    assert_eq!(taken, [""; 0]);
}

pub fn flags(run: &Run) -> String {
    run.arguments.trim_start_matches("dxc ").trim_end_matches(" -Fo -").replace(['"', '\''], "")
}

/// Gives the number of runs that were compared.
fn compare(test: &FileTest, run: &Run) -> Result<usize, String> {
    let ours = test.execute(run, &scratch!()).stdout;
    dxc::validate(&ours)?;
    let reference = dxc::compile(&run.source, &flags(run))?;
    let [reference, ours] = [dxc::disassemble(&reference)?, dxc::disassemble(&ours)?];
    let [wanted, found] = [&reference, &ours].map(|listing| interface(listing));
    if wanted != found {
        return Err(format!("only one has {:#?}", wanted.symmetric_difference(&found).collect::<Vec<_>>()));
    }
    execution::check(&run.directives, &reference).map_err(|fault| format!("DXC's library: {fault}"))?;
    let tally = libraries::compare(&reference, &ours)?;
    tally.left_out.first().map_or(Ok(tally.runs), |reason| Err(format!("DXC's library: {reason}")))
}

/// The symbols that others see, and the subobjects as DXC describes them.
fn interface(listing: &str) -> BTreeSet<String> {
    let is_visible = |line: &&str| {
        let is_symbol = ["define ", "declare ", "@"].iter().any(|start| line.starts_with(start));
        is_symbol && line.contains("@\"\\01?") && !line.contains("internal ") && !line.starts_with("@llvm.")
    };
    let symbols =
        listing.lines().filter(is_visible).filter_map(|line| line.split('"').find(|part| part.starts_with("\\01?")));
    let subobjects =
        listing.lines().skip_while(|line| *line != "; Subobjects:").take_while(|line| line.starts_with(';'));
    symbols.chain(subobjects.filter(|line| line.contains(" = "))).map(str::to_owned).collect()
}
