//! Settles what a command line means for its caller: the job, the files, and the defaults that depend on other flags.

use std::path::Path;

use super::arguments::{Arguments, Files, Job, Parts, Rule, usage};
use super::{Argument, Caller, MessageStyle, OutputKind};
use crate::diagnostic::table::{DebugEmbedded, ExtraInput, ProfileRaised};
use crate::diagnostic::{Diagnostic, Result};
use crate::{HlslVersion, Options, Profile, ShaderModel, Stage};

const FIRST_WITH_16_BITS: ShaderModel = ShaderModel::new(6, 2);
/// What DXC calls a source without a name.
const UNNAMED: &str = "hlsl.hlsl";
const STANDARD_STREAM: &str = "-";

/// One input, and what is to be made of it.
#[derive(Clone, Debug)]
pub struct Request {
    pub(super) caller: Caller,
    pub(super) job: Job,
    /// One source or container, or the libraries to link.
    pub(super) inputs: Vec<String>,
    pub(super) options: Options,
    pub(super) files: Files,
    pub(super) parts: Parts,
    pub(super) recorded: Vec<Argument>,
    /// Warnings about the command line.
    pub(super) warnings: Vec<Diagnostic>,
    style: MessageStyle,
}

impl Request {
    /// What `IDxcLinker::Link` asks for: `words` are flags, and [`run`](Self::run) reads the `libraries` by these names.
    pub fn to_link(libraries: Vec<String>, words: &[impl AsRef<str>]) -> Result<Self> {
        let mut arguments = Arguments::parse(words)?;
        arguments.job = Job::Link;
        Self::with_inputs(arguments, libraries, Caller::Library)
    }

    pub(super) fn new(mut arguments: Arguments, caller: Caller) -> Result<Self> {
        if caller != Caller::Command && matches!(arguments.job, Job::Dump | Job::Link) {
            return Err(usage("`-dumpbin` and `-link` are flags of the command; the library has methods for them"));
        }
        // The older spelling is `-P FILE`.
        if let Some(after) = arguments.preprocess_at.filter(|&after| arguments.names.len() == 2 && after < 2)
            && !arguments.has("Fi")
        {
            let file = arguments.names.remove(after);
            arguments.files.set_output(OutputKind::Preprocessed, &file);
        }
        let input = match arguments.names.pop() {
            None if caller == Caller::Command => return Err(usage("no source file is named")),
            last => last.unwrap_or_else(|| UNNAMED.into()),
        };
        let passed_over = arguments.names.first().filter(|_| caller == Caller::Command);
        let warning = passed_over.map(|word| ExtraInput { word: word.clone(), input: input.clone() }.into());
        let inputs = match arguments.job {
            Job::Link => input.split(';').filter(|name| !name.is_empty()).map(str::to_owned).collect(),
            _ => vec![input],
        };
        let mut request = Self::with_inputs(arguments, inputs, caller)?;
        request.warnings.extend(warning);
        Ok(request)
    }

    fn with_inputs(arguments: Arguments, inputs: Vec<String>, caller: Caller) -> Result<Self> {
        if inputs.is_empty() {
            return Err(usage("no library is named"));
        }
        let Arguments { options, profile, files, parts, job, rule, style, recorded, .. } = arguments;
        let mut request = Self { caller, job, inputs, options, files, parts, recorded, warnings: Vec::new(), style };
        request.settle_rule(rule)?;
        request.settle_profile(profile)?;
        request.settle_debug_info()?;
        if caller == Caller::Command {
            request.name_default_output();
        }
        request.settle_reflection();
        let name = &request.inputs[0];
        request.options.source_name = Some(if name == STANDARD_STREAM { "<stdin>".into() } else { name.clone() });
        Ok(request)
    }

    /// The path of the file whose bytes [`run`](Self::run) takes. A request to link has none.
    pub fn source(&self) -> Option<&str> {
        (self.job != Job::Link).then(|| self.inputs[0].as_str())
    }

    /// Whether the source is a container, and `-Fo` names that very file.
    pub fn edits_its_source(&self) -> bool {
        self.job == Job::Dump
            && !self.parts.contains(Parts::ONLY_ROOT_SIGNATURE)
            && self.files.output(OutputKind::Object) == self.source()
    }

    /// The names of the outputs, as the flags give them.
    pub fn output_names(&self) -> impl Iterator<Item = &str> {
        self.files.outputs.iter().map(|(_, name)| name.as_str()).chain(self.message_file())
    }

    /// The file of `-Fe`, which takes the messages in place of standard error.
    pub fn message_file(&self) -> Option<&str> {
        self.files.messages.as_deref()
    }

    /// The form that `-fdiagnostics-format` asks for.
    pub fn message_style(&self) -> MessageStyle {
        self.style
    }

    /// The kind of its main output.
    pub fn primary_output(&self) -> OutputKind {
        match self.job {
            Job::Preprocess => OutputKind::Preprocessed,
            Job::ListIncludes => OutputKind::Rule,
            Job::Compile | Job::Dump | Job::Link => OutputKind::Object,
        }
    }

