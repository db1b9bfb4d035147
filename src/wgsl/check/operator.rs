//! The types of operators, and their values or code.

use naga::BinaryOperator::{self, *};
use naga::{Block, Expression, Statement, UnaryOperator};

use super::body::Mark;
use super::known::{self, Data, Known, Phase};
use super::value::{self, Form, Value};
use super::{Context, access, memory};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::wgsl::constant;
use crate::wgsl::text::{Kind, Token};
use crate::wgsl::types::{Numbers, Scalar, Type, TypeId};

/// The most expressions that the right side of `&&` or `||` may have and still be evaluated without a branch.
const EAGER_EXPRESSIONS: usize = 12;

pub(super) fn prefix(cx: &mut Context, operator: Token, operand: Value) -> Result<Value> {
    let span = Span { start: operator.span.start, end: operand.span.end };
    let (op, takes): (_, fn(Scalar) -> bool) = match operator.kind {
        Kind::Operator(And) => return access::address_of(cx, operand, span),
        Kind::Operator(Multiply) => {
            let reference = access::pointee(cx, operand).ok_or_else(|| value::mismatch(cx, operand, "a pointer"))?;
            return Ok(reference.at(span));
        }
        Kind::Bang => (UnaryOperator::LogicalNot, |scalar| scalar == Scalar::Bool),
        Kind::Tilde => (UnaryOperator::BitwiseNot, Scalar::is_integer),
        _ => (UnaryOperator::Negate, |scalar| scalar != Scalar::Bool && !scalar.is_unsigned()),
    };
    let operand = memory::load(cx, operand)?;
    if !operand.ty.lanes().is_some_and(|numbers| takes(numbers.scalar)) {
        let sign = cx.tokens.text(operator.span);
        return Err(fault!(WgslType, span, "`{sign}` does not take `{}`", cx.types.name(operand.ty)));
    }
    if let Some(known) = known::evaluate(cx, &[operand], operand.ty, span, |of| constant::unary(op, of[0]))? {
        return Ok(known);
    }
    let expr = value::lower(cx, operand)?;
    Ok(value::computed(cx, Expression::Unary { op, expr }, operand.ty, span))
}

/// The scalars that the two operands become, and the type of the result. `is_const` lets them stay abstract.
fn overload(op: BinaryOperator, left: Numbers, right: Numbers, is_const: bool) -> Option<([Scalar; 2], TypeId)> {
    let is_alike = (left.columns, left.rows) == (right.columns, right.rows);
    let has_matrix = left.is_matrix() || right.is_matrix();
    if let ShiftLeft | ShiftRight = op {
        let scalar = if is_const { left.scalar } else { left.scalar.concrete() };
        let fits = is_alike && scalar.is_integer() && right.scalar.converts_to(Scalar::U32);
        return fits.then_some(([scalar, Scalar::U32], left.of(scalar)));
    }
    let scalar = left.scalar.common(right.scalar)?;
    let wider = if left.count() > right.count() { left } else { right };
    let has_scalar = left.count() == 1 || right.count() == 1;
    let ty = match op {
        Add | Subtract if is_alike && scalar != Scalar::Bool => left.of(scalar),
        Multiply if has_matrix && has_scalar => wider.of(scalar),
        Multiply if left.is_matrix() && left.columns == right.rows => scalar.matrix(right.columns, left.rows),
        Multiply if left.is_vector() && right.is_matrix() && left.rows == right.rows => scalar.vector(right.columns),
        _ if has_matrix => return None,
        Add | Subtract | Multiply | Divide | Modulo if scalar != Scalar::Bool && (is_alike || has_scalar) => {
            wider.of(scalar)
        }
        _ if !is_alike => return None,
        Equal | NotEqual => left.of(Scalar::Bool),
        Less | LessEqual | Greater | GreaterEqual if scalar != Scalar::Bool => left.of(Scalar::Bool),
        And | InclusiveOr if !scalar.is_float() => left.of(scalar),
        ExclusiveOr if scalar.is_integer() => left.of(scalar),
        _ => return None,
    };
    Some(([scalar; 2], ty))
}

/// Any operator but `&&` and `||`, on values that have been loaded.
pub(super) fn binary(cx: &mut Context, op: BinaryOperator, left: Value, right: Value) -> Result<Value> {
    let span = Span { start: left.span.start, end: right.span.end };
    let (Some(of_left), Some(of_right)) = (left.ty.numbers(), right.ty.numbers()) else {
        return of_cooperative_matrices(cx, op, [left, right], span);
    };
    let phase = known::phase_of(&[left, right]);
    let Some((scalars, ty)) = overload(op, of_left, of_right, phase == Some(Phase::Const)) else {
        return Err(no_operator(cx, op, [left, right], span));
    };
    let left = value::convert(cx, left, of_left.of(scalars[0]))?;
    let right = value::convert(cx, right, of_right.of(scalars[1]))?;
    check_right_side(cx, op, scalars[0], right)?;
    if phase.is_some()
        && let Some(known) = known::evaluate(cx, &[left, right], ty, span, |of| constant::binary(op, of[0], of[1]))?
    {
        return Ok(known);
    }
    let expression = Expression::Binary { op, left: value::lower(cx, left)?, right: value::lower(cx, right)? };
    Ok(value::computed(cx, expression, ty, span))
}

