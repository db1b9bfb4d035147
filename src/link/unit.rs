//! Reads one input, and refuses it unless it is valid.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;

use crate::container::{Container, PartCode, ProgramPart, RootSignature, names, read_subobjects};
use crate::diagnostic::table::Internal;
use crate::diagnostic::{Diagnostic, Limits, Location, Result};
use crate::dxil::{self, Program, ResourceClass, Rule, ShaderFlags};
use crate::llvm::Module;
use crate::options::Options;
use crate::target::{ShaderModel, ValidatorVersion};
use crate::validate::{self, Examined, Purpose, Severity};

/// What a library that is only meant for linking may break: its handles pass through calls, variables and phis.
const WAIVED_OFFLINE: &[Rule] = &[Rule::DeclResourceInFnSig, Rule::InstrResourceUser, Rule::TypesNoMultiDim];

/// One input.
pub(crate) struct Unit<'a> {
    /// For messages. The only input of a compilation needs none.
    name: Option<&'a str>,
    content: Arc<Content>,
    /// What the module's spans point into.
    text: Option<Cow<'a, str>>,
}

/// A valid shader or library, with all that its container says beside the module.
pub(crate) struct Content {
    pub(super) module: Module,
    /// With the names of resources, the subobjects, and a shader's root signature in its entry point.
    pub(super) program: Program,
    /// What knows the types of its buffers, if the module does not.
    pub(super) described: Option<names::Described>,
}

impl Deref for Unit<'_> {
    type Target = Content;

    fn deref(&self) -> &Content {
        &self.content
    }
}

impl Content {
    /// For debug info, the module of `ILDB` takes the place of `DXIL`'s, whose code it has.
    pub(super) fn of_container(bytes: &[u8], limits: &Limits, wants_debug_info: bool) -> Result<Self> {
        let container = Container::read(bytes)?;
        container.required(PartCode::DXIL)?;
        let (mut module, mut program) = valid(validate::examine_container(&container, limits, Purpose::Input)?)?;
        if let Some(part) = container.part(PartCode::ILDB).filter(|_| wants_debug_info) {
            (module, program) = valid(validate::examine_module(ProgramPart::read(part)?.module()?, None))?;
        }
        let mut program = names::with_names(program, &container);
        if let Some(part) = container.part(PartCode::RDAT) {
            program.subobjects = read_subobjects(part)?;
        }
        let root_signature = container.part(PartCode::RTS0).map(|part| part.data.to_vec());
        Self { module, program, described: names::described(&container) }.with_root_signature(root_signature)
    }

    fn of_module(module: Module, text: Option<&str>) -> Result<Self> {
        let (module, program) = valid(validate::examine_module(module, text))?;
        let root_signature = dxil::root_signature(&module)?;
        Self { module, program, described: None }.with_root_signature(root_signature)
    }

    fn with_root_signature(mut self, bytes: Option<Vec<u8>>) -> Result<Self> {
        if let Some(bytes) = bytes.filter(|_| !self.program.is_library()) {
            RootSignature::read(&bytes)?;
            self.program.entries.iter_mut().for_each(|entry| entry.root_signature.clone_from(&bytes));
        }
        Ok(self)
    }
}

impl<'a> Unit<'a> {
    pub(crate) fn of_container(name: Option<&'a str>, bytes: &[u8], options: &Options) -> Result<Self> {
        Self::new(name, Content::of_container(bytes, &options.limits, options.debug_info).map(Arc::new), None)
    }

    /// A listing, or bare bitcode.
    pub(crate) fn of_module(name: Option<&'a str>, module: Module, text: Option<Cow<'a, str>>) -> Result<Self> {
        Self::new(name, Content::of_module(module, text.as_deref()).map(Arc::new), text)
    }

    pub(super) fn new(name: Option<&'a str>, read: Result<Arc<Content>>, text: Option<Cow<'a, str>>) -> Result<Self> {
        let content = read.map_err(|error| locate(error, name, text.as_deref()))?;
        Ok(Self { name, content, text })
    }

    pub(super) fn name(&self) -> String {
        self.name.unwrap_or("the input").to_owned()
    }

    /// Turns the place of an error that lies in this input into what users see.
    pub(crate) fn locate(&self, error: Diagnostic) -> Diagnostic {
        locate(error, self.name, self.text.as_deref())
    }

    /// Before DXIL 1.7 a shader cannot promise that its UAVs are apart, so raising its model must not.
    pub(super) fn resources_may_alias(&self) -> bool {
        let Program { target, flags, resources, resources_may_alias, .. } = &self.program;
        let has_uavs = !resources[ResourceClass::Uav].is_empty() || flags.contains(ShaderFlags::RESOURCE_HEAP_INDEXING);
        has_uavs && (*resources_may_alias || !target.has_dxil(7))
    }
}

fn locate(error: Diagnostic, name: Option<&str>, text: Option<&str>) -> Diagnostic {
    let error = match text {
        Some(text) => error.located_by(|span| Location::new(text, span)),
        None => error.located(None),
    };
    match name {
        Some(name) => error.in_input(name),
        None => error,
    }
}

/// The first broken rule is the error. Validator version 0.0 only says that the producer has not validated the module.
fn valid(Examined { module, program, report }: Examined) -> Result<(Module, Program)> {
    let target = program.as_ref().map(|program| program.target);
    let is_unchecked = target.is_some_and(|target| target.validator == ValidatorVersion::NONE);
    let is_offline = target.is_some_and(|target| target.model == ShaderModel::OFFLINE);
    let is_waived = |code: &str| {
        is_unchecked && code == Rule::MetaVersionSupported.name()
            || is_offline && WAIVED_OFFLINE.iter().any(|rule| rule.name() == code)
    };
    let mut errors = report.findings.into_iter().filter(|finding| finding.severity == Severity::Error);
    match errors.find(|finding| !is_waived(finding.diagnostic.code())) {
        Some(finding) => Err(finding.diagnostic),
        None => Ok((module, program.ok_or(Internal { what: "a valid module has no program" })?)),
    }
}
