//! Creates handles, in the form that the DXIL version and the kind of module demand.

use super::emitter::{self, Emitter};
use crate::diagnostic::Result;
use hashbrown::hash_map::Entry;

use super::body::Body;
use crate::arena::Arena;
use crate::dxil::{MANGLED, NON_UNIFORM, Op, Program, ResourceClass};
use crate::llvm::{self, ConstKind, InstKind, Ordering, Type, TypeId};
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
        let pointer = self.handle_pointer(id, index, non_uniform)?;
        let index = self.handle_index(resource, index)?;
        let handle = if resource.placement == Placement::Heap {
            let is_sampler =
                self.constant(TypeId::I1, ConstKind::Int((binding.ty.class == ResourceClass::Sampler).into()));
            self.call(Op::CreateHandleFromHeap, TypeId::VOID, &[index, is_sampler, flag])
        } else if let Some(pointer) = pointer {
            let Type::Pointer { pointee: Some(object), .. } = self.emitter.module[self.emitter.module.type_of(pointer)]
            else {
                return Err(self.broken("a resource's variable has no type"));
            };
            let loaded = self.add(InstKind::Load { pointer, align: 4, ordering: Ordering::NotAtomic }, object);
            self.call(Op::CreateHandleForLib, object, &[loaded])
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

    /// Where a library finds a resource: in its variable, or behind a parameter.
    pub(super) fn handle_pointer(
        &mut self,
        id: ResourceId,
        index: Value,
        non_uniform: bool,
    ) -> Result<Option<llvm::Value>> {
        let resource = &self.emitter.shader.resources[id];
        if let Placement::Parameter(position) = resource.placement {
            let param = self.params.get(position as usize).ok_or_else(|| self.broken("a resource has no parameter"))?;
            return Ok(Some(llvm::Value::Param(param)));
        }
        let Some(&Some(variable)) = self.emitter.resource_variables.get(id) else { return Ok(None) };
        let index = self.handle_index(resource, index)?;
        let pointer = self.member(variable.into(), &[index][..usize::from(!resource.is_single())])?;
        if non_uniform {
            self.mark_non_uniform(pointer);
        }
        Ok(Some(pointer))
    }

    /// An index past the end is left only in code that no thread may reach, but the validator refuses it even there.
    fn handle_index(&mut self, resource: &Resource, index: Value) -> Result<llvm::Value> {
        match self.function.constant(index) {
            Some(index) => Ok(self.i32(resource.last_index().min(index as u32))),
            None => self.value(index),
        }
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
            self.emitter.module.insts[pointer].attachments = emitter::flag(self.emitter.module, NON_UNIFORM);
        }
    }
}
