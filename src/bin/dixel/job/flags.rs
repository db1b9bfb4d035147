//! The arguments of `compile`, and the library's options that they stand for.

use std::path::PathBuf;
use std::str::FromStr;

use dixel::{Diagnostic, Options};

use super::pipeline::BOTH;
use crate::support::{Form, Result, validation};

#[derive(clap::Args)]
pub struct Request {
    /// LLVM IR (text or bitcode), WGSL, SPIR-V, HLSL or DXIL; `-` is standard input
    #[arg(value_name = "FILE")]
    pub input: PathBuf,

    /// The output; `-` is standard output (also -Fo) [default: FILE with the ending .dxil or .h]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    pub flags: Flags,
}

#[derive(clap::Args)]
pub struct Flags {
    /// The stage and shader model, such as cs_6_0, ps_6_6, lib_6_3 or rootsig_1_1
    #[arg(short = 'T', long)]
    profile: Option<String>,

    /// The entry point, if the input has several
    #[arg(short = 'E', long, value_name = "NAME")]
    entry: Option<String>,

    /// The validator version, which picks the layout of the container [default: 1.8, or what the model needs]
    #[arg(long, value_name = "1.N")]
    validator_version: Option<String>,

    /// Drop all fast-math flags, so that no optimisation changes a float's result
    #[arg(long)]
    strict_float: bool,

    /// Put debug info into the container (also -Zi)
    #[arg(short = 'g', long)]
    pub debug_info: bool,

    /// Write the debug info to a PDB; the container keeps it only with -g (also -Fd)
    #[arg(long, value_name = "FILE")]
    pub debug_file: Option<PathBuf>,

    /// Write the files that the output depends on, for Make and Ninja (also -MF)
    #[arg(long, value_name = "FILE")]
    pub depfile: Option<PathBuf>,

    #[command(flatten)]
    pub validation: validation::Flags,

    /// What to write [default: a header for -o NAME.h, a listing for -o NAME.ll, and else the container]
    #[arg(long, value_name = "FORM")]
    pub emit: Option<Form>,

    /// Replace the module's triple, even one for another machine
    #[arg(long, value_name = "TRIPLE", help_heading = LLVM)]
    target: Option<String>,

    /// The size of a thread group, for an entry point that names none
    #[arg(long, value_name = "X,Y,Z", value_parser = thread_counts, help_heading = LLVM)]
    threads: Option<[u32; 3]>,

    /// The semantics of the inputs in declaration order, such as POSITION,TEXCOORD0:centroid
    #[arg(long, value_name = "SEMANTICS", help_heading = LLVM)]
    inputs: Option<String>,

    /// The semantics of the outputs, such as SV_Position,TEXCOORD0
    #[arg(long, value_name = "SEMANTICS", help_heading = LLVM)]
    outputs: Option<String>,

    /// Set an override or a specialization constant, by name or id
    #[arg(long = "override", value_name = "NAME=VALUE", value_parser = named_number, help_heading = BOTH)]
    overrides: Vec<(String, f64)>,

    /// Trim a vertex shader's outputs to the inputs of this fragment entry point
    #[arg(long, value_name = "NAME", help_heading = BOTH)]
    fragment_entry: Option<String>,

    /// The fragment shader's target is multisampled, which turns conservative depth into plain depth
    #[arg(long, help_heading = BOTH)]
    multisampled: bool,

    #[command(flatten)]
    pub pipeline: super::pipeline::Flags,

    #[command(flatten)]
    pub hlsl: super::hlsl::Flags,
}

const LLVM: &str = "LLVM IR";

impl Flags {
    /// The options that do not depend on the input's name.
    pub fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        options.profile = parse(&self.profile)?;
        options.triple = parse(&self.target)?;
        options.validator_version = parse(&self.validator_version)?;
        options.entry = self.entry.clone();
        options.debug_info = self.debug_info || self.debug_file.is_some();
        options.debug_name = self.debug_file.as_ref().and_then(|file| Some(file.file_name()?.to_string_lossy().into()));
        options.strict_float = self.strict_float;
        options.threads = self.threads;
        options.inputs = self.inputs.as_deref().map(semantics);
        options.outputs = self.outputs.as_deref().map(semantics);
        self.pipeline.apply(&mut options)?;
        options.overrides = self.overrides.clone();
        options.fragment_entry = self.fragment_entry.clone();
        options.multisampled = self.multisampled;
        options.hlsl = self.hlsl.options();
        Ok(options)
    }

    /// The flags that shape an HLSL shader, as a debugger gives them to DXC.
    pub fn in_dxc_spelling(&self) -> Vec<String> {
        let valued = [("-T", &self.profile), ("-E", &self.entry), ("-validator-version", &self.validator_version)];
        let valued = valued.into_iter().filter_map(|(flag, value)| Some([flag, value.as_deref()?])).flatten();
        let bare = ["-Zi"].into_iter().chain(self.strict_float.then_some("-Gis"));
        valued.chain(bare).chain(self.hlsl.in_dxc_spelling()).map(str::to_owned).collect()
    }
}

/// The library parses these, and not clap, so that a refusal has the library's code.
pub fn parse<T: FromStr<Err = Diagnostic>>(text: &Option<String>) -> Result<Option<T>, Diagnostic> {
    text.as_deref().map(str::parse).transpose()
}

pub fn semantics(list: &str) -> Vec<String> {
    list.split_terminator(',').map(|semantic| semantic.trim().to_owned()).collect()
}

pub fn thread_counts(text: &str) -> Result<[u32; 3], &'static str> {
    let counts: Option<Vec<u32>> = text.split(',').map(|count| count.trim().parse().ok()).collect();
    counts.and_then(|counts| counts.try_into().ok()).ok_or("expected three whole numbers, such as 8,8,1")
}

pub fn named_number(text: &str) -> Result<(String, f64), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected a name, `=` and a value")?;
    let value = match value.trim() {
        "true" => 1.0,
        "false" => 0.0,
        number => number.parse().map_err(|_| "expected a number, `true` or `false` after `=`")?,
    };
    Ok((name.trim().to_owned(), value))
}
