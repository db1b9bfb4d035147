//! A mesh shader's outputs.

use crate::diagnostic::table::NotReadable;
use crate::diagnostic::{Diagnostic, Result};
use crate::dxil::limits::{MESH_PRIMITIVES, MESH_VERTICES};
use crate::dxil::{Mesh, MeshTopology, Op, SigPoint, SignatureKind};
use crate::front::common::stage::mesh;
use crate::front::hlsl::place::{Owner, Place};
use crate::front::hlsl::signature::{Interface, Passage};
use crate::front::hlsl::{Walk, malformed};
use crate::hlsl::tree::{Modifiers, Scalar, Type, TypeId, Variable};
use crate::shader::Value;

impl Place {
    /// Whether it is among a mesh shader's outputs.
    pub(in crate::front::hlsl) fn is_write_only(&self) -> bool {
        match self {
            Self::Memory(memory) | Self::Swizzled(memory, _) | Self::Bits(memory, ..) => {
                memory.owner == Owner::NextStage
            }
            other => matches!(other, Self::Corners(_)),
        }
    }

    pub(in crate::front::hlsl) fn cannot_be_read(&self) -> Diagnostic {
        let what = match self {
            Self::Corners(_) => "the indices of a primitive can only be written, and all at once",
            _ => "the outputs of a mesh shader can only be written",
        };
        NotReadable { what }.into()
    }
}

impl Walk<'_, '_> {
    /// `vertices`, `primitives` or `indices`.
    pub(super) fn mesh_output(
        &mut self,
        parameter: &Variable,
        interface: &mut Interface,
        mesh: &mut Mesh,
    ) -> Result<Place> {
        let Type::Array { element, len: Some(len) } = self.types.get(parameter.ty) else {
            return Err(malformed("outputs of a mesh that are no array"));
        };
        let role = parameter.modifiers & Modifiers::ROLE;
        let (count, most) = match role {
            Modifiers::VERTICES => (&mut mesh.max_vertices, MESH_VERTICES),
            _ => (&mut mesh.max_primitives, MESH_PRIMITIVES),
        };
        let earlier = std::mem::replace(count, len);
        let corners = match mesh.topology {
            MeshTopology::Line => 2..=2,
            MeshTopology::Triangle => 3..=3,
            MeshTopology::Undefined => 2..=3,
        };
        let are_corners = corners.into_iter().any(|corners| element == TypeId::vector(Scalar::Uint, corners));
        let cause = match role {
            _ if self.is_repeated(parameter) => "an earlier parameter has the same modifier",
            _ if len > most => "a mesh has at most 256 vertices and 256 primitives",
            _ if earlier != 0 && earlier != len => "`indices` and `primitives` must have the same length",
            Modifiers::INDICES if !are_corners => "a line's indices are a `uint2`, and a triangle's a `uint3`",
            Modifiers::INDICES => return Ok(Place::Corners(None)),
            _ => {
                let passage = match role {
                    Modifiers::VERTICES => {
                        Passage::new(SigPoint::MeshVertex, SignatureKind::Output, Op::StoreVertexOutput)
                    }
                    _ => Passage::new(SigPoint::MeshPrimitive, SignatureKind::Patch, Op::StorePrimitiveOutput),
                };
                let pointer = self.vertices(parameter, interface, passage)?;
                return Ok(Place::Memory(self.in_signature(pointer, parameter.ty, Owner::NextStage)));
            }
        };
        Err(self.bad_parameter(parameter, cause))
    }

    /// Whether an earlier parameter of the entry point has the same role.
    pub(super) fn is_repeated(&self, parameter: &Variable) -> bool {
        let all = self.tree[self.source.entry].parameters.iter().map(|id| &self.tree[id]);
        let mut earlier = all.take_while(|&other| !std::ptr::eq(other, parameter));
        earlier.any(|other| other.modifiers.intersects(parameter.modifiers & Modifiers::ROLE))
    }

    /// Writes the indices of one primitive, or of all if `ty` is their array.
    pub(in crate::front::hlsl) fn store_corners(
        &mut self,
        primitive: Option<Value>,
        ty: TypeId,
        values: &[Value],
    ) -> Result<()> {
        for (position, corners) in (0..).zip(values.chunks(self.leaves(self.types.innermost(ty))?)) {
            let primitive = primitive.unwrap_or_else(|| self.b.i32(position));
            mesh::emit_indices(&mut self.b, primitive, corners);
        }
        Ok(())
    }
}
