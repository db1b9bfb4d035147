//! Random programs in LLVM IR and in WGSL. Each must compile to a valid container, and compute in the interpreter what
//! its source does in a model of its language.
//!
//! `SEEDS=FIRST..END` chooses the programs. `random print KIND SEED [PART...]` prints one as JSON, without the parts
//! named, for a script that executes it.

mod check;
mod common;
mod llvm;
mod wgsl;

use libtest_mimic::{Arguments, Failed, Trial};

use crate::common::{Program, Style};

const SEEDS: &str = "0..40";

/// A language and a style of program.
struct Kind {
    name: &'static str,
    style: Style,
    check: fn(name: &str, seed: u64, Style) -> Result<(), Failed>,
    describe: fn(seed: u64, Style, omitted: &[u32]) -> serde_json::Value,
}

impl Kind {
    const fn of<P: Program>(name: &'static str, style: Style) -> Self {
        let describe = |seed, style, omitted: &[u32]| P::new(seed, style, omitted).described();
        Self { name, style, check: check::check_or_shrink::<P>, describe }
    }
}

static KINDS: [Kind; 4] = [
    Kind::of::<llvm::Program>("llvm", Style::Mixed),
    Kind::of::<llvm::Program>("llvm_flow", Style::Flow),
    Kind::of::<wgsl::Program>("wgsl", Style::Mixed),
    Kind::of::<wgsl::Program>("wgsl_flow", Style::Flow),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [command, name, seed, omitted @ ..] = &arguments[..]
        && command == "print"
    {
        let kind = KINDS.iter().find(|kind| kind.name == name).expect("the kind is known");
        let omitted: Vec<u32> = omitted.iter().map(|number| number.parse().unwrap()).collect();
        return println!("{}", (kind.describe)(seed.parse().unwrap(), kind.style, &omitted));
    }
    let seeds = std::env::var("SEEDS").unwrap_or(SEEDS.into());
    let (first, end) = seeds.split_once("..").expect("SEEDS is FIRST..END");
    let mut trials = vec![Trial::test("a_used_compiler_gives_the_same_bytes", a_used_compiler_gives_the_same_bytes)];
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        for kind in &KINDS {
            let name = format!("{}_{seed}", kind.name);
            trials.push(Trial::test(name.clone(), move || (kind.check)(&name, seed, kind.style)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn a_used_compiler_gives_the_same_bytes() -> Result<(), Failed> {
    let mut used = dixel::Compiler::new();
    let mut options = dixel::Options::default();
    for seed in 0..12 {
        let program = llvm::Program::new(seed, Style::Mixed, &[]);
        let shader = program.shader().as_bytes();
        options.debug_info = seed % 3 == 0;
        assert!(used.compile(&shader[..shader.len() - 2], &options).is_err());
        assert_eq!(used.compile(shader, &options)?, dixel::Compiler::new().compile(shader, &options)?);
    }
    Ok(())
}
