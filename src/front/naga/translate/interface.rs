//! An entry point's inputs and outputs, and their signatures.
//!
//! Elements have the names and the order that naga's HLSL gives them. [`Linking`] says how they get their registers.

use naga::{
    Binding, BuiltIn, ConservativeDepth, EarlyDepthTest, EntryPoint, Handle, Interpolation, Module, Sampling, Scalar,
    ScalarKind, ShaderStage, Type, TypeInner,
};
use smallvec::smallvec;

use super::shape::{Offsets, scalar_type};
use super::{Context, Operand, malformed, unsupported};
use crate::diagnostic::{Origin, Result};
use crate::dxil::{ElementSource, Entry, InterpolationMode, Op, SemanticKind, SignatureElement, SignatureKind};
use crate::front::common::bindings::{Linking, RuntimeWord};
use crate::front::common::layout::Member;
use crate::front::common::stage::{self, Cell};
use crate::front::common::wave;
use crate::front::naga::{location_of, origin_of};
use crate::options::FirstIndices;
use crate::shader::{Ty, Value, Values};

/// An argument or result with a binding, or such a member of one.
#[derive(Clone, Copy)]
pub(super) struct Varying<'a> {
    pub binding: &'a Binding,
    pub ty: Handle<Type>,
    pub part: Member,
}

impl Varying<'_> {
    pub(super) fn is(&self, built_in: BuiltIn) -> bool {
        *self.binding == Binding::BuiltIn(built_in)
    }

    /// Locations come first, then built-ins.
    fn order(&self) -> (Option<BuiltIn>, u32) {
        match *self.binding {
            Binding::Location { location, blend_src, .. } => (None, blend_src.unwrap_or(location)),
            Binding::BuiltIn(built_in) => (Some(built_in), 0),
        }
    }
}

/// Scalars of an output that go to one element.
pub(super) struct Output {
    pub signature: SignatureKind,
    pub element: u32,
    pub part: Member,
    pub ty: Ty,
    pub is_position: bool,
}

pub(in crate::front::naga) fn input_bindings<'a>(
    module: &'a Module,
    entry: &'a EntryPoint,
) -> impl Iterator<Item = &'a Binding> {
    entry.function.arguments.iter().flat_map(|argument| bindings_of(module, argument.ty, &argument.binding))
}

fn bindings_of<'a>(
    module: &'a Module,
    ty: Handle<Type>,
    own: &'a Option<Binding>,
) -> impl Iterator<Item = &'a Binding> {
    let members = if let TypeInner::Struct { members, .. } = &module.types[ty].inner { &members[..] } else { &[] };
    own.iter().chain(members.iter().filter_map(|member| member.binding.as_ref()))
}

fn interpolation(kind: Option<Interpolation>, sampling: Option<Sampling>) -> InterpolationMode {
    let sampling = match sampling {
        Some(Sampling::Centroid) => stage::Sampling::Centroid,
        Some(Sampling::Sample) => stage::Sampling::Sample,
        _ => stage::Sampling::Centre,
    };
    match kind {
        Some(Interpolation::Flat | Interpolation::PerVertex) => InterpolationMode::Constant,
        _ => stage::interpolation(kind != Some(Interpolation::Linear), sampling),
    }
}

fn is_per_primitive(varying: &Varying) -> bool {
    matches!(varying.binding, Binding::Location { per_primitive: true, .. })
}

pub(super) fn has_invariant_position(module: &naga::Module, entry: &naga::EntryPoint) -> bool {
    let vertex = entry.mesh_info.as_ref().map(|mesh| (mesh.vertex_output_type, &None));
    let output = vertex.or(entry.function.result.as_ref().map(|result| (result.ty, &result.binding)));
    let invariant = Binding::BuiltIn(BuiltIn::Position { invariant: true });
    output.is_some_and(|(ty, own)| bindings_of(module, ty, own).any(|binding| *binding == invariant))
}

/// Adds the varyings of a value whose scalars start at `first`.
pub(super) fn add_varyings<'a>(
    cx: &Context<'a, '_>,
    ty: Handle<Type>,
    own: Option<&'a Binding>,
    first: u32,
    out: &mut Vec<Varying<'a>>,
) -> Result<()> {
    let shape = cx.types.of(ty, Offsets::Packed);
    match (own, &cx.module.types[ty].inner) {
        (Some(binding), _) => out.push(Varying {
            binding,
            ty,
            part: Member { shape, first, scalars: cx.shapes[shape].scalars, offset: 0 },
        }),
        (None, TypeInner::Struct { members, .. }) => {
            for (index, member) in (0..).zip(members) {
                let part = cx.shapes.member(shape, index)?;
                let binding = member.binding.as_ref();
                let part = Member { first: first.saturating_add(part.first), ..part };
                out.push(Varying { binding: binding.ok_or_else(malformed)?, ty: member.ty, part });
            }
        }
        _ => return Err(malformed()),
    }
    Ok(())
}

