//! One compilation from an input file to its output files, for `compile` and `batch`.

mod clang;
mod flags;
mod formats;
pub mod list;

use std::borrow::Cow;
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dixel::{Compiler, Language, Options, PartCode};

pub use flags::Request;
use flags::{Flags, Form};

use crate::support::table::NameInRule;
use crate::support::{Claims, InFile, Message, Output, Result, files, validation};

/// What jobs that differ only in their input and output share.
struct Settings {
    flags: Flags,
    options: Options,
}

impl Settings {
    fn new(flags: Flags) -> Result<Arc<Self>> {
        Ok(Arc::new(Self { options: flags.options()?, flags }))
    }
}

pub struct Job {
    input: PathBuf,
    output: Output,
    debug_file: Option<Output>,
    depfile: Option<Output>,
    settings: Arc<Settings>,
}

impl Job {
    pub fn new(request: Request) -> Result<Self> {
        Ok(Self::with_settings(request.input, request.output.as_deref(), Settings::new(request.flags)?))
    }

    fn with_settings(input: PathBuf, output: Option<&Path>, settings: Arc<Settings>) -> Self {
        let flags = &settings.flags;
        Self {
            output: output.map_or_else(|| Output::new(&default_output(&input, flags.emit)), Output::new),
            debug_file: flags.debug_file.as_deref().map(Output::new),
            depfile: flags.depfile.as_deref().map(Output::new),
            input,
            settings,
        }
    }

    fn inputs(&self) -> impl Iterator<Item = &Path> {
        iter::once(self.input.as_path()).chain(self.settings.flags.layout.as_deref())
    }

    fn outputs(&self) -> impl Iterator<Item = &Output> {
        iter::once(&self.output).chain(&self.debug_file).chain(&self.depfile)
    }

    fn uses_a_standard_stream(&self) -> bool {
        self.inputs().chain(self.outputs().map(Output::name)).any(files::is_standard_stream)
    }

    pub fn claim_inputs(&self, claims: &mut Claims) {
        self.inputs().for_each(|input| claims.read(input));
    }

    pub fn claim_outputs(&self, claims: &mut Claims) -> Result<()> {
        self.outputs().try_for_each(|output| claims.write(output))
    }

    /// Returns the warnings, and then the error if the job has failed.
    pub fn run(&self, compiler: &mut Compiler) -> Vec<Message> {
        let mut messages = Vec::new();
        let outcome = self.compile_and_write(compiler, &mut messages);
        messages.extend(outcome.err());
        messages
    }

    fn compile_and_write(&self, compiler: &mut Compiler, warnings: &mut Vec<Message>) -> Result<()> {
        let flags = &self.settings.flags;
        let options = self.options();
        let source = files::read(&self.input)?;
        let (container, includes) = if self.has_ending("hlsl") {
            let translation = flags.clang.translate(&self.input, &options, self.depfile.is_some());
            let translation = translation.in_file(&self.input)?;
            warnings.extend(translation.warning.map(|warning| warning.in_file(&self.input)));
            let name = format!("<Clang's IR for {}>", self.input.display());
            (compiler.compile(&translation.module, &options).in_file(name.as_ref())?, Some(translation.prerequisites))
        } else {
            flags.clang.check_unused()?;
            (compiler.compile(&source, &options).in_file(&self.input)?, None)
        };
        if flags.validate {
            validation::before_writing(&container, &self.input, |message| warnings.push(message))?;
        }
        let container = self.split_debug_info(container)?;
        self.write_rule(includes.as_deref())?;
        // The main output comes last, so that a build system never finds it fresh beside a stale companion.
        self.write_output(&container)
    }

    fn has_ending(&self, ending: &str) -> bool {
        self.input.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
    }

    fn options(&self) -> Options {
        const ENDINGS: [(&str, Language); 4] =
            [("ll", Language::Llvm), ("bc", Language::Llvm), ("wgsl", Language::Wgsl), ("spv", Language::SpirV)];
        let mut options = self.settings.options.clone();
        options.language = ENDINGS.iter().find(|(ending, _)| self.has_ending(ending)).map(|&(_, language)| language);
        options.source_name = options.debug_info.then(|| files::input_name(&self.input));
        options
    }

    /// Writes the debug part to its own file, if one is named, and returns the container that is left.
    fn split_debug_info(&self, container: Vec<u8>) -> Result<Vec<u8>> {
        let Some(file) = &self.debug_file else { return Ok(container) };
        file.write(dixel::extract_part(&container, PartCode::ILDB)?)?;
        Ok(if self.settings.flags.debug_info { container } else { dixel::remove_part(&container, PartCode::ILDB)? })
    }

    /// `includes` is Clang's list of prerequisites, which has the input too.
    fn write_rule(&self, includes: Option<&[u8]>) -> Result<()> {
        let Some(depfile) = &self.depfile else { return Ok(()) };
        if let Some(name) = self.inputs().chain([self.output.name()]).find(|name| !formats::fits_a_rule(name)) {
            return Err(NameInRule { path: name.display().to_string() }.into());
        }
        let unlisted = self.inputs().filter(|input| includes.is_none() && !files::is_standard_stream(input));
        depfile.write(&formats::rule(self.output.name(), includes.unwrap_or_default(), unlisted))
    }

    fn write_output(&self, container: &[u8]) -> Result<()> {
        let bytes: Cow<[u8]> = match self.settings.flags.emit {
            Form::Container => container.into(),
            Form::Listing => dixel::disassemble(container)?.into_bytes().into(),
            Form::Header => {
                let name = if self.output.file().is_some() { self.output.name() } else { &self.input };
                formats::header(name, container).into_bytes().into()
            }
        };
        self.output.write(&bytes)
    }
}

fn default_output(input: &Path, form: Form) -> PathBuf {
    match form {
        Form::Container if !files::is_standard_stream(input) => input.with_extension("dxil"),
        Form::Header if !files::is_standard_stream(input) => input.with_extension("h"),
        _ => files::STANDARD_STREAM.into(),
    }
}