    fn settle_rule(&mut self, rule: Option<Rule>) -> Result<()> {
        let is_named = self.files.output(OutputKind::Rule).is_some();
        match rule {
            None if !is_named => return Ok(()),
            _ if is_named => {}
            Some(Rule::BesideSource) => self.files.set_output(OutputKind::Rule, &self.source_with_ending("d")),
            _ => self.files.set_output(OutputKind::Rule, STANDARD_STREAM),
        }
        // Where DXC writes the rule alone, a build rule that names both files gets both.
        let has_object = self.caller == Caller::Command && self.files.output(OutputKind::Object).is_some();
        match self.job {
            Job::Compile if !has_object || rule == Some(Rule::Printed) => self.job = Job::ListIncludes,
            Job::Dump | Job::Link => return Err(usage("only a source has includes for `-M`, `-MD` or `-MF` to list")),
            _ => {}
        }
        Ok(())
    }

    fn settle_profile(&mut self, name: Option<String>) -> Result<()> {
        let Some(mut name) = name else {
            let is_needed = matches!(self.job, Job::Compile | Job::Link);
            return if is_needed { Err(usage("no profile is given with `-T`")) } else { self.check_16_bits() };
        };
        if self.caller == Caller::Command
            && let Some((stage, model @ ("4_0" | "4_1" | "5_0" | "5_1"))) = name.split_once('_')
        {
            let raised = format!("{stage}_6_0");
            self.recorded.push(Argument { name: "T".into(), value: raised.clone() });
            if model != "5_1" {
                self.options.hlsl.legacy_resource_reservation = true;
                self.recorded.push(Argument { name: "flegacy-resource-reservation".into(), value: String::new() });
            }
            self.warnings.push(ProfileRaised { given: name, raised: raised.clone() }.into());
            name = raised;
        }
        self.options.profile = Some(name.parse()?);
        if matches!(self.options.profile, Some(Profile::Shader(Stage::Library, _))) {
            self.options.entry = None;
        }
        self.check_16_bits()
    }

    fn check_16_bits(&self) -> Result<()> {
        let Options { profile, hlsl, .. } = &self.options;
        let is_early_model = matches!(profile, Some(Profile::Shader(_, model)) if *model < FIRST_WITH_16_BITS);
        if hlsl.enable_16bit_types && (is_early_model || hlsl.version < HlslVersion::V2018) {
            return Err(usage("`-enable-16bit-types` needs shader model 6.2 and HLSL 2018, or later ones"));
        }
        Ok(())
    }

    fn settle_debug_info(&mut self) -> Result<()> {
        if !matches!(self.job, Job::Compile | Job::Link) {
            return Ok(());
        }
        let file = self.files.output(OutputKind::Pdb);
        if self.caller == Caller::Command && file.is_some() && !self.parts.has_pdb() {
            return Err(usage("`-Fd` needs `-Zi` or `-Zs`"));
        }
        // DXC's linker names a debug file whether there is one or not.
        if self.parts.has_pdb() || self.parts.contains(Parts::HASH_CODE) || file.is_some() || self.job == Job::Link {
            // A name that comes from the hash is filled in once that is known.
            self.options.debug_name = Some(file.filter(|file| !is_folder(file)).unwrap_or_default().into());
        }
        self.options.debug_info = self.parts.contains(Parts::FULL_PDB);
        if self.options.debug_info {
            self.options.hlsl.arguments = self.recorded.iter().flat_map(Argument::words).collect();
        }
        let has_place = self.caller == Caller::Library || self.caller == Caller::Command && file.is_some();
        let is_decided = self.parts.intersects(Parts::EMBED_DEBUG | Parts::STRIP_DEBUG | Parts::PDB_IN_PRIVATE);
        if self.options.debug_info && !has_place && !is_decided {
            self.parts |= Parts::EMBED_DEBUG;
            self.warnings.push(DebugEmbedded {}.into());
        }
        Ok(())
    }

    /// Reflection data that is stripped is still made, unless no output can hold it.
    fn settle_reflection(&mut self) {
        if self.parts.contains(Parts::KEEP_REFLECTION) {
            self.parts -= Parts::STRIP_REFLECTION;
        }
        let is_stripped = self.parts.contains(Parts::STRIP_REFLECTION);
        let has_other_place = self.caller != Caller::Command
            || self.parts.has_pdb()
            || self.files.output(OutputKind::Reflection).is_some();
        self.options.strip_resource_names = is_stripped;
        self.options.omit_reflection = is_stripped && !has_other_place;
    }

    fn name_default_output(&mut self) {
        use OutputKind::{Header, Listing, Object, Pdb, Preprocessed, PrivateData, Verdict};
        let is_named = |kind| self.files.output(kind).is_some();
        match self.job {
            Job::Preprocess if !is_named(Preprocessed) => {
                self.files.set_output(Preprocessed, &self.source_with_ending("i"));
            }
            Job::Preprocess | Job::ListIncludes => {}
            _ if self.files.root_signature_to_verify.is_some() => self.files.set_output(Verdict, STANDARD_STREAM),
            _ if [Object, Header, Listing, Pdb, PrivateData].into_iter().any(is_named) => {}
            _ => self.files.set_output(Listing, STANDARD_STREAM),
        }
    }

    fn source_with_ending(&self, ending: &str) -> String {
        match self.inputs[0].as_str() {
            STANDARD_STREAM => STANDARD_STREAM.into(),
            source => Path::new(source).with_extension(ending).display().to_string(),
        }
    }
}

/// Whether `-Fd` leaves the name of the file to the compiler.
pub(super) fn is_folder(path: &str) -> bool {
    path.ends_with(['/', '\\'])
}