/// Conservative depth needs a position at the centroid, which would change the result when multisampling.
fn depth_semantic(cx: &Context) -> Option<SemanticKind> {
    let Some(EarlyDepthTest::Allow { conservative }) = cx.job.entry_point().early_depth_test else {
        return Some(SemanticKind::Depth);
    };
    match conservative {
        ConservativeDepth::Unchanged => None,
        _ if cx.job.multisampled => Some(SemanticKind::Depth),
        ConservativeDepth::GreaterEqual => Some(SemanticKind::DepthGreaterEqual),
        ConservativeDepth::LessEqual => Some(SemanticKind::DepthLessEqual),
    }
}

fn scalar_in(cx: &Context, ty: Handle<Type>) -> Result<Scalar> {
    cx.module.types[ty].inner.scalar_for_conversions(&cx.module.types).ok_or_else(malformed)
}

/// The element for a varying among `all` of its signature, or `None` for an output that Direct3D has no use for.
fn signature_element(
    cx: &Context,
    varying: &Varying,
    all: &[Varying],
    signature: SignatureKind,
) -> Result<Option<SignatureElement>> {
    let is_fragment = cx.job.entry_point().stage == ShaderStage::Fragment;
    let mut mode = InterpolationMode::Undefined;
    let (name, index) = match *varying.binding {
        Binding::Location { location, blend_src, .. } if is_fragment && signature == SignatureKind::Output => {
            (SemanticKind::Target.name(), blend_src.unwrap_or(location))
        }
        Binding::Location { location, interpolation: kind, sampling, per_primitive, .. } => {
            let is_as_naga = cx.job.conventions.linking == Linking::AsNaga;
            mode =
                if per_primitive && !is_as_naga { InterpolationMode::Constant } else { interpolation(kind, sampling) };
            // DXC takes naga's `: primitive` for the semantic, which only one element can then have.
            let is_sole = per_primitive && all.iter().filter(|other| is_per_primitive(other)).nth(1).is_none();
            if is_sole && is_as_naga { ("primitive", 0) } else { (&*cx.job.conventions.semantic, location) }
        }
        Binding::BuiltIn(built_in) => match system_value(cx, built_in, &mut mode)? {
            Some(kind) => (kind.name(), 0),
            None => return Ok(None),
        },
    };
    let is_per_vertex =
        matches!(varying.binding, Binding::Location { interpolation: Some(Interpolation::PerVertex), .. });
    let columns = if is_per_vertex && is_fragment { varying.part.scalars / 3 } else { varying.part.scalars };
    let scalar = scalar_in(cx, varying.ty)?;
    let component = stage::component(scalar_type(scalar), scalar.kind == ScalarKind::Sint);
    let element = SignatureElement {
        name: name.to_owned(),
        indices: smallvec![index],
        component: component.ok_or_else(|| unsupported("a 64-bit input or output"))?,
        interpolation: mode,
        rows: 1,
        columns: columns.min(u8::MAX.into()) as u8,
        source: ElementSource { origin: input_origin(cx, varying, signature), is_whole: true },
        ..Default::default()
    };
    element.check_exact_type(cx.b.shader.target.model)?;
    Ok(Some(element))
}

/// Where the text has an input's location.
fn input_origin(cx: &Context, varying: &Varying, signature: SignatureKind) -> Option<Origin> {
    let location = location_of(varying.binding).filter(|_| signature == SignatureKind::Input)?;
    let written = &cx.job.info.written(cx.job.entry)?.input_locations;
    written.binary_search_by_key(&location, |&(known, _)| known).ok().map(|position| origin_of(written[position].1))
}

