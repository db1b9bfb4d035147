//! What a call through `dxcompiler.dll` costs beside the same call of the Rust library, and of DXC.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;

use dixel::Compiler;
use dixel_testing::dxc::{self, Tools};

use crate::measure::{TURNS, least_of_turns, time};
use crate::report::{Report, cell, ratio, row, table};
use crate::shaders::Shader;

/// All sides keep one compiler. The times through DXC's interface include what hassle-rs does around the call.
pub fn compare(shaders: &[Shader], report: &mut Report) {
    let path = Path::new(env!("CARGO_BIN_EXE_dixel")).with_file_name(format!("{DLL_PREFIX}dxcompiler{DLL_SUFFIX}"));
    if !path.is_file() {
        println!("\n{} is not measured: `cargo build --release --workspace` builds it.", path.display());
        return;
    }
    let library = Tools::load(path);
    let mut compiler = Compiler::new();
    let columns = ["Shader", "Rust library, µs", "dxcompiler, µs", "DXC, µs", "Times as fast", "Of the Rust library's"];
    table("Through DXC's interface", &columns);
    for shader in shaders.iter().filter(|shader| shader.has_ending("hlsl")) {
        let source = str::from_utf8(&shader.source).unwrap();
        let flags = format!("-T {} -Vd", shader.profile);
        let [direct, through, theirs] = least_of_turns(TURNS, || {
            let direct = time(|| compiler.compile(&shader.source, &shader.options).unwrap());
            let through = time(|| library.compile(source, &flags).unwrap());
            let theirs = report.has_dxc.then(|| time(|| dxc::compile(source, &flags).unwrap()));
            [Some(direct), Some(through), theirs].map(|time| time.map(|time| time * 1e3))
        });
        let times = [direct, through, theirs].map(|time| cell(time, 0));
        let ratios = [cell(ratio(theirs, through), 1), cell(ratio(direct, through), 2)];
        row([shader.name.clone()].into_iter().chain(times).chain(ratios));
    }
}
