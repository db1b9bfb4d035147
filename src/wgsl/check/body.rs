//! The function that is being built.
//!
//! The statements of all open blocks lie on one stack. A construct marks where each of its blocks starts, and cuts them
//! off from the last to the first once it is complete.

use naga::{Block, Expression, Function, Handle, LocalVariable, Range, Statement, Type};

use super::Expr;
use super::flow::Construct;
use crate::diagnostic::Span;
use crate::wgsl::module::{Facts, take_apart};
use crate::wgsl::naga_span;

/// Where a block starts on the stack.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

#[derive(Default)]
pub(super) struct Body {
    pub function: Function,
    pub facts: Facts,
    statements: Vec<(Statement, naga::Span)>,
    /// How many expressions need no further `Emit`.
    emitted: usize,
    /// Counts the statements, and the expressions that should not be evaluated unless they are needed.
    pub effects: u32,
    /// The open loops and switches, from the outside in.
    pub constructs: Vec<Construct>,
    /// The position of the function's signature, or `None` at module scope.
    pub signature: Option<u32>,
    /// Points to where a large result goes.
    pub result_place: Option<Expr>,
}

impl Body {
    #[inline]
    pub fn add(&mut self, expression: Expression, ty: Handle<Type>, span: Span) -> Expr {
        if self.emitted == self.len() && expression.needs_pre_emit() {
            self.emitted += 1;
        }
        self.facts.types.push(ty);
        self.function.expressions.append(expression, naga_span(span))
    }

    /// An expression that gets its value from the statement which is pushed next.
    pub fn add_result(&mut self, expression: Expression, ty: Handle<Type>, span: Span) -> Expr {
        self.flush();
        let result = self.add(expression, ty, span);
        self.emitted = self.len();
        result
    }

    /// `is_assigned` promises that it is stored to before any load.
    pub fn add_variable(&mut self, ty: Handle<Type>, init: Option<Expr>, is_assigned: bool, span: Span) -> Expression {
        self.facts.is_assigned.push(is_assigned);
        let variable = LocalVariable { name: None, ty, init };
        Expression::LocalVariable(self.function.local_variables.append(variable, naga_span(span)))
    }

    /// How many expressions there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.facts.types.len()
    }

    fn flush(&mut self) {
        let expressions = &self.function.expressions;
        let pending: Range<Expression> =
            expressions.range_from(std::mem::replace(&mut self.emitted, expressions.len()));
        if let Some((first, _)) = pending.first_and_last() {
            self.statements.push((Statement::Emit(pending), expressions.get_span(first)));
        }
    }

    pub fn push(&mut self, statement: Statement, span: Span) {
        self.flush();
        self.effects += 1;
        self.statements.push((statement, naga_span(span)));
    }

    pub fn mark(&mut self) -> Mark {
        self.flush();
        Mark(self.statements.len())
    }

    /// The statements since the mark.
    pub fn cut(&mut self, Mark(start): Mark) -> Block {
        self.flush();
        let mut block = Block::with_capacity(self.statements.len() - start);
        self.statements.drain(start..).for_each(|(statement, span)| block.push(statement, span));
        block
    }

    /// Leaves the body empty for the next function.
    pub fn finish(&mut self) -> (Function, Facts) {
        self.function.body = self.cut(Mark(0));
        self.emitted = 0;
        self.result_place = None;
        (std::mem::take(&mut self.function), std::mem::take(&mut self.facts))
    }
}

impl Drop for Body {
    fn drop(&mut self) {
        if !self.statements.is_empty() {
            take_apart(self.cut(Mark(0)));
        }
    }
}
