//! A `build.rs` that compiles each WGSL file of a folder to a container that the program can embed:
//!
//! ```ignore
//! const BLUR: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/blur.dxil"));
//! ```
//!
//! To try it here: `cargo run --example build_script`. Cargo sets `OUT_DIR` to a folder under `target/debug/build`.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const SHADERS: &str = "examples";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SHADERS}");
    let output = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);

    // These registers suit wgpu's passthrough shaders. The default suits a root signature of your own.
    let mut options = dixel::Options::default();
    options.bindings = dixel::Bindings::Wgpu { layout: None };

    let mut compiler = dixel::Compiler::new();
    for file in fs::read_dir(SHADERS)? {
        let path = file?.path();
        if path.extension().is_some_and(|extension| extension == "wgsl") {
            match compiler.compile(&fs::read(&path)?, &options) {
                Ok(container) => fs::write(output.join(path.strip_prefix(SHADERS)?).with_extension("dxil"), container)?,
                Err(error) => {
                    format!("{}: {error}", path.display()).lines().for_each(|line| println!("cargo::error={line}"))
                }
            }
        }
    }
    Ok(())
}
