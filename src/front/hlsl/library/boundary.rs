//! Where a function meets the outside: its own parameters and result, calls of imports, and the variables that those and
//! ray tracing's operations point to.

use std::cell::Cell;

use super::types::passes_by_value;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadExport, NoBody, Raise};
use crate::front::common::border;
use crate::front::common::resource::{Binding, only_handle};
use crate::front::hlsl::convert::ty_of;
use crate::front::hlsl::layout::Layout;
use crate::front::hlsl::place::{Memory, Owner, Place};
use crate::front::hlsl::{Walk, origin_of};
use crate::hlsl::Position;
use crate::hlsl::tree::{Argument, Direction, ExprId, FunctionId, Modifiers, Type, TypeId, VariableId};
use crate::shader::{Home, Kind, Ty, Value, Values};
use crate::target::Stage;

/// A variable that keeps its type, on loan to a callee or an operation.
pub(in crate::front::hlsl) struct Lent {
    pub pointer: Value,
    memory: Memory,
    /// Where it is copied to afterwards.
    original: Option<(Argument, Place)>,
}

/// An argument of an import.
enum Given {
    Scalars(Values),
    Pointer(Lent),
}

impl Walk<'_, '_> {
    /// New memory that keeps its type. `modifiers` give the order of a matrix that is not inside a struct.
    pub(in crate::front::hlsl) fn outer_memory(
        &mut self,
        home: Home,
        ty: TypeId,
        modifiers: Modifiers,
    ) -> Result<Memory> {
        self.leaves(ty)?;
        let outer = self.border.in_memory(self.b.shader, ty)?;
        let pointer = border::variable(&mut self.b, home, outer)?;
        Ok(self.memory(pointer, ty, Layout::Outer, self.is_row_major(ty, modifiers), Owner::Function))
    }

    fn is_row_major(&self, ty: TypeId, modifiers: Modifiers) -> bool {
        let is_matrix = self.types.innermost(ty).numeric().is_some_and(|numeric| numeric.shape.is_matrix());
        is_matrix && modifiers.contains(Modifiers::ROW_MAJOR)
    }

    /// The types of a value's scalars.
    fn scalar_types(&self, ty: TypeId) -> impl Iterator<Item = Ty> + use<> {
        let numeric = self.types.arithmetic(ty);
        numeric.into_iter().flat_map(|numeric| std::iter::repeat_n(ty_of(numeric.scalar), numeric.shape.len()))
    }

    /// Builds an export or a ray tracing shader. It works in place on what its pointers lead to.
    pub(super) fn function_with_parameters(&mut self) -> Result<()> {
        let tree = self.tree;
        let function = &tree[self.source.entry];
        let is_value = |id: VariableId| passes_by_value(&tree.types, tree[id].ty, tree[id].modifiers.direction());
        let values = function.parameters.iter().filter(|&id| is_value(id));
        let types: Vec<_> = values.flat_map(|id| self.scalar_types(tree[id].ty)).collect();
        let mut scalars = self.b.arguments(&types).into_iter();
        if self.b.function().header.stage != Stage::Library {
            self.initialise_statics()?;
        }
        self.b.origin = origin_of(function.at);
        let position = Cell::new(0);
        let pointee = |walk: &mut Self, ty, modifiers| {
            let home = Home::Argument(position.replace(position.get() + 1));
            (ty != TypeId::VOID).then(|| walk.outer_memory(home, ty, modifiers)).transpose()
        };
        if let Some(owner) = function.this {
            self.this = pointee(self, owner, Modifiers::empty())?.map(Place::Memory);
        }
        let mut result_memory = None;
        if !passes_by_value(self.types, function.result, Direction::In) {
            result_memory = pointee(self, function.result, function.modifiers)?;
            self.result = result_memory;
        }
        for id in function.parameters.iter() {
            let parameter = &tree[id];
            self.b.origin = origin_of(parameter.at);
            if self.border.passes_resource(parameter.ty, parameter.modifiers.direction()) {
                self.variables[id] = Some(self.passed_resource(id, position.replace(position.get() + 1))?);
                continue;
            }
            let memory = pointee(self, if is_value(id) { TypeId::VOID } else { parameter.ty }, parameter.modifiers)?;
            let place = match memory {
                Some(memory) if self.types.object(parameter.ty).is_some_and(|object| object.kind.is_patch()) => {
                    let held = self.hold(&[memory.pointer]);
                    self.copy_in(held, id, parameter.ty)?
                }
                Some(memory) if parameter.modifiers.direction() != Direction::In => Place::Memory(memory),
                Some(memory) => {
                    self.copy_in(Place::Memory(Memory { owner: Owner::Nobody, ..memory }), id, parameter.ty)?
                }
                None => {
                    let values: Values = scalars.by_ref().take(self.leaves(parameter.ty)?).collect();
                    let held = self.hold(&values);
                    self.copy_in(held, id, parameter.ty)?
                }
            };
            self.variables[id] = Some(place);
        }
        self.b.origin = origin_of(function.at);
        let mut result = self.inline(self.source.entry)?;
        self.b.origin = origin_of(function.at);
        if let Some(memory) = result_memory {
            self.store(&Place::Memory(memory), function.result, &std::mem::take(&mut result))?;
        }
        self.b.ret(&result);
        Ok(())
    }

