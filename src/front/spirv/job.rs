//! A module with the caller's options applied: its entry points, specialization constants, registers and neighbours.

use hashbrown::HashMap;

use super::context::{Context, Shared};
use super::interface::{Elements, Interface};
use super::modes::Modes;
use super::{capability, constant, debug, resource, stage, unsupported};
use crate::diagnostic::table::BadNeighbour;
use crate::diagnostic::{Diagnostic, Result};
use crate::front::Translation;
use crate::front::common::bindings::{self, Conventions};
use crate::front::common::entry::{self, Candidate};
use crate::options::{Bindings, Flip, Language, Options, WgpuLayout};
use crate::shader::DebugTable;
use crate::spirv::grammar::ExecutionModel;
use crate::spirv::{EntryPoint, Flags, Module, origin};
use crate::target::{Profile, ShaderModel, Stage, Target};

/// What a stage must know of the one before or after it.
pub(super) struct Neighbour {
    pub elements: Elements,
    pub modes: Modes,
}

pub(crate) struct Job<'a> {
    pub(super) module: &'a Module,
    pub(super) options: &'a Options,
    /// One, or the ray tracing shaders of a library.
    entries: Vec<&'a EntryPoint>,
    /// That of the container.
    pub stage: Stage,
    pub(super) conventions: Conventions,
    /// By the specialization id.
    pub(super) overrides: HashMap<u32, f64>,
    pub(super) previous: Option<Neighbour>,
    pub(super) next: Option<Neighbour>,
    /// Whether outputs take the slow way that suits any mesh, geometry or tessellation control shader.
    pub(super) stages_outputs: bool,
}

impl<'a> Job<'a> {
    pub(crate) fn new(module: &'a Module, options: &'a Options) -> Result<Self> {
        let mut job = Self::plain(module, options, choose_entries(module, options)?)?;
        job.overrides = constant::overrides(module, &options.overrides)?;
        let declared = || job.inspect(resource::list_for_wgpu);
        job.conventions = Conventions::new(options, Language::SpirV, declared)?;
        let stages = module.entry_points.iter().filter_map(|entry| stage_of(entry).ok());
        if options.bindings == (Bindings::Wgpu { layout: None }) && entry::lacks_stages(job.stage, stages) {
            bindings::check_part_of_pipeline(&job.inspect(resource::list_for_wgpu)?)?;
        }
        let pipeline = &options.pipeline;
        // Godot mirrors in its vertex shaders alone.
        if options.bindings == Bindings::Godot && job.stage != Stage::Vertex {
            job.conventions.flip_y = pipeline.flip_y.unwrap_or(Flip::Never);
        }
        if let Some(name) = options.fragment_entry.as_deref() {
            let fragment = find(module, Some(name), Some(Stage::Pixel))?;
            job.next = (job.stage == Stage::Vertex).then(|| job.neighbour(module, fragment)).transpose()?;
        }
        if let Some(bytes) = &pipeline.previous_stage {
            job.previous = Some(job.read_neighbour(bytes, "previous", |other| follows(other, job.stage))?);
        }
        if let Some(bytes) = &pipeline.next_stage {
            job.next = Some(job.read_neighbour(bytes, "next", |other| follows(job.stage, other))?);
        }
        if job.stage == Stage::Hull {
            job.stages_outputs = job.inspect(stage::needs_all_invocations)?;
        }
        Ok(job)
    }

    /// Adds all bindings of a module to wgpu's layout.
    pub(crate) fn add_to_layout(module: &Module, options: &Options, layout: &mut WgpuLayout) -> Result<()> {
        let mut job = Job::plain(module, options, choose_entries(module, options)?)?;
        job.overrides = constant::overrides(module, &options.overrides)?;
        bindings::add_to_layout(layout, &job.inspect(resource::list_for_wgpu)?)
    }

    /// The stage before, if it decides the inputs. A pipeline links its stages itself, and takes only the modes.
    pub(super) fn giver(&self) -> Option<&Neighbour> {
        self.previous.as_ref().filter(|_| self.options.stage_in_pipeline.is_none())
    }

    /// Without the conventions and the neighbours of the options.
    fn plain(module: &'a Module, options: &'a Options, entries: Vec<&'a EntryPoint>) -> Result<Self> {
        capability::check(module)?;
        let stage = stage_of(entries[0])?;
        Ok(Self {
            module,
            options,
            entries,
            stage: if stage.is_ray_tracing() { Stage::Library } else { stage },
            conventions: Conventions::plain(options),
            overrides: HashMap::new(),
            previous: None,
            next: None,
            stages_outputs: false,
        })
    }

    fn read_neighbour(&self, bytes: &[u8], which: &'static str, fits: impl Fn(Stage) -> bool) -> Result<Neighbour> {
        let refuse = |cause: String| Diagnostic::from(BadNeighbour { which, cause });
        self.options.limits.check_input_bytes(bytes.len() as u64)?;
        let module = Module::read(bytes).map_err(|error| refuse(error.message().to_owned()))?;
        let mut fitting = module.entry_points.iter().filter(|entry| stage_of(entry).is_ok_and(&fits));
        match (fitting.next(), fitting.next()) {
            (Some(entry), None) => self.neighbour(&module, entry).map_err(|error| refuse(error.message().to_owned())),
            (Some(_), Some(_)) => Err(refuse("several of its entry points could be meant".to_owned())),
            (None, _) => Err(refuse(format!("it has no entry point that can stand there for a {} shader", self.stage))),
        }
    }

