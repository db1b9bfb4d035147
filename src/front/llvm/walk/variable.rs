//! Local and global variables, each of which becomes a slot when it is first used.

use super::Walk;
use crate::diagnostic::Result;
use crate::diagnostic::table::{ConstructorInExport, NoShaderForm, UndefinedVariable, UnsupportedType};
use crate::dxil::GROUP_SHARED_SPACE;
use crate::front::common::layout::Role;
use crate::front::common::pointer::Manner;
use crate::front::common::resource::only_handle;
use crate::front::llvm::lower::{constant_buffer, memory};
use crate::llvm::{
    Attribute, AttributeKind, AttributesId, ConstKind, GlobalId, Linkage, Type, TypeId, Value as Operand, excerpt,
};
use crate::shader::{Home, Initial, SlotId, Value, expand};

#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub slot: SlotId,
    pub ty: TypeId,
    pub global: Option<GlobalId>,
}

impl Walk<'_, '_> {
    fn size_of(&self, ty: TypeId) -> Result<u64> {
        self.cx.input.layout.size(ty).ok_or_else(|| UnsupportedType { ty: self.module.type_name(ty) }.into())
    }

    pub(super) fn add_slot(&mut self, home: Home, ty: TypeId, count: u64) -> Result<SlotId> {
        let slot = self.cx.b.shader.add_slot(home, self.size_of(ty)?.saturating_mul(count))?;
        self.state.slots.push(Variable { slot, ty, global: None });
        Ok(slot)
    }

    /// The variable whose start `pointer` is, where that is plain to see.
    pub(super) fn variable_at(&self, pointer: Value) -> Option<Variable> {
        let function = self.cx.b.function();
        let slot = function.slot_of(pointer).filter(|_| function.place(pointer).root == pointer)?;
        Some(self.state.slots[self.state.slots.binary_search_by_key(&slot, |variable| variable.slot).ok()?])
    }

    pub(super) fn alloca(&mut self, ty: TypeId, count: Operand) -> Result<Value> {
        let count = self.lower([count], |cx, [count]| cx.known(count, "the count of an `alloca`"))?;
        let slot = self.add_slot(Home::Local, ty, count)?;
        if count == 1 {
            self.keep_vectors(slot, ty);
        }
        Ok(self.cx.b.address(slot))
    }

    /// Points an argument to a copy of its memory, if the attributes make the parameter at `position` a `byval`.
    pub(super) fn pass_by_value(
        &mut self,
        argument: &mut [Value],
        attributes: [Option<AttributesId>; 2],
        position: usize,
    ) -> Result<()> {
        let all = &self.module.attributes;
        let by_value = attributes.into_iter().find_map(|id| all.find(all.of_param(id, position), AttributeKind::ByVal));
        let (Some(Attribute::Typed(_, ty)), &mut [pointer]) = (by_value, &mut *argument) else { return Ok(()) };
        let slot = self.add_slot(Home::Local, ty, 1)?;
        let copy = self.cx.b.address(slot);
        let len = self.cx.b.i32(self.cx.b.shader.slots[slot].bytes);
        expand::copy(
            &mut self.cx.b,
            copy,
            pointer,
            len,
            self.cx.input.layout.align(ty).map_or(1, |bytes| bytes as u32),
            false,
        );
        argument[0] = copy;
        Ok(())
    }

    pub(super) fn address_of(&mut self, id: GlobalId) -> Result<Value> {
        if let Some(&slot) = self.variables.get(&id).or_else(|| self.state.variables.get(&id)) {
            self.check_constructed(id, self.cx.b.shader.slots[slot].home)?;
            return Ok(self.cx.b.address(slot));
        }
        if let Some(&resource) = self.cx.input.dxil.and_then(|tables| tables.variables.get(&id)) {
            return Ok(only_handle(&mut self.cx.b, resource));
        }
        if let Some(&member) = self.cx.shared.rows.members.by_global.get(&id) {
            let variable = self.nested(|walk| walk.address_of(member.buffer))?;
            return Ok(constant_buffer::member_address(&mut self.cx, member, variable));
        }
        self.nested(|walk| walk.define(id))
    }

