//! DXIL as input: the same walk as for any LLVM IR, over the module that `link` has made.
//!
//! The interface is given, not derived: entry points keep their signatures and properties, and resources their
//! registers. `operation` builds the calls of `dx.op.*`, and `resources` makes their handles tokens again.

pub(super) mod operation;
pub(super) mod resources;

use hashbrown::{HashMap, HashSet};

pub(crate) use self::resources::NOWHERE;
use self::resources::Tables;
use super::callee::{Callee, Callees};
use super::denormals::DenormalModes;
use super::exposed::{Parameter, Pointee};
use super::lower::{Context, Shared};
use super::walk::{State, Walk};
use super::{Input, entry};
use crate::container::RootSignature;
use crate::diagnostic::table::{ExportCollision, NeedsModel};
use crate::diagnostic::{Limits, Origin, Result};
use crate::dxil::{Entry, HELPER_LANES_ATTRIBUTE, ShaderFlags, SignatureKind, WaveSize};
use crate::front::Translation;
use crate::link::{Linked, Root, readable};
use crate::llvm::inlining::Origins;
use crate::llvm::{DataLayout, FunctionId};
use crate::options::Options;
use crate::shader::{Builder, FloatMode, Header, Payload, PrototypeId, Shader};
use crate::target::Stage;

/// Errors, and the instructions of the result, have their places in `origins`.
pub(crate) fn translate(linked: &Linked, options: &Options, origins: &mut Origins) -> Result<Translation> {
    let module = &linked.module;
    let mut translation = Translation::new(linked.program.target, options.limits);
    translation.program = linked.program.clone();
    // Inlining and another model can break rules that the input kept.
    translation.needs_validation = true;
    let shader = &mut translation.shader;
    shader.native_16_bit = linked.program.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION);
    shader.minimum_precision = !shader.native_16_bit;
    shader.marks_non_uniform = true;

    let layout = DataLayout::new(module)?;
    let tables = Tables::new(linked, options, shader)?;
    let callees = sized_callees(linked, &options.limits)?;
    let shares_variables = linked.roots.iter().any(|root| root.entry.is_none() || calls_constructors(&callees, root));
    let dxil = Some(&tables);
    let survey = &super::Survey::default();
    let input =
        Input { module, layout: &layout, callees: &callees, survey, options, shares_variables, is_hlsl: true, dxil };
    let mut shared = Shared::new(input, true)?;
    tables.objects(module).for_each(|(ty, token)| shared.types.hold_as_token(ty, token));
    let state = State::new(input, origins);
    let denormals = DenormalModes::new(module)?;
    let mut translator = Translator {
        input,
        state,
        shared,
        translation,
        denormals,
        constructors: HashMap::new(),
        patch_constant_functions: HashMap::new(),
    };

    let declared = linked.roots.iter().map(|root| translator.declare(root.function, &root.name));
    let declared = declared.collect::<Result<Vec<_>>>()?;
    if shares_variables {
        translator.add_constructors(&linked.constructors)?;
    }
    for (root, declared) in linked.roots.iter().zip(&declared) {
        translator.add(root, declared)?;
    }
    let Translator { mut translation, mut state, .. } = translator;
    for (ty, accesses) in linked.payloads.iter().filter(|_| linked.program.target.has_validator(6)) {
        let ty = state.exposer.ty(&mut translation.shader, Pointee::Type(*ty))?;
        translation.shader.payloads.push(Payload { ty, accesses: accesses.clone() });
    }
    check_symbols(&translation.shader).map(|()| translation)
}

/// A new name for an export may be that of an import, or of a variable.
fn check_symbols(shader: &Shader) -> Result<()> {
    let functions = shader.prototypes.items().iter().map(|prototype| &prototype.name);
    let variables = shader.slots.items().iter().filter_map(|slot| slot.exported_as.as_ref());
    let mut seen = HashSet::new();
    let repeated = functions.chain(variables).find(|&symbol| !seen.insert(symbol));
    repeated.map_or(Ok(()), |symbol| Err(ExportCollision { name: readable(symbol) }.into()))
}

/// Sizes all that is walked. In a library, that decides which calls of its own functions stay calls.
fn sized_callees<'a>(linked: &'a Linked, limits: &Limits) -> Result<Callees<'a>> {
    let mut callees = Callees::new(&linked.module);
    if linked.program.is_library() {
        let exports = linked.roots.iter().filter(|root| root.entry.is_none()).map(|root| root.function);
        exports.chain(linked.constructors.iter().copied()).for_each(|function| callees.offer(function));
    }
    let mut total = 0;
    for &constructor in &linked.constructors {
        total += callees.size(constructor, limits)?;
    }
    for root in &linked.roots {
        let patch = root.entry.as_ref().and_then(|entry| entry.tessellation.patch_constant_function);
        let inlined = if calls_constructors(&callees, root) { &[][..] } else { &root.constructors };
        for function in [root.function].into_iter().chain(patch) {
            total += callees.size(function, limits)?;
            total += inlined.iter().map(|&constructor| callees.known_size(constructor) as u64).sum::<u64>();
            limits.check_instructions(total)?;
        }
    }
    Ok(callees)
}

