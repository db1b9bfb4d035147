//! What each stage does before and after its function, and what its entry point declares.

mod mesh;
mod tessellation;

pub(super) use mesh::{primitive, set_mesh_counts, write_indices};
pub(super) use tessellation::needs_all_invocations;

use super::context::{Context, Shared};
use super::interface::{self, Interface};
use super::job::{Job, stage_of};
use super::walk::{self, Stop};
use super::{debug, invalid, ray, resource, variable};
use crate::diagnostic::Result;
use crate::diagnostic::table::{NeedsModel, ReservedName};
use crate::dxil::limits::STREAMS;
use crate::dxil::{Denormals, Entry, Geometry, SignatureKind};
use crate::front::Translation;
use crate::front::common::stage::geometry;
use crate::shader::{Header, Home, Values};
use crate::spirv::grammar::StorageClass;
use crate::spirv::{EntryPoint, Flags, Instruction, Opcode, Use, Variable, origin};
use crate::target::{ShaderModel, Stage};

/// An entry point, and what it reaches.
struct Root<'a> {
    entry: &'a EntryPoint,
    uses: Vec<Use>,
    /// Those outside functions that it uses.
    variables: Vec<Variable>,
    /// How many instructions it has once every call is inlined.
    size: usize,
}

impl<'a> Root<'a> {
    fn new(job: &Job, entry: &'a EntryPoint) -> Result<Self> {
        let (uses, size) = job.module.reach(entry.function, &job.options.limits)?;
        Ok(Self { entry, variables: variable::used(job.module, &uses)?, uses, size: size as usize })
    }

    /// The variables that it uses, and then those that it lists.
    fn all_variables(&self, cx: &Context) -> Result<Vec<Variable>> {
        let listed = cx.module.interface(self.entry).iter().map(|&id| cx.module.variable(id));
        self.variables.iter().copied().map(Ok).chain(listed).collect()
    }
}

/// Adds an entry point to the shader.
pub(super) fn add<'a>(
    job: &'a Job<'a>,
    shared: &mut Shared<'a>,
    translation: &mut Translation,
    entry: &EntryPoint,
) -> Result<()> {
    let name = &entry.name;
    if name.is_empty() || name.starts_with("dx.") || name.starts_with("llvm.") {
        return Err(ReservedName { name: name.clone() }.into());
    }
    let stage = stage_of(entry)?;
    let root = Root::new(job, entry)?;
    shared.work += (root.size + root.uses.len()) as u64;
    let start = origin(job.module.function(entry.function)?.at);
    let header = translation.add_entry(name, stage, [0; 3], start);
    let position = translation.program.entries.len() - 1;
    let interface = build(job, shared, translation, &root, header, |cx, described| match stage {
        Stage::Hull => tessellation::control_point(cx, &root),
        Stage::Mesh => mesh::mesh(cx, &root, described),
        Stage::Amplification => mesh::task(cx, &root, described),
        _ => plain(cx, &root),
    })?;
    if stage == Stage::Hull {
        let header = translation.add_patch_constant_function(&format!("{name}.patch"), start);
        build(job, shared, translation, &root, header, |cx, _| tessellation::patch_constants(cx, &root))?;
    }
    let target = translation.program.target;
    let described = &mut translation.program.entries[position];
    describe(&interface, described)?;
    described.signatures = interface.elements.into_signatures();
    described.signatures.pack(stage, target.model, translation.shader.native_16_bit, job.conventions.linking.packing())
}

/// Builds one function of the last entry point. `body` starts once the inputs and the shared variables are there.
fn build<'a>(
    job: &'a Job<'a>,
    shared: &mut Shared<'a>,
    translation: &mut Translation,
    root: &Root,
    header: Header,
    body: impl FnOnce(&mut Context, &mut Entry) -> Result<()>,
) -> Result<Interface> {
    let Translation { shader, program, .. } = translation;
    let position = program.entries.len() - 1;
    let mut cx = Context::new(job, shared, shader, header, root.size)?;
    debug::begin(&mut cx, root.entry.function);
    prepare(&mut cx, root)
        .and_then(|()| body(&mut cx, &mut program.entries[position]))
        .map_err(|error| error.or_at(cx.b.origin))?;
    let interface = cx.finish()?;
    shared.debug.iter_mut().for_each(|debug| debug.end_function(shader));
    Ok(interface)
}

fn prepare(cx: &mut Context, root: &Root) -> Result<()> {
    let start = cx.b.origin;
    cx.interface = Interface::new(cx, root.entry, &root.uses)?;
    apply_modes(cx)?;
    if matches!(cx.stage, Stage::Hull | Stage::Domain) {
        cx.interface.control_points = tessellation::input_control_points(cx)?;
    }
    if cx.stage.is_ray_tracing() {
        let variables = root.all_variables(cx)?;
        ray::add_parameters(cx, &variables)?;
    }
    if cx.b.shader.keeps_unused && cx.module.entry_points.len() == 1 {
        let variables = resource::with_unused(cx.module, &root.variables)?;
        variable::declare_globals(cx, &variables)?;
    } else {
        variable::declare_globals(cx, &root.variables)?;
    }
    interface::declare_inputs(cx)?;
    cx.b.origin = start;
    Ok(())
}

