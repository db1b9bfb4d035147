//! The pipeline from an input to a signed container.

mod foreign;
#[cfg(feature = "hlsl")]
mod hlsl;
mod inspect;
mod kept;
mod language;
mod link;
mod llvm;
#[cfg(feature = "naga-31")]
mod naga;
#[cfg(feature = "spirv")]
mod spirv;

use std::fmt;

#[cfg(feature = "hlsl")]
pub use hlsl::HlslOutcome;
pub(crate) use language::detect as detect_language;
pub use link::Library;

use crate::container::{self, Extras, RootSignature};
use crate::diagnostic::table::{InvalidOutput, Raise};
use crate::diagnostic::{Place, Result};
use crate::dxil::{Analysis, Program};
use crate::emit::{Provenance, Trace};
use crate::front::Translation;
use crate::link::Unit;
use crate::llvm::Module;
use crate::llvm::bitcode::{self, Encoder};
use crate::options::{Language, Options, WgpuLayout};
use crate::pipeline::Detour;
use crate::target::{Profile, ShaderModel, Stage, Target};
use crate::{ValidatorVersion, emit, shader, validate};

/// Compiles shaders, and keeps its buffers between them. It is [`Send`]: use one for each thread.
///
/// LLVM IR, SPIR-V or WGSL with several entry points is read only once if they are compiled in a row, with the same overrides.
///
/// ```
/// let module = r#"
///     target triple = "dxil-pc-shadermodel6.0-compute"
///     define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
///       ret void
///     }"#;
/// let mut options = dixel::Options::default();
/// options.profile = Some("cs_6_6".parse()?);
/// let container = dixel::Compiler::new().compile(module.as_bytes(), &options)?;
/// assert!(dixel::validate(&container)?.is_valid());
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
#[derive(Default)]
pub struct Compiler {
    bitcode: Encoder,
    /// That of `STAT`.
    reflection_bitcode: Encoder,
    /// An earlier input and output, for their buffers.
    spare_modules: Vec<Module>,
    libraries: crate::link::Cache,
    kept: Option<kept::Kept>,
    #[cfg(feature = "naga-31")]
    wgsl_reader: crate::front::naga::WgslReader,
    /// Made at the first use, so that other languages do not pay for it.
    #[cfg(feature = "hlsl")]
    preprocessor: Option<crate::hlsl::preprocess::Preprocessor>,
    observer: Option<fn(&'static str)>,
    pub(crate) dump: shader::Dump,
    /// While a pipeline is compiled, what becomes of the next shader that a front end has built.
    pub(crate) detour: Option<Box<Detour>>,
}

impl fmt::Debug for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compiler").finish_non_exhaustive()
    }
}

impl Compiler {
    /// A compiler with empty buffers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Compiles `input` to a signed container.
    ///
    /// The input may be DXIL too, as a container or a listing. It keeps its interface, and takes the options' model and
    /// [registers](crate::Bindings::Map).
    pub fn compile(&mut self, input: &[u8], options: &Options) -> Result<Vec<u8>> {
        self.kept.take_if(|kept| kept.input != input);
        self.compile_again(input, options)
    }

    /// For dixel's own command, and no part of the API: `input` must be that of the last call of this or of `compile`. That
    /// spares comparing them, which for a thousand entry points of one file would take longer than compiling them.
    #[doc(hidden)]
    pub fn compile_again(&mut self, input: &[u8], options: &Options) -> Result<Vec<u8>> {
        self.kept.take_if(|kept| kept.limits != options.limits);
        self.compile_any(input, options).map_err(|error| error.in_source(options.source_name.as_deref()))
    }

    fn compile_any(&mut self, input: &[u8], options: &Options) -> Result<Vec<u8>> {
        options.limits.check_input_bytes(input.len() as u64)?;
        if container::is_container(input) {
            return self.recompile(Unit::of_container(None, input, options)?, options);
        }
        let explain = |error| foreign::explain(error, input, options.language.is_none());
        match language::of(input, options)? {
            Language::Llvm => self.compile_llvm(input, options).map_err(explain),
            #[cfg(feature = "hlsl")]
            Language::Hlsl => self.compile_hlsl(input, options, hlsl::no_file).or_first_error(),
            #[cfg(feature = "naga-31")]
            Language::Wgsl => self.compile_wgsl(input, options).map_err(explain),
            #[cfg(not(feature = "naga-31"))]
            Language::Wgsl => Err(crate::diagnostic::table::WithoutNaga {}.into()),
            #[cfg(feature = "spirv")]
            Language::SpirV => self.compile_spirv(input, options),
            #[cfg(not(feature = "spirv"))]
            Language::SpirV => Err(crate::diagnostic::table::WithoutSpirV {}.into()),
        }
    }

    /// Adds all bindings of WGSL or SPIR-V to wgpu's layout. The other languages have none.
    #[cfg_attr(not(feature = "spirv"), expect(unused_variables, reason = "no such language is left"))]
    pub(crate) fn add_to_wgpu_layout(
        &mut self,
        input: &[u8],
        options: &Options,
        layout: &mut WgpuLayout,
    ) -> Result<()> {
        options.limits.check_input_bytes(input.len() as u64)?;
        match options.language {
            #[cfg(feature = "naga-31")]
            Some(Language::Wgsl) => self.add_wgsl_to_layout(input, options, layout),
            #[cfg(feature = "spirv")]
            Some(Language::SpirV) => Self::add_spirv_to_layout(input, options, layout),
            _ => Ok(()),
        }
    }

