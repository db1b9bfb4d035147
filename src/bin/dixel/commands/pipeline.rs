//! `dixel pipeline`: the stages of one pipeline to a folder of containers, with their layout as JSON, C and Rust.

use std::fs;
use std::path::{Path, PathBuf};

use dixel::pipeline::{Pipeline, Source};
use dixel::{Bindings, Options, ShaderModel, Stage};
use tempfile::TempPath;

use crate::job::{self, hlsl, pipeline};
use crate::support::output::{self, Content};
use crate::support::table::{CannotWrite, Usage};
use crate::support::{Claims, Dump, InFile, Message, Output, Reporter, Result, files, validation};

const EXAMPLES: &str = "\
Examples:
  dixel pipeline --vs sprite.wgsl --ps sprite.wgsl -o sprite
  dixel pipeline --vs mesh.hlsl --vs-entry Skin --ps lit.frag.spv -D BONES=64 -o lit";

const MANIFEST: &str = "pipeline.json";
const LLVM: &str = "LLVM IR";

/// Compile the stages of a pipeline together, with one layout, a root signature, and structs for C and Rust
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The folder for vs.dxil and its kin, pipeline.json, pipeline.h and pipeline.rs
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,

    #[command(flatten)]
    stages: Stages,

    /// The shader model of all stages, such as 6.6 [default: for each the lowest that works, or its own]
    #[arg(short = 'T', long, value_name = "6.N", value_parser = model)]
    model: Option<ShaderModel>,

    /// The validator version, which picks the layout of the containers [default: 1.8, or what the model needs]
    #[arg(long, value_name = "1.N")]
    validator_version: Option<String>,

    /// Drop all fast-math flags, so that no optimisation changes a float's result
    #[arg(long)]
    strict_float: bool,

    /// Put debug info into the containers (also -Zi)
    #[arg(short = 'g', long)]
    debug_info: bool,

    /// Write the files that pipeline.json depends on, for Make and Ninja (also -MF)
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,

    #[command(flatten)]
    validation: validation::Flags,

    /// The size of a thread group, for an entry point that names none
    #[arg(long, value_name = "X,Y,Z", value_parser = job::flags::thread_counts, help_heading = LLVM)]
    threads: Option<[u32; 3]>,

    /// The semantics of the vertex shader's inputs in declaration order, such as POSITION,TEXCOORD0
    #[arg(long, value_name = "SEMANTICS", requires = "vs", help_heading = LLVM)]
    vs_inputs: Option<String>,

    /// Those of its outputs
    #[arg(long, value_name = "SEMANTICS", requires = "vs", help_heading = LLVM)]
    vs_outputs: Option<String>,

    /// Those of the pixel shader's inputs
    #[arg(long, value_name = "SEMANTICS", requires = "ps", help_heading = LLVM)]
    ps_inputs: Option<String>,

    /// Those of its outputs
    #[arg(long, value_name = "SEMANTICS", requires = "ps", help_heading = LLVM)]
    ps_outputs: Option<String>,

    /// Set an override or a specialization constant, by name or id, in each stage that has it
    #[arg(long = "override", value_name = "NAME=VALUE", value_parser = job::flags::named_number, help_heading = pipeline::BOTH)]
    overrides: Vec<(String, f64)>,

    /// The fragment shader's target is multisampled, which turns conservative depth into plain depth
    #[arg(long, help_heading = pipeline::BOTH)]
    multisampled: bool,

    #[command(flatten)]
    pipeline: pipeline::Flags,

    #[command(flatten)]
    hlsl: hlsl::Flags,
}

/// A stage that the command line names.
struct Given<'a> {
    stage: Stage,
    file: &'a Path,
    entry: Option<&'a str>,
}

macro_rules! stages {
    ($($flag:literal $file:ident $entry:ident $stage:ident $noun:literal;)*) => {
        #[derive(clap::Args)]
        struct Stages {$(
            #[arg(id = $flag, long = $flag, value_name = "FILE", help = concat!("The ", $noun, " shader"))]
            $file: Option<PathBuf>,

            #[arg(long = concat!($flag, "-entry"), value_name = "NAME", requires = $flag, help = "Its entry point")]
            $entry: Option<String>,
        )*}

        impl Stages {
            const FILES: &[&str] = &[$(concat!($flag, ".dxil")),*];

            fn given(&self) -> Vec<Given<'_>> {
                let all = [$((Stage::$stage, &self.$file, &self.$entry)),*].into_iter();
                all.filter_map(|(stage, file, entry)| Some(Given { stage, file: file.as_deref()?, entry: entry.as_deref() }))
                    .collect()
            }
        }
    };
}