/// Whether an entry point calls the initialisers that it must run, since one is too large to be copied into each.
fn calls_constructors(callees: &Callees, root: &Root) -> bool {
    root.constructors.iter().any(|&constructor| callees.kind(constructor) == Callee::External)
}

struct Translator<'a> {
    input: Input<'a>,
    state: State<'a>,
    shared: Shared<'a>,
    translation: Translation,
    denormals: DenormalModes,
    /// The initialisers that are functions of the output.
    constructors: HashMap<FunctionId, PrototypeId>,
    patch_constant_functions: HashMap<FunctionId, PrototypeId>,
}

/// A function of the output that has no body yet.
struct Declared {
    function: FunctionId,
    prototype: PrototypeId,
    parameters: Vec<Parameter>,
    origin: Origin,
}

impl Translator<'_> {
    fn declare(&mut self, function: FunctionId, name: &[u8]) -> Result<Declared> {
        let original = &self.input.module[function];
        let origin = self.state.origins.add(self.input.module, function, None);
        let parameters = self.state.exposer.parameters(original, |_| None).map_err(|error| error.or_at(origin))?;
        let shader = &mut self.translation.shader;
        let prototype =
            self.state.exposer.declare(shader, original, &parameters).map_err(|error| error.or_at(origin))?;
        shader.prototypes[prototype].name = name.into();
        self.state.call_as(function, prototype, &parameters);
        Ok(Declared { function, prototype, parameters, origin })
    }

    /// Keeps the initialisers as functions, for whoever links the output and calls its exports.
    fn add_constructors(&mut self, constructors: &[FunctionId]) -> Result<()> {
        for (number, &function) in constructors.iter().enumerate() {
            let declared = self.declare(function, format!("_GLOBAL__sub_I_{number}").as_bytes())?;
            self.translation.shader.constructors.push(declared.prototype);
            self.constructors.insert(function, declared.prototype);
            self.build(&declared, Stage::Library, [0; 3], None)?;
        }
        Ok(())
    }

    fn add(&mut self, root: &Root, declared: &Declared) -> Result<()> {
        let Some(entry) = &root.entry else { return self.build(declared, Stage::Library, [0; 3], None) };
        self.add_entry(entry.clone())?;
        self.build(declared, entry.stage, entry.threads, Some(root))?;
        let Some(function) = entry.tessellation.patch_constant_function else { return Ok(()) };
        if let Some(&shared) = self.patch_constant_functions.get(&function) {
            self.translation.use_patch_constant_function(shared);
            return Ok(());
        }
        let module = self.input.module;
        let declared = self.declare(function, &module[module[function].header.name])?;
        self.patch_constant_functions.insert(function, declared.prototype);
        self.translation.use_patch_constant_function(declared.prototype);
        self.build(&declared, Stage::Hull, [0; 3], Some(root))
    }

    fn add_entry(&mut self, mut entry: Entry) -> Result<()> {
        let program = &mut self.translation.program;
        if let Some(WaveSize { min, max, preferred }) = entry.wave_size {
            entry.wave_size = Some(entry::checked_wave_size([min, max, preferred], program.target)?);
        }
        if !program.is_library() {
            let root_signature = Some(std::mem::take(&mut entry.root_signature)).filter(|bytes| !bytes.is_empty());
            self.translation.root_signature = root_signature.as_deref().map(RootSignature::read).transpose()?;
            // These follow from the code that is left.
            for &kind in SignatureKind::ALL {
                for element in &mut entry.signatures[kind] {
                    element.usage_mask = 0;
                    element.dynamic_mask = 0;
                }
            }
        }
        program.entries.push(entry);
        Ok(())
    }

    /// `entry` is the entry point that the function belongs to, whose initialisers it runs first.
    fn build(&mut self, declared: &Declared, stage: Stage, threads: [u32; 3], entry: Option<&Root>) -> Result<()> {
        let Input { module, callees, .. } = self.input;
        let Declared { function, prototype, ref parameters, origin } = *declared;
        let target = self.translation.program.target;
        let attributes = module.attributes.get(module[function].attributes).function;
        let waves_include_helpers = module.text_attribute(attributes, HELPER_LANES_ATTRIBUTE).is_some();
        if waves_include_helpers && !target.has_model(7) {
            let what = "including helper lanes in wave operations".to_owned();
            return Err(NeedsModel { what, model: target.model.to_string(), needed: "6.7".to_owned() }.into());
        }
        let denormals = self.denormals.of(module, callees, function, target).map_err(|error| error.moved_to(origin))?;
        let floats = FloatMode { denormals, is_invariant: false };
        let header = Header { prototype, stage, threads, floats, waves_include_helpers, origin };
        let mut b = Builder::new(&mut self.translation.shader, header, 2 * callees.known_size(function));
        let mut constructors = entry.map_or(&[][..], |root| &root.constructors);
        if entry.is_some_and(|root| calls_constructors(callees, root)) {
            for constructor in std::mem::take(&mut constructors) {
                b.call(self.constructors[constructor], &[]);
            }
        }
        let cx = Context::new(b, self.input, &mut self.shared, None);
        Walk::new(cx, &mut self.state, function)?.run(parameters, constructors, None)
    }
}
