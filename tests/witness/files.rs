//! DXC's validator accepts what the file tests compile, and DXC's containers of their twins give the expected values.
//!
//! `ONLY=TEXT` picks the files whose names hold TEXT.

use std::{env, fs};

use dixel::PartCode;
use dixel_testing::file_test::{self, FileTest, Run};
use dixel_testing::{dxc, execution, scratch};

use crate::{naga_hlsl, twins};

#[test]
fn dxc_accepts_what_the_file_tests_compile() {
    let scratch = scratch!();
    let only = env::var("ONLY").unwrap_or_default();
    let mut accepted = 0;
    let mut faults = Vec::new();
    for test in file_test::all().iter().filter(|test| test.name.contains(&only)) {
        let should_compile = |run: &Run| run.subcommand() == "compile" && run.with("error").next().is_none();
        for (index, run) in test.runs().into_iter().enumerate().filter(|(_, run)| should_compile(run)) {
            let outcome = test.execute(&run, &scratch);
            let verdict =
                if outcome.succeeded { judge(test, &run, index, &outcome.stdout) } else { Err(outcome.stderr) };
            match verdict {
                Ok(Verdict::Accepted) => accepted += 1,
                Ok(Verdict::NotValidated { reason }) => {
                    println!("not validated: {} ({}) {reason}", test.name, run.title())
                }
                Err(messages) => faults.push(format!("{} ({}):\n{messages}", test.name, run.title())),
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(accepted > 0, "no file test was validated");
}

enum Verdict {
    Accepted,
    NotValidated { reason: &'static str },
}

/// The error holds DXC's messages, or what is wrong with a twin.
fn judge(test: &FileTest, run: &Run, index: usize, ours: &[u8]) -> Result<Verdict, String> {
    for twin in run.with("twin") {
        check_twin(test, run, &format!("{}-{index}", test.name), &twin.text, ours)?;
    }
    if dixel::extract_part(ours, PartCode::DXIL).is_err() {
        return Ok(Verdict::NotValidated { reason: "has no shader" });
    }
    let listing = dixel::disassemble(ours).unwrap();
    let validator = dxc::validator_version();
    if ["dx.valver", "dx.version"].into_iter().any(|name| version(&listing, name) > validator) {
        return Ok(Verdict::NotValidated { reason: "is newer than this validator" });
    }
    dxc::validate(ours).map(|()| Verdict::Accepted)
}

/// The two numbers of the node that `!NAME = !{!N}` points to.
fn version(listing: &str, name: &str) -> (u32, u32) {
    let fields = |name: &str| {
        let line = listing.lines().find_map(|line| line.strip_prefix(&format!("!{name} = !{{")));
        line.expect("the listing has its versions").trim_end_matches('}')
    };
    let (major, minor) = fields(&fields(name)[1..]).split_once(", ").unwrap();
    let number = |field: &str| field.trim_start_matches("i32 ").parse().unwrap();
    (number(major), number(minor))
}

/// Leaves the pair for `.ci/twins`, and interprets DXC's container. `twin` is `naga`, or an HLSL file and DXC's flags.
fn check_twin(test: &FileTest, run: &Run, name: &str, twin: &str, ours: &[u8]) -> Result<(), String> {
    let reference = if twin == "naga" {
        let entry = run.arguments.split(' ').skip_while(|&word| word != "-E").nth(1);
        twins::save_wgsl(name, &run.source, entry.unwrap_or_default(), ours);
        if run.with("expect").next().is_none() {
            return Ok(());
        }
        naga_hlsl::compute_shader(&run.source, entry)?
    } else {
        let (file, flags) = twin.split_once(' ').ok_or("a twin needs DXC's flags")?;
        let source = fs::read_to_string(test.path.with_file_name(file)).map_err(|error| format!("{file}: {error}"))?;
        let reference = dxc::compile(&source, flags)?;
        twins::save(name, &reference, ours);
        reference
    };
    execution::check(&run.directives, &dxc::disassemble(&reference)?).map_err(|fault| format!("DXC's twin: {fault}"))
}
