//! Hull, domain, geometry, mesh and amplification shaders: the parameters, methods and intrinsics that only they have.
//!
//! A patch, a primitive's vertices, a stream and a mesh's outputs are each a pointer to a signature. So they pass through
//! functions like any other place, and nothing is read or written before the source does so.

mod attributes;
mod geometry;
mod mesh;
mod payload;
mod tessellation;

pub(super) use attributes::describe;
pub(super) use tessellation::PatchFunction;

use super::layout::Layout;
use super::place::{Memory, Owner, Place};
use super::signature::{Interface, Passage, Port};
use super::{Translator, Walk, entry, malformed};
use crate::diagnostic::table::{BadDeclaration, Raise};
use crate::diagnostic::{Diagnostic, Result};
use crate::dxil::{Entry, TessellatorPartitioning};
use crate::front::common::stage;
use crate::hlsl::tree::{FunctionId, Modifiers, ObjectKind, Type, TypeId, Variable, VariableId};
use crate::shader::{Header, SignatureVariable, Value};
use crate::target::Stage;

/// What the walk of one function knows of its stage.
#[derive(Default)]
pub(super) struct Staged {
    /// Both functions of a hull shader, if this is one of them.
    hull: Option<tessellation::Phases>,
    partitioning: TessellatorPartitioning,
    /// The pointer of each stream.
    streams: Vec<Value>,
    /// The variables that are given to `DispatchMesh`.
    payloads: Vec<VariableId>,
    payload_size: u32,
}

/// Builds the last entry point, whose attributes have been read.
pub(super) fn build(translator: &mut Translator, function: FunctionId, header: Header) -> Result<()> {
    let mut entry = entry::last(&mut translator.translation)?.clone();
    if header.stage == Stage::Hull {
        tessellation::build_hull(translator, function, header, &mut entry)?;
    } else {
        translator.build(function, header, |walk| {
            walk.find_payloads();
            walk.entry_point(&mut entry, false)?;
            entry.payload_size = walk.staged.payload_size;
            Ok(())
        })?;
    }
    let options = &translator.checked.options.hlsl;
    let model = translator.translation.program.target.model;
    let packed = super::signature::pack(&mut entry, model, options);
    packed.map_err(|error| error.or_at(header.origin))?;
    *entry::last(&mut translator.translation)? = entry;
    Ok(())
}

impl Walk<'_, '_> {
    /// The place of a parameter that is no plain input or output. `entry` learns what the parameter says of it.
    pub(super) fn stage_parameter(
        &mut self,
        id: VariableId,
        interface: &mut Interface,
        entry: &mut Entry,
    ) -> Result<Option<Place>> {
        if entry.stage == Stage::Node
            && let Some(place) = self.node_parameter(id, &mut entry.node)?
        {
            return Ok(Some(place));
        }
        let parameter = &self.tree[id];
        let role = parameter.modifiers & Modifiers::ROLE;
        let object = self.types.object(parameter.ty).filter(|object| object.kind.is_patch() || object.kind.is_stream());
        let place = match (entry.stage, object) {
            (_, None) if role.is_empty() => return Ok(None),
            (Stage::Hull | Stage::Domain, Some(patch)) if patch.kind.is_patch() => {
                self.patch(parameter, patch, interface, &mut entry.tessellation)?
            }
            (Stage::Geometry, Some(stream)) if stream.kind.is_stream() => {
                self.stream(parameter, stream, interface, &mut entry.geometry)?
            }
            (Stage::Geometry, Some(patch)) if patch.kind == ObjectKind::InputPatch => {
                self.input_primitive(parameter, interface, &mut entry.geometry)?
            }
            (Stage::Geometry, None) if role.primitive_vertices().is_some() => {
                self.input_primitive(parameter, interface, &mut entry.geometry)?
            }
            (Stage::Mesh, None) if role == Modifiers::PAYLOAD => self.mesh_payload(parameter)?,
            (Stage::Mesh, None) if role.intersects(Modifiers::MESH_OUTPUT) => {
                return self.mesh_output(parameter, interface, &mut entry.mesh).map(Some);
            }
            _ => return Err(self.bad_parameter(parameter, "this stage has no such parameter")),
        };
        self.copy_in(place, id, parameter.ty).map(Some)
    }

    /// The place of a plain input. One with arrays stays in its signature, so that an index chooses the row to read.
    pub(super) fn input(&mut self, ty: TypeId, ports: &[Port]) -> Result<Place> {
        match ports.first() {
            Some(first) if self.types.contents(ty).has_arrays && ports.iter().all(Port::has_register) => {
                let variable = self.signature_variable(first.op, ty, ports)?;
                let pointer = stage::variable(&mut self.b, SignatureVariable { vertex_bytes: None, ..variable });
                Ok(Place::Memory(self.in_signature(pointer, ty, Owner::Nobody)))
            }
            _ => {
                let values: Vec<_> = ports.iter().map(|port| port.read(&mut self.b)).collect();
                Ok(self.hold(&values))
            }
        }
    }

    /// Adds the elements of one vertex to a signature, and gives the pointer to all vertices.
    fn vertices(&mut self, parameter: &Variable, interface: &mut Interface, passage: Passage) -> Result<Value> {
        let ty = self.vertex_type(parameter.ty)?;
        let ports = interface.add_vertex(passage, ty, parameter.into())?;
        let variable = self.signature_variable(passage.op, ty, &ports)?;
        Ok(stage::variable(&mut self.b, variable))
    }

    /// The element of a patch, a stream or an array.
    fn vertex_type(&self, ty: TypeId) -> Result<TypeId> {
        let element = match self.types.get(ty) {
            Type::Object(object) => object.element,
            Type::Array { element, .. } => element,
            _ => return Err(malformed("vertices that are no array")),
        };
        self.leaves(element).map(|_| element)
    }

    /// For an array of vertices of the type `ty`, whose leaves have these ports.
    fn signature_variable(&mut self, op: crate::dxil::Op, ty: TypeId, ports: &[Port]) -> Result<SignatureVariable> {
        let laid = self.layouts.of(ty, Layout::Texel, true);
        let leaves = self.layouts.shapes.leaves(laid.shape)?;
        let ports = self.layouts.shapes[leaves].iter().zip(ports).map(|(&leaf, port)| port.at(leaf)).collect();
        Ok(SignatureVariable { op, vertex_bytes: Some(laid.size), ports })
    }

    /// A signature holds its scalars as a texel does.
    fn in_signature(&mut self, pointer: Value, ty: TypeId, owner: Owner) -> Memory {
        self.memory(pointer, ty, Layout::Texel, true, owner)
    }

    /// For parameters that are wrong only together. As in DXC, the error is at their function.
    fn bad_parameters(&self, last: &Variable, cause: &'static str) -> Diagnostic {
        let function = &self.tree[self.source.entry];
        let error = BadDeclaration { name: self.text(function.name).to_owned(), cause }.at(function.at);
        error.with_label(last.at, "with this parameter")
    }

    fn bad_parameter(&self, parameter: &Variable, cause: &'static str) -> Diagnostic {
        BadDeclaration { name: self.text(parameter.name).to_owned(), cause }.at(parameter.at)
    }
}
