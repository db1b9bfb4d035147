//! Variables. One that nothing assigns to is only a name for its value. The others get memory, which `settle` turns back
//! into values where it can.

use std::ops::{Index, IndexMut};

use hashbrown::HashMap;

use super::library::setup::{LEAST_SEARCHED, Setup};
use super::place::{Memory, Owner, Place};
use super::{Walk, malformed, origin_of};
use crate::arena::Arena;
use crate::diagnostic::Result;
use crate::hlsl::tree::{Modifiers, Storage, TypeId, Variable, VariableId};
use crate::shader::{Home, Initial, Ty, Value, Values};
use crate::target::Stage;

/// Where each variable is. No function runs twice at once, so one table serves all calls.
pub(super) struct Places {
    places: Arena<VariableId, Option<Place>>,
    /// Those that may have a place, so that clearing costs no more than the last walk did.
    touched: Vec<VariableId>,
    /// The globals that each entry point sets up, once the first has looked through them all.
    started: Option<Vec<VariableId>>,
    /// Picks among them, in a library that has many.
    setup: Option<Setup>,
}

impl Places {
    pub(super) fn new(count: usize) -> Self {
        let touched = Vec::with_capacity(count.min(256));
        Self { places: Arena::filled(count, None), touched, started: None, setup: None }
    }

    pub(super) fn clear(&mut self) {
        self.touched.drain(..).for_each(|id| self.places[id] = None);
    }
}

impl Index<VariableId> for Places {
    type Output = Option<Place>;

    fn index(&self, id: VariableId) -> &Option<Place> {
        &self.places[id]
    }
}

impl IndexMut<VariableId> for Places {
    fn index_mut(&mut self, id: VariableId) -> &mut Option<Place> {
        if self.places[id].is_none() {
            self.touched.push(id);
        }
        &mut self.places[id]
    }
}

#[derive(Default)]
pub(super) struct Statics {
    /// The values of the constants that have been needed so far.
    constants: HashMap<VariableId, Values>,
    /// For a static local, the flag that says whether it has been set up.
    guards: HashMap<VariableId, Value>,
}

impl Walk<'_, '_> {
    /// Whether a variable is a name for a constant expression, which is evaluated where it is first needed.
    fn is_named_constant(&self, variable: &Variable) -> bool {
        let is_fixed = variable.modifiers.contains(Modifiers::CONST) || !variable.is_assigned;
        is_fixed
            && variable.storage != Storage::Parameter
            && variable.initialiser.is_some_and(|value| self.tree[value].is_constant)
    }

    #[inline]
    pub(super) fn variable(&mut self, id: VariableId) -> Result<Place> {
        match &self.variables[id] {
            Some(place) => Ok(place.clone()),
            None => self.nested(|walk| walk.first_use(id)),
        }
    }

    /// A global costs nothing until something uses it.
    fn first_use(&mut self, id: VariableId) -> Result<Place> {
        let variable = &self.tree[id];
        let place = match variable.storage {
            _ if self.is_named_constant(variable) => return self.named_constant(id),
            Storage::Local if self.is_dispatched(id) => {
                Place::Memory(self.payload(variable.ty, Home::Local, Owner::Function)?)
            }
            Storage::GroupShared if self.is_dispatched(id) => {
                Place::Memory(self.payload(variable.ty, Home::Shared, Owner::Many)?)
            }
            // These hold a handle, which belongs to a block.
            Storage::Uniform(block) => return self.uniform(id, block),
            Storage::GroupShared => Place::Memory(self.group_shared(id)?),
            Storage::Static if is_always_zero(variable) => {
                let zeros = vec![self.b.zero(self.leaf_type(variable.ty)); self.leaves(variable.ty)?];
                return Ok(self.hold(&zeros));
            }
            Storage::Static | Storage::StaticLocal if self.is_shared_static(id) => return self.shared_static(id),
            Storage::Static | Storage::StaticLocal => Place::Memory(self.zeroed(variable.ty)?),
            // A `switch` has jumped past its declaration, or it is used in its own initialiser.
            Storage::Local => Place::Memory(self.allocate(variable.ty, Home::Local, Owner::Function)?),
            Storage::Parameter => return Err(malformed("a parameter outside its function")),
        };
        self.put(id, place.clone());
        Ok(place)
    }

    fn put(&mut self, id: VariableId, place: Place) {
        self.variables[id] = Some(place);
        self.debug_place(id);
    }

    fn zeroed(&mut self, ty: TypeId) -> Result<Memory> {
        self.filled(ty, Home::Local, Owner::Thread, Initial::ZERO)
    }

    fn named_constant(&mut self, id: VariableId) -> Result<Place> {
        let Variable { ty, initialiser, .. } = self.tree[id];
        let values = match self.statics.constants.get(&id) {
            Some(values) => values.clone(),
            None => self.value(initialiser.ok_or_else(|| malformed("a constant without a value"))?)?,
        };
        self.debug_constant(id, &values);
        if self.types.contents(ty).has_arrays
            && let Some(table) = self.table(&values, ty)?
        {
            return Ok(self.variables[id].insert(Place::Memory(table)).clone());
        }
        let place = self.hold(&values);
        // What has not folded is an instruction of this block, which later uses may not see.
        if values.iter().all(|&value| self.b.as_constant(value).is_some()) {
            self.statics.constants.insert(id, values);
        }
        Ok(place)
    }

