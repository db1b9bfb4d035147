//! The front end for LLVM IR: turns a verified module into a shader or a library, with every call inlined.
//!
//! This file decides what the output offers. `walk` goes through each of those functions, and `lower` builds
//! their instructions.

mod callee;
mod constructors;
mod denormals;
pub(crate) mod dxil;
mod entry;
mod exposed;
mod handle_type;
mod intrinsic;
mod lower;
mod metadata;
mod operator;
mod plan;
mod reflection;
mod root_signature;
mod row_layout;
mod settings;
mod shape;
mod signature;
mod survey;
mod walk;

use self::callee::Callees;
use self::constructors::{Parts, Slice, Source};
use self::denormals::DenormalModes;
use self::entry::Root;
pub(crate) use self::entry::{entry_points, has_several};
use self::lower::stage_io::StageIo;
use self::lower::{Context, Shared, constant_buffer};
use self::root_signature::RootSignatures;
use self::signature::Interface;
pub(crate) use self::survey::Survey;
use self::walk::{State, Walk};
use super::Translation;
use crate::container::RootSignature;
use crate::diagnostic::table::{NoRootSignature, ReservedName};
use crate::diagnostic::{Limits, Result};
use crate::dxil::{Entry, ShaderFlags};
use crate::llvm::inlining::Origins;
use crate::llvm::{DataLayout, FunctionId, Module, excerpt};
use crate::options::Options;
use crate::shader::{Builder, FloatMode, Header};
use crate::target::{Profile, ShaderModel, Stage, Target};

/// What a module's profile asks for.
pub(crate) enum Output {
    Shader(Box<Translation>),
    RootSignature(RootSignature),
}

/// What translating a module only reads.
#[derive(Clone, Copy)]
struct Input<'a> {
    module: &'a Module,
    layout: &'a DataLayout,
    callees: &'a Callees<'a>,
    survey: &'a Survey,
    options: &'a Options,
    /// Whether private variables outlive a function: an export's caller and an external callee may use them.
    shares_variables: bool,
    /// Whether the module is DXIL, or Clang made it from HLSL. The rules of HLSL then hold where LLVM IR cannot state them.
    is_hlsl: bool,
    /// Set for a module of DXIL.
    dxil: Option<&'a dxil::resources::Tables>,
}

/// Errors, and the instructions of the result, have their places in `origins`.
pub(crate) fn translate(module: &Module, survey: &Survey, options: &Options, origins: &mut Origins) -> Result<Output> {
    let mut root_signatures = RootSignatures::new(module, survey, options.limits)?;
    match settings::profile(module, options)? {
        Profile::Shader(stage, model) => {
            translate_shader(module, survey, options, stage, model, root_signatures, origins)
                .map(Box::new)
                .map(Output::Shader)
        }
        Profile::RootSignature(version) => {
            let signature = root_signatures.alone()?.ok_or(NoRootSignature {})?;
            Ok(Output::RootSignature(root_signature::in_version(signature, version)))
        }
    }
}

fn translate_shader(
    module: &Module,
    survey: &Survey,
    options: &Options,
    stage: Stage,
    model: ShaderModel,
    root_signatures: RootSignatures,
    origins: &mut Origins,
) -> Result<Translation> {
    let validator = settings::validator_version(module, options)?;
    Target::new(stage, model, validator)?;
    let (roots, stage) = entry::roots(module, survey, stage, options)?;
    let target = Target::new(stage, model, validator)?;
    let layout = survey.layout.get(|| DataLayout::new(module))?;
    let shares_variables = roots.iter().any(|root| root.stage == Stage::Library);
    let mut callees = Callees::resume(module, survey.callees.take());
    let members = survey.buffer_members.get(|| constant_buffer::members(module, layout))?;
    let starts = starts(module, survey, &mut callees, members, &roots, shares_variables, &options.limits)?;

    let mut translation = Translation::new(target, options.limits);
    let flags = settings::flags(module);
    translation.shader.native_16_bit = flags.contains(ShaderFlags::NATIVE_LOW_PRECISION) && target.has_model(2);
    let is_hlsl = settings::is_hlsl(module);
    translation.shader.marks_non_uniform = is_hlsl;
    let input = Input { module, layout, callees: &callees, survey, options, shares_variables, is_hlsl, dxil: None };
    let mut translator = Translator {
        input,
        state: State::new(input, origins),
        shared: Shared::new(input, translation.shader.native_16_bit)?,
        translation,
        denormals: survey.denormals.get(|| DenormalModes::new(module))?,
        root_signatures,
        interfaces: Vec::new(),
    };
    for (&root, start) in roots.iter().zip(&starts) {
        translator.add(root, start).map_err(|error| error.or_at(module[root.function].header.span))?;
    }
    let translation = translator.finish(flags)?;
    survey.callees.set(Some(callees.into_tables()));
    Ok(translation)
}

/// What runs before the code of one function of the output.
struct Start<'a> {
    constructors: &'a [FunctionId],
    /// What it needs of those, and of the constructors that it calls itself. Without a slice, they run whole.
    slice: Option<Slice<'a>>,
    /// The instructions of the function, with all that inlined.
    size: u64,
}

