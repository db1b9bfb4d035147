//! A `build.rs` that compiles a folder of WGSL and HLSL to pipelines.
//!
//! The graphics stages of a file are one pipeline, named after the file. Each compute shader is one too, named
//! `FILE_ENTRY`. A program embeds them so:
//!
//! ```ignore
//! mod sprite {
//!     include!(concat!(env!("OUT_DIR"), "/sprite/pipeline.rs"));
//!     pub const VERTEX: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/sprite/vs.dxil"));
//!     pub const PIXEL: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/sprite/ps.dxil"));
//! }
//! ```
//!
//! To try it here: `OUT_DIR=target/pipelines cargo run --example build_script`.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use dixel::pipeline::Source;
use dixel::{Compiler, Options, SourceEntryPoint, Stage};

const SHADERS: &str = "examples/pipelines";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed={SHADERS}");
    let output = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let mut compiler = Compiler::new();
    for file in fs::read_dir(SHADERS)? {
        let path = file?.path();
        if path.extension().is_some_and(|ending| ending == "wgsl" || ending == "hlsl")
            && let Err(error) = build(&mut compiler, &path, &output)
        {
            tell("error", &error);
        }
    }
    Ok(())
}

fn build(compiler: &mut Compiler, path: &Path, output: &Path) -> Result<()> {
    let name = path.display().to_string();
    let stem = path.file_stem().unwrap_or_default().display();
    let bytes = fs::read(path)?;
    let entries = entry_points(compiler, &name, &bytes)?;
    for (pipeline, sources) in pipelines(&stem.to_string(), &name, &bytes, &entries) {
        let compiled = compiler.compile_pipeline(&sources, &Options::default(), |path| fs::read(path))?;
        compiled.warnings.iter().for_each(|warning| tell("warning", warning));
        compiled.included.iter().for_each(|path| println!("cargo::rerun-if-changed={path}"));
        let folder = output.join(pipeline);
        // It may hold a stage that the file has lost.
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        for (file, content) in compiled.files() {
            fs::write(folder.join(file), content)?;
        }
    }
    Ok(())
}

/// The sources of each pipeline in a file, by the pipeline's name. Where the file has several pixel shaders, each makes a
/// pipeline with the other stages, named `FILE_ENTRY`. Several vertex shaders do so likewise.
fn pipelines<'a>(
    stem: &str,
    name: &'a str,
    bytes: &'a [u8],
    entries: &'a [SourceEntryPoint],
) -> Vec<(String, Vec<Source<'a>>)> {
    let mut by_stage = BTreeMap::<_, Vec<_>>::new();
    for (entry, stage) in entries.iter().filter_map(|entry| Some((entry, entry.stage?))) {
        let mut source = Source::new(stage, name, bytes);
        source.entry = Some(&entry.name);
        by_stage.entry(stage).or_default().push((&entry.name, source));
    }
    let kernels = by_stage.remove(&Stage::Compute).unwrap_or_default();
    let mut graphics = if by_stage.is_empty() { vec![] } else { vec![(stem.to_owned(), vec![])] };
    for choices in by_stage.values() {
        let mut extended = Vec::new();
        for (pipeline, sources) in &graphics {
            for (entry, source) in choices {
                let pipeline = if choices.len() > 1 { format!("{pipeline}_{entry}") } else { pipeline.clone() };
                extended.push((pipeline, [&sources[..], std::slice::from_ref(source)].concat()));
            }
        }
        graphics = extended;
    }
    graphics.extend(kernels.into_iter().map(|(entry, source)| (format!("{stem}_{entry}"), vec![source])));
    graphics
}

fn entry_points(compiler: &mut Compiler, name: &str, bytes: &[u8]) -> Result<Vec<SourceEntryPoint>> {
    let mut options = Options::default();
    options.source_name = Some(name.to_owned());
    if !name.ends_with(".hlsl") {
        return Ok(compiler.inspect(bytes, &options)?.entry_points);
    }
    let outcome = compiler.inspect_hlsl(bytes, &options, |path| fs::read(path));
    let messages: Vec<_> = outcome.messages.iter().map(ToString::to_string).collect();
    Ok(outcome.output.ok_or(messages.join("\n"))?.entry_points)
}

fn tell(severity: &str, message: &dyn std::fmt::Display) {
    message.to_string().lines().for_each(|line| println!("cargo::{severity}={line}"));
}
