//! Inlines calls.
//!
//! HLSL copies every argument in, and those marked `out` back out. Where nothing could tell the difference, a parameter
//! names the argument's own place instead, so that no array is copied and only the fields in use are read.

use smallvec::SmallVec;

use super::place::{Owner, Place};
use super::{Walk, origin_of, position_of};
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadFlow, NoBody, Raise, RecursiveCall};
use crate::hlsl::Position;
use crate::hlsl::tree::{Argument, Direction, ExprId, ExprKind, FunctionId, Modifiers, TypeId, Variable, VariableId};
use crate::shader::{Home, SlotId, Value, Values};
use crate::target::Stage;

/// An argument that has been evaluated.
pub(super) struct Passed {
    parameter: Place,
    /// Where the parameter is copied to after the call.
    destination: Option<Place>,
}

impl Walk<'_, '_> {
    pub(super) fn call(
        &mut self,
        function: FunctionId,
        this: Option<ExprId>,
        arguments: &[Argument],
        at: Position,
    ) -> Result<Values> {
        if self.b.shader.target.stage == Stage::Library && self.border.is_called(function) {
            return self.call_import(function, this, arguments, at);
        }
        self.refuse_other_phase(function)?;
        let held = self.held.len();
        let this = this.map(|object| self.receiver(object)).transpose()?;
        let passed = self.pass(function, arguments, this.as_ref())?;
        self.b.origin = origin_of(at);
        let outer = std::mem::replace(&mut self.this, this);
        let result = self.inline(function)?;
        self.this = outer;
        self.b.origin = origin_of(at);
        for (argument, Passed { parameter, destination }) in arguments.iter().zip(&passed) {
            if let Some(destination) = destination {
                let values = self.load(parameter, argument.ty)?;
                self.copy_out(&values, argument, destination)?;
            }
        }
        self.held.truncate(held);
        Ok(result)
    }

    /// Evaluates the arguments, from the last to the first as DXC does, and gives the parameters their places.
    pub(super) fn pass(
        &mut self,
        function: FunctionId,
        arguments: &[Argument],
        this: Option<&Place>,
    ) -> Result<SmallVec<[Passed; 4]>> {
        let parameters = self.tree[function].parameters;
        let mut passed = SmallVec::<[Passed; 4]>::new();
        for (argument, parameter) in arguments.iter().zip(parameters.iter()).rev() {
            passed.push(match argument.direction {
                Direction::In => {
                    let place = self.place(argument.value)?;
                    Passed { parameter: self.copy_in(place, parameter, argument.ty)?, destination: None }
                }
                _ => Passed { parameter: self.target(argument.value)?, destination: None },
            });
        }
        passed.reverse();
        self.copy_outputs_in(arguments, &mut passed, this)?;
        for (parameter, passed) in parameters.iter().zip(&passed) {
            self.variables[parameter] = Some(passed.parameter.clone());
        }
        Ok(passed)
    }

    /// Writes a parameter's last value to its argument.
    pub(super) fn copy_out(&mut self, values: &[Value], argument: &Argument, destination: &Place) -> Result<()> {
        let ty = self.tree[argument.value].ty;
        let mut values = self.convert(values, argument.ty, ty)?;
        self.mark_precise(&mut values, ty, self.precision_of(argument.value));
        self.store(destination, ty, &values)
    }

    /// `this` is a reference. A method may write to it even if the object is a temporary or a constant of the shader's own.
    pub(super) fn receiver(&mut self, object: ExprId) -> Result<Place> {
        let ty = self.tree[object].ty;
        match self.place(object)? {
            held @ (Place::Held(_) | Place::Fields(_)) => {
                let values = self.load(&held, ty)?;
                self.local_copy(&values, ty).map(Place::Memory)
            }
            place => Ok(place),
        }
    }

