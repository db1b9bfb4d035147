//! Expressions, by precedence climbing.

use super::{Context, Parser};
use crate::diagnostic::Result;
use crate::hlsl::check::Entity;
use crate::hlsl::tree::*;
use crate::hlsl::{Symbol, Token, TokenKind};

/// An operator between two operands, and how tightly it binds. `&&` and `||` have no operation of their own.
fn infix(kind: TokenKind) -> Option<(Option<BinaryOp>, u8)> {
    use TokenKind as T;
    let (op, precedence) = match kind {
        T::OrOr => return Some((None, 1)),
        T::AndAnd => return Some((None, 2)),
        T::Or => (BinaryOp::Or, 3),
        T::Caret => (BinaryOp::Xor, 4),
        T::And => (BinaryOp::And, 5),
        T::EqualEqual => (BinaryOp::Equal, 6),
        T::NotEqual => (BinaryOp::NotEqual, 6),
        T::Less => (BinaryOp::Less, 7),
        T::LessEqual => (BinaryOp::LessEqual, 7),
        T::Greater => (BinaryOp::Greater, 7),
        T::GreaterEqual => (BinaryOp::GreaterEqual, 7),
        T::ShiftLeft => (BinaryOp::ShiftLeft, 8),
        T::ShiftRight => (BinaryOp::ShiftRight, 8),
        T::Plus => (BinaryOp::Add, 9),
        T::Minus => (BinaryOp::Subtract, 9),
        T::Star => (BinaryOp::Multiply, 10),
        T::Slash => (BinaryOp::Divide, 10),
        T::Percent => (BinaryOp::Remainder, 10),
        _ => return None,
    };
    Some((Some(op), precedence))
}

/// The operation of `+=` and its like.
fn compound(kind: TokenKind) -> Option<BinaryOp> {
    use TokenKind as T;
    Some(match kind {
        T::PlusEqual => BinaryOp::Add,
        T::MinusEqual => BinaryOp::Subtract,
        T::StarEqual => BinaryOp::Multiply,
        T::SlashEqual => BinaryOp::Divide,
        T::PercentEqual => BinaryOp::Remainder,
        T::AndEqual => BinaryOp::And,
        T::OrEqual => BinaryOp::Or,
        T::CaretEqual => BinaryOp::Xor,
        T::ShiftLeftEqual => BinaryOp::ShiftLeft,
        T::ShiftRightEqual => BinaryOp::ShiftRight,
        _ => return None,
    })
}

