//! `dixel link`: libraries to one shader, or to one library.

use std::path::{Path, PathBuf};

use dixel::{Compiler, Language, Library, Options};

use crate::job::{self, hlsl, pipeline};
use crate::support::{Claims, Dump, Form, Output, Reporter, Result, files};

const EXAMPLES: &str = "\
Examples:
  dixel link main.dxil lights.dxil -T ps_6_6 -E main -o shader.dxil
  dixel link rays.dxil sky.hlsl noise.ll -T lib_6_3 --exports 'Trace;Miss=SkyMiss' -o scene.dxil";

/// Link libraries to a shader or to a library
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Containers or listings of DXIL, or sources in any language, which are compiled on the way
    #[arg(value_name = "FILE", required = true)]
    inputs: Vec<PathBuf>,

    /// The stage and shader model, such as cs_6_0 or lib_6_3
    #[arg(short = 'T', long)]
    profile: String,

    /// The entry point of a shader, if the libraries have several
    #[arg(short = 'E', long, value_name = "NAME")]
    entry: Option<String>,

    /// The output; `-` is standard output (also -Fo)
    #[arg(short, long, value_name = "FILE", default_value = files::STANDARD_STREAM)]
    output: PathBuf,

    /// Give a library only these functions, such as `Shade;Near,Far=Trace`, which has `Trace` under two new names
    #[arg(long, value_name = "NAMES")]
    exports: Vec<String>,

    /// Give a library only its entry points
    #[arg(long)]
    export_shaders_only: bool,

    /// Give the resources that name no register one in this space [default: 0, and in a library they stay open]
    #[arg(long, value_name = "SPACE")]
    auto_binding_space: Option<u32>,

    /// Move registers by this file, in which `0 1 t3,space2` moves t1 of space 0
    #[arg(long, value_name = "FILE")]
    binding_map: Option<PathBuf>,

    /// Carry the lines and the source text of the inputs' debug info into the container (also -Zi)
    #[arg(short = 'g', long)]
    debug_info: bool,

    /// The validator version, which picks the layout of the container [default: the inputs' highest]
    #[arg(long, value_name = "1.N")]
    validator_version: Option<String>,

    #[command(flatten)]
    hlsl: hlsl::Flags,
}

pub fn run(arguments: Arguments, reporter: &Reporter) -> Result<()> {
    let mut claims = Claims::default();
    let options = arguments.options(&mut claims)?;
    let mut compiler = Dump::from_environment()?.compiler();
    let mut contents = Vec::new();
    for input in &arguments.inputs {
        contents.push(match job::is_hlsl(input) {
            true => compile_hlsl(input, &options, &mut compiler, &mut claims, reporter)?,
            false => Some(claims.read(input)?),
        });
    }
    let Some(contents) = contents.into_iter().collect::<Option<Vec<_>>>() else { return Ok(()) };
    let output = Output::new(&arguments.output);
    claims.output(&output)?;

    let names: Vec<_> = arguments.inputs.iter().map(|input| files::input_name(input)).collect();
    let mut libraries: Vec<_> = names.iter().zip(&contents).map(|(name, bytes)| Library::new(name, bytes)).collect();
    for (library, input) in libraries.iter_mut().zip(&arguments.inputs) {
        library.language = job::language(input);
    }
    let container = compiler.link(&libraries, &options)?;
    output.write(&Form::of(Some(output.name())).spell(&container, &arguments.inputs[0], &output)?)
}

impl Arguments {
    fn options(&self, claims: &mut Claims) -> Result<Options> {
        if !self.inputs.iter().any(|input| job::is_hlsl(input)) {
            self.hlsl.check_unused()?;
        }
        let mut options = Options::default();
        options.profile = Some(self.profile.parse()?);
        options.entry.clone_from(&self.entry);
        options.exports.clone_from(&self.exports);
        options.debug_info = self.debug_info;
        options.export_shaders_only = self.export_shaders_only;
        options.validator_version = self.validator_version.as_deref().map(str::parse).transpose()?;
        options.hlsl = self.hlsl.options();
        options.hlsl.auto_binding_space = self.auto_binding_space;
        if let Some(file) = &self.binding_map {
            claims.input(file);
            options.bindings = pipeline::read_map(file)?;
        }
        Ok(options)
    }
}

/// Only the command can read what HLSL includes. `None` once its errors have been reported.
fn compile_hlsl(
    input: &Path,
    options: &Options,
    compiler: &mut Compiler,
    claims: &mut Claims,
    reporter: &Reporter,
) -> Result<Option<Vec<u8>>> {
    let compiled = hlsl::Compiled::new(input, None, &mut job::Disk::default(), |source, _| {
        let name = files::input_name(input);
        let mut library = Library::new(&name, source);
        library.language = Some(Language::Hlsl);
        compiler.compile_hlsl(source, &library.source_options(options), hlsl::read_included)
    })?;
    claims.input(input);
    compiled.claim_inputs(input, claims);
    compiled.messages(input).iter().for_each(|message| reporter.report(message));
    Ok(compiled.outcome.output)
}
