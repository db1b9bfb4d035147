//! The built-in operators.

use super::{Checker, fold};
use crate::diagnostic::table::*;
use crate::diagnostic::{Diagnostic, Result};
use crate::hlsl::HlslVersion;
use crate::hlsl::tree::*;
use crate::hlsl::{Token, TokenKind};

const NUMBERS: &str = "it works on scalars, vectors and matrices";

impl Checker<'_> {
    #[cold]
    pub(crate) fn bad_operands(&self, operator: Token, operands: &[ExprId], advice: &'static str) -> Diagnostic {
        let names: Vec<_> =
            operands.iter().map(|&operand| format!("`{}`", self.type_name(self.type_of(operand)))).collect();
        let spelling = operator.kind.spelling().unwrap_or("?");
        BadOperand { operator: spelling, found: names.join(" and "), advice }.at(operator.at)
    }

    #[inline]
    fn number(&self, operand: ExprId, operator: Token) -> Result<Numeric> {
        let ty = self.type_of(operand);
        ty.numeric().map_or_else(|| self.enumerator(operand, operator), Ok)
    }

    fn enumerator(&self, operand: ExprId, operator: Token) -> Result<Numeric> {
        let ty = self.type_of(operand);
        if self.is_scoped(ty) && !matches!(operator.kind, TokenKind::EqualEqual | TokenKind::NotEqual) {
            return Err(self.bad_operands(operator, &[operand], "cast an `enum class` to an integer first"));
        }
        self.tree.types.arithmetic(ty).ok_or_else(|| self.bad_operands(operator, &[operand], NUMBERS))
    }

    /// Whether it is an `enum class`, which is no number unless a cast says so.
    pub(super) fn is_scoped(&self, ty: TypeId) -> bool {
        matches!(self.tree.types.get(ty), Type::Enum(id) if self.tree.types.enums[id].is_scoped)
    }

    /// Unlike in C++, arithmetic within one enumeration stays in it, so that `a | b` can be stored.
    fn back_in_enumeration(&mut self, result: ExprId, left: TypeId, right: TypeId) -> ExprId {
        if left == right && left.numeric().is_none() { self.converted(result, left) } else { result }
    }

    /// The type in which two operands meet.
    fn meeting(&self, left: ExprId, right: ExprId, operator: Token) -> Result<Numeric> {
        let first = self.number(left, operator)?;
        let second = self.number(right, operator)?;
        let [one, other] = [left, right].map(|operand| self.type_of(operand));
        if one != other && (self.is_scoped(one) || self.is_scoped(other)) {
            return Err(self.bad_operands(operator, &[left, right], "an `enum class` is compared only with itself"));
        }
        let mismatch = || self.bad_operands(operator, &[left, right], "neither shape converts to the other");
        Ok(Numeric {
            scalar: first.scalar.common(second.scalar),
            shape: first.shape.common(second.shape).ok_or_else(mismatch)?,
        })
    }

    /// Converts an operand to a type in which it meets another. Unlike `convert`, it takes any enumeration.
    #[inline]
    pub(super) fn operand(&mut self, operand: ExprId, to: TypeId) -> ExprId {
        let Expr { ty: from, at, .. } = self.tree[operand];
        if from == to {
            return operand;
        }
        self.warn_of_truncation(from, to, at);
        self.converted(operand, to)
    }

    /// `+`, `-`, `~` or `!`.
    pub(crate) fn unary(&mut self, operator: Token, operand: ExprId) -> Result<ExprId> {
        let Numeric { scalar, shape } = self.number(operand, operator)?;
        let scalar = match operator.kind {
            TokenKind::Not => Scalar::Bool,
            TokenKind::Tilde if scalar.is_float() => {
                return Err(self.bad_operands(operator, &[operand], "it needs integers"));
            }
            _ if scalar == Scalar::Bool => Scalar::Int,
            _ => scalar,
        };
        let ty = TypeId::of(scalar, shape);
        let given = self.type_of(operand);
        let operand = self.converted(operand, ty);
        let op = if operator.kind == TokenKind::Minus { UnaryOp::Negate } else { UnaryOp::Not };
        let result = match (self.known(operand), operator.kind) {
            (Some(_), TokenKind::Plus) => operand,
            // A value, which cannot be assigned to.
            (None, TokenKind::Plus) => {
                let items = self.tree.expression_lists.add([operand]);
                self.push(ExprKind::Construct(items), ty, operator.at)
            }
            (Some(value), _) => self.constant(fold::unary(op, value, scalar), ty, operator.at),
            (None, _) => self.push(ExprKind::Unary(op, operand), ty, operator.at),
        };
        Ok(if scalar == Scalar::Bool { result } else { self.back_in_enumeration(result, given, given) })
    }

    /// The scalar in which `op` works, for operands that meet in `common`.
    fn working_scalar(&self, op: BinaryOp, common: Scalar, operands: [ExprId; 2], operator: Token) -> Result<Scalar> {
        if op.needs_integers() && common.is_float() {
            return Err(self.bad_operands(operator, &operands, "it needs integers"));
        }
        if op == BinaryOp::Remainder && common == Scalar::Double {
            return Err(self.bad_operands(operator, &operands, "convert the doubles to `float`"));
        }
        if matches!(op, BinaryOp::Divide | BinaryOp::Remainder) && common.is_minimum_precision() && common.is_signed() {
            return Err(self.bad_operands(
                operator,
                &operands,
                "convert signed integers of minimum precision to `int`",
            ));
        }
        let left = self.number(operands[0], operator)?.scalar;
        Ok(match common {
            _ if op.is_shift() && !left.is_literal() && left != Scalar::Bool => left,
            _ if op.is_shift() && (left == Scalar::Bool || common.is_minimum_precision()) => Scalar::Int,
            Scalar::Bool if !matches!(op, BinaryOp::Equal | BinaryOp::NotEqual) => Scalar::Int,
            scalar => scalar,
        })
    }

    pub(crate) fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, operator: Token) -> Result<ExprId> {
        let Numeric { scalar, shape } = self.meeting(left, right, operator)?;
        let scalar = self.working_scalar(op, scalar, [left, right], operator)?;
        let ty = TypeId::of(scalar, shape);
        let [one, other] = [left, right].map(|operand| self.type_of(operand));
        let left = self.operand(left, ty);
        let right = self.operand(right, ty);
        let ty = if op.is_comparison() { TypeId::of(Scalar::Bool, shape) } else { ty };
        let known = self.known(left).zip(self.known(right));
        let result = match known.and_then(|(left, right)| fold::binary(op, left, right, scalar)) {
            Some(value) => self.constant(value, ty, operator.at),
            None => self.push(ExprKind::Binary(op, left, right), ty, operator.at),
        };
        Ok(if op.is_comparison() { result } else { self.back_in_enumeration(result, one, other) })
    }

    fn short_circuits(&self) -> bool {
        self.settings.version >= HlslVersion::V2021
    }

    /// `&&` or `||`. Before HLSL 2021 they work on each component, and evaluate both sides.
    pub(crate) fn logical(&mut self, left: ExprId, right: ExprId, operator: Token) -> Result<ExprId> {
        let is_and = operator.kind == TokenKind::AndAnd;
        let shape = self.meeting(left, right, operator)?.shape;
        if self.short_circuits() && shape != Shape::Scalar {
            return Err(self.bad_operands(
                operator,
                &[left, right],
                "since HLSL 2021 it takes scalars; use `and` or `or`",
            ));
        }
        let ty = TypeId::of(Scalar::Bool, shape);
        let left = self.operand(left, ty);
        let right = self.operand(right, ty);
        let kind = match self.known(left) {
            Some(value) if self.short_circuits() || self.known(right).is_some() => {
                return Ok(if (value.int() != 0) == is_and { right } else { left });
            }
            _ if self.short_circuits() => ExprKind::ShortCircuit { is_and, left, right },
            _ => ExprKind::Binary(if is_and { BinaryOp::And } else { BinaryOp::Or }, left, right),
        };
        Ok(self.push(kind, ty, operator.at))
    }

    /// `condition ? then : otherwise`. Before HLSL 2021 it works on each component, and evaluates both sides.
    pub(crate) fn conditional(&mut self, condition: ExprId, sides: [ExprId; 2], operator: Token) -> Result<ExprId> {
        let [then, otherwise] = sides;
        let mut shape = self.number(condition, operator)?.shape;
        if self.short_circuits() && shape != Shape::Scalar {
            return Err(self.bad_operands(operator, &[condition], "since HLSL 2021 it takes a scalar; use `select`"));
        }
        let mut ty = self.type_of(then);
        if self.tree.types.arithmetic(ty).is_none() && self.tree.types.object(ty).is_none() {
            return Err(self.bad_operands(operator, &sides, "it chooses between numbers or objects; use `if`"));
        }
        if ty != self.type_of(otherwise) || shape.len() > 1 {
            let sides = self.meeting(then, otherwise, operator)?;
            let mismatch =
                || self.bad_operands(operator, &[condition, then], "the condition's shape must fit the values'");
            let is_alike = |common: &Shape| {
                sides.shape.len() == 1 || (common.len() == sides.shape.len() && common.len() == shape.len())
            };
            let common = match shape.len() {
                1 => sides.shape,
                _ => sides.shape.common(shape).filter(is_alike).ok_or_else(mismatch)?,
            };
            shape = if shape.len() == 1 { shape } else { common };
            ty = TypeId::of(sides.scalar, common);
        }
        let condition = self.operand(condition, TypeId::of(Scalar::Bool, shape));
        let then = self.operand(then, ty);
        let otherwise = self.operand(otherwise, ty);
        let picked = self.known(condition).map(|value| if value.int() != 0 { then } else { otherwise });
        if let Some(value) = picked.and_then(|side| self.known(side)) {
            return Ok(self.constant(value, ty, operator.at));
        }
        let kind = match self.short_circuits() || picked.is_some() {
            true => ExprKind::Conditional { condition, then, otherwise },
            false => ExprKind::Select { condition, then, otherwise },
        };
        Ok(self.push(kind, ty, operator.at))
    }

    pub(crate) fn assign(&mut self, target: ExprId, value: ExprId, operator: Token) -> Result<ExprId> {
        self.writes(target)?;
        let ty = self.type_of(target);
        let value = self.convert(value, ty)?;
        self.pass_coherence(value, self.modifiers_of(target));
        Ok(self.push(ExprKind::Assign { target, value }, ty, operator.at))
    }

    /// `target op= value`.
    pub(crate) fn update(&mut self, op: BinaryOp, target: ExprId, value: ExprId, operator: Token) -> Result<ExprId> {
        let kind = self.update_kind(op, [target, value], false, operator)?;
        Ok(self.push(kind, self.type_of(target), operator.at))
    }

    /// `++` or `--`, before its operand or after it.
    pub(crate) fn increment(&mut self, target: ExprId, gives_old: bool, operator: Token) -> Result<ExprId> {
        if self.type_of(target).numeric().is_none_or(|numeric| numeric.scalar == Scalar::Bool) {
            return Err(self.bad_operands(operator, &[target], "it works on integers and floats"));
        }
        let op = if operator.kind == TokenKind::PlusPlus { BinaryOp::Add } else { BinaryOp::Subtract };
        let one =
            self.constant(Constant::from_int(1, Scalar::LiteralInt), TypeId::scalar(Scalar::LiteralInt), operator.at);
        let kind = self.update_kind(op, [target, one], gives_old, operator)?;
        Ok(self.push(kind, self.type_of(target), operator.at))
    }

    fn update_kind(
        &mut self,
        op: BinaryOp,
        operands: [ExprId; 2],
        gives_old: bool,
        operator: Token,
    ) -> Result<ExprKind> {
        let [target, value] = operands;
        self.writes(target)?;
        let place = self.number(target, operator)?;
        let given = self.number(value, operator)?;
        let ty = self.type_of(target);
        if place.scalar == Scalar::Bool && !matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor) {
            return Err(self.bad_operands(operator, &[target], "only `&=`, `|=` and `^=` change a `bool`"));
        }
        let scalar = self.working_scalar(op, place.scalar.common(given.scalar), operands, operator)?;
        if !given.shape.converts_to(place.shape) || (ty.numeric().is_none() && ty != self.type_of(value)) {
            return Err(self.no_conversion(self.type_of(value), self.type_of(target), operator.at));
        }
        let value = self.operand(value, TypeId::of(scalar, place.shape));
        Ok(ExprKind::Update { op, target, value, gives_old })
    }

    /// The condition of `keyword`'s statement, as a `bool`.
    pub(crate) fn condition(&mut self, expr: ExprId, keyword: &'static str) -> Result<ExprId> {
        let Expr { ty, at, .. } = self.tree[expr];
        if self.tree.types.arithmetic(ty).is_none_or(|numeric| numeric.shape.len() > 1) || self.is_scoped(ty) {
            let found = format!("`{}`", self.type_name(ty));
            return Err(BadOperand {
                operator: keyword,
                found,
                advice: "it needs one scalar; `any` and `all` make one",
            }
            .at(at));
        }
        Ok(self.converted(expr, TypeId::BOOL))
    }
}
