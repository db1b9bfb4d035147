//! From a request to its outputs: the job, and then what is made of its container or text.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use super::arguments::Job;
use super::package::{self, Additions};
use super::{Caller, Request, SourceFile, dependency_rule};
use crate::diagnostic::Result;
use crate::diagnostic::table::CannotLoad;
use crate::{Compiler, HlslMessage, HlslOutcome, Library, Severity, WarningLevel, source};

/// What an output is, and the flag that names its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OutputKind {
    /// The container: `-Fo`.
    Object,
    /// The debug file: `-Fd`.
    Pdb,
    /// The bytes of the part `HASH`: `-Fsh`.
    Hash,
    /// What [`separate_reflection`](crate::separate_reflection) gives: `-Fre`.
    Reflection,
    /// A container with the root signature alone: `-Frs`.
    RootSignature,
    /// The bytes of the part `PRIV`: `-getprivate`.
    PrivateData,
    /// The listing: `-Fc`.
    Listing,
    /// The container as an array in C: `-Fh`.
    Header,
    /// The text of `-P`: `-Fi`.
    Preprocessed,
    /// A rule for Make and Ninja: `-MF`.
    Rule,
    /// The sentence that says that `-verifyrootsignature` has found no fault.
    Verdict,
}

/// One result of a request.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// What it is.
    pub kind: OutputKind,
    /// Its file, or `-` for standard output. Each output for [`Caller::Command`] has one.
    pub name: Option<String>,
    /// What the file is to hold.
    pub bytes: Vec<u8>,
}

/// What a request wants a file for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// Text for an `#include`. The path is one of several that may be tried.
    Include,
    /// The very bytes of a file that the command line names.
    Binary,
}

/// The outputs so far.
pub(super) struct Outputs<'a> {
    pub request: &'a Request,
    pub made: Vec<Output>,
    pub messages: Vec<HlslMessage>,
}

impl Outputs<'_> {
    /// Whether a flag names it, or the caller is one that gets it anyway.
    pub(super) fn wants(&self, kind: OutputKind) -> bool {
        use OutputKind::{Header, Listing, PrivateData, Verdict};
        match self.request.caller {
            Caller::Command => self.request.files.output(kind).is_some(),
            _ => !matches!(kind, Header | Listing | PrivateData | Verdict),
        }
    }

    /// Calls `make` only if the output is wanted.
    pub(super) fn add(&mut self, kind: OutputKind, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
        if self.wants(kind) {
            self.made.push(Output { kind, name: self.request.files.output(kind).map(str::to_owned), bytes: make()? });
        }
        Ok(())
    }

    /// For a warning that is not about the source, and that `-WX` leaves alone.
    pub(super) fn warn(&mut self, diagnostic: crate::Diagnostic) {
        if self.request.options.hlsl.warnings != WarningLevel::Ignore {
            self.messages.push(HlslMessage { severity: Severity::Warning, diagnostic, warning_name: None });
        }
    }
}

/// The caller's files, and what has been read of them.
struct Reader<F> {
    read: F,
    paths: Vec<String>,
    /// For a PDB: the source, and then what it includes.
    texts: Option<Vec<SourceFile>>,
}

impl<F: FnMut(&str, FileKind) -> io::Result<Vec<u8>>> Reader<F> {
    fn include(&mut self, path: &str) -> io::Result<Vec<u8>> {
        let bytes = (self.read)(path, FileKind::Include)?;
        self.keep_text(path, &bytes);
        Ok(bytes)
    }

    fn keep_text(&mut self, name: &str, bytes: &[u8]) {
        if let Some(texts) = &mut self.texts {
            texts.push(SourceFile { name: name.into(), text: source::decode(bytes).into_owned() });
        }
    }

    fn binary(&mut self, path: &str) -> Result<Vec<u8>> {
        self.paths.push(path.into());
        let bytes = (self.read)(path, FileKind::Binary);
        Ok(bytes.map_err(|cause| CannotLoad { path: path.into(), cause: cause.to_string() })?)
    }

    /// Takes the messages and the paths of an outcome, and leaves its output.
    fn unpack<T>(&mut self, outcome: HlslOutcome<T>, outputs: &mut Outputs) -> Option<T> {
        outputs.messages.extend(outcome.messages);
        self.paths.extend(outcome.included);
        outcome.output
    }
}

