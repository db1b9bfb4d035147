//! The inputs and outputs that each stage may have.

use naga::{
    BinaryOperator, Binding, BuiltIn, EarlyDepthTest, GlobalVariable, Handle, Interpolation, MeshOutputTopology,
    MeshStageInfo, ShaderStage,
};

use super::entry::{EntryPoint, stage_name};
use super::function::{self, Typed};
use super::value::{Form, Value};
use super::{Context, access, construct, operator, port};
use crate::diagnostic::{Result, Span};
use crate::wgsl::builtin::{Holds, Port, Stages};
use crate::wgsl::naga_span;
use crate::wgsl::text::Token;
use crate::wgsl::types::{Member, Scalar, Type, TypeId};

/// One input or output.
struct Varying<'a> {
    port: &'a Port,
    ty: TypeId,
}

/// The inputs or the outputs of one stage.
#[derive(Clone, Copy)]
struct Side {
    stage: Stages,
    is_output: bool,
    /// The stage, for messages.
    name: &'static str,
}

/// Lists a parameter or a result, or else its members.
fn add_varyings<'a>(cx: &'a Context, typed: &'a Typed, varyings: &mut Vec<Varying<'a>>) -> Result<()> {
    let lacking = |span| fault!(WgslInterface, span, "an input or an output needs `@location` or `@builtin`");
    match &typed.port {
        Some(port) if port.blend_source().is_some() => {
            return Err(fault!(WgslInterface, port.span, "`@blend_src` stands only on the members of a struct"));
        }
        Some(port) => varyings.push(Varying { port, ty: typed.ty }),
        None if cx.types.as_struct(typed.ty).is_none() => return Err(lacking(typed.span)),
        None => {
            for member in cx.types.members(typed.ty) {
                // The members of a predeclared struct are written nowhere.
                let span = if member.span == Span::default() { typed.span } else { member.span };
                let port = member.port.as_ref();
                let port = port.ok_or_else(|| lacking(span).with_label(typed.span, "its struct is used here"))?;
                varyings.push(Varying { port, ty: member.ty });
            }
        }
    }
    Ok(())
}

/// What is wrong with a location on this side.
fn location_fault(varying: &Varying, side: Side) -> Option<&'static str> {
    let Binding::Location { interpolation, blend_src, per_primitive, .. } = varying.port.binding else { return None };
    let is_fragment = side.stage == Stages::FRAGMENT;
    let is_fragment_input = is_fragment && !side.is_output;
    let is_interpolated =
        if is_fragment { !side.is_output && !per_primitive } else { side.is_output && !per_primitive };
    let is_integer = varying.ty.lanes().is_some_and(|numbers| numbers.scalar.is_integer());
    let has_locations = match side.is_output {
        true => Stages::VERTEX | Stages::FRAGMENT | Stages::MESH | Stages::PRIMITIVE,
        false => Stages::VERTEX | Stages::FRAGMENT,
    };
    Some(match interpolation {
        _ if !has_locations.contains(side.stage) => "this stage has no locations",
        _ if blend_src.is_some() && !(is_fragment && side.is_output) => {
            "`@blend_src` is for a fragment shader's outputs"
        }
        _ if !per_primitive && side.stage == Stages::PRIMITIVE => "a primitive's location needs `@per_primitive`",
        _ if per_primitive && !is_fragment_input && side.stage != Stages::PRIMITIVE => {
            "`@per_primitive` is for a mesh's primitives and a fragment shader's inputs"
        }
        Some(Interpolation::PerVertex) if !is_fragment_input => "`per_vertex` is for a fragment shader's inputs",
        Some(Interpolation::Flat) => return None,
        _ if is_interpolated && is_integer => "an integer between stages needs `@interpolate(flat)`",
        _ => return None,
    })
}