/// Whether a struct may define this operator.
pub(super) fn is_overloadable(kind: TokenKind) -> bool {
    use TokenKind::*;
    (infix(kind).is_some() && !matches!(kind, ShiftLeft | ShiftRight))
        || matches!(kind, Not | Tilde | OpenParen | OpenBracket)
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<ExprId> {
        let mut left = self.assignment()?;
        for len in 1.. {
            if self.kind() != TokenKind::Comma {
                break;
            }
            self.check_chain(len)?;
            let at = self.advance().at;
            let right = self.assignment()?;
            left = self.check.push(ExprKind::Comma(left, right), self.check.type_of(right), at);
        }
        Ok(left)
    }

    /// Reads what stands in parentheses or brackets, where `>` is an operator again.
    #[inline]
    pub(super) fn enclosed<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.with_context(Context { in_template_arguments: false, ..self.context }, read)
    }

    /// An expression whose value `what` needs while compiling.
    pub(super) fn integer(&mut self, what: &'static str) -> Result<i64> {
        let value = self.conditional()?;
        self.check.integer(value, what)
    }

    /// An expression without a comma operator.
    pub(super) fn assignment(&mut self) -> Result<ExprId> {
        let target = self.conditional()?;
        let op = compound(self.kind()).filter(|_| !self.ends_template_arguments());
        if op.is_none() && self.kind() != TokenKind::Equal {
            return Ok(target);
        }
        let operator = self.advance();
        let value = self.nested(Self::assignment)?;
        match op {
            Some(op) => self.check.update(op, target, value, operator),
            None => self.check.assign(target, value, operator),
        }
    }

    #[inline]
    fn ends_template_arguments(&self) -> bool {
        self.context.in_template_arguments && self.at_closing_angle()
    }

    #[inline]
    pub(super) fn conditional(&mut self) -> Result<ExprId> {
        let condition = self.binary(0)?;
        if self.kind() == TokenKind::Question { self.nested(|parser| parser.sides(condition)) } else { Ok(condition) }
    }

    fn sides(&mut self, condition: ExprId) -> Result<ExprId> {
        let operator = self.advance();
        let truth = self.check.truth(condition);
        let then = self.guarded(truth == Some(false), |parser| parser.enclosed(Self::expression))?;
        self.expect(TokenKind::Colon)?;
        let otherwise = self.guarded(truth == Some(true), Self::assignment)?;
        self.check.conditional(condition, [then, otherwise], operator)
    }

    /// Reads code that a constant condition may rule out.
    #[inline]
    pub(super) fn guarded<T>(&mut self, is_ruled_out: bool, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.check.is_unreachable;
        self.check.is_unreachable |= is_ruled_out;
        let result = read(self);
        self.check.is_unreachable = outer;
        result
    }

    /// Operands joined by the operators that bind more tightly than `floor`.
    fn binary(&mut self, floor: u8) -> Result<ExprId> {
        let mut left = self.unary()?;
        let mut len = 0;
        while let Some((op, precedence)) =
            infix(self.kind()).filter(|found| found.1 > floor && !self.ends_template_arguments())
        {
            len += 1;
            self.check_chain(len)?;
            let operator = self.advance();
            let is_decided = op.is_none() && self.check.truth(left) == Some(operator.kind == TokenKind::OrOr);
            let operand = |parser: &mut Self| parser.guarded(is_decided, |parser| parser.binary(precedence));
            // The loosest operator shares the level of its parentheses, so that `a + (b + (c` is two levels and not four.
            let right = if floor == 0 { operand(self)? } else { self.nested(operand)? };
            left = match op {
                _ if self.is_struct(left) => self.operator_call(operator, left, &[right])?,
                Some(op) => self.check.binary(op, left, right, operator)?,
                None => self.check.logical(left, right, operator)?,
            };
        }
        Ok(left)
    }

    #[inline]
    fn is_struct(&self, expr: ExprId) -> bool {
        self.check.tree.types.as_struct(self.check.type_of(expr)).is_some()
    }

    fn unary(&mut self) -> Result<ExprId> {
        use TokenKind::*;
        let primary = match self.kind() {
            Plus | Minus | Tilde | Not | PlusPlus | MinusMinus => return self.nested(Self::prefixed),
            OpenParen => return self.nested(Self::parenthesised),
            Word if self.symbol() == Symbol::SIZEOF => return self.nested(Self::size_of),
            _ => self.primary()?,
        };
        self.postfixes(primary)
    }

    fn prefixed(&mut self) -> Result<ExprId> {
        let operator = self.advance();
        let operand = self.unary()?;
        match operator.kind {
            TokenKind::PlusPlus | TokenKind::MinusMinus => self.check.increment(operand, false, operator),
            _ if self.is_struct(operand) => self.operator_call(operator, operand, &[]),
            _ => self.check.unary(operator, operand),
        }
    }

    /// A cast, or an expression in parentheses with what follows it.
    fn parenthesised(&mut self) -> Result<ExprId> {
        let at = self.advance().at;
        if let Some(ty) = self.type_in_parentheses()? {
            let operand = self.unary()?;
            return self.check.cast(operand, ty, at);
        }
        let inner = self.enclosed(Self::expression)?;
        self.expect(TokenKind::CloseParen)?;
        self.postfixes(inner)
    }

    /// After an opening parenthesis: a type and the closing one, if a type is there.
    fn type_in_parentheses(&mut self) -> Result<Option<TypeId>> {
        if !self.at_type()? {
            return Ok(None);
        }
        let ty = self.abstract_type()?.ty;
        self.expect(TokenKind::CloseParen)?;
        Ok(Some(ty))
    }

    fn size_of(&mut self) -> Result<ExprId> {
        let at = self.advance().at;
        let start = self.cursor;
        let named = if self.eat(TokenKind::OpenParen) { self.type_in_parentheses()? } else { None };
        if let Some(ty) = named {
            return self.check.size_of(ty, at);
        }
        self.cursor = start;
        let operand = self.guarded(true, Self::unary)?;
        self.check.size_of_value(operand, at)
    }

    fn primary(&mut self) -> Result<ExprId> {
        let token = self.cursor.token;
        match (token.kind, token.symbol) {
            (TokenKind::Number, _) => self.number(),
            (TokenKind::Character, _) => self.character(),
            (TokenKind::String, _) => {
                let text = self.string()?;
                let content = self.check.symbols.intern(&text);
                Ok(self.check.push(ExprKind::String(content), TypeId::STRING, token.at))
            }
            (_, Symbol::TRUE | Symbol::FALSE) => {
                let value = Constant::from_int((self.advance().symbol == Symbol::TRUE).into(), Scalar::Bool);
                Ok(self.check.constant(value, TypeId::BOOL, token.at))
            }
            (_, Symbol::THIS) => {
                self.advance();
                self.check.this(token)
            }
            _ if self.is_identifier() || token.kind == TokenKind::ColonColon => self.named_expression(),
            _ => Err(self.unexpected("an expression")),
        }
    }

    fn named_expression(&mut self) -> Result<ExprId> {
        let name = self.name()?;
        match name.entity {
            Entity::Type(qualified) if self.kind() == TokenKind::OpenParen => {
                let mut items = self.arguments()?;
                self.check.construct(qualified.ty, &mut items, name.token.at)
            }
            Entity::Heap(kind) => {
                let index = self.subscript()?;
                self.check.heap(kind, index, name.token.at)
            }
            entity if entity.is_callable() => self.call(name, None),
            entity => self.check.value_of(entity, None, name.token),
        }
    }

    /// `[expression]`.
    fn subscript(&mut self) -> Result<ExprId> {
        self.expect(TokenKind::OpenBracket)?;
        let index = self.nested(|parser| parser.enclosed(Self::expression))?;
        self.expect(TokenKind::CloseBracket)?;
        Ok(index)
    }

    fn postfixes(&mut self, mut base: ExprId) -> Result<ExprId> {
        use TokenKind::*;
        let mut len = 0;
        while matches!(self.kind(), Dot | OpenBracket | OpenParen | PlusPlus | MinusMinus) {
            // Each makes the tree deeper, though not the parser's stack.
            len += 1;
            self.check_depth(len)?;
            base = self.postfix(base)?;
        }
        Ok(base)
    }

    fn postfix(&mut self, base: ExprId) -> Result<ExprId> {
        let token = self.cursor.token;
        match token.kind {
            TokenKind::OpenBracket => {
                let index = self.subscript()?;
                if self.is_struct(base) {
                    self.operator_call(token, base, &[index])
                } else {
                    self.check.index(base, index, token, self.kind())
                }
            }
            TokenKind::OpenParen => {
                let arguments = self.arguments()?;
                self.operator_call(token, base, &arguments)
            }
            _ if self.eat(TokenKind::Dot) => self.member(base),
            _ => {
                self.advance();
                self.check.increment(base, true, token)
            }
        }
    }

    /// What follows a dot.
    fn member(&mut self, base: ExprId) -> Result<ExprId> {
        self.eat_word(Symbol::TEMPLATE);
        let base = self.check.opened(base);
        match self.check.tree.types.get(self.check.type_of(base)) {
            Type::Object(object) => self.object_member(base, object),
            Type::Struct(_) => {
                let name = self.member_name(base)?;
                if name.entity.is_callable() {
                    self.call(name, Some(base))
                } else {
                    self.check.value_of(name.entity, Some(base), name.token)
                }
            }
            _ => {
                let name = self.identifier()?;
                self.check.member(base, name)
            }
        }
    }

    fn object_member(&mut self, base: ExprId, object: Object) -> Result<ExprId> {
        let name: Token = self.identifier()?;
        let has_planes = match name.symbol {
            Symbol::MIPS => object.has_mips() && !object.kind.is_cube(),
            Symbol::SAMPLE => object.kind.is_multisampled(),
            _ => false,
        };
        if has_planes {
            let plane = self.subscript()?;
            let coordinates = self.subscript()?;
            return self.check.element(base, object, coordinates, Some(plane), name.at);
        }
        if name.symbol == Symbol::LENGTH && object.kind.takes() == Takes::DataAndNumber {
            return Ok(self.check.constant(
                Constant::from_int(object.number.into(), Scalar::Uint),
                TypeId::UINT,
                name.at,
            ));
        }
        self.method_call(base, object, name)
    }
}