fn apply_modes(cx: &mut Context) -> Result<()> {
    let modes = cx.interface.modes;
    let target = cx.b.shader.target;
    let needs = |what: &str, minor| {
        let needed = ShaderModel::new(6, minor).to_string();
        Err(NeedsModel { what: what.to_owned(), model: target.model.to_string(), needed }.into())
    };
    if modes.denormals == Some(Denormals::Preserve) && !target.has_model(2) {
        return needs("`DenormPreserve`", 2);
    }
    if modes.needs_full_quads && !target.has_model(7) {
        return needs("`RequireFullQuadsKHR`", 7);
    }
    let mut header = cx.b.function().header;
    header.threads = modes.threads;
    header.waves_include_helpers = modes.needs_full_quads && cx.stage == Stage::Pixel;
    header.floats.denormals = modes.denormals.filter(|_| target.has_model(2));
    header.floats.is_invariant =
        cx.stage != Stage::Pixel && cx.interface.ports.iter().any(|port| port.flags.contains(Flags::INVARIANT));
    cx.b.set_header(header);
    cx.may_be_fast = !(cx.job.options.strict_float || header.floats.is_invariant || modes.has_strict_floats);
    cx.shared.resources.are_ordered = modes.is_interlocked && cx.stage == Stage::Pixel;
    Ok(())
}

/// What the execution modes say of an entry point.
fn describe(interface: &Interface, entry: &mut Entry) -> Result<()> {
    let modes = &interface.modes;
    entry.threads = modes.threads;
    match entry.stage {
        Stage::Pixel => entry.early_depth_stencil = modes.has_early_tests,
        Stage::Hull | Stage::Domain => entry.tessellation = tessellation::describe(interface, entry.stage)?,
        Stage::Geometry => {
            entry.geometry = Geometry {
                input_primitive: modes.input_primitive,
                max_vertices: modes.output_vertices.unwrap_or(0),
                stream_mask: interface.elements.streams(),
                topology: modes.strip,
                instances: modes.invocations.unwrap_or(1),
            };
        }
        _ => {}
    }
    Ok(())
}

fn output_positions(cx: &Context) -> Vec<usize> {
    (0..cx.interface.varyings.len()).filter(|&position| cx.interface.varyings[position].is_output()).collect()
}

/// Walks the one invocation that the function is. Gives what is passed to its end, unless it never ends.
fn invoke(cx: &mut Context, root: &Root) -> Result<Option<Values>> {
    let start = cx.b.function().header.origin;
    variable::declare_private(cx, &root.variables)?;
    cx.b.origin = start;
    walk::begin(cx, root.entry.function)?;
    Ok(match walk::run(cx)? {
        Stop::End(passed) => Some(passed),
        Stop::Barrier => Some(Values::new()),
        Stop::Never => None,
    })
}

/// The stages whose outputs, if they have any, are those of one vertex or fragment at a time.
fn plain(cx: &mut Context, root: &Root) -> Result<()> {
    output_positions(cx).into_iter().try_for_each(|position| interface::declare_output(cx, position, Home::Local))?;
    if root.variables.iter().any(|variable| variable.class == StorageClass::TaskPayloadWorkgroupEXT) {
        return Err(invalid("only task and mesh shaders have a payload"));
    }
    if invoke(cx, root)?.is_some() {
        // Direct3D wants every system value written, even by a geometry shader that never emits a vertex.
        if cx.stage != Stage::Geometry || cx.job.stages_outputs {
            let streams = cx.interface.elements.streams().ilog2() + 1;
            (0..streams).try_for_each(|stream| interface::write_outputs(cx, SignatureKind::Output, stream, None))?;
        }
        cx.b.ret(&[]);
    }
    Ok(())
}

/// `OpEmitVertex`, `OpEndPrimitive`, and their forms with a stream.
pub(super) fn geometry(cx: &mut Context, inst: &Instruction) -> Result<()> {
    let stream = if inst.operands.is_empty() { 0 } else { cx.constant(inst, 0)? };
    if cx.stage != Stage::Geometry || stream as usize >= STREAMS {
        return Err(invalid("only a geometry shader has streams, and at most four"));
    }
    // Direct3D knows no stream without outputs, but the first.
    if cx.interface.elements.streams() >> stream & 1 == 0 {
        return Ok(());
    }
    if matches!(inst.op, Opcode::EmitVertex | Opcode::EmitStreamVertex) {
        interface::write_outputs(cx, SignatureKind::Output, stream, None)?;
        geometry::emit(&mut cx.b, stream);
    } else {
        geometry::cut(&mut cx.b, stream);
    }
    Ok(())
}
