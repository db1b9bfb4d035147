//! dixel beside DXC, as ratios from one run. `docs/performance.md` has the method.
//!
//! `DXC_LIBRARY=/path/libdxcompiler.so cargo bench [-- SECTION...]` prints Markdown tables and draws a chart.

mod cache;
mod chart;
mod child;
mod code_size;
mod command;
mod growth;
mod library;
mod link;
mod measure;
mod memory;
mod pipeline;
mod report;
mod shaders;
mod speed;

use std::path::Path;
use std::{env, fs};

use dixel_testing::dxc;

use crate::report::Report;
use crate::shaders::Shader;

type Section = fn(&[Shader], &mut Report);

const SECTIONS: [(&str, Section); 11] = [
    ("compile", speed::compile),
    ("library", library::compare),
    ("command", command::start_and_batch),
    ("cache", cache::second_run),
    ("pipeline", pipeline::beside_single_stages),
    ("link", link::compare),
    ("tools", speed::tools),
    ("phases", speed::phases),
    ("memory", memory::peaks),
    ("size", code_size::compare),
    ("growth", growth::of_all),
];

fn main() {
    let words: Vec<_> = env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [flag, compiler, shader] = &words[..]
        && flag == memory::CHILD_FLAG
    {
        return memory::run_as_child(compiler, shader);
    }
    let names = SECTIONS.map(|(name, _)| name);
    assert!(words.iter().all(|word| names.contains(&word.as_str())), "the sections are {names:?}");

    let has_dxc = env::var_os(dxc::VARIABLE).is_some();
    if !has_dxc {
        println!("{} is not set, so this run measures dixel alone.", dxc::VARIABLE);
    }
    let shaders = shaders::all();
    let mut report = Report { has_dxc, bars: Vec::new() };
    for (_, section) in SECTIONS.iter().filter(|(name, _)| words.is_empty() || words.iter().any(|word| word == name)) {
        section(&shaders, &mut report);
    }
    if !report.bars.is_empty() {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("performance.svg");
        fs::write(&path, chart::draw(&report.bars)).unwrap();
        println!("\nThe chart is in {}.", path.display());
    }
}
