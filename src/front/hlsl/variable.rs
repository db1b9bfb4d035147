//! Variables. One that nothing assigns to is only a name for its value. The others get memory, which `settle` turns back
//! into values where it can.

use hashbrown::HashMap;

use super::place::{Memory, Owner, Place};
use super::{Walk, malformed, origin_of};
use crate::diagnostic::Result;
use crate::hlsl::tree::{ExprId, ExprKind, Field, Modifiers, Storage, TypeId, Variable, VariableId};
use crate::shader::{Home, Initial, Ty, Value, Values};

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
            // These hold a handle, which belongs to a block.
            Storage::Uniform(block) => return self.uniform(id, block),
            Storage::GroupShared => Place::Memory(self.allocate(variable.ty, Home::Shared, Owner::Many)?),
            Storage::Static | Storage::StaticLocal => Place::Memory(self.zeroed(variable.ty)?),
            // A `switch` has jumped past its declaration, or it is used in its own initialiser.
            Storage::Local => Place::Memory(self.allocate(variable.ty, Home::Local, Owner::Function)?),
            Storage::Parameter => return Err(malformed("a parameter outside its function")),
        };
        Ok(self.variables[id].insert(place).clone())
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
        for &id in &self.tree.globals {
            let variable = &self.tree[id];
            if variable.storage == Storage::Static && !self.is_named_constant(variable) {
                self.b.origin = origin_of(variable.at);
                self.initialise_static(id)?;
            }
        }
        Ok(())
    }

    fn initialise_static(&mut self, id: VariableId) -> Result<()> {
        let variable = &self.tree[id];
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
                return self.fixed(&values, variable.ty).map(|place| self.variables[id] = Some(place));
            }
            None => match self.as_bytes(&values, variable.ty)? {
                Some(content) => {
                    let memory = self.filled(variable.ty, Home::Local, Owner::Thread, Initial::Bytes(content))?;
                    self.variables[id] = Some(Place::Memory(memory));
                    return Ok(());
                }
                None => self.variable(id)?,
            },
        };
        self.store(&place, variable.ty, &values)
    }

    /// The place of a struct or an array that only gives new names to what the application supplies, as engines do in
    /// `static const struct { … } View = { View_Origin, View_Planes };`. Nothing is read until it is used, nor copied.
    fn view(&mut self, variable: &Variable) -> Result<Option<Place>> {
        let tree = self.tree;
        let Some(value) = variable.initialiser.filter(|_| !variable.is_assigned && variable.ty.numeric().is_none())
        else {
            return Ok(None);
        };
        // A copy of an array would stay in memory if it were indexed at run time, so that is worth a view into any buffer.
        let has_arrays = self.types.contents(variable.ty).has_arrays;
        let is_uniform = |mut expr: ExprId| loop {
            match tree[expr].kind {
                ExprKind::Variable(id) => return matches!(tree[id].storage, Storage::Uniform(_)),
                ExprKind::Member { base, .. } | ExprKind::Element { resource: base, coordinates: None, .. } => {
                    expr = base
                }
                ExprKind::Index { base, .. } if has_arrays => expr = base,
                ExprKind::Element { resource, .. } => {
                    return has_arrays
                        && tree.types.object(tree[resource].ty).is_some_and(|object| !object.is_writable());
                }
                _ => return false,
            }
        };
        let items = match tree[value].kind {
            ExprKind::Construct(items) => items,
            ExprKind::Convert(source) if matches!(tree[source].kind, ExprKind::Variable(_)) && is_uniform(source) => {
                return self.reinterpreted(source, variable.ty);
            }
            _ => return is_uniform(value).then(|| self.place(value)).transpose(),
        };
        let fields = self.types.fields(variable.ty);
        let fills = |(&item, field): (&ExprId, &Field)| {
            tree[item].ty == field.ty && field.bit_fields.is_empty() && is_uniform(item)
        };
        if fields.len() != items.len() || !tree[items].iter().zip(fields).all(fills) {
            return Ok(None);
        }
        tree[items]
            .iter()
            .map(|&item| self.place(item))
            .collect::<Result<_>>()
            .map(|places| Some(Place::Fields(places)))
    }

    /// A member of a constant buffer as another type with the same scalars in the same places, such as `float4[2][3]`
    /// for `float4[6]`.
    fn reinterpreted(&mut self, source: ExprId, ty: TypeId) -> Result<Option<Place>> {
        let Place::Memory(memory) = self.place(source)? else { return Ok(None) };
        let scalars = [self.tree[source].ty, ty].map(|ty| self.types.only_scalar(ty));
        let shape = self.layouts.of(ty, memory.layout, true).shape;
        let [old, new] = [self.layouts.shapes.leaves(memory.shape)?, self.layouts.shapes.leaves(shape)?];
        let is_same =
            scalars[0].is_some() && scalars[0] == scalars[1] && self.layouts.shapes[old] == self.layouts.shapes[new];
        Ok(is_same.then_some(Place::Memory(Memory { shape, ..memory })))
    }

    /// What a variable starts with: its initialiser, or new ray queries.
    fn first_value(&mut self, variable: &Variable) -> Result<Option<Values>> {
        let Some(value) = variable.initialiser else { return self.new_ray_queries(variable.ty) };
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
            Some(values) if !variable.is_assigned => self.variables[id] = Some(self.fixed(&values, variable.ty)?),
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
