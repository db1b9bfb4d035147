//! The operators, component by component.

use super::{Walk, malformed, origin_of};
use crate::diagnostic::Result;
use crate::hlsl::Position;
use crate::hlsl::tree::{BinaryOp as Operator, Class, ExprId, TypeId, UnaryOp};
use crate::shader::{BinaryOp, FloatPredicate, IntPredicate};
use crate::shader::{Builder, Value, Values};

impl Walk<'_, '_> {
    pub(super) fn unary(&mut self, op: UnaryOp, operand: ExprId, at: Position) -> Result<Values> {
        let values = self.value(operand)?;
        let b = &mut self.b;
        b.origin = origin_of(at);
        let apply = |&value: &Value| match op {
            UnaryOp::Negate if b.ty(value).is_float() => b.fneg(value),
            UnaryOp::Negate => b.neg(value),
            UnaryOp::Not => b.not(value),
        };
        Ok(values.iter().map(apply).collect())
    }

    /// Both operands have the type `ty`.
    pub(super) fn binary(&mut self, op: Operator, left: &[Value], right: &[Value], ty: TypeId) -> Result<Values> {
        let class = self.scalar_of(ty).ok_or_else(|| malformed("an operator on no numbers"))?.class();
        Ok(left.iter().zip(right).map(|(&left, &right)| binary(&mut self.b, op, class, left, right)).collect())
    }
}

pub(super) fn binary(b: &mut Builder, op: Operator, class: Class, left: Value, right: Value) -> Value {
    use {BinaryOp as B, FloatPredicate as F, IntPredicate as I};
    let mut compare = |float, signed, unsigned| match class {
        Class::Float => b.fcmp(float, left, right),
        Class::Signed => b.icmp(signed, left, right),
        _ => b.icmp(unsigned, left, right),
    };
    let [float, signed, unsigned] = match op {
        Operator::Less => return compare(F::Olt, I::Slt, I::Ult),
        Operator::LessEqual => return compare(F::Ole, I::Sle, I::Ule),
        Operator::Greater => return compare(F::Ogt, I::Sgt, I::Ugt),
        Operator::GreaterEqual => return compare(F::Oge, I::Sge, I::Uge),
        Operator::Equal => return compare(F::Oeq, I::Eq, I::Eq),
        Operator::NotEqual => return compare(F::Une, I::Ne, I::Ne),
        Operator::Add => [B::FAdd, B::Add, B::Add],
        Operator::Subtract => [B::FSub, B::Sub, B::Sub],
        Operator::Multiply => [B::FMul, B::Mul, B::Mul],
        Operator::Divide => [B::FDiv, B::SDiv, B::UDiv],
        Operator::Remainder => [B::FRem, B::SRem, B::URem],
        Operator::ShiftLeft => [B::Shl; 3],
        Operator::ShiftRight => [B::AShr, B::AShr, B::LShr],
        Operator::And => [B::And; 3],
        Operator::Or => [B::Or; 3],
        Operator::Xor => [B::Xor; 3],
    };
    let right = if op.is_shift() { b.binary_with(B::And, right, (b.ty(left).bits() - 1).into()) } else { right };
    let op = match class {
        Class::Float => float,
        Class::Signed => signed,
        _ => unsigned,
    };
    if has_no_result(b, op, left, right) { b.zero(b.ty(left)) } else { b.binary(op, left, right) }
}

/// Whether it divides constants and has no defined result, for which DXC's shaders give 0.
fn has_no_result(b: &Builder, op: BinaryOp, left: Value, right: Value) -> bool {
    let Some((dividend, divisor)) = b.as_constant(left).zip(b.as_constant(right)) else { return false };
    let ty = b.ty(left);
    match op {
        BinaryOp::UDiv | BinaryOp::URem => divisor == 0,
        BinaryOp::SDiv | BinaryOp::SRem => divisor == 0 || ty.signed(divisor) == -1 && dividend == 1 << (ty.bits() - 1),
        _ => false,
    }
}