fn check_side<'a>(cx: &'a Context, all: impl Iterator<Item = &'a Typed>, side: Side) -> Result<Vec<Varying<'a>>> {
    let mut varyings = Vec::with_capacity(8);
    for typed in all {
        let first = varyings.len();
        add_varyings(cx, typed, &mut varyings)?;
        let fault = varyings[first..].iter().find_map(|varying| match varying.port.built_in {
            Some(value) if (if side.is_output { value.outputs } else { value.inputs }).contains(side.stage) => None,
            Some(value) => {
                let direction = if side.is_output { "output" } else { "input" };
                Some(fault!(
                    WgslInterface,
                    varying.port.span,
                    "`{}` is no {direction} of a {} shader",
                    value.name,
                    side.name
                ))
            }
            None => location_fault(varying, side).map(|why| fault!(WgslInterface, varying.port.span, "{why}")),
        });
        if let Some(error) = fault {
            return Err(if typed.port.is_some() {
                error
            } else {
                error.with_label(typed.span, "its struct is used here")
            });
        }
    }
    port::check_distinct(cx, varyings.iter().map(|varying| varying.port))?;
    Ok(varyings)
}

fn has_position(outputs: &[Varying]) -> bool {
    outputs.iter().any(|output| matches!(output.port.binding, Binding::BuiltIn(BuiltIn::Position { .. })))
}

pub(super) fn check(
    cx: &mut Context,
    entry: &mut EntryPoint,
    parameters: &[(Token, Typed)],
    result: Option<&Typed>,
    name: Span,
) -> Result<()> {
    let all = parameters.iter().map(|(_, typed)| typed).chain(result);
    cx.spend(all.map(|typed| cx.types.members(typed.ty).len() as u64).sum(), name)?;
    let stage = entry.lowered.stage;
    let side = |is_output| Side { stage: stage.into(), is_output, name: stage_name(stage) };
    check_side(cx, parameters.iter().map(|(_, typed)| typed), side(false))?;
    let outputs = check_side(cx, result.into_iter(), side(true))?;
    let span = result.map_or(name, |result| result.span);
    let reason = match stage {
        ShaderStage::Vertex if !has_position(&outputs) => "a vertex shader must return `@builtin(position)`",
        ShaderStage::Task if result.is_none_or(|it| it.port.is_none()) => {
            "a task shader returns `@builtin(mesh_task_size)`"
        }
        ShaderStage::Mesh if result.is_some() => "a mesh shader returns nothing",
        _ => {
            let promised = outputs.iter().find_map(|output| output.port.depth);
            let test = &mut entry.lowered.early_depth_test;
            *test = test.or(promised.map(|conservative| EarlyDepthTest::Allow { conservative }));
            return Ok(());
        }
    };
    Err(fault!(WgslInterface, span, "{reason}"))
}

/// Each location among an entry point's parameters, and where it is written.
pub(super) fn input_locations(cx: &Context, parameters: &[(Token, Typed)]) -> Vec<(u32, naga::Span)> {
    let ports = parameters.iter().flat_map(|(_, typed)| {
        typed.port.iter().chain(cx.types.members(typed.ty).iter().filter_map(|member| member.port.as_ref()))
    });
    let located = |port: &Port| match port.binding {
        Binding::Location { location, .. } => Some((location, naga_span(port.span))),
        Binding::BuiltIn(_) => None,
    };
    let mut locations: Vec<_> = ports.filter_map(located).collect();
    locations.sort_unstable_by_key(|&(location, _)| location);
    locations
}

