//! Random programs in LLVM IR and in WGSL, each of which must compile to a valid container.
//!
//! `SEEDS=FIRST..END` chooses the programs. `random print LANGUAGE SEED [PART...]` prints one as JSON, without the parts
//! named, for a script that executes it.

mod arithmetic;
mod flow;
mod generator;
mod memory;
mod program;
mod types;
mod wgsl;

use libtest_mimic::{Arguments, Failed, Trial};
use serde_json::json;

use crate::program::Program;

const SEEDS: &str = "0..60";

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [command, language, seed, omitted @ ..] = &arguments[..]
        && command == "print"
    {
        let omitted: Vec<u32> = omitted.iter().map(|number| number.parse().unwrap()).collect();
        return println!("{}", described(language, seed.parse().unwrap(), &omitted));
    }
    let seeds = std::env::var("SEEDS").unwrap_or(SEEDS.into());
    let (first, end) = seeds.split_once("..").expect("SEEDS is FIRST..END");
    let trials = (first.parse().unwrap()..end.parse().unwrap()).flat_map(|seed: u64| {
        let llvm = Trial::test(format!("llvm_{seed}"), move || is_valid(&Program::new(seed, &[]).shader, None));
        let wgsl = Trial::test(format!("wgsl_{seed}"), move || {
            let program = wgsl::Program::new(seed, &[]);
            is_valid(&program.shader, Some(program.profile.parse()?))
        });
        [llvm, wgsl]
    });
    let reuse = Trial::test("a_used_compiler_gives_the_same_bytes", a_used_compiler_gives_the_same_bytes);
    libtest_mimic::run(&Arguments::from_args(), trials.chain([reuse]).collect()).exit();
}

fn a_used_compiler_gives_the_same_bytes() -> Result<(), Failed> {
    let mut used = dixel::Compiler::new();
    let mut options = dixel::Options::default();
    for seed in 0..12 {
        let shader = Program::new(seed, &[]).shader;
        options.debug_info = seed % 3 == 0;
        assert!(used.compile(&shader.as_bytes()[..shader.len() - 2], &options).is_err());
        assert_eq!(
            used.compile(shader.as_bytes(), &options)?,
            dixel::Compiler::new().compile(shader.as_bytes(), &options)?
        );
    }
    Ok(())
}

fn described(language: &str, seed: u64, omitted: &[u32]) -> serde_json::Value {
    if language == "wgsl" {
        let wgsl::Program { shader, profile, groups, buffers, parts } = wgsl::Program::new(seed, omitted);
        return json!({ "shader": shader, "profile": profile, "groups": groups, "buffers": buffers, "parts": parts });
    }
    let Program { shader, host, constants, statements } = Program::new(seed, omitted);
    json!({ "shader": shader, "host": host, "constants": constants, "parts": statements })
}

fn is_valid(shader: &str, profile: Option<dixel::Profile>) -> Result<(), Failed> {
    let mut options = dixel::Options::default();
    options.profile = profile;
    let container = dixel::Compiler::new().compile(shader.as_bytes(), &options)?;
    let report = dixel::validate(&container)?;
    if report.findings.is_empty() { Ok(()) } else { Err(report.into()) }
}