/// Some operands are wrong whatever the other one is.
#[inline]
fn check_right_side(cx: &mut Context, op: BinaryOperator, scalar: Scalar, right: Value) -> Result<()> {
    match op {
        Divide | Modulo if scalar.is_integer() => {
            known::check_integers(cx, right, |divisor| (divisor == 0).then(|| "this divides by zero".to_owned()))
        }
        ShiftLeft | ShiftRight if !scalar.is_abstract() => known::check_integers(cx, right, |count| {
            (count >= scalar.bits().into()).then(|| format!("`{scalar}` cannot be shifted by {count} bits"))
        }),
        _ => Ok(()),
    }
}

#[cold]
fn of_cooperative_matrices(cx: &mut Context, op: BinaryOperator, operands: [Value; 2], span: Span) -> Result<Value> {
    match operands.iter().find(|operand| matches!(cx.types.get(operand.ty), Type::CooperativeMatrix { .. })) {
        Some(matrix) if matches!(op, Add | Subtract | Multiply) => Ok(value::placeholder(cx, matrix.ty, span)),
        _ => Err(no_operator(cx, op, operands, span)),
    }
}

#[cold]
fn no_operator(cx: &Context, op: BinaryOperator, operands: [Value; 2], span: Span) -> Diagnostic {
    let sign = match op {
        Add => "+",
        Subtract => "-",
        Multiply => "*",
        Divide => "/",
        Modulo => "%",
        Equal => "==",
        NotEqual => "!=",
        Less => "<",
        LessEqual => "<=",
        Greater => ">",
        GreaterEqual => ">=",
        And => "&",
        ExclusiveOr => "^",
        InclusiveOr => "|",
        LogicalAnd => "&&",
        LogicalOr => "||",
        ShiftLeft => "<<",
        ShiftRight => ">>",
    };
    let [left, right] = operands.map(|operand| cx.types.name(operand.ty));
    fault!(WgslType, span, "`{sign}` does not take `{left}` and `{right}`")
}

/// The state of things before the right side of `&&` or `||`.
pub(super) struct ShortCircuit {
    start: Mark,
    expressions: usize,
    effects: u32,
    skipped: Option<Phase>,
    /// Whether the left side is known to decide the result.
    is_decided: bool,
}

impl ShortCircuit {
    /// `None` for any other operator.
    #[inline]
    pub fn begin(cx: &mut Context, op: BinaryOperator, left: Value) -> Result<Option<Self>> {
        if !matches!(op, LogicalAnd | LogicalOr) {
            return Ok(None);
        }
        value::convert(cx, left, TypeId::BOOL)?;
        let is_decided = cx.constants.integer(left) == Some((op == LogicalOr).into());
        let skipped = cx.skipped;
        if is_decided {
            cx.skipped = skipped.into_iter().chain(known::phase_of(&[left])).min();
        }
        Ok(Some(Self {
            start: cx.body.mark(),
            expressions: cx.body.len(),
            effects: cx.body.effects,
            skipped,
            is_decided,
        }))
    }

    pub fn end(self, cx: &mut Context, op: BinaryOperator, left: Value, right: Value) -> Result<Value> {
        let span = Span { start: left.span.start, end: right.span.end };
        cx.skipped = self.skipped;
        value::convert(cx, right, TypeId::BOOL)?;
        if let (Some(first), Some(second)) = (left.known(), right.known()) {
            let data = if self.is_decided || first.data == Data::Missing { first.data } else { second.data };
            let form = Form::Known(Known { phase: first.phase.max(second.phase), data });
            return Ok(Value { ty: TypeId::BOOL, form, span });
        }
        if cx.body.effects == self.effects && cx.body.len() - self.expressions <= EAGER_EXPRESSIONS {
            let both = Expression::Binary { op, left: value::lower(cx, left)?, right: value::lower(cx, right)? };
            return Ok(value::computed(cx, both, TypeId::BOOL, span));
        }
        // `a && b` is `var result = a; if a { result = b; }`.
        let result = memory::temporary(cx, TypeId::BOOL, span);
        memory::store(cx, result, right, span)?;
        let second = cx.body.cut(self.start);
        let condition = value::lower(cx, left)?;
        cx.body.push(Statement::Store { pointer: result.pointer, value: condition }, span);
        let (accept, reject) = if op == LogicalAnd { (second, Block::new()) } else { (Block::new(), second) };
        cx.body.push(Statement::If { condition, accept, reject }, span);
        Ok(memory::value_at(cx, result, TypeId::BOOL, span))
    }
}
