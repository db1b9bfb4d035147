//! An entry point's inputs and outputs, and their signatures.
//!
//! Elements have the names and the order that naga's HLSL gives them. [`Linking`] says how they get their registers.

use naga::{
    Binding, BuiltIn, ConservativeDepth, EarlyDepthTest, EntryPoint, Handle, Interpolation, Module, Sampling, Scalar,
    ScalarKind, ShaderStage, Type, TypeInner,
};
use smallvec::smallvec;

use super::shape::{Layout, Part, scalar_type};
use super::{Operand, Translator, malformed, unsupported};
use crate::diagnostic::Result;
use crate::dxil::{ComponentType, InterpolationMode, Op, SemanticKind, SignatureElement, SignatureKind};
use crate::front::naga::{Linking, location_of};
use crate::shader::{BinaryOp, IntPredicate, Ty, Value};

/// An argument or result with a binding, or such a member of one.
#[derive(Clone, Copy)]
pub(super) struct Varying<'a> {
    pub binding: &'a Binding,
    pub ty: Handle<Type>,
    pub part: Part,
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
    pub part: Part,
    pub ty: Ty,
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

fn component(scalar: Scalar) -> Result<ComponentType> {
    Ok(match (scalar.kind, scalar.width) {
        (ScalarKind::Bool, _) => ComponentType::I1,
        (ScalarKind::Float, 2) => ComponentType::F16,
        (ScalarKind::Float, 4) => ComponentType::F32,
        (ScalarKind::Sint, 2) => ComponentType::I16,
        (ScalarKind::Sint, 4) => ComponentType::I32,
        (ScalarKind::Uint, 2) => ComponentType::U16,
        (ScalarKind::Uint, 4) => ComponentType::U32,
        _ => return Err(unsupported("a 64-bit input or output")),
    })
}

fn interpolation(kind: Option<Interpolation>, sampling: Option<Sampling>) -> InterpolationMode {
    use InterpolationMode::*;
    match (kind, sampling) {
        (Some(Interpolation::Flat | Interpolation::PerVertex), _) => Constant,
        (Some(Interpolation::Linear), Some(Sampling::Centroid)) => LinearNoperspectiveCentroid,
        (Some(Interpolation::Linear), Some(Sampling::Sample)) => LinearNoperspectiveSample,
        (Some(Interpolation::Linear), _) => LinearNoperspective,
        (_, Some(Sampling::Centroid)) => LinearCentroid,
        (_, Some(Sampling::Sample)) => LinearSample,
        _ => Linear,
    }
}

fn is_per_primitive(varying: &Varying) -> bool {
    matches!(varying.binding, Binding::Location { per_primitive: true, .. })
}

pub(in crate::front::naga) fn has_invariant_position(module: &naga::Module, entry: &naga::EntryPoint) -> bool {
    let vertex = entry.mesh_info.as_ref().map(|mesh| (mesh.vertex_output_type, &None));
    let output = vertex.or(entry.function.result.as_ref().map(|result| (result.ty, &result.binding)));
    let invariant = Binding::BuiltIn(BuiltIn::Position { invariant: true });
    output.is_some_and(|(ty, own)| bindings_of(module, ty, own).any(|binding| *binding == invariant))
}

