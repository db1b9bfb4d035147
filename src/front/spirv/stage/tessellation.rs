//! Tessellation. A control shader is one function whose invocations share their outputs, and a hull shader is two.
//!
//! The patch constant function is all invocations, one after the other. Each is walked with its id as a constant, up to
//! the next barrier, and the outputs are plain variables. So `if (gl_InvocationID == 0)` folds away, and only what the
//! patch's values need is left.
//!
//! The control point function is one invocation, up to its first barrier. Only where a control point is written after a
//! barrier is it all invocations too, of which it keeps its own.

use super::{Root, invoke, output_positions, prepare};
use crate::diagnostic::Result;
use crate::diagnostic::table::MissingMode;
use crate::dxil::limits::{CONTROL_POINTS, TESSELLATION_FACTORS};
use crate::dxil::{Op, SignatureKind, Tessellation, TessellatorDomain, TessellatorOutput};
use crate::front::common::stage::{Cell, system_value};
use crate::front::spirv::context::{Context, Place};
use crate::front::spirv::interface::{self, Interface};
use crate::front::spirv::walk::{self, Stop, Thread};
use crate::front::spirv::{debug, unsupported, variable};
use crate::shader::{Home, Ty};
use crate::spirv::EntryPoint;
use crate::spirv::grammar::BuiltIn;
use crate::target::Stage;

fn missing(stage: Stage, what: &'static str) -> MissingMode {
    MissingMode { what, flag: if stage == Stage::Hull { "--next-stage" } else { "--previous-stage" } }
}

fn within_limit(count: u32) -> Result<u32> {
    if (1..=CONTROL_POINTS).contains(&count) {
        Ok(count)
    } else {
        Err(unsupported(format_args!("a patch of {count} control points")))
    }
}

fn output_control_points(interface: &Interface) -> Result<u32> {
    within_limit(interface.modes.output_vertices.ok_or(missing(Stage::Hull, "how many control points a patch has"))?)
}

/// Vulkan's pipeline says it for a control shader. Without that, the patch is as large as it comes out, or as the shader
/// plainly reads.
pub(super) fn input_control_points(cx: &Context) -> Result<u32> {
    let given = cx.job.options.pipeline.patch_vertices;
    if cx.stage == Stage::Domain {
        return within_limit(
            cx.interface
                .modes
                .output_vertices
                .or(given)
                .ok_or(missing(cx.stage, "how many control points a patch has"))?,
        );
    }
    let inputs = cx.interface.varyings.iter().filter(|varying| varying.vertices.is_some() && !varying.is_output());
    let read = inputs.map(|varying| varying.last_vertex.saturating_add(1)).max().unwrap_or(0);
    within_limit(given.unwrap_or(output_control_points(&cx.interface)?.max(read)))
}

pub(super) fn describe(interface: &Interface, stage: Stage) -> Result<Tessellation> {
    let modes = &interface.modes;
    let domain = modes.domain.ok_or(missing(stage, "the domain"))?;
    let common = Tessellation { domain, input_control_points: interface.control_points, ..Tessellation::default() };
    if stage == Stage::Domain {
        return Ok(common);
    }
    let output_primitive = match domain {
        _ if modes.makes_points => TessellatorOutput::Point,
        TessellatorDomain::IsoLine => TessellatorOutput::Line,
        _ => modes.winding.ok_or(missing(stage, "the order of vertices"))?,
    };
    Ok(Tessellation {
        output_control_points: output_control_points(interface)?,
        partitioning: modes.spacing.ok_or(missing(stage, "the spacing"))?,
        output_primitive,
        max_factor: *TESSELLATION_FACTORS.end(),
        ..common
    })
}

fn declare_outputs(cx: &mut Context) -> Result<()> {
    output_positions(cx).into_iter().try_for_each(|position| interface::declare_output(cx, position, Home::Local))
}