fn system_value(cx: &Context, built_in: BuiltIn, mode: &mut InterpolationMode) -> Result<Option<SemanticKind>> {
    Ok(Some(match built_in {
        BuiltIn::Position { .. } => {
            if matches!(depth_semantic(cx), Some(SemanticKind::DepthGreaterEqual | SemanticKind::DepthLessEqual)) {
                *mode = InterpolationMode::LinearNoperspectiveCentroid;
            }
            SemanticKind::Position
        }
        BuiltIn::Barycentric { perspective } => {
            *mode = if perspective { InterpolationMode::Linear } else { InterpolationMode::LinearNoperspective };
            SemanticKind::Barycentrics
        }
        BuiltIn::FragDepth => return Ok(depth_semantic(cx)),
        BuiltIn::VertexIndex => SemanticKind::VertexId,
        BuiltIn::InstanceIndex => SemanticKind::InstanceId,
        BuiltIn::ClipDistances => SemanticKind::ClipDistance,
        BuiltIn::CullDistance => SemanticKind::CullDistance,
        BuiltIn::PrimitiveIndex => SemanticKind::PrimitiveId,
        BuiltIn::FrontFacing => SemanticKind::IsFrontFace,
        BuiltIn::SampleIndex => SemanticKind::SampleIndex,
        BuiltIn::SampleMask => SemanticKind::Coverage,
        BuiltIn::CullPrimitive => SemanticKind::CullPrimitive,
        // Points are one pixel wide, and these others leave through operations of their own.
        BuiltIn::PointSize | BuiltIn::MeshTaskSize | BuiltIn::LineIndices | BuiltIn::TriangleIndices => {
            return Ok(None);
        }
        other => return Err(unsupported(format_args!("the built-in `{other:?}`"))),
    }))
}

fn add_element(entry: &mut Entry, signature: SignatureKind, element: SignatureElement) -> u32 {
    entry.signatures[signature].push(element);
    entry.signatures[signature].len() as u32 - 1
}

/// Makes the entry point's arguments the first of the operands.
pub(super) fn read_inputs(cx: &mut Context, entry: &mut Entry) -> Result<()> {
    let point = cx.job.entry_point();
    let start = cx.pool.len() as u32;
    let mut varyings = Vec::new();
    let mut total = 0u32;
    for argument in &point.function.arguments {
        let len = cx.shape(argument.ty).scalars;
        add_varyings(cx, argument.ty, argument.binding.as_ref(), total, &mut varyings)?;
        cx.operands.push(Some(Operand { start: start + total, len, copy: None }));
        total = total.saturating_add(len);
        cx.job.limits.check_scalars(total.into())?;
    }
    let has_offsets = cx.job.conventions.first_indices == FirstIndices::RuntimeData
        && varyings.iter().any(|input| input.is(BuiltIn::VertexIndex) || input.is(BuiltIn::InstanceIndex));
    if point.stage == ShaderStage::Fragment || has_offsets {
        varyings.sort_by_key(Varying::order);
    }
    cx.pool.resize((start + total) as usize, cx.b.i32(0));
    for varying in &varyings {
        let mut element = None;
        for index in 0..varying.part.scalars {
            cx.pool[(start + varying.part.first + index) as usize] = match read_built_in(cx, varying.binding, index)? {
                Some(value) => value,
                None => read_element(cx, entry, varying, &varyings, &mut element, index)?,
            };
        }
    }
    Ok(())
}

/// One component of an input that is in no signature.
fn read_built_in(cx: &mut Context, binding: &Binding, component: u32) -> Result<Option<Value>> {
    let &Binding::BuiltIn(built_in) = binding else { return Ok(None) };
    let axis = cx.b.i32(component);
    let header = cx.b.function().header;
    let b = &mut cx.b;
    Ok(Some(match built_in {
        BuiltIn::GlobalInvocationId => b.op(Op::ThreadId, Ty::I32, &[axis]),
        BuiltIn::LocalInvocationId => b.op(Op::ThreadIdInGroup, Ty::I32, &[axis]),
        BuiltIn::WorkGroupId => b.op(Op::GroupId, Ty::I32, &[axis]),
        BuiltIn::LocalInvocationIndex => b.op(Op::FlattenedThreadIdInGroup, Ty::I32, &[]),
        BuiltIn::WorkGroupSize => b.i32(header.threads[component as usize % 3]),
        BuiltIn::NumWorkGroups => cx.resources.binder.runtime_word(b, RuntimeWord::GroupCount(component))?,
        BuiltIn::ViewIndex => b.op(Op::ViewID, Ty::I32, &[]),
        BuiltIn::SampleMask => b.op(Op::Coverage, Ty::I32, &[]),
        BuiltIn::SubgroupSize => b.op(Op::WaveGetLaneCount, Ty::Void, &[]),
        BuiltIn::SubgroupInvocationId => b.op(Op::WaveGetLaneIndex, Ty::Void, &[]),
        BuiltIn::SubgroupId => wave::index_in_group(b),
        BuiltIn::NumSubgroups => wave::count_in_group(b),
        _ => return Ok(None),
    }))
}

