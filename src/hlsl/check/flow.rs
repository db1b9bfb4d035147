//! `return` and `switch`, and whether a function can run off its end.

use super::Checker;
use crate::diagnostic::Result;
use crate::diagnostic::table::*;
use crate::hlsl::Position;
use crate::hlsl::tree::*;

bitflags::bitflags! {
    /// The ways in which control can leave a statement, other than by `return`.
    #[derive(Clone, Copy)]
    struct Exits: u8 {
        const END = 1;
        const BREAK = 2;
        const CONTINUE = 4;
    }
}

impl Checker<'_> {
    pub(crate) fn return_statement(
        &mut self,
        function: FunctionId,
        value: Option<ExprId>,
        at: Position,
    ) -> Result<Stmt> {
        let Function { result, modifiers, .. } = self.tree[function];
        let cause = match value {
            None if result == TypeId::VOID => return Ok(Stmt::Return(None)),
            None => "this `return` needs a value",
            Some(value) if result == TypeId::VOID && self.type_of(value) != result => {
                "a `void` function returns no value"
            }
            Some(value) => {
                let value = self.convert(value, result)?;
                self.pass_coherence(value, modifiers);
                return Ok(Stmt::Return(Some(value)));
            }
        };
        Err(BadFlow { cause }.at(at))
    }

    /// The value that a `switch` looks at, as an integer of 32 or 64 bits.
    pub(crate) fn selector(&mut self, value: ExprId) -> Result<ExprId> {
        let ty = self.concrete(value);
        let scalar = match self.tree.types.arithmetic(ty).filter(|numeric| numeric.shape.len() == 1) {
            Some(Numeric { scalar, .. }) if scalar.is_integer() && scalar.bits() >= 32 => scalar,
            Some(_) => Scalar::Int,
            None => {
                let found = format!("`{}`", self.type_name(ty));
                return Err(
                    BadOperand { operator: "switch", found, advice: "it needs one integer" }.at(self.tree[value].at)
                );
            }
        };
        let is_enumeration = matches!(self.tree.types.get(ty), Type::Enum(_)) && scalar.bits() >= 32;
        let converted = self.converted(value, TypeId::scalar(scalar));
        if is_enumeration {
            self.enumerated.push(converted);
        }
        Ok(converted)
    }

    /// The value of a `case` label, for a selector of the type `ty`.
    pub(crate) fn label(&self, value: ExprId, ty: TypeId) -> Result<i64> {
        let Expr { ty: given, at, .. } = self.tree[value];
        if given != ty && (self.is_scoped(given) || self.is_scoped(ty)) {
            return Err(self.no_conversion(given, ty, at));
        }
        self.integer(value, "a `case` label")
    }

    /// The local scalar that a loop's step moves, as in `++i`.
    pub(crate) fn counter_of(&self, step: ExprId) -> Option<VariableId> {
        let (ExprKind::Update { target, .. } | ExprKind::Assign { target, .. }) = self.tree[step].kind else {
            return None;
        };
        let ExprKind::Variable(id) = self.tree[target].kind else { return None };
        (self.tree[id].storage == Storage::Local && self.tree[id].ty.numeric().is_some()).then_some(id)
    }

    /// Gives a function its body, whose closing brace is `end`.
    pub(crate) fn define(&mut self, function: FunctionId, body: StmtId, end: Position) -> Result<()> {
        self.tree.functions[function].body = Some(body);
        let runs_off = self.tree[function].result != TypeId::VOID && self.exits(body).contains(Exits::END);
        self.enumerated.clear();
        if runs_off {
            Err(BadFlow { cause: "the function can reach its end without returning a value" }.at(end))
        } else {
            Ok(())
        }
    }

    /// Whether a condition holds, if it is a constant.
    pub(crate) fn truth(&self, condition: ExprId) -> Option<bool> {
        let scalar = self.tree.types.arithmetic(self.type_of(condition))?.scalar;
        super::fold::convert(self.known(condition)?, scalar, Scalar::Bool).map(|value| value.int() != 0)
    }

    fn exits(&self, statement: StmtId) -> Exits {
        match self.tree[statement] {
            Stmt::Expression(_) | Stmt::Declare(_) | Stmt::Discard(_) => Exits::END,
            Stmt::Return(_) => Exits::empty(),
            Stmt::Break => Exits::BREAK,
            Stmt::Continue => Exits::CONTINUE,
            Stmt::Block(statements) => self.exits_in_turn(&self.tree[statements]),
            Stmt::If { arms, otherwise } => {
                let mut all = Exits::empty();
                for arm in &self.tree[arms] {
                    match self.truth(arm.condition) {
                        Some(true) => return all | self.exits(arm.body),
                        Some(false) => {}
                        None => all |= self.exits(arm.body),
                    }
                }
                all | otherwise.map_or(Exits::END, |otherwise| self.exits(otherwise))
            }
            Stmt::Loop(Loop { condition, tests_first, body, .. }) => {
                let inner = self.exits(body);
                let is_tested = tests_first || inner.intersects(Exits::END | Exits::CONTINUE);
                let can_fail = condition.is_some_and(|condition| self.truth(condition) != Some(true));
                if inner.contains(Exits::BREAK) || (is_tested && can_fail) { Exits::END } else { Exits::empty() }
            }
            Stmt::Switch { selector, cases, .. } => {
                let mut last = Exits::END;
                let mut all = Exits::empty();
                for case in &self.tree[cases] {
                    last = self.exits_in_turn(&self.tree[case.body]);
                    all |= last;
                }
                let is_covered = self.enumerated.binary_search(&selector).is_ok()
                    || self.tree[cases].iter().any(|case| case.value.is_none());
                let ends = !is_covered || all.contains(Exits::BREAK) || last.contains(Exits::END);
                (all & Exits::CONTINUE) | if ends { Exits::END } else { Exits::empty() }
            }
        }
    }

    fn exits_in_turn(&self, statements: &[StmtId]) -> Exits {
        let mut all = Exits::END;
        for &statement in statements {
            if all.contains(Exits::END) {
                all = all.difference(Exits::END) | self.exits(statement);
            }
        }
        all
    }
}
