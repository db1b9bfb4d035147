//! Evaluates expressions.

use smallvec::SmallVec;

use super::convert::constant;
use super::place::Place;
use super::{Walk, malformed, origin_of, unsupported};
use crate::diagnostic::Result;
use crate::hlsl::tree::{BinaryOp, Expr, ExprId, ExprKind, Storage, TypeId};
use crate::shader::{Value, Values};

impl Walk<'_, '_> {
    /// The leaves of an expression's value.
    pub(super) fn value(&mut self, id: ExprId) -> Result<Values> {
        let expr = &self.tree[id];
        match (expr.kind, self.scalar_of(expr.ty)) {
            (ExprKind::Constant(value), Some(scalar)) => Ok(Values::from_elem(constant(&mut self.b, value, scalar), 1)),
            (ExprKind::Binary(..) | ExprKind::ShortCircuit { .. } | ExprKind::Comma(..), _) => {
                self.nested(|walk| walk.chain(id))
            }
            (
                ExprKind::Variable(_)
                | ExprKind::This
                | ExprKind::Member { .. }
                | ExprKind::Bits { .. }
                | ExprKind::Index { .. }
                | ExprKind::Swizzle { .. }
                | ExprKind::Element { .. },
                _,
            ) => {
                let place = self.place(id)?;
                self.b.origin = origin_of(expr.at);
                self.load(&place, expr.ty)
            }
            // Their arguments take twice the stack of another expression.
            (ExprKind::Call { .. } | ExprKind::Intrinsic { .. } | ExprKind::Method { .. }, _) => {
                self.nested(|walk| walk.nested(|walk| walk.compute(expr)))
            }
            _ => self.nested(|walk| walk.compute(expr)),
        }
    }

    pub(super) fn scalar(&mut self, id: ExprId) -> Result<Value> {
        self.value(id)?.first().copied().ok_or_else(|| malformed("a scalar without a value"))
    }

    /// Evaluates an expression for its effects. A place has none of its own, however large it is.
    pub(super) fn effects(&mut self, id: ExprId) -> Result<()> {
        let held = self.held.len();
        match self.tree[id].kind {
            ExprKind::Convert(operand) if self.tree[id].ty == TypeId::VOID => {
                self.nested(|walk| walk.effects(operand))?
            }
            ExprKind::Variable(_) | ExprKind::String(_) => {}
            _ => drop(self.place(id)?),
        }
        self.held.truncate(held);
        Ok(())
    }

    fn compute(&mut self, expr: &Expr) -> Result<Values> {
        let &Expr { kind, ty, at, .. } = expr;
        self.b.origin = origin_of(at);
        match kind {
            ExprKind::Convert(operand) if ty == TypeId::VOID => self.effects(operand).map(|()| Values::new()),
            ExprKind::Convert(operand) => self.conversion(operand, ty),
            ExprKind::Construct(items) => self.construct(&self.tree[items], ty),
            ExprKind::Unary(op, operand) => self.unary(op, operand, at),
            ExprKind::Conditional { condition, then, otherwise } => self.conditional(condition, then, otherwise),
            ExprKind::Select { condition, then, otherwise } => self.select(condition, then, otherwise),
            ExprKind::Assign { .. } | ExprKind::Update { .. } => self.write(expr).map(|(_, values)| values),
            ExprKind::Heap { index, coherence } => {
                let index = self.scalar(index)?;
                self.heap_handle(ty, index, coherence).map(|handle| Values::from_elem(handle, 1))
            }
            ExprKind::Call { function, this, arguments } => self.call(function, this, &self.tree[arguments], at),
            ExprKind::Intrinsic { intrinsic, arguments } => self.intrinsic(intrinsic, &self.tree[arguments], expr),
            ExprKind::Method { .. } => self.method(expr),
            ExprKind::NewObject => self.new_objects(ty)?.ok_or_else(|| malformed("a new object of another type")),
            ExprKind::String(_) => Err(unsupported("a string as a value")),
            _ => Err(malformed("an expression of this kind")),
        }
    }

    /// Operators in a row. `a + b + c + …` leans to the left as deep as it is long, so this is a loop.
    fn chain(&mut self, last: ExprId) -> Result<Values> {
        let tree = self.tree;
        let left_of = |id: ExprId| match tree[id].kind {
            ExprKind::Binary(_, left, _) | ExprKind::ShortCircuit { left, .. } | ExprKind::Comma(left, _) => Some(left),
            ExprKind::Convert(operand)
                if matches!(tree[operand].kind, ExprKind::Binary(..)) && tree[id].ty != TypeId::VOID =>
            {
                Some(operand)
            }
            _ => None,
        };
        let mut links = SmallVec::<[ExprId; 8]>::new();
        let mut first = last;
        while let Some(left) = left_of(first) {
            links.push(std::mem::replace(&mut first, left));
        }
        let mut values = self.value(first)?;
        self.steps += links.len() as u64;
        for &link in links.iter().rev() {
            let Expr { kind, ty, at, .. } = tree[link];
            values = match kind {
                ExprKind::Binary(op, _, right) => {
                    let operands = self.value(right)?;
                    self.b.origin = origin_of(at);
                    self.binary(op, &values, &operands, tree[right].ty)?
                }
                ExprKind::ShortCircuit { is_and, right, .. } => self.short_circuit(is_and, values[0], right)?,
                ExprKind::Comma(_, right) => self.value(right)?,
                _ => self.convert(&values, tree[first].ty, ty)?,
            };
            first = link;
        }
        Ok(values)
    }