    /// The parameter `id`, which is a resource and comes at `position`.
    fn passed_resource(&mut self, id: VariableId, position: u32) -> Result<Place> {
        let parameter = &self.tree[id];
        let ty = self.resource_type(self.object(parameter.ty)?, parameter.modifiers)?;
        let name = self.text(parameter.name).to_owned();
        let resource = Binding::passed(position, ty).declare(&mut self.b, name);
        let handle = only_handle(&mut self.b, resource);
        let held = self.hold(&[handle]);
        self.copy_in(held, id, parameter.ty)
    }

    /// A new variable that holds `values`.
    pub(in crate::front::hlsl) fn lend_values(
        &mut self,
        values: &[Value],
        ty: TypeId,
        modifiers: Modifiers,
    ) -> Result<Lent> {
        let memory = self.outer_memory(Home::Local, ty, modifiers)?;
        self.store(&Place::Memory(memory), ty, values)?;
        Ok(Lent { pointer: memory.pointer, memory, original: None })
    }

    /// The variable at `place`, if it already is one that keeps the type `ty`.
    fn as_whole(&mut self, place: &Place, ty: TypeId, modifiers: Modifiers) -> Option<Lent> {
        let &Place::Memory(memory) = place else { return None };
        let Kind::Address(slot) = self.b.function()[memory.pointer].kind else { return None };
        let is_own = matches!(self.b.shader.slots[slot].home, Home::Local | Home::Argument(_));
        let declared = self.b.shader.slots[slot].declared.as_ref().map(|declared| declared.ty);
        let is_whole = memory.shape == self.layouts.of(ty, Layout::Outer, self.is_row_major(ty, modifiers)).shape
            && declared == self.border.in_memory(self.b.shader, ty).ok();
        (is_own && is_whole).then_some(Lent { pointer: memory.pointer, memory, original: None })
    }

    /// Lends what an `out` or `inout` argument names, or else a copy. `taken` are the pointers that are lent already.
    pub(in crate::front::hlsl) fn lend(
        &mut self,
        argument: Argument,
        place: Place,
        modifiers: Modifiers,
        taken: &[Value],
    ) -> Result<Lent> {
        let given = self.tree[argument.value].ty;
        let whole =
            self.as_whole(&place, argument.ty, modifiers).filter(|_| given == argument.ty && !place.is_unchanging());
        if let Some(whole) = whole.filter(|whole| !taken.contains(&whole.pointer)) {
            return Ok(whole);
        }
        let memory = self.outer_memory(Home::Local, argument.ty, modifiers)?;
        if argument.direction == Direction::InOut {
            let values = self.load(&place, given)?;
            let values = self.convert(&values, given, argument.ty)?;
            self.store(&Place::Memory(memory), argument.ty, &values)?;
        }
        Ok(Lent { pointer: memory.pointer, memory, original: Some((argument, place)) })
    }

    pub(in crate::front::hlsl) fn take_back(&mut self, lent: Lent) -> Result<()> {
        let Some((argument, place)) = lent.original.filter(|(_, place)| !place.is_unchanging()) else { return Ok(()) };
        let values = self.load(&Place::Memory(lent.memory), argument.ty)?;
        self.copy_out(&values, &argument, &place)
    }

