//! Creates handles, in the form that the DXIL version and the kind of module demand.

use super::emitter::{self, Emitter};
use crate::diagnostic::Result;
use hashbrown::hash_map::Entry;

use super::body::Body;
use crate::arena::Arena;
use crate::dxil::{MANGLED, Op, Program, ResourceClass};
use crate::llvm::{self, ConstKind, InstKind, Ordering, TypeId};
use crate::shader::{Kind, Placement, Resource, ResourceId, Value};

impl Emitter<'_> {
    /// In a library each resource is a global, by whose name a linker joins it with those of others.
    pub(super) fn declare_resource_variables(&mut self, used: &[ResourceId], program: &mut Program) {
        self.resource_variables = Arena::filled(self.shader.resources.len(), None);
        for &id in used {
            let Resource { binding, symbol, .. } = &self.shader.resources[id];
            let name = self.unique_name(&symbol.clone().unwrap_or_else(|| [MANGLED, &binding.name].concat()));
            let listed = &mut program.resources[binding.ty.class][binding.id as usize];
            self.resource_variables[id] =
                Some(self.declarations.variable(self.module, self.shader.target, listed, name));
        }
    }
}

impl Body<'_, '_> {
    /// The handle of a resource with one register is made once, at the start.
    pub(super) fn create_single_handles(&mut self) -> Result<()> {
        let function = self.function;
        let shader = self.emitter.shader;
        let mut made = hashbrown::HashMap::with_capacity(14);
        for value in function.instructions() {
            if let Kind::Handle { resource, .. } = function[value].kind
                && shader.resources[resource].is_single()
            {
                self.origin = function[value].origin;
                self.values[value] = Some(match made.entry(resource) {
                    Entry::Occupied(earlier) => *earlier.get(),
                    Entry::Vacant(first) => *first.insert(self.handle(resource, function.operands(value)[0], false)?),
                });
            }
        }
        Ok(())
    }

    pub(super) fn handle(&mut self, id: ResourceId, index: Value, non_uniform: bool) -> Result<llvm::Value> {
        let target = self.emitter.shader.target;
        let resource = &self.emitter.shader.resources[id];
        let binding = &resource.binding;
        let flag = self.constant(TypeId::I1, ConstKind::Int(non_uniform.into()));
        // An index past the end is left only in code that no thread may reach, but the validator refuses it even there.
        let fixed = self.function.constant(index).map(|index| resource.last_index().min(index as u32));
        let index = match fixed {
            Some(index) => self.i32(index),
            None => self.value(index)?,
        };
        let handle = if resource.placement == Placement::Heap {
            let is_sampler =
                self.constant(TypeId::I1, ConstKind::Int((binding.ty.class == ResourceClass::Sampler).into()));
            self.call(Op::CreateHandleFromHeap, TypeId::VOID, &[index, is_sampler, flag])
        } else if let Some(&Some(variable)) = self.emitter.resource_variables.get(id) {
            let pointer = self.member(variable.address.into(), &[index][..usize::from(!resource.is_single())])?;
            if non_uniform {
                self.mark_non_uniform(pointer);
            }
            let loaded =
                self.add(InstKind::Load { pointer, align: 4, ordering: Ordering::NotAtomic }, variable.element);
            self.call(Op::CreateHandleForLib, variable.element, &[loaded])
        } else if target.has_dxil(6) {
            let range = self.emitter.declarations.binding(self.emitter.module, binding);
            let register = self.register(binding.lower_bound, index);
            self.call(Op::CreateHandleFromBinding, TypeId::VOID, &[range.into(), register, flag])
        } else {
            let class = self.constant(TypeId::I8, ConstKind::Int(binding.ty.class.code().into()));
            let range = self.i32(binding.id);
            let register = self.register(binding.lower_bound, index);
            self.call(Op::CreateHandle, TypeId::VOID, &[class, range, register, flag])
        };
        if !target.has_dxil(6) {
            return Ok(handle);
        }
        let properties = self.emitter.declarations.properties(self.emitter.module, &binding.ty);
        Ok(self.call(Op::AnnotateHandle, TypeId::VOID, &[handle, properties.into()]))
    }

    /// DXIL counts a handle's index from register 0.
    fn register(&mut self, lower_bound: u32, index: llvm::Value) -> llvm::Value {
        match self.emitter.module.constant_int(index) {
            Some(index) => self.i32(lower_bound.wrapping_add(index as u32)),
            None if lower_bound == 0 => index,
            None => {
                let right = self.i32(lower_bound);
                self.add(InstKind::Binary { op: llvm::BinaryOp::Add, left: index, right }, TypeId::I32)
            }
        }
    }

    fn mark_non_uniform(&mut self, pointer: llvm::Value) {
        if let llvm::Value::Inst(pointer) = pointer {
            self.emitter.module.insts[pointer].attachments =
                emitter::flag(self.emitter.module, crate::dxil::NON_UNIFORM);
        }
    }
}
