//! Loops, and `[unroll]`.
//!
//! The optimiser unrolls from the inside out, and only where the count is plain to see. `[unroll]` also covers an inner
//! loop whose bound is an outer one's counter. So the walk builds such a loop round after round itself, and the builder
//! folds the condition each time.

use super::{Walk, origin_of};
use crate::diagnostic::Result;
use crate::front::common::flow::fall_into;
use crate::hlsl::tree::{ExprId, Loop, LoopHint, VariableId};
use crate::shader::Unroll;

impl Walk<'_, '_> {
    pub(super) fn any_loop(&mut self, parts: &Loop) -> Result<()> {
        match parts.hint {
            None => self.rolled(parts, Unroll::Unsaid),
            Some(LoopHint::Keep) => self.rolled(parts, Unroll::Never),
            Some(LoopHint::Unroll(most)) => self.unrolled(parts, most),
        }
    }

    fn rolled(&mut self, parts: &Loop, unroll: Unroll) -> Result<()> {
        self.b.origin = origin_of(parts.at);
        self.flow.begin_loop(&mut self.b, unroll, false);
        self.round(parts, None)?;
        self.b.origin = origin_of(parts.at);
        self.flow.end_loop(&mut self.b, None)
    }

    /// Builds `most` rounds, or without that number as many as the condition is known for. What is left then is a loop for
    /// the optimiser to unroll if it can.
    fn unrolled(&mut self, parts: &Loop, most: Option<u32>) -> Result<()> {
        let exit = self.flow.begin_switch(&mut self.b);
        for _ in 0..most.unwrap_or(u32::MAX) {
            if !self.b.is_open() {
                break;
            }
            if most.is_none() && !self.is_decided(parts)? {
                self.rolled(parts, Unroll::Always)?;
                break;
            }
            self.b.origin = origin_of(parts.at);
            self.check_size()?;
            self.flow.begin_round(&mut self.b);
            self.round(parts, parts.counter)?;
        }
        fall_into(&mut self.b, exit);
        self.flow.end_switch(&mut self.b)
    }

    /// Whether a loop's condition compares variables whose values are known here.
    fn is_decided(&mut self, parts: &Loop) -> Result<bool> {
        let can_tell = |&condition: &ExprId| !self.tree[condition].is_constant && self.has_no_effect(condition);
        let Some(condition) = parts.condition.filter(can_tell) else { return Ok(false) };
        let condition = self.scalar(condition)?;
        Ok(self.b.as_constant(condition).is_some())
    }

    /// The test, the body and the step.
    fn round(&mut self, parts: &Loop, counter: Option<VariableId>) -> Result<()> {
        self.test(parts.condition.filter(|_| parts.tests_first))?;
        match counter.filter(|_| self.b.is_open()) {
            Some(counter) => self.body_with_known(counter, parts)?,
            None => self.body(parts)?,
        }
        if let Some(step) = parts.step.filter(|_| self.b.is_open()) {
            self.effects(step)?;
        }
        self.test(parts.condition.filter(|_| !parts.tests_first))
    }

    fn test(&mut self, condition: Option<ExprId>) -> Result<()> {
        let Some(condition) = condition.filter(|_| self.b.is_open()) else { return Ok(()) };
        let condition = self.scalar(condition)?;
        self.flow.break_unless(&mut self.b, condition)
    }

    fn body(&mut self, parts: &Loop) -> Result<()> {
        if self.b.is_open() {
            self.statement(parts.body)?;
        }
        self.flow.begin_continuing(&mut self.b)
    }

    /// Makes the counter a name for its value while the body runs. In memory, the builder would forget it at the first
    /// inner loop.
    fn body_with_known(&mut self, counter: VariableId, parts: &Loop) -> Result<()> {
        let ty = self.tree[counter].ty;
        let place = self.variable(counter)?;
        let values = self.load(&place, ty)?;
        self.variables[counter] = Some(self.hold(&values));
        self.body(parts)?;
        if self.b.is_open() {
            self.store(&place, ty, &values)?;
        }
        self.variables[counter] = Some(place);
        Ok(())
    }
}