    /// The local variable that a place is part of.
    fn local_slot(&self, place: &Place) -> Option<SlotId> {
        let (Place::Memory(memory) | Place::Swizzled(memory, _) | Place::Bits(memory, ..)) = place else { return None };
        self.b.function().slot_of(memory.pointer).filter(|_| memory.owner == Owner::Function)
    }

    /// Gives each `out` and `inout` parameter a variable of its own, unless its argument is a local that the callee can
    /// reach in no other way.
    fn copy_outputs_in(&mut self, arguments: &[Argument], passed: &mut [Passed], this: Option<&Place>) -> Result<()> {
        let places = passed.iter().map(|passed| &passed.parameter).chain(this);
        let slots: SmallVec<[_; 8]> = places.map(|place| self.local_slot(place)).collect();
        for ((argument, passed), slot) in arguments.iter().zip(passed).zip(&slots) {
            let &Argument { value, ty, direction } = argument;
            let given = self.tree[value].ty;
            let is_alone = || slot.is_some() && slots.iter().filter(|&other| other == slot).count() == 1;
            // A copy of all outputs of a mesh would overwrite what the other threads give.
            let is_mesh = passed.parameter.is_write_only() && matches!(self.tree[value].kind, ExprKind::Variable(_));
            if given == ty && is_mesh {
                continue;
            }
            if direction == Direction::In || (given == ty && is_alone() && self.precision_of(value).is_empty()) {
                continue;
            }
            // An `out` parameter that is never written leaves a local as it was.
            let copy = if direction == Direction::InOut || (slot.is_some() && given == ty) {
                let values = self.load(&passed.parameter, given)?;
                let values = self.convert(&values, given, ty)?;
                self.local_copy(&values, ty)?
            } else {
                self.allocate(ty, Home::Local, Owner::Function)?
            };
            passed.destination = Some(std::mem::replace(&mut passed.parameter, Place::Memory(copy)));
        }
        Ok(())
    }

    /// The place of a parameter that only goes in.
    pub(super) fn copy_in(&mut self, argument: Place, parameter: VariableId, ty: TypeId) -> Result<Place> {
        let Variable { is_assigned, modifiers, .. } = self.tree[parameter];
        let is_indexable = !matches!(argument, Place::Held(_)) || !self.types.contents(ty).has_arrays;
        let is_cheap_now = ty.numeric().is_some() && !matches!(argument, Place::Held(_));
        if !is_assigned
            && argument.is_unchanging()
            && is_indexable
            && !is_cheap_now
            && !modifiers.contains(Modifiers::PRECISE)
        {
            return Ok(argument);
        }
        let mut values = self.load(&argument, ty)?;
        self.mark_precise(&mut values, ty, modifiers);
        if is_assigned { self.local_copy(&values, ty).map(Place::Memory) } else { self.fixed(&values, ty) }
    }

    /// Walks a function's body, whose parameters have their places, and gives its result.
    pub(super) fn inline(&mut self, id: FunctionId) -> Result<Values> {
        let function = &self.tree[id];
        let name = || self.text(function.name).to_owned();
        let body = function
            .body
            .ok_or_else(|| NoBody { name: name() }.at(self.b.origin).with_label(function.at, "declared here"))?;
        if self.is_running[id] {
            return Err(RecursiveCall { name: name() }
                .at(function.at)
                .with_label(position_of(self.b.origin).unwrap_or(function.at), "called again here"));
        }
        self.check_size()?;
        self.is_running[id] = true;
        self.debug_call(id);
        self.flow.begin_call(&mut self.b);
        self.statement(body)?;
        // The checker has seen to it that only a `switch` over an enumeration gets here without a result.
        if self.b.is_open() {
            let anything = self.undefined(function.result)?;
            self.flow.return_with(&mut self.b, &anything)?;
        }
        self.is_running[id] = false;
        let result = self.flow.end_call(&mut self.b)?;
        let mut result = result.ok_or_else(|| BadFlow { cause: "this function never returns" }.at(function.at))?;
        self.mark_precise(&mut result, function.result, function.modifiers);
        self.debug_return();
        Ok(result)
    }
}
