//! How task and mesh shaders end: the body fills group memory, and after a barrier the group hands that on.

use naga::{BuiltIn, GlobalVariable, Handle, MeshOutputTopology, MeshStageInfo, Type};

use super::interface::Output;
use super::{Translator, malformed, unsupported};
use crate::diagnostic::Result;
use crate::dxil::{Mesh, MeshTopology, Op, SignatureKind};
use crate::shader::{Builder, IntPredicate, Ty, Value};

impl Translator<'_, '_> {
    fn address_of(&self, global: Option<Handle<GlobalVariable>>) -> Option<Value> {
        self.globals[global?.index()].map(|operand| self.pool[operand.start as usize])
    }

    pub(super) fn dispatch_mesh(&mut self, grid: &[Value]) -> Result<()> {
        let mut grid: [Value; 3] = grid.try_into().map_err(|_| malformed())?;
        let payload = self.address_of(self.job.entry_point().task_payload);
        let payload = payload.ok_or_else(|| unsupported("a task shader without a payload"))?;
        self.wait_for_group();
        let b = &mut self.b;
        if let Some(limits) = self.job.conventions.task_dispatch_limits {
            let fits = fits(b, grid, limits.max_mesh_workgroups_per_dim, limits.max_mesh_workgroups_total);
            let zero = b.i32(0);
            grid = grid.map(|side| b.select(fits, side, zero));
        }
        b.op(Op::DispatchMesh, Ty::Void, &[grid[0], grid[1], grid[2], payload]);
        Ok(())
    }

    pub(super) fn declare_mesh(&mut self, mesh: &MeshStageInfo) -> Result<()> {
        let topology = match mesh.topology {
            MeshOutputTopology::Points => return Err(unsupported("a mesh of points")),
            MeshOutputTopology::Lines => MeshTopology::Line,
            MeshOutputTopology::Triangles => MeshTopology::Triangle,
        };
        self.entry.mesh = Mesh { max_vertices: mesh.max_vertices, max_primitives: mesh.max_primitives, topology };
        Ok(())
    }

    /// The offset of the member of a struct that is this built-in.
    fn offset_of(&self, ty: Handle<Type>, built_in: BuiltIn) -> Result<u32> {
        let mut members = Vec::new();
        self.add_varyings(ty, None, 0, &mut members)?;
        members.iter().find(|member| member.is(built_in)).map(|member| member.part.offset).ok_or_else(malformed)
    }

    pub(super) fn write_mesh(&mut self, outputs: &[Output]) -> Result<()> {
        let mesh = self.job.entry_point().mesh_info.as_ref().ok_or_else(malformed)?;
        let variable = self.address_of(Some(mesh.output_variable)).ok_or_else(malformed)?;
        let offset_of = |built_in| self.offset_of(self.module.global_variables[mesh.output_variable].ty, built_in);
        let counts = [
            (offset_of(BuiltIn::VertexCount)?, mesh.max_vertices),
            (offset_of(BuiltIn::PrimitiveCount)?, mesh.max_primitives),
        ];
        let arrays = [
            (SignatureKind::Output, offset_of(BuiltIn::Vertices)?, self.shapes.of(mesh.vertex_output_type).bytes),
            (SignatureKind::Patch, offset_of(BuiltIn::Primitives)?, self.shapes.of(mesh.primitive_output_type).bytes),
        ];
        let indices = self.offset_of(mesh.primitive_output_type, mesh.topology.to_builtin())?;
        let corners = if mesh.topology == MeshOutputTopology::Lines { 2 } else { 3 };
        let is_clamped = self.job.conventions.mesh_shader_primitive_indices_clamp;
        let last_vertex = if is_clamped { mesh.max_vertices.saturating_sub(1) } else { u32::MAX };

        self.wait_for_group();
        let thread = self.thread_in_group();
        let threads = self.threads_in_group();
        let b = &mut self.b;
        let counts = counts.map(|(offset, most)| load_at_most(b, variable, offset, most));
        b.op(Op::SetMeshOutputCounts, Ty::Void, &counts);
        for ((signature, offset, stride), count) in arrays.into_iter().zip(counts) {
            b.count_up(thread, count, threads, |b, index| {
                let array = b.offset_by(variable, offset);
                let item = b.index(array, index, stride);
                outputs
                    .iter()
                    .filter(|output| output.signature == signature)
                    .for_each(|output| copy_out(b, output, item, index));
                if signature == SignatureKind::Patch {
                    let [first, second, third] = [0, 1, 2].map(|at| {
                        if at < corners { load_at_most(b, item, indices + 4 * at, last_vertex) } else { b.i32(0) }
                    });
                    b.op(Op::EmitIndices, Ty::Void, &[index, first, second, third]);
                }
            });
        }
        Ok(())
    }
}

fn load_at_most(b: &mut Builder, pointer: Value, offset: u32, most: u32) -> Value {
    let place = b.offset_by(pointer, offset);
    let most = b.i32(most);
    let value = b.load(Ty::I32, place);
    b.apply(Op::UMin, &[value, most])
}

fn copy_out(b: &mut Builder, output: &Output, item: Value, index: Value) {
    let op = if output.signature == SignatureKind::Patch { Op::StorePrimitiveOutput } else { Op::StoreVertexOutput };
    let ty = if output.ty == Ty::I1 { Ty::I32 } else { output.ty };
    for column in 0..output.part.scalars {
        let place = b.offset_by(item, output.part.offset + column * ty.bytes());
        let operands = [b.i32(output.element), b.i32(0), b.i8(column), b.load(ty, place), index];
        b.op(op, ty, &operands);
    }
}

/// Whether a grid is within the limits. It divides the total, since a product could overflow and 64 bits are optional.
fn fits(b: &mut Builder, grid: [Value; 3], longest: u32, total: u32) -> Value {
    let mut room = b.i32(total);
    let mut fits = b.bool(true);
    let one = b.i32(1);
    for side in grid {
        let [is_short, has_room] =
            [b.icmp_with(IntPredicate::Ule, side, longest.into()), b.icmp(IntPredicate::Ule, side, room)];
        let side_fits = b.and(is_short, has_room);
        let divisor = b.apply(Op::UMax, &[side, one]);
        (fits, room) = (b.and(fits, side_fits), b.udiv(room, divisor));
    }
    fits
}
