//! What a call through `dxcompiler.dll` costs beside the same call of the Rust library.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;

use dixel::Compiler;
use dixel_testing::dxc::Tools;

use crate::measure::{TURNS, least_of_turns, time};
use crate::report::{Report, cell, row, table};
use crate::shaders::Shader;

const EMPTY: &str = "[numthreads(1, 1, 1)] void main() {}";

/// Both sides keep one compiler. The time through the library includes what hassle-rs does around the call.
pub fn compare(shaders: &[Shader], _: &mut Report) {
    let path = Path::new(env!("CARGO_BIN_EXE_dixel")).with_file_name(format!("{DLL_PREFIX}dxcompiler{DLL_SUFFIX}"));
    if !path.is_file() {
        println!("\n{} is not measured: `cargo build --release --workspace` builds it.", path.display());
        return;
    }
    let library = Tools::load(path);
    let mut compiler = Compiler::new();
    table("Through DXC's interface", &["Shader", "Rust library, µs", "dxcompiler, µs", "Ratio"]);
    let in_hlsl: Vec<_> = shaders.iter().filter(|shader| shader.has_ending("hlsl")).collect();
    let empty = ("an empty shader", EMPTY, in_hlsl[0]);
    for (name, source, like) in in_hlsl.iter().map(|&shader| (&*shader.name, &*shader.source, shader)).chain([empty]) {
        let flags = format!("-T {}", like.profile);
        let [direct, through] = least_of_turns(TURNS, || {
            let direct = time(|| compiler.compile(source.as_bytes(), &like.options).unwrap());
            [direct, time(|| library.compile(source, &flags).unwrap())].map(|time| Some(time * 1e3))
        });
        let ratio = through.zip(direct).map(|(through, direct)| through / direct);
        row([name.into(), cell(direct, 0), cell(through, 0), cell(ratio, 2)]);
    }
}