/// One for each root. Refuses recursion, and a sum of instructions past the limit.
fn starts<'a>(
    module: &'a Module,
    survey: &'a Survey,
    callees: &mut Callees,
    members: &constant_buffer::Members,
    roots: &[Root],
    shares_variables: bool,
    limits: &Limits,
) -> Result<Vec<Start<'a>>> {
    let all = survey.constructors.get_or_init(|| module.constructors());
    if callees.is_new() {
        // The parts may be known already, but their walk needs the plans too.
        all.iter().try_for_each(|&constructor| callees.size(constructor, limits).map(drop))?;
    }
    let parts = survey.constructor_parts.get(|| Parts::new(module, all, callees, members, limits))?;
    let mut starts = Vec::with_capacity(roots.len());
    let mut total = 0;
    for &root in roots {
        let constructors = constructors_of(module, all, root);
        let mut size = callees.size(root.function, limits)?;
        // The first function of a library declares the resources, in the order of the constructors.
        let parts = parts.as_ref().filter(|_| roots.len() == 1 || !starts.is_empty());
        let slice =
            parts.map(|parts| parts.slice(Source { module, callees, members }, root.function, shares_variables));
        if let Some(slice) = &slice {
            size = slice.size_of_caller(Source { module, callees, members }, root.function);
            size += if constructors.is_empty() { 0 } else { slice.size() };
        } else {
            size += constructors.iter().map(|&constructor| callees.size(constructor, limits)).sum::<Result<u64>>()?;
        }
        total += size;
        limits.check_instructions(total)?;
        starts.push(Start { constructors, slice, size });
    }
    Ok(starts)
}

struct Translator<'a> {
    input: Input<'a>,
    state: State<'a>,
    shared: Shared<'a>,
    translation: Translation,
    denormals: &'a DenormalModes,
    root_signatures: RootSignatures<'a>,
    /// Each with the position of its entry point.
    interfaces: Vec<(usize, Interface)>,
}

impl Translator<'_> {
    fn add(&mut self, root: Root, start: &Start) -> Result<()> {
        let Input { module, options, callees, survey, .. } = self.input;
        let function = &module[root.function];
        let target = self.translation.program.target;
        let name = &module[function.header.name];
        if name.starts_with(b"dx.") || name.starts_with(b"llvm.") || name.is_empty() || name.contains(&0) {
            return Err(ReservedName { name: excerpt(name) }.into());
        }
        let entry =
            (root.stage != Stage::Library).then(|| entry::describe(module, root, target, options)).transpose()?;
        let parameters = match root.stage {
            Stage::Compute => Vec::new(),
            _ => self.state.exposer.parameters(function, |_| None)?,
        };
        entry::check_signature(module, root, &parameters)?;
        let prototype = self.state.exposer.declare(&mut self.translation.shader, function, &parameters)?;
        let origin = self.state.origins.add(module, root.function, None);
        let threads = entry.as_ref().map_or([0; 3], |entry| entry.threads);
        let denormals = self.denormals.of(module, callees, root.function, target)?;
        let floats = FloatMode { denormals, is_invariant: false };
        let header = Header { prototype, stage: root.stage, threads, floats, waves_include_helpers: false, origin };

        let signature = signature::declared(module, survey, root.function)?;
        let mut interface = matches!(root.stage, Stage::Vertex | Stage::Pixel)
            .then(|| Interface::new(root.stage, target.model, signature, options))
            .transpose()?;
        let builder = Builder::new(&mut self.translation.shader, header, 2 * start.size as usize);
        let io = interface.as_mut().map(|interface| StageIo::new(self.input, root.function, interface)).transpose()?;
        let cx = Context::new(builder, self.input, &mut self.shared, io);
        Walk::new(cx, &mut self.state, root.function)?.run(&parameters, start.constructors, start.slice.as_ref())?;
        self.interfaces.extend(interface.map(|interface| (self.translation.program.entries.len(), interface)));
        entry.map_or(Ok(()), |entry| self.add_entry(root, entry))
    }

    fn add_entry(&mut self, root: Root, mut entry: Entry) -> Result<()> {
        match self.root_signatures.of(Some(root.function))? {
            Some(signature) if self.translation.program.is_library() => {
                signature.check()?;
                signature.write(&mut entry.root_signature);
            }
            signature => self.translation.root_signature = signature,
        }
        self.translation.program.entries.push(entry);
        Ok(())
    }

    fn finish(mut self, flags: ShaderFlags) -> Result<Translation> {
        let Translation { shader, program, needs_validation, .. } = &mut self.translation;
        shader.native_16_bit |= self.shared.types.has_half();
        shader.native_16_bit |= self.interfaces.iter().any(|(_, interface)| interface.names_16_bit_type());
        program.flags = flags;
        program.resources_may_alias = settings::resources_may_alias(self.input.module);
        *needs_validation = self.shared.needs_validation || program.target.stage != Stage::Compute;
        for (entry, interface) in self.interfaces {
            program.entries[entry].signatures = interface.finish(shader.native_16_bit)?;
        }
        self.state.put_back(self.input);
        Ok(self.translation)
    }
}

/// Clang makes the entry points of a library call the constructors themselves.
fn constructors_of<'c>(module: &Module, constructors: &'c [FunctionId], root: Root) -> &'c [FunctionId] {
    if root.stage != Stage::Library && module[module.triple].ends_with(b"-library") { &[] } else { constructors }
}