    /// Whether an expression is so cheap and harmless that evaluating it needlessly beats a branch.
    fn is_trifle(&self, id: ExprId, depth: u32, may_divide: bool) -> bool {
        let are_trifles =
            |parts: &[ExprId]| depth > 0 && parts.iter().all(|&part| self.is_trifle(part, depth - 1, may_divide));
        match self.tree[id].kind {
            ExprKind::Constant(_) | ExprKind::This => true,
            ExprKind::Variable(variable) => self.tree[variable].storage != Storage::GroupShared,
            ExprKind::Member { base, .. } | ExprKind::Swizzle { base, .. } => are_trifles(&[base]),
            ExprKind::Convert(only) | ExprKind::Unary(_, only) => are_trifles(&[only]),
            ExprKind::Binary(BinaryOp::Divide | BinaryOp::Remainder, ..) if !may_divide => false,
            ExprKind::Binary(_, left, right) | ExprKind::ShortCircuit { left, right, .. } => {
                are_trifles(&[left, right])
            }
            _ => false,
        }
    }

    /// Whether evaluating it twice would do no harm.
    pub(super) fn has_no_effect(&self, id: ExprId) -> bool {
        self.is_trifle(id, 8, true)
    }

    fn needs_no_branch(&self, id: ExprId) -> bool {
        const DEPTH: u32 = 3;
        self.tree[id].ty.numeric().is_some() && self.is_trifle(id, DEPTH, false)
    }

    fn short_circuit(&mut self, is_and: bool, left: Value, right: ExprId) -> Result<Values> {
        if self.needs_no_branch(right) {
            let right = self.scalar(right)?;
            return Ok(Values::from_elem(if is_and { self.b.and(left, right) } else { self.b.or(left, right) }, 1));
        }
        let decided = |walk: &mut Self| Ok(Values::from_elem(walk.b.bool(!is_and), 1));
        let evaluated = |walk: &mut Self| walk.value(right);
        if is_and { self.either(left, evaluated, decided) } else { self.either(left, decided, evaluated) }
    }

    fn conditional(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) -> Result<Values> {
        if self.needs_no_branch(then) && self.needs_no_branch(otherwise) {
            return self.select(condition, then, otherwise);
        }
        let condition = self.scalar(condition)?;
        self.either(condition, |walk| walk.value(then), |walk| walk.value(otherwise))
    }

    fn select(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) -> Result<Values> {
        let origin = self.b.origin;
        let conditions = self.value(condition)?;
        let then = self.value(then)?;
        let otherwise = self.value(otherwise)?;
        self.b.origin = origin;
        let sides = then.iter().zip(&otherwise);
        Ok(conditions
            .iter()
            .cycle()
            .zip(sides)
            .map(|(&condition, (&then, &otherwise))| self.b.select(condition, then, otherwise))
            .collect())
    }

    /// The place that an assignment or an `out` argument writes to, which may be another assignment's, as in `++(++i)`.
    pub(super) fn target(&mut self, id: ExprId) -> Result<Place> {
        let expr = &self.tree[id];
        match expr.kind {
            ExprKind::Assign { .. } | ExprKind::Update { .. } => {
                self.nested(|walk| walk.write(expr)).map(|(place, _)| place)
            }
            _ => self.place(id),
        }
    }

    /// An assignment of any kind. Gives its place and its value.
    fn write(&mut self, expr: &Expr) -> Result<(Place, Values)> {
        let (ExprKind::Assign { target, value } | ExprKind::Update { target, value, .. }) = expr.kind else {
            return Err(malformed("an assignment without a target"));
        };
        let mut given = self.value(value)?;
        let place = self.target(target)?;
        self.b.origin = origin_of(expr.at);
        let ExprKind::Update { op, gives_old, .. } = expr.kind else {
            self.mark_precise(&mut given, expr.ty, self.precision_of(target));
            return self.store(&place, expr.ty, &given).map(|()| (place, given));
        };
        let working = self.tree[value].ty;
        let old = self.load(&place, expr.ty)?;
        let left = self.convert(&old, expr.ty, working)?;
        let result = self.binary(op, &left, &given, working)?;
        let mut new = self.convert(&result, working, expr.ty)?;
        self.mark_precise(&mut new, expr.ty, self.precision_of(target));
        self.store(&place, expr.ty, &new)?;
        Ok((place, if gives_old { old } else { new }))
    }
}
