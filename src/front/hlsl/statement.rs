//! Statements, but for loops.

use smallvec::SmallVec;

use super::{Walk, origin_of};
use crate::diagnostic::Result;
use crate::dxil::{ControlFlowHint, Op};
use crate::front::common::flow::{Choice, fall_into};
use crate::hlsl::BranchPreference;
use crate::hlsl::tree::{Arm, BranchHint, Case, ExprId, Stmt, StmtId};
use crate::shader::{BlockId, Ty, Value, Values, expand};

impl Walk<'_, '_> {
    /// Needs an open block, and leaves none if control does not come out at its end.
    pub(super) fn statement(&mut self, id: StmtId) -> Result<()> {
        self.nested(|walk| match walk.tree[id] {
            Stmt::Expression(expr) => walk.effects(expr),
            Stmt::Declare(variable) => walk.declare(variable),
            Stmt::Block(statements) => walk.in_debug_scope(id, |walk| walk.statements(&walk.tree[statements])),
            Stmt::If { arms, otherwise } => walk.if_chain(&walk.tree[arms], otherwise),
            Stmt::Loop(ref parts) => walk.any_loop(parts),
            Stmt::Switch { selector, cases, hint } => walk.switch(selector, &walk.tree[cases], hint),
            Stmt::Break => walk.flow.break_out(&mut walk.b),
            Stmt::Continue => walk.flow.continue_loop(&mut walk.b),
            Stmt::Return(value) => walk.return_statement(value),
            Stmt::Discard(at) => {
                walk.b.origin = origin_of(at);
                let always = walk.b.bool(true);
                expand::operation(&mut walk.b, Op::Discard, Ty::Void, &[always]);
                Ok(())
            }
        })
    }

    fn statements(&mut self, statements: &[StmtId]) -> Result<()> {
        for &statement in statements {
            if !self.b.is_open() {
                break;
            }
            self.check_size()?;
            self.statement(statement)?;
        }
        Ok(())
    }

    fn return_statement(&mut self, value: Option<ExprId>) -> Result<()> {
        let values = value.map(|value| self.value(value)).transpose()?.unwrap_or_default();
        self.flow.return_with(&mut self.b, &values)
    }

    /// The values of `then` if `condition` holds, and else those of `otherwise`. Only the chosen side runs.
    pub(super) fn either(
        &mut self,
        condition: Value,
        then: impl FnOnce(&mut Self) -> Result<Values>,
        otherwise: impl FnOnce(&mut Self) -> Result<Values>,
    ) -> Result<Values> {
        let choice = Choice::begin(&mut self.b, condition);
        if self.b.start(choice.then).is_some() {
            let values = then(self)?;
            choice.give(&mut self.b, &values);
        }
        if self.b.start(choice.otherwise).is_some() {
            let values = otherwise(self)?;
            choice.give(&mut self.b, &values);
        }
        Ok(choice.end(&mut self.b))
    }

    /// What a branch's attribute asks for, or else what the options do.
    fn control_flow_hint(&self, attribute: Option<BranchHint>) -> Option<ControlFlowHint> {
        Some(match (attribute, self.source.options.hlsl.branches) {
            (Some(BranchHint::Branch), _) | (None, Some(BranchPreference::Branch)) => ControlFlowHint::Branch,
            (Some(BranchHint::Flatten), _) | (None, Some(BranchPreference::Flatten)) => ControlFlowHint::Flatten,
            (Some(BranchHint::ForceCase), _) => ControlFlowHint::ForceCase,
            (None, None) => return None,
        })
    }

    fn if_chain(&mut self, arms: &[Arm], otherwise: Option<StmtId>) -> Result<()> {
        // Each `else if` has its own merge, as if it were nested: that is the form that others can structure again.
        let mut merges = SmallVec::<[BlockId; 4]>::new();
        for (index, arm) in arms.iter().enumerate() {
            let condition = self.scalar(arm.condition)?;
            let [then, merge] = [(); 2].map(|()| self.b.block());
            let is_last = index + 1 == arms.len() && otherwise.is_none();
            let rest = if is_last { merge } else { self.b.block() };
            merges.push(merge);
            self.b.hint(self.control_flow_hint(arm.hint));
            self.b.branch(condition, (then, &[]), (rest, &[]));
            if self.b.start(then).is_some() {
                self.statement(arm.body)?;
                fall_into(&mut self.b, merge);
            }
            if is_last || self.b.start(rest).is_none() {
                break;
            }
        }
        if let Some(otherwise) = otherwise.filter(|_| self.b.is_open()) {
            self.statement(otherwise)?;
        }
        for &merge in merges.iter().rev() {
            fall_into(&mut self.b, merge);
            self.b.start(merge);
        }
        Ok(())
    }

    fn switch(&mut self, selector: ExprId, cases: &[Case], hint: Option<BranchHint>) -> Result<()> {
        let selector = self.scalar(selector)?;
        let exit = self.flow.begin_switch(&mut self.b);
        // Labels without statements between them share a block.
        let mut blocks = vec![exit; cases.len()];
        let mut following = exit;
        for (case, block) in cases.iter().zip(&mut blocks).rev() {
            following = if case.body.is_empty() { following } else { self.b.block() };
            *block = following;
        }
        let default =
            cases.iter().zip(&blocks).find(|(case, _)| case.value.is_none()).map_or(exit, |(_, &block)| block);
        let edges: Vec<_> = cases
            .iter()
            .zip(&blocks)
            .filter_map(|(case, &block)| Some((case.value?.int() as u64, (block, &[][..]))))
            .collect();
        self.b.hint(self.control_flow_hint(hint));
        self.b.switch(selector, (default, &[]), &edges);
        for (case, &block) in cases.iter().zip(&blocks).filter(|(case, _)| !case.body.is_empty()) {
            fall_into(&mut self.b, block);
            self.b.start(block);
            self.statements(&self.tree[case.body])?;
        }
        fall_into(&mut self.b, exit);
        self.flow.end_switch(&mut self.b)
    }
}