    /// A pipeline gives its stages the same specialization constants.
    fn neighbour(&self, module: &Module, entry: &EntryPoint) -> Result<Neighbour> {
        let plain = Job::plain(module, self.options, vec![entry])?;
        let job = Job { conventions: self.conventions.clone(), overrides: self.overrides.clone(), ..plain };
        job.inspect(|cx, entry| {
            let (uses, _) = module.reach(entry.function, &self.options.limits)?;
            let Interface { elements, modes, .. } = Interface::new(cx, entry, &uses)?;
            Ok(Neighbour { elements, modes })
        })
    }

    /// Gives `look` the types and constants of the module, in a function that is then dropped.
    fn inspect<T>(&self, look: impl FnOnce(&mut Context, &EntryPoint) -> Result<T>) -> Result<T> {
        let entry = self.entries[0];
        let mut translation =
            Translation::new(Target::new(self.stage, ShaderModel::LATEST, None)?, self.options.limits);
        let header = translation.add_entry(&entry.name, stage_of(entry)?, [0; 3], origin(entry.at));
        let mut shared = Shared::new(self);
        look(&mut Context::new(self, &mut shared, &mut translation.shader, header, 0)?, entry)
    }

    /// The table is there if the options ask for debug info. Origins are then its sites.
    pub(crate) fn translate(&self, target: Target) -> Result<(Translation, Option<DebugTable>)> {
        let mut translation = Translation::new(target, self.options.limits);
        translation.shader.native_16_bit = target.has_model(2);
        // naga's HLSL marks what may differ, whatever the module says.
        let trusts_marks = self.options.bindings != Bindings::Naga && !self.options.bindings.is_wgpu();
        translation.shader.marks_non_uniform = trusts_marks && !self.module.all_flags.contains(Flags::NON_UNIFORM);
        // SDL's programs count the resources that a shader declares.
        translation.shader.keeps_unused = self.options.bindings == Bindings::Sdl;
        translation.shader.is_in_pipeline = self.options.stage_in_pipeline.is_some();
        let mut shared = Shared::new(self);
        for entry in &self.entries {
            stage::add(self, &mut shared, &mut translation, entry).map_err(|error| error.or_at(origin(entry.at)))?;
        }
        translation.needs_validation = shared.needs_validation;
        Ok((translation, shared.debug.map(debug::Recorder::finish)))
    }

    /// Whether a shader that was refused with `error` may compile with its outputs staged. If so, they are from now on.
    pub(crate) fn stage_outputs_after(&mut self, error: &Diagnostic) -> bool {
        let helps = matches!(self.stage, Stage::Mesh | Stage::Geometry)
            && matches!(error.code(), "stage.mesh-call" | "stage.unwritten");
        helps && !std::mem::replace(&mut self.stages_outputs, true)
    }
}

pub(super) fn stage_of(entry: &EntryPoint) -> Result<Stage> {
    Ok(match entry.model {
        ExecutionModel::Vertex => Stage::Vertex,
        ExecutionModel::TessellationControl => Stage::Hull,
        ExecutionModel::TessellationEvaluation => Stage::Domain,
        ExecutionModel::Geometry => Stage::Geometry,
        ExecutionModel::Fragment => Stage::Pixel,
        ExecutionModel::GLCompute => Stage::Compute,
        ExecutionModel::TaskEXT => Stage::Amplification,
        ExecutionModel::MeshEXT => Stage::Mesh,
        ExecutionModel::RayGenerationKHR => Stage::RayGeneration,
        ExecutionModel::IntersectionKHR => Stage::Intersection,
        ExecutionModel::AnyHitKHR => Stage::AnyHit,
        ExecutionModel::ClosestHitKHR => Stage::ClosestHit,
        ExecutionModel::MissKHR => Stage::Miss,
        ExecutionModel::CallableKHR => Stage::Callable,
        other => return Err(unsupported(format_args!("the execution model `{other:?}`")).or_at(origin(entry.at))),
    })
}

/// Whether `later` can come right after `earlier` in a pipeline.
fn follows(earlier: Stage, later: Stage) -> bool {
    use Stage::*;
    matches!(
        (earlier, later),
        (Vertex, Hull) | (Hull, Domain) | (Vertex | Domain, Geometry) | (Vertex | Domain | Geometry | Mesh, Pixel)
    )
}

fn find<'m>(module: &'m Module, name: Option<&str>, stage: Option<Stage>) -> Result<&'m EntryPoint> {
    let candidates =
        module.entry_points.iter().map(|entry| Candidate { name: &entry.name, stage: stage_of(entry).ok() });
    entry::find(candidates, name, stage).map(|position| &module.entry_points[position])
}

/// Without a name, a library has all ray tracing shaders of the module.
fn choose_entries<'m>(module: &'m Module, options: &Options) -> Result<Vec<&'m EntryPoint>> {
    let is_for_rays = |entry: &EntryPoint| stage_of(entry).is_ok_and(Stage::is_ray_tracing);
    let stage = match options.profile {
        Some(Profile::Shader(stage, _)) => Some(stage),
        Some(Profile::RootSignature(_)) => return Err(unsupported("a root signature from SPIR-V")),
        None => options.stage_in_pipeline,
    };
    let name = options.entry.as_deref();
    let is_library = stage.map_or_else(|| module.entry_points.iter().all(is_for_rays), |stage| stage == Stage::Library);
    let is_exported =
        |entry: &&EntryPoint| is_library && is_for_rays(entry) && name.is_none_or(|name| name == entry.name);
    let exported: Vec<_> = module.entry_points.iter().filter(is_exported).collect();
    if exported.is_empty() {
        return Ok(vec![find(module, name, stage)?]);
    }
    let mut names = hashbrown::HashSet::new();
    match exported.iter().find(|entry| !names.insert(&entry.name)) {
        Some(entry) => Err(unsupported(format_args!("a library with two shaders named {:?}", entry.name))),
        None => Ok(exported),
    }
}