impl<'a> Translator<'a, '_> {
    /// Adds the varyings of a value whose scalars start at `first`.
    pub(super) fn add_varyings(
        &self,
        ty: Handle<Type>,
        own: Option<&'a Binding>,
        first: u32,
        out: &mut Vec<Varying<'a>>,
    ) -> Result<()> {
        let inner = &self.module.types[ty].inner;
        match (own, inner) {
            (Some(binding), _) => {
                out.push(Varying { binding, ty, part: Part { first, scalars: self.shapes.of(ty).scalars, offset: 0 } })
            }
            (None, TypeInner::Struct { members, .. }) => {
                for (index, member) in (0..).zip(members) {
                    let part = self.shapes.part(Some(ty), inner, index, Layout::Packed)?;
                    let binding = member.binding.as_ref();
                    let part = Part { first: first.saturating_add(part.first), ..part };
                    out.push(Varying { binding: binding.ok_or_else(malformed)?, ty: member.ty, part });
                }
            }
            _ => return Err(malformed()),
        }
        Ok(())
    }

    /// Conservative depth needs a position at the centroid, which would change the result when multisampling.
    fn depth_semantic(&self) -> Option<SemanticKind> {
        let Some(EarlyDepthTest::Allow { conservative }) = self.job.entry_point().early_depth_test else {
            return Some(SemanticKind::Depth);
        };
        match conservative {
            ConservativeDepth::Unchanged => None,
            _ if self.job.multisampled => Some(SemanticKind::Depth),
            ConservativeDepth::GreaterEqual => Some(SemanticKind::DepthGreaterEqual),
            ConservativeDepth::LessEqual => Some(SemanticKind::DepthLessEqual),
        }
    }

    fn scalar_in(&self, ty: Handle<Type>) -> Result<Scalar> {
        self.module.types[ty].inner.scalar_for_conversions(&self.module.types).ok_or_else(malformed)
    }

    /// The element for a varying among `all` of its signature, or `None` for an output that Direct3D has no use for.
    fn element(
        &self,
        varying: &Varying,
        all: &[Varying],
        signature: SignatureKind,
    ) -> Result<Option<SignatureElement>> {
        let is_fragment = self.job.entry_point().stage == ShaderStage::Fragment;
        let mut mode = InterpolationMode::Undefined;
        let (name, index) = match *varying.binding {
            Binding::Location { location, blend_src, .. } if is_fragment && signature == SignatureKind::Output => {
                (SemanticKind::Target.name(), blend_src.unwrap_or(location))
            }
            Binding::Location { location, interpolation: kind, sampling, per_primitive, .. } => {
                let is_as_naga = self.job.linking == Linking::AsNaga;
                mode = if per_primitive && !is_as_naga {
                    InterpolationMode::Constant
                } else {
                    interpolation(kind, sampling)
                };
                // DXC takes naga's `: primitive` for the semantic, which only one element can then have.
                let is_sole = per_primitive && all.iter().filter(|other| is_per_primitive(other)).nth(1).is_none();
                if is_sole && is_as_naga { ("primitive", 0) } else { ("LOC", location) }
            }
            Binding::BuiltIn(built_in) => match self.system_value(built_in, &mut mode)? {
                Some(kind) => (kind.name(), 0),
                None => return Ok(None),
            },
        };
        let is_per_vertex =
            matches!(varying.binding, Binding::Location { interpolation: Some(Interpolation::PerVertex), .. });
        let columns = if is_per_vertex && is_fragment { varying.part.scalars / 3 } else { varying.part.scalars };
        let element = SignatureElement {
            name: name.to_owned(),
            indices: smallvec![index],
            component: component(self.scalar_in(varying.ty)?)?,
            interpolation: mode,
            rows: 1,
            columns: columns.min(u8::MAX.into()) as u8,
            ..Default::default()
        };
        element.check_exact_type(self.b.shader.target.model)?;
        Ok(Some(element))
    }

    fn system_value(&self, built_in: BuiltIn, mode: &mut InterpolationMode) -> Result<Option<SemanticKind>> {
        Ok(Some(match built_in {
            BuiltIn::Position { .. } => {
                if matches!(self.depth_semantic(), Some(SemanticKind::DepthGreaterEqual | SemanticKind::DepthLessEqual))
                {
                    *mode = InterpolationMode::LinearNoperspectiveCentroid;
                }
                SemanticKind::Position
            }
            BuiltIn::Barycentric { perspective } => {
                *mode = if perspective { InterpolationMode::Linear } else { InterpolationMode::LinearNoperspective };
                SemanticKind::Barycentrics
            }
            BuiltIn::FragDepth => return Ok(self.depth_semantic()),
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

    fn add_element(&mut self, signature: SignatureKind, element: SignatureElement) -> u32 {
        self.entry.signatures[signature].push(element);
        self.entry.signatures[signature].len() as u32 - 1
    }

    /// Makes the entry point's arguments the first of the operands.
    pub(super) fn read_inputs(&mut self) -> Result<()> {
        let entry = self.job.entry_point();
        let start = self.pool.len() as u32;
        let mut varyings = Vec::new();
        let mut total = 0u32;
        for argument in &entry.function.arguments {
            let len = self.shapes.of(argument.ty).scalars;
            self.add_varyings(argument.ty, argument.binding.as_ref(), total, &mut varyings)?;
            self.operands.push(Some(Operand { start: start + total, len, copy: None }));
            total = total.saturating_add(len);
            self.job.limits.check_scalars(total.into())?;
        }
        let has_offsets = self.job.conventions.special_constants_binding.is_some()
            && varyings.iter().any(|input| input.is(BuiltIn::VertexIndex) || input.is(BuiltIn::InstanceIndex));
        if entry.stage == ShaderStage::Fragment || has_offsets {
            varyings.sort_by_key(Varying::order);
        }
        self.pool.resize((start + total) as usize, self.b.i32(0));
        for varying in &varyings {
            let mut element = None;
            for index in 0..varying.part.scalars {
                self.pool[(start + varying.part.first + index) as usize] =
                    match self.read_built_in(varying.binding, index)? {
                        Some(value) => value,
                        None => self.read_element(varying, &varyings, &mut element, index)?,
                    };
            }
        }
        Ok(())
    }

    /// One component of an input that is in no signature.
    fn read_built_in(&mut self, binding: &Binding, component: u32) -> Result<Option<Value>> {
        let &Binding::BuiltIn(built_in) = binding else { return Ok(None) };
        let axis = self.b.i32(component);
        let threads = self.threads_in_group();
        let b = &mut self.b;
        Ok(Some(match built_in {
            BuiltIn::GlobalInvocationId => b.op(Op::ThreadId, Ty::I32, &[axis]),
            BuiltIn::LocalInvocationId => b.op(Op::ThreadIdInGroup, Ty::I32, &[axis]),
            BuiltIn::WorkGroupId => b.op(Op::GroupId, Ty::I32, &[axis]),
            BuiltIn::LocalInvocationIndex => self.thread_in_group(),
            BuiltIn::WorkGroupSize => b.i32(self.entry.threads[component as usize % 3]),
            BuiltIn::NumWorkGroups => self.special_constant(component)?,
            BuiltIn::ViewIndex => b.op(Op::ViewID, Ty::I32, &[]),
            BuiltIn::SampleMask => b.op(Op::Coverage, Ty::I32, &[]),
            BuiltIn::SubgroupSize => b.op(Op::WaveGetLaneCount, Ty::Void, &[]),
            BuiltIn::SubgroupInvocationId => b.op(Op::WaveGetLaneIndex, Ty::Void, &[]),
            BuiltIn::SubgroupId => {
                let lanes = b.op(Op::WaveGetLaneCount, Ty::Void, &[]);
                let thread = self.thread_in_group();
                self.b.udiv(thread, lanes)
            }
            BuiltIn::NumSubgroups => {
                let lanes = b.op(Op::WaveGetLaneCount, Ty::Void, &[]);
                let rounded_up = b.binary_with(BinaryOp::Add, lanes, (threads - 1).into());
                b.udiv(rounded_up, lanes)
            }
            _ => return Ok(None),
        }))
    }

    /// One scalar of an input of the signature. The first declares `element`: its id and its columns.
    fn read_element(
        &mut self,
        varying: &Varying,
        all: &[Varying],
        element: &mut Option<(u32, u32)>,
        index: u32,
    ) -> Result<Value> {
        let (id, columns) = match *element {
            Some(declared) => declared,
            None => {
                let new = self.element(varying, all, SignatureKind::Input)?.ok_or_else(malformed)?;
                let columns = new.columns.max(1).into();
                *element.insert((self.add_element(SignatureKind::Input, new), columns))
            }
        };
        let ty = scalar_type(self.scalar_in(varying.ty)?);
        let b = &mut self.b;
        let [id, row, column] = [b.i32(id), b.i32(0), b.i8(index % columns)];
        if columns < varying.part.scalars {
            let vertex = b.i8(index / columns);
            return Ok(b.op(Op::AttributeAtVertex, ty, &[id, row, column, vertex]));
        }
        if varying.is(BuiltIn::SampleIndex) {
            return Ok(b.op(Op::SampleIndex, Ty::I32, &[]));
        }
        let no_vertex = b.unused(Ty::I32);
        let value = b.op(Op::LoadInput, if ty == Ty::I1 { Ty::I32 } else { ty }, &[id, row, column, no_vertex]);
        let has_offsets = self.job.conventions.special_constants_binding.is_some();
        Ok(match *varying.binding {
            _ if ty == Ty::I1 => b.icmp_with(IntPredicate::Ne, value, 0),
            // Direct3D gives the clip-space w, and WebGPU its reciprocal.
            Binding::BuiltIn(BuiltIn::Position { .. }) if index == 3 => {
                let one = b.float(ty, 1.0);
                b.fdiv(one, value)
            }
            // Direct3D counts from zero in every draw.
            Binding::BuiltIn(counter @ (BuiltIn::VertexIndex | BuiltIn::InstanceIndex)) if has_offsets => {
                let first = self.special_constant((counter == BuiltIn::InstanceIndex).into())?;
                self.b.add(first, value)
            }
            _ => value,
        })
    }

    pub(super) fn declare_outputs(&mut self) -> Result<Vec<Output>> {
        let entry = self.job.entry_point();
        let mut outputs = Vec::new();
        self.entry.early_depth_stencil = entry.early_depth_test == Some(EarlyDepthTest::Force);
        if let Some(mesh) = &entry.mesh_info {
            self.declare_mesh(mesh)?;
            self.declare_signature(mesh.vertex_output_type, None, SignatureKind::Output, &mut outputs)?;
            self.declare_signature(mesh.primitive_output_type, None, SignatureKind::Patch, &mut outputs)?;
        } else if let Some(result) = &entry.function.result {
            self.declare_signature(result.ty, result.binding.as_ref(), SignatureKind::Output, &mut outputs)?;
        }
        Ok(outputs)
    }

    fn declare_signature(
        &mut self,
        ty: Handle<Type>,
        own: Option<&'a Binding>,
        signature: SignatureKind,
        outputs: &mut Vec<Output>,
    ) -> Result<()> {
        let mut varyings = Vec::new();
        self.job.limits.check_scalars(self.shapes.of(ty).scalars.into())?;
        self.add_varyings(ty, own, 0, &mut varyings)?;
        if let Some(kept) = self.job.kept_locations.filter(|_| self.job.entry_point().stage == ShaderStage::Vertex) {
            varyings.retain(|varying| location_of(varying.binding).is_none_or(|location| kept.contains(&location)));
        }
        varyings.sort_by_key(Varying::order);
        for varying in &varyings {
            let Some(whole) = self.element(varying, &varyings, signature)? else { continue };
            let ty = scalar_type(self.scalar_in(varying.ty)?);
            let Part { first, scalars, offset } = varying.part;
            // Only an array of distances needs more than one element.
            for skipped in (0..scalars).step_by(4) {
                let part = Part {
                    first: first + skipped,
                    scalars: 4.min(scalars - skipped),
                    offset: offset + skipped * ty.bytes(),
                };
                let indices = smallvec![whole.indices[0].wrapping_add(skipped / 4)];
                let element = self
                    .add_element(signature, SignatureElement { indices, columns: part.scalars as u8, ..whole.clone() });
                outputs.push(Output { signature, element, part, ty });
            }
        }
        Ok(())
    }

    pub(super) fn write_outputs(&mut self, outputs: &[Output], result: &[Value]) {
        for output in outputs {
            for (column, &value) in (0..output.part.scalars).zip(&result[output.part.first as usize..]) {
                let operands = [self.b.i32(output.element), self.b.i32(0), self.b.i8(column), value];
                self.b.op(Op::StoreOutput, output.ty, &operands);
            }
        }
    }
}