impl Request {
    /// Makes the outputs of the bytes of [`source`](Self::source). The container comes last among them.
    ///
    /// `read` gives any other file. For includes it is as in [`Compiler::preprocess_hlsl`].
    pub fn run(
        &self,
        compiler: &mut Compiler,
        source: &[u8],
        read: impl FnMut(&str, FileKind) -> io::Result<Vec<u8>>,
    ) -> HlslOutcome<Vec<Output>> {
        let keeps_texts = self.job == Job::Compile && self.parts.has_pdb();
        let mut reader = Reader { read, paths: Vec::new(), texts: keeps_texts.then(Vec::new) };
        reader.keep_text(self.options.source_name.as_deref().unwrap_or_default(), source);
        let mut outputs = Outputs { request: self, made: Vec::new(), messages: Vec::new() };
        self.warnings.iter().for_each(|warning| outputs.warn(warning.clone()));
        if let Err(error) = self.work(compiler, source, &mut reader, &mut outputs) {
            outputs.messages.push(error.located(None).into());
        }
        let Outputs { made, messages, .. } = outputs;
        let has_failed = messages.iter().any(|message| message.severity == Severity::Error);
        HlslOutcome { output: (!has_failed).then_some(made), messages, included: reader.paths }
    }

    /// Errors in the source are among the messages, and end the work without an `Err`.
    fn work(
        &self,
        compiler: &mut Compiler,
        source: &[u8],
        reader: &mut Reader<impl FnMut(&str, FileKind) -> io::Result<Vec<u8>>>,
        outputs: &mut Outputs,
    ) -> Result<()> {
        let container = match self.job {
            Job::Preprocess | Job::ListIncludes => {
                let outcome = compiler.preprocess_hlsl(source, &self.options, |path| reader.include(path));
                let Some(text) = reader.unpack(outcome, outputs) else { return Ok(()) };
                self.add_rule(&reader.paths, outputs)?;
                let is_wanted = self.job == Job::Preprocess;
                return if is_wanted { outputs.add(OutputKind::Preprocessed, || Ok(text.into())) } else { Ok(()) };
            }
            Job::Compile => {
                let mut options = Cow::Borrowed(&self.options);
                if let Some(path) = &self.files.binding_table {
                    options.to_mut().hlsl.binding_table = Some(source::decode(&reader.binary(path)?).into());
                }
                let outcome = compiler.compile_hlsl(source, &options, |path| reader.include(path));
                let Some(container) = reader.unpack(outcome, outputs) else { return Ok(()) };
                container
            }
            Job::Dump if crate::container::is_container(source) => source.to_vec(),
            Job::Dump if self.files.outputs.iter().all(|(kind, _)| *kind == OutputKind::Listing) => {
                return outputs.add(OutputKind::Listing, || crate::disassemble(source).map(String::into_bytes));
            }
            Job::Dump => crate::read_debug_file(source)?.container,
            Job::Link => {
                let files = self.inputs.iter().map(|name| reader.binary(name)).collect::<Result<Vec<_>>>()?;
                let libraries: Vec<_> =
                    self.inputs.iter().zip(&files).map(|(name, file)| Library::new(name, file)).collect();
                compiler.link(&libraries, &self.options)?
            }
        };
        let mut read = |name: &Option<String>| name.as_ref().map(|name| reader.binary(name)).transpose();
        let additions = Additions {
            private_data: read(&self.files.private_data)?,
            root_signature: read(&self.files.root_signature)?,
            root_signature_to_verify: read(&self.files.root_signature_to_verify)?,
            sources: reader.texts.take(),
        };
        self.add_rule(&reader.paths, outputs)?;
        package::add_outputs(container, additions, outputs)
    }

    fn add_rule(&self, read: &[String], outputs: &mut Outputs) -> Result<()> {
        if self.files.output(OutputKind::Rule).is_none() {
            return Ok(());
        }
        let source = self.inputs[0].as_str();
        let target = self.files.output(OutputKind::Object).unwrap_or(source);
        // The search for an include puts `./` before a relative path.
        let others = read.iter().map(|path| path.strip_prefix("./").unwrap_or(path));
        let needed = Some(source).filter(|&source| source != "-").into_iter().chain(others);
        outputs.add(OutputKind::Rule, || dependency_rule(target.as_ref(), needed.map(Path::new)))
    }
}