/// Whether a control point may depend on the other invocations, or on more than its own element of the outputs. It walks
/// one invocation to find out.
pub(in crate::front::spirv) fn needs_all_invocations(cx: &mut Context, entry: &EntryPoint) -> Result<bool> {
    let root = Root::new(cx.job, entry)?;
    prepare(cx, &root)?;
    declare_outputs(cx)?;
    let control_points =
        cx.interface.varyings.iter().filter(|varying| varying.is_output() && varying.vertices.is_some());
    if control_points.clone().any(|varying| !varying.is_only_indexed || varying.variable.initializer.is_some()) {
        return Ok(true);
    }
    let addresses: hashbrown::HashSet<_> = control_points.filter_map(|varying| varying.address).collect();
    variable::declare_private(cx, &root.variables)?;
    walk::begin(cx, entry.function)?;
    let mut first_barrier = None;
    while let Stop::Barrier = walk::run(cx)? {
        first_barrier.get_or_insert(cx.b.function().insts.len());
    }
    let function = cx.b.function();
    let mut later =
        function.insts.ids().skip(first_barrier.unwrap_or(usize::MAX)).filter_map(|value| function.touch(value));
    Ok(later.any(|touch| touch.stored.is_some() && addresses.contains(&touch.place.root)))
}

pub(super) fn control_point(cx: &mut Context, root: &Root) -> Result<()> {
    declare_outputs(cx)?;
    let vertex = if cx.job.stages_outputs {
        all_invocations(cx, root)?.then(|| system_value(&mut cx.b, Op::OutputControlPointID, 0))
    } else {
        keep_one_vertex(cx)?;
        invoke(cx, root)?.map(|_| cx.b.i32(0))
    };
    if vertex.is_some() {
        interface::write_outputs(cx, SignatureKind::Output, 0, vertex)?;
        cx.b.ret(&[]);
    }
    Ok(())
}

/// Lets every element of each control point's output be its first, so that no index is left.
fn keep_one_vertex(cx: &mut Context) -> Result<()> {
    for position in output_positions(cx) {
        let varying = cx.interface.varyings[position].clone();
        if let (Some(address), len @ Some(_)) = (varying.address, varying.vertices) {
            let types = &mut cx.shared.types;
            let shape = types.shapes.add_array(types[varying.element].shape, len, 0);
            let pointer = cx.keep(&[address], varying.variable.pointer, Place::Memory { shape, is_bounded: false });
            cx.define(varying.variable.id, pointer);
        }
    }
    Ok(())
}

pub(super) fn patch_constants(cx: &mut Context, root: &Root) -> Result<()> {
    declare_outputs(cx)?;
    if !all_invocations(cx, root)? {
        return Ok(());
    }
    // Direct3D demands every factor. One that the shader never names is undefined in Vulkan.
    for ((element, rows), built_in) in
        cx.interface.elements.factor_rows().zip([BuiltIn::TessLevelOuter, BuiltIn::TessLevelInner])
    {
        let declared =
            cx.interface.ports.iter().filter(|port| port.is_used && port.built_in() == Some(built_in)).count();
        for row in declared as u32..rows {
            let zero = cx.b.zero(Ty::F32);
            Cell { element, row: cx.b.i32(row), column: 0 }.write(&mut cx.b, Op::StorePatchConstant, zero, None);
        }
    }
    interface::write_outputs(cx, SignatureKind::Patch, 0, None)?;
    cx.b.ret(&[]);
    Ok(())
}

/// Walks the invocations in turns, from barrier to barrier. Says whether they end.
fn all_invocations(cx: &mut Context, root: &Root) -> Result<bool> {
    debug::keep_to_lines(cx);
    let mut waiting = std::collections::VecDeque::new();
    for id in 0..output_control_points(&cx.interface)? {
        cx.shared.work += cx.thread.values.len() as u64;
        cx.check_size()?;
        let mut thread = Thread::new(cx.thread.values.clone());
        thread.invocation = Some(cx.b.i32(id));
        std::mem::swap(&mut cx.thread, &mut thread);
        variable::declare_private(cx, &root.variables)?;
        walk::begin(cx, root.entry.function)?;
        waiting.push_back(std::mem::replace(&mut cx.thread, thread));
    }
    while let Some(thread) = waiting.pop_front() {
        let own = std::mem::replace(&mut cx.thread, thread);
        let stop = walk::run(cx)?;
        let thread = std::mem::replace(&mut cx.thread, own);
        match stop {
            Stop::Barrier => waiting.push_back(thread),
            Stop::End(_) => {}
            Stop::Never => return Ok(false),
        }
    }
    Ok(true)
}
