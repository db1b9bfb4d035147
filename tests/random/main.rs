//! Random programs in LLVM IR, each of which must compile to a valid container.
//!
//! `random print SEED [STATEMENT...]` prints one as JSON, without the statements named, for a script that executes it.

mod arithmetic;
mod flow;
mod generator;
mod memory;
mod program;
mod types;

use libtest_mimic::{Arguments, Failed, Trial};

use crate::program::Program;

const SEEDS: u64 = 60;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [command, seed, omitted @ ..] = &arguments[..]
        && command == "print"
    {
        let omitted: Vec<u32> = omitted.iter().map(|number| number.parse().unwrap()).collect();
        let Program { shader, host, constants, statements } = Program::new(seed.parse().unwrap(), &omitted);
        println!(
            "{}",
            serde_json::json!({ "shader": shader, "host": host, "constants": constants, "statements": statements })
        );
        return;
    }
    let trials = (0..SEEDS).map(|seed| Trial::test(format!("seed_{seed}"), move || is_valid(seed)));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn is_valid(seed: u64) -> Result<(), Failed> {
    let shader = Program::new(seed, &[]).shader;
    let container = dixel::Compiler::new().compile(shader.as_bytes(), &dixel::Options::default())?;
    let report = dixel::validate(&container)?;
    if report.is_valid() { Ok(()) } else { Err(report.into()) }
}