    /// For dixel's own benchmark, and no part of the API: `observer` hears the name of each phase as it ends.
    #[doc(hidden)]
    pub fn observe_phases(&mut self, observer: fn(&'static str)) {
        self.observer = Some(observer);
    }

    /// For the command's `DIXEL_DUMP`, and no part of the API: the names of the steps that a shader's IR takes.
    #[doc(hidden)]
    pub fn ir_steps() -> impl Iterator<Item = &'static str> {
        shader::Pass::ALL.iter().map(|pass| pass.name())
    }

    /// No part of the API either: `observer` gets the IR as text after those of [`Self::ir_steps`] that are in `steps`.
    #[doc(hidden)]
    pub fn observe_ir(&mut self, steps: &[&str], observer: fn(&str)) {
        let passes = shader::Pass::ALL.iter().copied().filter(|pass| steps.contains(&pass.name()));
        self.dump = shader::Dump::new(passes.collect(), observer);
    }

    fn end_phase(&self, name: &'static str) {
        self.observer.inspect(|observer| observer(name));
    }

    fn spare_module(&mut self) -> Module {
        self.spare_modules.pop().unwrap_or_default()
    }

    /// The buffers of a large module would take long to clear, and hold much memory.
    fn keep_for_reuse(&mut self, module: Module) {
        const MOST_ITEMS: usize = 1 << 14;
        if self.spare_modules.len() < 2 && module.items() < MOST_ITEMS {
            self.spare_modules.push(module);
        }
    }

    /// Everything after a front end. An error may be placed at an origin, which only the front end can read.
    fn finish(&mut self, translation: Translation, options: &Options, provenance: Provenance) -> Result<Vec<u8>> {
        if let Some(mut detour) = self.detour.take() {
            let outcome = detour.follow(self, translation, options, provenance);
            self.detour = Some(detour);
            return outcome;
        }
        let Translation { shader, mut program, root_signature, needs_validation } = translation;
        self.end_phase("build");
        let legal = shader::finish(shader, &mut program, &mut self.dump)?;
        self.end_phase("optimise");
        self.write(Legalised { legal, program, root_signature, needs_validation }, options, provenance)
    }

    pub(crate) fn write(&mut self, shader: Legalised, options: &Options, provenance: Provenance) -> Result<Vec<u8>> {
        let Legalised { legal, mut program, root_signature, needs_validation } = shader;
        let mut trace = (options.debug_info || needs_validation).then(Trace::default);
        let mut module = self.spare_module();
        let stat = (!options.omit_reflection).then_some(&mut self.reflection_bitcode);
        let analysis = emit::write(legal, provenance, &mut module, &mut program, trace.as_mut(), stat)?;
        let traced = trace.as_ref().filter(|_| options.debug_info);
        let debug_bitcode =
            traced.map(|trace| with_debug_info(module.clone(), trace, provenance, options)).transpose()?;
        if options.strip_resource_names {
            emit::strip_resource_names(&mut module, &program)?;
        }
        self.bitcode.write(&module)?;
        let extras = Extras {
            reflection_bitcode: (!options.omit_reflection).then_some(&self.reflection_bitcode.bytes),
            debug_bitcode: debug_bitcode.as_deref(),
            root_signature: root_signature.as_ref(),
            debug_name: options.debug_name.as_deref(),
            ..Extras::default()
        };
        let container = container::package(&module, &program, &analysis, &self.bitcode.bytes, extras)?;
        // No validator takes a library that is only for linking.
        if let Some(trace) = trace.filter(|_| needs_validation && program.target.validator != ValidatorVersion::NONE) {
            refuse_invalid(&module, &program, &analysis, &trace)?;
        }
        self.keep_for_reuse(module);
        self.end_phase("write");
        Ok(container)
    }
}

/// A [`Translation`] that is ready to be written.
pub(crate) struct Legalised {
    pub legal: shader::Legal,
    pub program: Program,
    pub root_signature: Option<RootSignature>,
    pub needs_validation: bool,
}

/// Places the validator's first error at the origin of its instruction or function.
fn refuse_invalid(module: &Module, program: &Program, analysis: &Analysis, trace: &Trace) -> Result<()> {
    let Some(finding) = validate::first_error(module, program, analysis)? else { return Ok(()) };
    let origin = finding.function.as_ref().and_then(|name| trace.origin(module, name, finding.position));
    let error = InvalidOutput { rule: finding.diagnostic.code(), message: finding.diagnostic.message().to_owned() };
    Err(error.at(origin.map_or(Place::Nowhere, Place::from)))
}

/// Compiles for the profile's model. Without one, it tries one model after another for as long as the model is at fault.
fn at_lowest_model(
    stage: Stage,
    options: &Options,
    mut compile: impl FnMut(Target) -> Result<Vec<u8>>,
) -> Result<Vec<u8>> {
    let (mut model, last) = match options.profile {
        Some(Profile::Shader(_, model)) => (model, model),
        _ => (stage.since(), ShaderModel::LATEST),
    };
    loop {
        match compile(Target::new(stage, model, options.validator_version)?) {
            Err(error) if model < last && error.code().starts_with("model.") => model.minor += 1,
            outcome => return outcome,
        }
    }
}

#[cfg_attr(not(feature = "hlsl"), expect(unused_variables, reason = "only HLSL records its arguments"))]
fn with_debug_info(mut module: Module, trace: &Trace, provenance: Provenance, options: &Options) -> Result<Vec<u8>> {
    emit::add_debug_info(&mut module, trace, provenance)?;
    #[cfg(feature = "hlsl")]
    if !options.hlsl.arguments.is_empty() {
        emit::record_arguments(&mut module, &options.hlsl);
    }
    bitcode::write(&module)
}