    fn define(&mut self, id: GlobalId) -> Result<Value> {
        let module = self.module;
        let global = &self.module[id];
        let ty = global.header.ty;
        let address = module[global.header.address].ty;
        let is_shared = matches!(module[address], Type::Pointer { space: GROUP_SHARED_SPACE, .. });
        let initial = match global.initializer {
            Some(constant) => self.initial(constant, self.size_of(ty)?)?,
            None if is_shared => Some(Initial::Undefined),
            None => return Err(UndefinedVariable { name: excerpt(&module[global.header.name]) }.into()),
        };
        let (initial, home) = match (initial, global.initializer) {
            (Some(initial), _) if is_shared => (self.shared_initial(initial)?, Home::Shared),
            _ if is_shared => return Err(NoShaderForm { what: "an address in group-shared memory" }.into()),
            (Some(bytes @ Initial::Bytes(_)), _) if global.is_constant => (bytes, Home::Constant),
            (Some(initial), _) if self.cx.input.shares_variables && !self.holds_tokens(ty) => (initial, Home::Private),
            (Some(initial), _) => (initial, Home::Local),
            (None, Some(table)) if global.is_constant => return self.table_of_pointers(ty, table.into()),
            (None, _) => {
                return Err(NoShaderForm { what: "an address in the initial value of a mutable variable" }.into());
            }
        };
        self.check_constructed(id, home)?;
        let slot = self.add_slot(home, ty, 1)?;
        self.cx.b.shader.slots[slot].initial = initial;
        if home != Home::Constant {
            self.keep_vectors(slot, ty);
        }
        let name = &module[global.header.name];
        if is_shared && !matches!(global.header.linkage, Linkage::Internal | Linkage::Private) && !name.is_empty() {
            self.cx.b.shader.slots[slot].exported_as = Some(name.into());
        }
        if is_shared && self.cx.input.dxil.is_some() {
            self.declare_possible_payload(slot, ty)?;
        }
        self.state.slots.last_mut().into_iter().for_each(|known| known.global = Some(id));
        if home == Home::Local { &mut self.variables } else { &mut self.state.variables }.insert(id, slot);
        Ok(self.cx.b.address(slot))
    }

    /// What group-shared memory with this initialiser starts with.
    fn shared_initial(&self, initial: Initial) -> Result<Initial> {
        match initial {
            Initial::Undefined => Ok(initial),
            // Clang writes zeros where HLSL promises nothing.
            _ if initial == Initial::ZERO && self.cx.input.is_hlsl => Ok(Initial::Undefined),
            _ if self.cx.input.shares_variables => {
                let what = "an initial value in the group-shared memory of a library with exports, none of which starts a group";
                Err(NoShaderForm { what }.into())
            }
            _ => Ok(initial),
        }
    }

    /// Pointers and handles have no form at run time, so each function of a library keeps its own.
    fn holds_tokens(&mut self, ty: TypeId) -> bool {
        self.cx.leaves(ty).is_ok_and(|leaves| self.cx.shared.types[leaves].iter().any(|leaf| leaf.role == Role::Token))
    }

    /// Each call of an export runs the constructors again, which is harmless only for the variables that hold handles.
    fn check_constructed(&self, id: GlobalId, home: Home) -> Result<()> {
        if self.is_constructing && home == Home::Private && self.cx.input.dxil.is_none() {
            return Err(ConstructorInExport { name: excerpt(&self.module[self.module[id].header.name]) }.into());
        }
        Ok(())
    }

    /// Addresses have no bytes, so each use of such a constant fills a copy of it.
    fn table_of_pointers(&mut self, ty: TypeId, content: Operand) -> Result<Value> {
        let values = self.values(content)?;
        let slot = self.add_slot(Home::Local, ty, 1)?;
        let table = self.cx.b.address(slot);
        memory::store(&mut self.cx, ty, table, &values, Manner::ALIGNED)?;
        Ok(table)
    }

    /// The text that `pointer` leads to; empty for any other pointer.
    pub(super) fn text_at(&mut self, pointer: Operand) -> Result<crate::llvm::Symbol> {
        let module = self.module;
        let global = match pointer {
            Operand::Const(constant) => match module[constant].kind {
                ConstKind::Global(global) => Some(global),
                _ => None,
            },
            _ => {
                let pointer = self.value(pointer)?;
                self.variable_at(pointer).and_then(|variable| variable.global)
            }
        };
        Ok(match global.and_then(|global| module[global].initializer).map(|constant| module[constant].kind) {
            Some(ConstKind::Bytes(text)) => text,
            _ => Default::default(),
        })
    }
}
