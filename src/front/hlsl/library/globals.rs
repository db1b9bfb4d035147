//! The variables that outlive a function of a library: group-shared ones, and the static ones that exports use.
//!
//! An entry point sets up static variables as it starts, and they are its own. An export is called in the middle of a
//! thread, so it finds them in globals, which the library's constructor has filled. A resource cannot lie in a global. So
//! an export evaluates the initialiser of a static resource wherever it uses one.

use hashbrown::HashMap;

use super::global_symbol;
use crate::diagnostic::table::BadExport;
use crate::diagnostic::{Diagnostic, Result};
use crate::front::hlsl::layout::Layout;
use crate::front::hlsl::place::{Memory, Owner, Place};
use crate::front::hlsl::{Walk, malformed};
use crate::hlsl::tree::{Modifiers, Storage, TypeId, VariableId};
use crate::shader::{Home, Initial, Kind, SlotId, Value};
use crate::target::Stage;

/// Which static variables the function being built finds in globals.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Sharing {
    #[default]
    None,
    /// Those that the exports have used.
    Known,
    All,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Global {
    Variable(VariableId),
    /// Whether a static local has been set up.
    Guard(VariableId),
}

#[derive(Default)]
pub(in crate::front::hlsl) struct Globals {
    pub(super) sharing: Sharing,
    slots: HashMap<Global, SlotId>,
    /// Whether one of them has a first value that is no constant.
    pub(super) needs_constructor: bool,
    /// The static resource whose initialiser is being evaluated again.
    replayed: Option<VariableId>,
}

impl Walk<'_, '_> {
    pub(in crate::front::hlsl) fn group_shared(&mut self, id: VariableId) -> Result<Memory> {
        let variable = &self.tree[id];
        if let Some(&slot) = self.globals.slots.get(&Global::Variable(id)) {
            return Ok(self.global_memory(slot, variable.ty, Owner::Many));
        }
        let memory = self.allocate(variable.ty, Home::Shared, Owner::Many)?;
        let slot = self.keep_global(Global::Variable(id), memory)?;
        if self.b.shader.target.stage == Stage::Library && !variable.modifiers.contains(Modifiers::STATIC) {
            self.b.shader.slots[slot].exported_as = Some(global_symbol(self.border.checked, id)?.into_bytes().into());
        }
        Ok(memory)
    }

    fn global_memory(&mut self, slot: SlotId, ty: TypeId, owner: Owner) -> Memory {
        let pointer = self.b.address(slot);
        let layout = if self.b.shader.slots[slot].declared.is_some() { Layout::Outer } else { Layout::Variable };
        self.memory(pointer, ty, layout, true, owner)
    }

    fn keep_global(&mut self, global: Global, memory: Memory) -> Result<SlotId> {
        let slot = self.b.function().slot_of(memory.pointer).ok_or_else(|| malformed("a global without a slot"))?;
        self.globals.slots.insert(global, slot);
        Ok(slot)
    }

    /// Whether a static variable is not this function's own.
    pub(in crate::front::hlsl) fn is_shared_static(&self, id: VariableId) -> bool {
        let variable = &self.tree[id];
        match self.globals.sharing {
            Sharing::None => false,
            Sharing::Known => self.globals.slots.contains_key(&Global::Variable(id)),
            // Each call may set up a static local resource anew, if nothing else writes to it.
            Sharing::All => {
                variable.storage == Storage::Static
                    || variable.is_assigned
                    || !self.types.contents(variable.ty).has_objects
            }
        }
    }

    pub(in crate::front::hlsl) fn shared_static(&mut self, id: VariableId) -> Result<Place> {
        let variable = &self.tree[id];
        if let Some(resource) = self.globals.replayed.filter(|_| variable.is_assigned) {
            return Err(self.unshareable(resource, "its initialiser uses a static variable that changes"));
        }
        if let Some(&slot) = self.globals.slots.get(&Global::Variable(id)) {
            return Ok(Place::Memory(self.global_memory(slot, variable.ty, Owner::Thread)));
        }
        if self.types.contents(variable.ty).has_objects {
            return self.replay(id);
        }
        if let Some(view) = self.steady_view(id)? {
            return Ok(view);
        }
        let mut content = None;
        if let Some(value) = variable.initialiser.filter(|_| variable.storage == Storage::Static) {
            if self.tree[value].is_constant {
                let values = self.value(value)?;
                content = self.as_bytes(&values, variable.ty)?;
            }
            self.globals.needs_constructor |= content.is_none();
        }
        let memory =
            self.filled(variable.ty, Home::Private, Owner::Thread, Initial::Bytes(content.unwrap_or_default()))?;
        self.keep_global(Global::Variable(id), memory)?;
        Ok(Place::Memory(memory))
    }

    /// Stores the first value, unless the global starts with it.
    pub(in crate::front::hlsl) fn initialise_shared_static(&mut self, id: VariableId) -> Result<()> {
        let variable = &self.tree[id];
        let slot = self.globals.slots.get(&Global::Variable(id));
        if slot.is_some_and(|&slot| self.b.shader.slots[slot].initial != Initial::ZERO) {
            return Ok(());
        }
        let Some(values) = self.first_value(variable)? else { return Ok(()) };
        let place = self.shared_static(id)?;
        self.store(&place, variable.ty, &values)
    }

    /// The flag that says whether a shared static local has been set up.
    pub(in crate::front::hlsl) fn shared_guard(&mut self, id: VariableId) -> Result<Value> {
        if let Some(&slot) = self.globals.slots.get(&Global::Guard(id)) {
            return Ok(self.b.address(slot));
        }
        let memory = self.filled(TypeId::BOOL, Home::Private, Owner::Thread, Initial::ZERO)?;
        self.keep_global(Global::Guard(id), memory)?;
        Ok(memory.pointer)
    }

    /// What a static struct is only another name for, if it gathers members of constant buffers.
    fn steady_view(&mut self, id: VariableId) -> Result<Option<Place>> {
        let variable = &self.tree[id];
        if variable.storage == Storage::Static && self.gathers_globals(variable) {
            self.view(variable)
        } else {
            Ok(None)
        }
    }

    /// Evaluates the initialiser of a static variable that holds resources.
    fn replay(&mut self, id: VariableId) -> Result<Place> {
        let variable = &self.tree[id];
        let Some(value) = variable.initialiser.filter(|_| !variable.is_assigned) else {
            return Err(self.unshareable(id, "it is static and holds an object, but is not constant"));
        };
        let outer = self.globals.replayed.replace(id);
        let first = self.b.function().insts.len();
        let place = match self.view(variable)? {
            Some(view) => view,
            None => self.value(value).and_then(|values| self.fixed(&values, variable.ty))?,
        };
        self.globals.replayed = outer;
        let function = self.b.function();
        let is_seen_outside = |value: Value| match function[value].kind {
            Kind::Store(_) => function.slot_of(function.operands(value)[0]).is_none(),
            kind => kind.has_effect(),
        };
        if function.insts.ids().skip(first).any(is_seen_outside) {
            return Err(self.unshareable(id, "it is static and holds an object, and its initialiser has an effect"));
        }
        Ok(place)
    }

    fn unshareable(&self, id: VariableId, cause: &'static str) -> Diagnostic {
        Diagnostic::from(BadExport { name: self.text(self.tree[id].name).to_owned(), cause })
            .with_label(self.tree[id].at, "declared here")
    }
}