/// What follows from the type of the variable that `@mesh` names at `span`.
pub(super) fn mesh(
    cx: &mut Context,
    output_variable: Handle<GlobalVariable>,
    ty: TypeId,
    span: Span,
) -> Result<MeshStageInfo> {
    use BuiltIn::{PrimitiveCount, Primitives, VertexCount, Vertices};
    let members = cx.types.members(ty);
    let is =
        |member: &Member, wanted| member.port.as_ref().is_some_and(|port| port.binding == Binding::BuiltIn(wanted));
    let find = |wanted| members.iter().find(|member| is(member, wanted)).filter(|_| members.len() == 4);
    let array = |wanted| match cx.types.get(find(wanted)?.ty) {
        Type::Array { element, count } => Some((element, count.known_len().unwrap_or(1))),
        _ => None,
    };
    let (Some((vertex, max_vertices)), Some((primitive, max_primitives)), Some(_), Some(_)) =
        (array(Vertices), array(Primitives), find(VertexCount), find(PrimitiveCount))
    else {
        let wanted = "the built-in values `vertices`, `primitives`, `vertex_count` and `primitive_count`";
        return Err(fault!(WgslInterface, span, "a mesh's variable must be a struct of just {wanted}"));
    };
    cx.spend((cx.types.members(vertex).len() + cx.types.members(primitive).len()) as u64, span)?;
    let [vertices, primitives] = [vertex, primitive].map(|ty| [Typed { ty, span, port: None }]);
    let side = |stage| Side { stage, is_output: true, name: "mesh" };
    if !has_position(&check_side(cx, vertices.iter(), side(Stages::MESH))?) {
        return Err(fault!(WgslInterface, span, "a mesh's vertices need `@builtin(position)`"));
    }
    let outputs = check_side(cx, primitives.iter(), side(Stages::PRIMITIVE))?;
    let has =
        |it: &MeshOutputTopology| outputs.iter().any(|output| output.port.binding == Binding::BuiltIn(it.to_builtin()));
    let all = [MeshOutputTopology::Points, MeshOutputTopology::Lines, MeshOutputTopology::Triangles];
    let [topology] = all.into_iter().filter(has).collect::<Vec<_>>()[..] else {
        let wanted = "`point_index`, `line_indices` or `triangle_indices`";
        return Err(fault!(WgslInterface, span, "a mesh's primitives need one of {wanted}"));
    };
    Ok(MeshStageInfo {
        topology,
        max_vertices,
        max_vertices_override: None,
        max_primitives,
        max_primitives_override: None,
        vertex_output_type: cx.types.handle(vertex),
        primitive_output_type: cx.types.handle(primitive),
        output_variable,
    })
}

fn is_linear_index(port: Option<&Port>) -> bool {
    port.and_then(|port| port.built_in).is_some_and(|value| value.holds == Holds::LinearIndex)
}

/// The value of an entry point's parameter. The IR has no linear indices, so those are computed from other inputs, and
/// a struct that has one is put together from its members.
pub(super) fn input(cx: &mut Context, ty: TypeId, port: Option<Port>, span: Span) -> Result<Value> {
    if cx.types.members(ty).iter().any(|member| is_linear_index(member.port.as_ref())) {
        let members = cx.types.members(ty).to_vec();
        let parts =
            members.into_iter().map(|member| input(cx, member.ty, member.port, span)).collect::<Result<Vec<_>>>()?;
        return construct::compose(cx, ty, &parts, span);
    }
    let mut read = |ty, binding| Value { ty, form: Form::Computed(function::argument(cx, ty, binding, span)), span };
    let is_linear = is_linear_index(port.as_ref());
    let binding = port.map(|port| port.binding);
    if !is_linear {
        return Ok(read(ty, binding));
    }
    let counts_threads = binding == Some(Binding::BuiltIn(BuiltIn::GlobalInvocationId));
    let vec3u = Scalar::U32.vector(3);
    let point = read(vec3u, binding);
    let mut grid = read(vec3u, Some(Binding::BuiltIn(BuiltIn::NumWorkGroups)));
    if counts_threads {
        let group = read(vec3u, Some(Binding::BuiltIn(BuiltIn::WorkGroupSize)));
        grid = operator::binary(cx, BinaryOperator::Multiply, grid, group)?;
    }
    // (z * height + y) * width + x
    let depth = access::part(cx, point, 2, ty, 2)?;
    [1, 0].into_iter().try_fold(depth, |outer, axis| {
        let side = access::part(cx, grid, axis, ty, axis)?;
        let before = operator::binary(cx, BinaryOperator::Multiply, outer, side)?;
        let within = access::part(cx, point, axis, ty, axis)?;
        operator::binary(cx, BinaryOperator::Add, before, within)
    })
}