stages! {
    "vs" vertex vertex_entry Vertex "vertex";
    "hs" hull hull_entry Hull "hull";
    "ds" domain domain_entry Domain "domain";
    "gs" geometry geometry_entry Geometry "geometry";
    "as" amplification amplification_entry Amplification "amplification";
    "ms" mesh mesh_entry Mesh "mesh";
    "ps" pixel pixel_entry Pixel "pixel";
    "cs" compute compute_entry Compute "compute";
}

fn model(text: &str) -> Result<ShaderModel, &'static str> {
    let numbers =
        text.split_once(['.', '_']).and_then(|(major, minor)| Some((major.parse().ok()?, minor.parse().ok()?)));
    numbers.map(|(major, minor)| ShaderModel::new(major, minor)).ok_or("expected a model without a stage, such as 6.6")
}

pub fn run(arguments: Arguments, reporter: &Reporter) -> Result<()> {
    let given = arguments.stages.given();
    let options = arguments.options(&given)?;
    let mut claims = Claims::default();
    arguments.pipeline.inputs().for_each(|input| claims.input(input));
    // A file may serve several stages, and a pipe can be read only once.
    let mut contents = hashbrown::HashMap::new();
    for &Given { file, .. } in &given {
        if !contents.contains_key(file) {
            contents.insert(file, (files::input_name(file), claims.read(file)?));
        }
    }
    let sources: Vec<_> = given.iter().map(|it| arguments.source(it, &contents[it.file])).collect();
    let pipeline = match Dump::from_environment()?.compiler().compile_pipeline(&sources, &options, hlsl::read_included)
    {
        Ok(pipeline) => pipeline,
        Err(refusal) => {
            refusal.errors.into_iter().for_each(|error| reporter.report(&in_own_flags(error.into())));
            return Ok(());
        }
    };
    pipeline.warnings.iter().for_each(|warning| reporter.report(&warning.clone().into()));
    pipeline.included.iter().for_each(|path| claims.input(path.as_ref()));
    for (compiled, source) in pipeline.stages.iter().zip(&given).filter(|_| arguments.validation.choice() == Some(true))
    {
        validation::demand_valid(dixel::validate(&compiled.container), source.file, |it| reporter.report(&it))?;
    }
    in_folder(&arguments.output, || arguments.write(&pipeline, &given, &mut claims))
}

/// The library's help names the flags of `compile`.
fn in_own_flags(mut message: Message) -> Message {
    message.help = message.help.replace(", or with the stage in `-T`", "").replace("`-E`", "`--vs-entry` or its kin");
    message
}

impl Arguments {
    fn options(&self, given: &[Given]) -> Result<Options> {
        if files::is_standard_stream(&self.output) {
            return Err(Usage { cause: "a pipeline needs a folder, and not standard output".into() }.into());
        }
        if !given.iter().any(|it| job::is_hlsl(it.file)) {
            self.hlsl.check_unused()?;
        }
        let mut options = Options::default();
        options.validator_version = job::flags::parse(&self.validator_version)?;
        options.strict_float = self.strict_float;
        options.debug_info = self.debug_info;
        options.threads = self.threads;
        options.overrides.clone_from(&self.overrides);
        options.multisampled = self.multisampled;
        options.hlsl = self.hlsl.options();
        self.pipeline.apply(&mut options)?;
        if let (Bindings::Wgpu { layout: Some(text) }, Some(file)) = (&options.bindings, &self.pipeline.layout) {
            options.bindings = Bindings::WgpuLayout(text.parse::<dixel::WgpuLayout>().in_file(file)?);
        }
        Ok(options)
    }