/// One scalar of an input of the signature. The first declares `element`: its id and its columns.
fn read_element(
    cx: &mut Context,
    entry: &mut Entry,
    varying: &Varying,
    all: &[Varying],
    element: &mut Option<(u32, u32)>,
    index: u32,
) -> Result<Value> {
    let (id, columns) = match *element {
        Some(declared) => declared,
        None => {
            let new = signature_element(cx, varying, all, SignatureKind::Input)?.ok_or_else(malformed)?;
            let columns = new.columns.max(1).into();
            *element.insert((add_element(entry, SignatureKind::Input, new), columns))
        }
    };
    let ty = scalar_type(scalar_in(cx, varying.ty)?);
    let b = &mut cx.b;
    let cell = Cell { element: id, row: b.i32(0), column: index % columns };
    if columns < varying.part.scalars {
        let vertex = b.i8(index / columns);
        let operands = cell.operands(b, vertex);
        return Ok(b.op(Op::AttributeAtVertex, ty, &operands));
    }
    if varying.is(BuiltIn::SampleIndex) {
        return Ok(b.op(Op::SampleIndex, Ty::I32, &[]));
    }
    let value = cell.load(b, ty);
    Ok(match *varying.binding {
        // Direct3D gives the clip-space w, and WebGPU its reciprocal.
        Binding::BuiltIn(BuiltIn::Position { .. }) if index == 3 => {
            let one = b.float(ty, 1.0);
            b.fdiv(one, value)
        }
        Binding::BuiltIn(counter @ (BuiltIn::VertexIndex | BuiltIn::InstanceIndex)) => {
            let first = cx.resources.binder.first_index(b, counter == BuiltIn::InstanceIndex)?;
            b.add(first, value)
        }
        _ => value,
    })
}

pub(super) fn declare_outputs(cx: &mut Context, entry: &mut Entry) -> Result<Vec<Output>> {
    let point = cx.job.entry_point();
    let mut outputs = Vec::new();
    entry.early_depth_stencil = point.early_depth_test == Some(EarlyDepthTest::Force);
    if let Some(mesh) = &point.mesh_info {
        declare_signature(cx, entry, mesh.vertex_output_type, None, SignatureKind::Output, &mut outputs)?;
        declare_signature(cx, entry, mesh.primitive_output_type, None, SignatureKind::Patch, &mut outputs)?;
    } else if let Some(result) = &point.function.result {
        declare_signature(cx, entry, result.ty, result.binding.as_ref(), SignatureKind::Output, &mut outputs)?;
    }
    Ok(outputs)
}

fn declare_signature<'a>(
    cx: &mut Context<'a, '_>,
    entry: &mut Entry,
    ty: Handle<Type>,
    own: Option<&'a Binding>,
    signature: SignatureKind,
    outputs: &mut Vec<Output>,
) -> Result<()> {
    let mut varyings = Vec::new();
    cx.job.limits.check_scalars(cx.shape(ty).scalars.into())?;
    add_varyings(cx, ty, own, 0, &mut varyings)?;
    if let Some(kept) = cx.job.kept_locations.filter(|_| cx.job.entry_point().stage == ShaderStage::Vertex) {
        varyings.retain(|varying| location_of(varying.binding).is_none_or(|location| kept.contains(&location)));
    }
    varyings.sort_by_key(Varying::order);
    for varying in &varyings {
        let Some(whole) = signature_element(cx, varying, &varyings, signature)? else { continue };
        let ty = scalar_type(scalar_in(cx, varying.ty)?);
        let Member { first, scalars, offset, .. } = varying.part;
        // Only an array of distances needs more than one element.
        for skipped in (0..scalars).step_by(4) {
            let part = Member {
                first: first + skipped,
                scalars: 4.min(scalars - skipped),
                offset: offset + skipped * ty.bytes(),
                ..varying.part
            };
            let indices = smallvec![whole.indices[0].wrapping_add(skipped / 4)];
            let element = add_element(
                entry,
                signature,
                SignatureElement { indices, columns: part.scalars as u8, ..whole.clone() },
            );
            let is_position = matches!(varying.binding, Binding::BuiltIn(BuiltIn::Position { .. }));
            outputs.push(Output { signature, element, part, ty, is_position });
        }
    }
    Ok(())
}

pub(super) fn write_outputs(cx: &mut Context, outputs: &[Output], result: &[Value]) -> Result<()> {
    let zero = cx.b.i32(0);
    for output in outputs {
        let mut values = Values::from_slice(&result[output.part.range()]);
        if output.is_position {
            cx.resources.binder.flip(&mut cx.b, &mut values, zero)?;
        }
        for (column, value) in (0..).zip(values) {
            Cell { element: output.element, row: zero, column }.store(&mut cx.b, value);
        }
    }
    Ok(())
}