    /// Calls a function that another library must define, or an export that is not inlined.
    pub(in crate::front::hlsl) fn call_import(
        &mut self,
        id: FunctionId,
        this: Option<ExprId>,
        arguments: &[Argument],
        at: Position,
    ) -> Result<Values> {
        let function = &self.tree[id];
        if function.is_internal && !function.modifiers.contains(Modifiers::STATIC) {
            let name = self.text(function.name).to_owned();
            return Err(NoBody { name }.at(at).with_label(function.at, "declared here"));
        }
        let callee = self.border.import(self.b.shader, id).map_err(|error| error.or_at(function.at))?;
        let object = this.zip(function.this).map(|(value, ty)| Argument { value, ty, direction: Direction::InOut });
        let object = object.map(|object| self.receiver(object.value).map(|place| (object, place))).transpose()?;
        let mut given = self.give_arguments(id, arguments, at)?;
        let mut result_memory = None;
        if !passes_by_value(self.types, function.result, Direction::In) {
            self.check_dimensions(id, function.result)?;
            let lent = self.lend_for_result(function.result, function.modifiers)?;
            result_memory = Some(lent.memory);
            given.insert(0, Given::Pointer(lent));
        }
        if let Some((object, place)) = object {
            given.insert(0, Given::Pointer(self.lend(object, place, Modifiers::empty(), &pointers(&given))?));
        }
        let mut operands = Values::new();
        for argument in &given {
            match argument {
                Given::Scalars(scalars) => operands.extend_from_slice(scalars),
                Given::Pointer(lent) => operands.push(lent.pointer),
            }
        }
        let call = self.b.call(callee, &operands);
        // The callee may use the wave.
        self.flow.note_wave_operation();
        let result = match result_memory {
            Some(memory) => self.load(&Place::Memory(memory), function.result)?,
            None => {
                (0..).zip(self.scalar_types(function.result)).map(|(at, ty)| self.b.extract_as(call, at, ty)).collect()
            }
        };
        for argument in given {
            if let Given::Pointer(lent) = argument {
                self.take_back(lent)?;
            }
        }
        Ok(result)
    }

    /// Memory for an import's result. That of the function's own result serves if it has the type, since nothing names it,
    /// and `return f();` then copies nothing.
    fn lend_for_result(&mut self, ty: TypeId, modifiers: Modifiers) -> Result<Lent> {
        if let Some(own) = self.result.and_then(|own| self.as_whole(&Place::Memory(own), ty, modifiers)) {
            return Ok(own);
        }
        let memory = self.outer_memory(Home::Local, ty, modifiers)?;
        Ok(Lent { pointer: memory.pointer, memory, original: None })
    }

    /// Evaluates the arguments from the last to the first, and only then reads those that go in and out.
    fn give_arguments(&mut self, id: FunctionId, arguments: &[Argument], at: Position) -> Result<Vec<Given>> {
        let tree = self.tree;
        let mut places = Vec::new();
        for argument in arguments.iter().rev() {
            let place = self.target(argument.value)?;
            places.push(match argument.direction {
                Direction::In if !place.is_unchanging() => {
                    self.load(&place, argument.ty).map(|values| self.hold(&values))?
                }
                _ => place,
            });
        }
        self.b.origin = origin_of(at);
        let mut given = Vec::new();
        for ((&argument, place), parameter) in
            arguments.iter().zip(places.into_iter().rev()).zip(tree[id].parameters.iter())
        {
            let Argument { ty, direction, .. } = argument;
            let modifiers = tree[parameter].modifiers;
            given.push(if passes_by_value(self.types, ty, direction) || self.border.passes_resource(ty, direction) {
                Given::Scalars(self.load(&place, ty)?)
            } else if direction != Direction::In {
                Given::Pointer(self.lend(argument, place, modifiers, &pointers(&given))?)
            } else if let Some(whole) = self.as_whole(&place, ty, modifiers) {
                Given::Pointer(whole)
            } else {
                let values = self.load(&place, ty)?;
                Given::Pointer(self.lend_values(&values, ty, modifiers)?)
            });
            if matches!(given.last(), Some(Given::Pointer(lent)) if self.is_local(lent.pointer)) {
                self.check_dimensions(id, ty)?;
            }
        }
        Ok(given)
    }

    fn is_local(&self, pointer: Value) -> bool {
        self.b.function().slot_of(pointer).is_some_and(|slot| self.b.shader.slots[slot].home == Home::Local)
    }

    /// DXIL has no variable that is an array of arrays.
    fn check_dimensions(&self, callee: FunctionId, ty: TypeId) -> Result<()> {
        match self.types.get(ty) {
            Type::Array { element, .. } if matches!(self.types.get(element), Type::Array { .. }) => {
                let cause = "an array of arrays can be passed only inside a struct";
                Err(BadExport { name: self.text(self.tree[callee].name).to_owned(), cause }.into())
            }
            _ => Ok(()),
        }
    }
}

fn pointers(given: &[Given]) -> Vec<Value> {
    given.iter().filter_map(|given| if let Given::Pointer(lent) = given { Some(lent.pointer) } else { None }).collect()
}