    fn source<'a>(&self, given: &Given<'a>, (name, bytes): &'a (String, Vec<u8>)) -> Source<'a> {
        let mut source = Source::new(given.stage, name, bytes);
        source.language = job::language(given.file);
        source.entry = given.entry;
        source.model = self.model;
        let semantics = match given.stage {
            Stage::Vertex => [&self.vs_inputs, &self.vs_outputs],
            Stage::Pixel => [&self.ps_inputs, &self.ps_outputs],
            _ => [&None; 2],
        };
        [source.inputs, source.outputs] = semantics.map(|list| list.as_deref().map(job::flags::semantics));
        source
    }

    /// Writes all files and removes the stale ones, or leaves the folder as it was.
    fn write(&self, pipeline: &Pipeline, given: &[Given], claims: &mut Claims) -> Result<()> {
        let folder = &self.output;
        let made = pipeline.files();
        let mut files: Vec<_> =
            made.iter().map(|(name, bytes)| (Output::new(&folder.join(name)), &bytes[..])).collect();
        let rule;
        if let Some(depfile) = &self.depfile {
            let sources = given.iter().map(|it| it.file).chain(self.pipeline.inputs());
            let included = pipeline.included.iter().map(|path| Path::new(path.strip_prefix("./").unwrap_or(path)));
            let inputs = sources.filter(|source| !files::is_standard_stream(source)).chain(included);
            rule = dixel::dxc::dependency_rule(&folder.join(MANIFEST), inputs)?;
            files.insert(0, (Output::new(depfile), &rule));
        }
        files.iter().try_for_each(|(output, _)| claims.output(output))?;
        let is_stale = |name: &&str| made.iter().all(|(new, _)| new != name);
        let stale: Vec<_> = earlier_stages(folder).into_iter().filter(is_stale).map(|name| folder.join(name)).collect();
        stale.iter().try_for_each(|path| claims.output(&Output::new(path)))?;

        let contents: Vec<_> = files.iter().map(|(output, bytes)| Content { output, bytes }).collect();
        let mut aside = Vec::new();
        let outcome = stale.iter().try_for_each(|path| put_aside(folder, path).map(|name| aside.push((name, path))));
        outcome.and_then(|()| output::write_all(&contents)).map_err(|mut message| {
            let failures = aside.drain(..).filter_map(|(name, path)| name.persist(path).err());
            message.notes.extend(failures.map(|failure| format!("an earlier stage could not be put back: {failure}")));
            message
        })
    }
}

/// The containers that an earlier run has left. A file that its `pipeline.json` does not list is someone else's.
fn earlier_stages(folder: &Path) -> Vec<&'static str> {
    let manifest = folder.join(MANIFEST);
    let text = manifest.is_file().then(|| files::read(&manifest).ok()).flatten().unwrap_or_default();
    let earlier: serde_json::Value = serde_json::from_slice(&text).unwrap_or_default();
    let listed = |name: &str| earlier["stages"].as_array().is_some_and(|all| all.iter().any(|it| it["file"] == name));
    Stages::FILES.iter().copied().filter(|name| listed(name) && folder.join(name).is_file()).collect()
}

/// Gives a file a temporary name. Dropping that removes it.
fn put_aside(folder: &Path, path: &Path) -> Result<TempPath> {
    let name = tempfile::Builder::new().prefix(".dixel").tempfile_in(folder).map(|file| file.into_temp_path());
    name.and_then(|name| fs::rename(path, &name).map(|()| name)).map_err(|cause| cannot_write(path, cause))
}

/// Makes the folder for `write`, and takes back what it has made if that fails.
fn in_folder(folder: &Path, write: impl FnOnce() -> Result<()>) -> Result<()> {
    let missing: Vec<_> = folder.ancestors().take_while(|it| !it.as_os_str().is_empty() && !it.exists()).collect();
    let outcome = fs::create_dir_all(folder).map_err(|cause| cannot_write(folder, cause)).and_then(|()| write());
    // The first failure is the one to tell, and a folder that is not empty stays.
    outcome.inspect_err(|_| missing.iter().for_each(|made| drop(fs::remove_dir(made))))
}

fn cannot_write(path: &Path, cause: std::io::Error) -> Message {
    CannotWrite { path: path.display().to_string(), cause }.into()
}
