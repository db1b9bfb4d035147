//! One compilation from an input file to its output files, for `compile` and `batch`.

pub mod disk;
mod dxc;
pub mod flags;
pub mod hlsl;
pub mod list;
pub mod pipeline;
mod response;
mod task;
mod template;
mod words;

use std::iter;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use dixel::batch::Digest;
use dixel::{Diagnostic, Language, Options, PartCode};

pub use disk::Disk;
use disk::Fetched;
pub use dxc::{DxcCommand, DxcJob};
use flags::Flags;
pub use flags::Request;
pub use task::{Task, Tools};

use crate::support::output::Content;
use crate::support::{Claims, Form, Message, Output, Result, files, validation};

/// What jobs that differ only in their input and output share.
struct Settings {
    flags: Flags,
    options: Options,
    named_files: OnceLock<Digest>,
}

impl Settings {
    fn new(flags: Flags) -> Result<Arc<Self>> {
        Ok(Arc::new(Self { options: flags.options()?, flags, named_files: OnceLock::new() }))
    }
}

pub struct Job {
    input: PathBuf,
    output: Output,
    form: Form,
    debug_file: Option<Output>,
    depfile: Option<Output>,
    settings: Arc<Settings>,
    /// Set by [`Job::read_ahead`]. A batch calls that only for HLSL, and reads other sources when their jobs run.
    source: OnceLock<Result<Source>>,
}

/// What reading a job's input gives.
enum Source {
    Bytes(Vec<u8>),
    Hlsl(hlsl::Compiled<Vec<u8>>),
}

impl Job {
    pub fn new(request: Request) -> Result<Self> {
        Ok(Self::with_settings(request.input, request.output.as_deref(), Settings::new(request.flags)?))
    }

    fn with_settings(input: PathBuf, output: Option<&Path>, settings: Arc<Settings>) -> Self {
        let flags = &settings.flags;
        let form = flags.emit.unwrap_or_else(|| Form::of(output));
        Self {
            output: output.map_or_else(|| Output::new(&default_output(&input, form)), Output::new),
            form,
            debug_file: flags.debug_file.as_deref().map(Output::new),
            depfile: flags.depfile.as_deref().map(Output::new),
            input,
            settings,
            source: OnceLock::new(),
        }
    }

    fn inputs(&self) -> impl Iterator<Item = &Path> {
        iter::once(self.input.as_path()).chain(self.settings.flags.pipeline.inputs())
    }

    fn outputs(&self) -> impl Iterator<Item = &Output> {
        iter::once(&self.output).chain(&self.debug_file).chain(&self.depfile)
    }

    fn uses_a_standard_stream(&self) -> bool {
        self.inputs().chain(self.outputs().map(Output::name)).any(files::is_standard_stream)
    }

    pub fn is_hlsl(&self) -> bool {
        is_hlsl(&self.input)
    }

    /// Reads the input now, so that [`Job::claim_inputs`] knows what it includes, or what has come through a pipe.
    pub fn read_ahead(&self, fetched: Fetched, tools: &mut Tools) {
        self.source.get_or_init(|| self.read(fetched, tools));
    }

    pub fn unread_input(&self) -> Option<&Path> {
        self.source.get().is_none().then_some(&self.input)
    }

    pub fn claim_inputs(&self, claims: &mut Claims) {
        self.inputs().for_each(|input| claims.input(input));
        match self.source.get() {
            Some(Ok(Source::Bytes(content))) => claims.input_with_content(&self.input, content),
            Some(Ok(Source::Hlsl(compiled))) => compiled.claim_inputs(&self.input, claims),
            Some(Err(_)) | None => {}
        }
    }

    pub fn claim_outputs(&self, claims: &mut Claims) -> Result<()> {
        self.outputs().try_for_each(|output| claims.output(output))
    }

    /// The options hold what was read of a layout, a map or a neighbouring stage.
    pub fn named_files(&self) -> Option<Digest> {
        let Settings { flags, options, named_files } = &*self.settings;
        flags
            .pipeline
            .inputs()
            .next()
            .map(|_| *named_files.get_or_init(|| Digest::of(format!("{options:?}").as_bytes())))
    }

    fn read(&self, fetched: Fetched, Tools { compiler, disk, .. }: &mut Tools) -> Result<Source> {
        if self.is_hlsl() {
            let compile = |source: &[u8], disk: &mut Disk| {
                compiler.compile_hlsl(source, &self.options(), |path| disk.included(path))
            };
            return hlsl::Compiled::new(&self.input, fetched, disk, compile).map(Source::Hlsl);
        }
        files::read(&self.input).map(Source::Bytes)
    }

