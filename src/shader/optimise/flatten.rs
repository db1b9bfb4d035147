//! Turns a branch around a few cheap instructions into selects: if-conversion.
//!
//! ```text
//!   branch %0, b1, b2(%1)   =>   %2: i32 = mul %1, 3
//! b1:                            %3: i32 = select %0, %2, %1
//!   %2: i32 = mul %1, 3
//!   jump b2(%2)
//! b2(%3: i32):
//! ```
//!
//! Both arms then always run, so they may hold only what cannot fault and involves no other lane. Arms that
//! compute the same may be of any length, since the builder keeps one copy.

use hashbrown::HashMap;

use crate::diagnostic::Result;
use crate::dxil::{ControlFlowHint, Memory, ResourceClass};
use crate::shader::BinaryOp::{SDiv, SRem, UDiv, URem};
use crate::shader::Live;
use crate::shader::ir::*;
use crate::shader::rebuild::Rebuild;

/// How much both arms may cost together, where a plain instruction costs 1. A branch costs a GPU about as much.
const BUDGET: u32 = 6;
const BUDGET_IF_ASKED: u32 = 64;

/// A branch whose two ways meet again, each through at most one block.
pub(super) struct Diamond {
    condition: Value,
    origin: crate::diagnostic::Origin,
    then: Way,
    otherwise: Way,
}

#[derive(Clone, Copy)]
struct Way {
    /// The block on the way, if there is one.
    arm: Option<BlockId>,
    to_meeting: EdgeId,
}

impl Diamond {
    pub(super) fn at(shader: &Shader, function: &Live, block: BlockId) -> Option<Self> {
        let Block { exit: Exit::Branch(condition), hint, origin, .. } = function[block] else { return None };
        let budget = match hint {
            Some(ControlFlowHint::Branch) => return None,
            Some(ControlFlowHint::Flatten) => BUDGET_IF_ASKED,
            _ => BUDGET,
        };
        let [then, otherwise] = [0, 1].map(|position| {
            let edge = function.outgoing(block, position);
            let arm = function[edge].to;
            let is_arm = function.sole_incoming(arm).is_some()
                && function[arm].exit == Exit::Jump
                && function[arm].params.is_empty();
            if is_arm {
                Way { arm: Some(arm), to_meeting: function.outgoing(arm, 0) }
            } else {
                Way { arm: None, to_meeting: edge }
            }
        });
        if function[then.to_meeting].to != function[otherwise.to_meeting].to {
            return None;
        }
        let mut speculated = then.arm.into_iter().chain(otherwise.arm).flat_map(|arm| function.body(arm));
        let is_cheap =
            speculated.try_fold(budget, |left, value| left.checked_sub(cost(shader, function, value)?)).is_some();
        let is_repeated =
            || then.arm.zip(otherwise.arm).is_some_and(|(one, other)| are_twins(shader, function, one, other));
        (is_cheap || is_repeated()).then_some(Self { condition, origin, then, otherwise })
    }

    /// Ends the open block with both arms and a jump.
    pub(super) fn build(&self, rebuild: &mut Rebuild) -> Result<()> {
        for arm in self.then.arm.into_iter().chain(self.otherwise.arm) {
            rebuild.copy_body(arm)?;
        }
        let then = rebuild.edge(self.then.to_meeting);
        let otherwise = rebuild.edge(self.otherwise.to_meeting);
        let condition = rebuild.value(self.condition);
        rebuild.b.origin = self.origin;
        // The builder makes selects and a jump of a branch whose edges lead to one block.
        rebuild.b.branch(condition, then.as_to(), otherwise.as_to());
        Ok(())
    }
}

/// Whether two arms compute the same in the same order. Together they then cost no more than one.
fn are_twins(shader: &Shader, function: &Live, one: BlockId, other: BlockId) -> bool {
    let mut twins = HashMap::new();
    let mut others = function.body(other);
    for value in function.body(one) {
        let Some(twin) = others.next() else { return false };
        let operands = function.operands(value).iter().map(|operand| twins.get(operand).unwrap_or(operand));
        let is_same = (function[value].kind, function.ty(value)) == (function[twin].kind, function.ty(twin));
        if !is_same || !operands.eq(function.operands(twin)) || cost(shader, function, value).is_none() {
            return false;
        }
        twins.insert(value, twin);
    }
    others.next().is_none()
}

/// What it costs to run an instruction for nothing; `None` if that is not safe.
pub(super) fn cost(shader: &Shader, function: &Function, value: Value) -> Option<u32> {
    match (function[value].kind, function.operands(value)) {
        (Kind::Binary(UDiv | SDiv | URem | SRem), &[_, divisor]) => {
            function.constant(divisor).filter(|&bits| bits != function.ty(divisor).mask()).map(|_| 3)
        }
        (Kind::Binary(_) | Kind::CompareInt(_) | Kind::CompareFloat(_) | Kind::Cast(_) | Kind::Select, _) => Some(1),
        (Kind::Op(op, _), _) => (op.memory() == Memory::None && !op.is_convergent()).then_some(2),
        (Kind::Extract(_) | Kind::Offset(_) | Kind::NonUniform | Kind::Wrapped | Kind::ArithmeticFence, _) => Some(0),
        (Kind::Subscript(_), _) => Some(0),
        (Kind::Handle { resource, .. }, _) => shader.resources[resource].is_single().then_some(0),
        (Kind::Load(_), &[pointer]) => {
            let resource = &shader.resources[function.resource_of(pointer)?];
            let is_fixed = resource.is_single() && function.place(pointer).dynamic.is_none();
            (is_fixed && resource.binding.ty.class == ResourceClass::CBuffer).then_some(1)
        }
        _ => None,
    }
}
