//! Variables in a shader's own memory, and the values that they start with.

use naga::{AddressSpace, Expression, GlobalVariable, Handle, ShaderStage, Type, TypeInner};

use super::shape::{Layout, Shape};
use super::{Operand, Translator, origin_of, unsupported};
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::shader::{Builder, Home, Initial, Ty, Value, expand};

/// The most stores with which one thread zeroes a variable of its own without a loop.
const OWN_STORES: u32 = 32;

impl Translator<'_, '_> {
    /// Gives a value to each global that the entry point uses, in the entry block so that it is valid everywhere.
    pub(super) fn declare_globals(&mut self) -> Result<()> {
        let entry = self.job.entry_point();
        let variables = &self.module.global_variables;
        let implied = [entry.task_payload, entry.mesh_info.as_ref().map(|mesh| mesh.output_variable)];
        for (handle, variable) in variables.iter() {
            if !self.frame.info[handle].is_empty() || implied.contains(&Some(handle)) {
                self.b.origin = origin_of(variables.get_span(handle));
                self.globals[handle.index()] = Some(self.declare_global(handle, variable)?);
            }
        }
        Ok(())
    }

    fn declare_global(&mut self, handle: Handle<GlobalVariable>, variable: &GlobalVariable) -> Result<Operand> {
        let shape = self.shape_of_global(variable);
        let home = match variable.space {
            AddressSpace::Private | AddressSpace::Function => {
                let init = variable
                    .init
                    .filter(|&init| !matches!(self.module.global_expressions[init], Expression::ZeroValue(_)));
                let init = init.map(|init| self.constant(&self.module.global_expressions, init)).transpose()?;
                return self.own_variable(variable.ty, init);
            }
            AddressSpace::WorkGroup => Home::Shared,
            AddressSpace::TaskPayload => {
                self.entry.payload_size = shape.bytes;
                if self.job.entry_point().stage == ShaderStage::Task { Home::TaskPayload } else { Home::MeshPayload }
            }
            AddressSpace::RayPayload | AddressSpace::IncomingRayPayload => return Err(unsupported("a ray payload")),
            AddressSpace::Uniform | AddressSpace::Storage { .. } | AddressSpace::Handle | AddressSpace::Immediate => {
                return self.declare_resource(handle, variable);
            }
        };
        if let TypeInner::Array { size, .. } = self.module.types[variable.ty].inner {
            self.shapes.length(size)?;
        }
        let slot = self.b.shader.add_slot(home, shape.bytes.into())?;
        // Words would make a payload larger than it is declared.
        if variable.space == AddressSpace::TaskPayload && !shape.bytes.is_multiple_of(4) {
            self.b.shader.slots[slot].element = shape.unit;
        }
        let address = self.b.address(slot);
        Ok(self.keep(&[address]))
    }

    fn shape_of_global(&self, variable: &GlobalVariable) -> Shape {
        self.shapes.in_layout(Layout::of(variable.space)).of(variable.ty)
    }

    pub(super) fn declare_locals(&mut self) -> Result<()> {
        let function = self.frame.function;
        let call = self.b.origin;
        for (handle, local) in function.local_variables.iter() {
            self.b.origin = origin_of(function.local_variables.get_span(handle));
            let operand = if let TypeInner::RayQuery { .. } = self.module.types[local.ty].inner {
                self.new_ray_query()?
            } else {
                let init = local.init.filter(|&init| !matches!(function.expressions[init], Expression::ZeroValue(_)));
                let init = init.map(|init| self.operand(init)).transpose()?;
                self.own_variable(local.ty, init)?
            };
            self.operands[self.frame.locals + handle.index()] = Some(operand);
            self.check_size()?;
        }
        self.b.origin = call;
        Ok(())
    }

    /// A thread's variable that starts with a constant, or else with zeros.
    fn own_variable(&mut self, ty: Handle<Type>, init: Option<Operand>) -> Result<Operand> {
        let shape = self.shapes.of(ty);
        let slot = self.b.shader.add_slot(Home::Local, shape.bytes.into())?;
        let address = self.b.address(slot);
        match init {
            // Outside loops this runs once, so an array can hold its content from the start and may become a table.
            _ if shape.has_array && self.loop_depth == 0 => {
                let bytes = init.map(|init| self.bytes_of(ty, init)).transpose()?;
                self.b.shader.slots[slot].initial = bytes.map_or(Initial::ZERO, Initial::Bytes);
            }
            Some(init) => {
                self.find_leaves(ty, Layout::Packed)?;
                self.store_leaves(address, init);
            }
            None if shape.has_array && shape.scalars > OWN_STORES => {
                let first = self.b.i32(0);
                let end = self.b.i32(shape.bytes / shape.unit.bytes());
                self.b.count_up(first, end, 1, |b, index| zero_unit(b, address, shape.unit, index));
            }
            None => {
                self.find_leaves(ty, Layout::Packed)?;
                for &(offset, ty) in &self.leaves {
                    let place = self.b.offset_by(address, offset);
                    let zero = self.b.zero(ty);
                    self.b.store(place, zero);
                }
            }
        }
        Ok(self.keep(&[address]))
    }

    /// The threads of a group share the work, and then wait for each other.
    pub(super) fn zero_workgroup_memory(&mut self) -> Result<()> {
        let is_task = self.job.entry_point().stage == ShaderStage::Task;
        if !self.job.conventions.zero_initialize_workgroup_memory {
            return Ok(());
        }
        let mut has_zeroed = false;
        for (handle, variable) in self.module.global_variables.iter() {
            let is_shared =
                variable.space == AddressSpace::WorkGroup || is_task && variable.space == AddressSpace::TaskPayload;
            if let Some(operand) = self.globals[handle.index()].filter(|_| is_shared) {
                let address = self.pool[operand.start as usize];
                let Shape { bytes, unit, .. } = self.shape_of_global(variable);
                expand::in_group(&mut self.b, bytes / unit.bytes(), |b, index| zero_unit(b, address, unit, index));
                self.check_size()?;
                has_zeroed = true;
            }
        }
        if has_zeroed {
            self.wait_for_group();
        }
        Ok(())
    }

    pub(super) fn thread_in_group(&mut self) -> Value {
        self.b.op(Op::FlattenedThreadIdInGroup, Ty::I32, &[])
    }

    pub(super) fn threads_in_group(&self) -> u32 {
        self.b.function().header.thread_count()
    }
}

fn zero_unit(b: &mut Builder, address: Value, unit: Ty, index: Value) {
    let place = b.index(address, index, unit.bytes());
    let zero = b.zero(unit);
    b.store(place, zero);
}