    /// `None` for HLSL, which is compiled as it is read.
    pub fn compile(&self, fetched: Fetched, tools: &mut Tools) -> Result<Option<Vec<u8>>> {
        let mut file = None;
        let content = match self.source.get().map(Result::as_ref).transpose().map_err(Message::clone)? {
            None => &file.insert(fetched.unwrap_or_else(|| tools.disk.source(&self.input))?).bytes,
            Some(Source::Bytes(content)) => content,
            Some(Source::Hlsl(_)) => return Ok(None),
        };
        self.settings.flags.hlsl.check_unused()?;
        let container = match tools.last_compiled.take().is_some_and(|last| std::ptr::eq(&last.bytes, content)) {
            true => tools.compiler.compile_again(content, &self.options()),
            false => tools.compiler.compile(content, &self.options()),
        };
        tools.last_compiled = file;
        container.map(Some).map_err(|error| self.in_its_file(error))
    }

    /// Takes what [`Job::compile`] has given, and returns the warnings and errors.
    pub fn check_and_write(&self, container: Option<Vec<u8>>, disk: &mut Disk) -> Vec<Message> {
        let hlsl = if let Some(Ok(Source::Hlsl(compiled))) = self.source.get() { Some(compiled) } else { None };
        let mut messages = hlsl.map_or_else(Vec::new, |compiled| compiled.messages(&self.input));
        let Some(container) = container.as_ref().or(hlsl.and_then(|compiled| compiled.outcome.output.as_ref())) else {
            return messages;
        };
        let included: Vec<_> = hlsl.iter().flat_map(|compiled| compiled.included()).collect();
        let mut outcome = Ok(());
        if self.settings.flags.validation.choice() == Some(true) {
            let report = dixel::validate(container);
            outcome = validation::demand_valid(report, &self.input, |message| messages.push(message));
        }
        messages.extend(outcome.and_then(|()| self.write(container, &included, disk)).err());
        messages
    }

    /// Names the text that an error's place is in.
    fn in_its_file(&self, error: Diagnostic) -> Message {
        let message = Message::from(error);
        match &self.settings.flags.pipeline.layout {
            Some(layout) if message.code == "bindings.layout" => message.in_file(layout),
            _ => message.in_file(&self.input),
        }
    }

    fn options(&self) -> Options {
        let mut options = self.settings.options.clone();
        options.language = language(&self.input);
        options.source_name = (options.debug_info || self.is_hlsl()).then(|| files::input_name(&self.input));
        if options.debug_info && self.is_hlsl() {
            options.hlsl.arguments = self.settings.flags.in_dxc_spelling();
        }
        options
    }

    fn write(&self, container: &[u8], included: &[&Path], disk: &mut Disk) -> Result<()> {
        let flags = &self.settings.flags;
        let is_stripped = self.debug_file.is_some() && !flags.debug_info;
        let stripped = is_stripped.then(|| dixel::remove_part(container, PartCode::ILDB)).transpose()?;
        let shipped = stripped.as_deref().unwrap_or(container);
        let main = self.form.spell(shipped, &self.input, &self.output)?;

        let pdb;
        let rule;
        let mut contents = Vec::new();
        if let Some(output) = &self.debug_file {
            pdb = dixel::write_debug_file(container)?;
            contents.push(Content { output, bytes: &pdb });
        }
        if let Some(output) = &self.depfile {
            rule = self.dependency_rule(included)?;
            contents.push(Content { output, bytes: &rule });
        }
        // The main output comes last, so that a build system never finds it fresh beside a stale companion.
        contents.push(Content { output: &self.output, bytes: &main });
        disk.write_all(&contents)
    }

    fn dependency_rule(&self, included: &[&Path]) -> Result<Vec<u8>> {
        let inputs = self.inputs().filter(|input| !files::is_standard_stream(input));
        Ok(dixel::dxc::dependency_rule(self.output.name(), inputs.chain(included.iter().copied()))?)
    }
}

pub fn is_hlsl(input: &Path) -> bool {
    files::has_ending(input, "hlsl")
}

/// The language that a file's name says, but for HLSL.
pub fn language(input: &Path) -> Option<Language> {
    const ENDINGS: [(&str, Language); 4] =
        [("ll", Language::Llvm), ("bc", Language::Llvm), ("wgsl", Language::Wgsl), ("spv", Language::SpirV)];
    let found = input.extension()?;
    ENDINGS.iter().find(|(ending, _)| found.eq_ignore_ascii_case(ending)).map(|&(_, language)| language)
}

fn default_output(input: &Path, form: Form) -> PathBuf {
    match form {
        Form::Container if !files::is_standard_stream(input) => input.with_extension("dxil"),
        Form::Header if !files::is_standard_stream(input) => input.with_extension("h"),
        _ => files::STANDARD_STREAM.into(),
    }
}