    /// Runs the initialisers of the static globals, in order.
    pub(super) fn initialise_statics(&mut self) -> Result<()> {
        let all = self.variables.started.take();
        let needs_start = |&id: &VariableId| {
            let variable = &self.tree[id];
            match variable.storage {
                Storage::Uniform(_) => variable.is_assigned,
                Storage::Static => !self.is_named_constant(variable) && variable.ty != TypeId::STRING,
                _ => false,
            }
        };
        let all = all.unwrap_or_else(|| self.tree.globals.iter().copied().filter(needs_start).collect());
        let needed = self.needed_statics(&all);
        for &id in needed.as_ref().unwrap_or(&all) {
            self.b.origin = origin_of(self.tree[id].at);
            match self.tree[id].storage {
                Storage::Static => self.initialise_static(id)?,
                _ => self.copy_uniform(id)?,
            }
        }
        self.variables.started = Some(all);
        Ok(())
    }

    /// `None` for all.
    fn needed_statics(&mut self, all: &[VariableId]) -> Option<Vec<VariableId>> {
        let is_constructor = self.b.function().header.stage == Stage::Library;
        if self.b.shader.target.stage != Stage::Library || is_constructor || all.len() < LEAST_SEARCHED {
            return None;
        }
        let setup = self.variables.setup.take();
        let setup = setup.unwrap_or_else(|| Setup::new(self.tree, all, |id| self.is_shared_static(id)));
        Some(self.variables.setup.insert(setup).needed_by(self.tree, self.source.entry))
    }

    /// With `-Gec`, a constant that the shader writes to is a static that starts with the application's value.
    fn copy_uniform(&mut self, id: VariableId) -> Result<()> {
        let ty = self.tree[id].ty;
        let supplied = self.variable(id)?;
        let values = self.load(&supplied, ty)?;
        let copy = Place::Memory(self.zeroed(ty)?);
        self.store(&copy, ty, &values)?;
        self.variables[id] = Some(copy);
        Ok(())
    }

    fn initialise_static(&mut self, id: VariableId) -> Result<()> {
        let variable = &self.tree[id];
        if self.is_shared_static(id) {
            return self.initialise_shared_static(id);
        }
        if self.variables[id].is_none()
            && let Some(view) = self.view(variable)?
        {
            self.variables[id] = Some(view);
            return Ok(());
        }
        let Some(values) = self.first_value(variable)? else { return Ok(()) };
        // It has memory already if an initialiser has called a function that uses it.
        let place = match self.variables[id].clone() {
            Some(place) => place,
            None if !variable.is_assigned => {
                return self.fixed(&values, variable.ty).map(|place| self.put(id, place));
            }
            None => match self.as_bytes(&values, variable.ty)? {
                Some(content) => {
                    let memory = self.filled(variable.ty, Home::Local, Owner::Thread, Initial::new(content))?;
                    self.put(id, Place::Memory(memory));
                    return Ok(());
                }
                None => self.variable(id)?,
            },
        };
        self.store(&place, variable.ty, &values)
    }

    /// What a variable starts with: its initialiser, or new ray queries and hit objects.
    pub(super) fn first_value(&mut self, variable: &Variable) -> Result<Option<Values>> {
        let Some(value) = variable.initialiser else { return self.new_objects(variable.ty) };
        let mut values = self.value(value)?;
        self.mark_precise(&mut values, variable.ty, variable.modifiers);
        Ok(Some(values))
    }

    /// A place for values that never change. An array needs memory, in case it is indexed at run time.
    pub(super) fn fixed(&mut self, values: &[Value], ty: TypeId) -> Result<Place> {
        if self.types.contents(ty).has_arrays {
            self.unchanging_copy(values, ty).map(Place::Memory)
        } else {
            Ok(self.hold(values))
        }
    }

    /// `Stmt::Declare`.
    pub(super) fn declare(&mut self, id: VariableId) -> Result<()> {
        let variable = &self.tree[id];
        self.b.origin = origin_of(variable.at);
        self.debug_declare(id);
        if self.is_named_constant(variable) {
            return Ok(());
        }
        if variable.storage == Storage::StaticLocal {
            return self.set_up_once(id);
        }
        // Each call and each round of an unrolled loop gets a variable of its own.
        self.variables[id] = self.view(variable)?;
        if self.variables[id].is_some() {
            return Ok(());
        }
        let held = self.held.len();
        let values = self.first_value(variable)?;
        self.held.truncate(held);
        self.b.origin = origin_of(variable.at);
        match values {
            Some(values) if !variable.is_assigned => {
                self.fixed(&values, variable.ty).map(|place| self.put(id, place))?
            }
            Some(values) => {
                let place = self.variable(id)?;
                self.store(&place, variable.ty, &values)?;
            }
            None => {}
        }
        Ok(())
    }

    fn set_up_once(&mut self, id: VariableId) -> Result<()> {
        let variable = &self.tree[id];
        if variable.initialiser.is_none() && !self.types.contents(variable.ty).has_objects {
            return Ok(());
        }
        let guard = match self.statics.guards.get(&id) {
            Some(&guard) => guard,
            None if self.is_shared_static(id) => self.shared_guard(id)?,
            None => self.zeroed(TypeId::BOOL)?.pointer,
        };
        self.statics.guards.insert(id, guard);
        let is_done = self.b.load(Ty::I1, guard);
        let set_up = |walk: &mut Self| {
            let place = walk.variable(id)?;
            if let Some(values) = walk.first_value(variable)? {
                walk.store(&place, variable.ty, &values)?;
            }
            let done = walk.b.bool(true);
            walk.b.store(guard, done);
            Ok(Values::new())
        };
        self.either(is_done, |_| Ok(Values::new()), set_up).map(drop)
    }
}

/// Whether a static holds numbers that nothing ever sets.
fn is_always_zero(variable: &Variable) -> bool {
    variable.ty.numeric().is_some() && variable.initialiser.is_none() && !variable.is_assigned
}
