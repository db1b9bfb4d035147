//! Integer arithmetic and casts, with their folds.
//!
//! Integers wrap. Shifting by the width or more, and dividing by zero, give some value; a front end whose language
//! says which one guards them.

use super::Builder;
use crate::shader::BinaryOp::*;
use crate::shader::ir::*;

macro_rules! binary_methods {
    ($($name:ident $op:ident)*) => {$(
        #[inline]
        pub(crate) fn $name(&mut self, a: Value, b: Value) -> Value {
            self.binary($op, a, b)
        }
    )*};
}

impl Builder<'_> {
    binary_methods! {
        add Add sub Sub mul Mul udiv UDiv sdiv SDiv urem URem shl Shl lshr LShr and And or Or xor Xor
        fadd FAdd fsub FSub fmul FMul fdiv FDiv
    }

    /// `a op bits`, the constant taking the type of `a`.
    pub(crate) fn binary_with(&mut self, op: BinaryOp, a: Value, bits: u64) -> Value {
        let b = self.int(self.ty(a), bits);
        self.binary(op, a, b)
    }

    pub(crate) fn not(&mut self, value: Value) -> Value {
        self.binary_with(Xor, value, u64::MAX)
    }

    pub(crate) fn neg(&mut self, value: Value) -> Value {
        let zero = self.zero(self.ty(value));
        self.sub(zero, value)
    }

    pub(crate) fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        let mut a = self.defined(a);
        let mut b = self.defined(b);
        let ty = self.ty(a);
        debug_assert_eq!(ty, self.ty(b), "the operands of {op}");
        // One order for the operands lets value numbering match `a + b` with `b + a`: a constant last, else the older first.
        if op.commutes() && (self.as_constant(a).is_some(), a) > (self.as_constant(b).is_some(), b) {
            std::mem::swap(&mut a, &mut b);
        }
        let folded = match (self.as_constant(a), self.as_constant(b)) {
            _ if op.is_float() => self.fold_float(op, a, b),
            (Some(a), Some(b)) => op.evaluate(ty, a, b).map(|bits| self.int(ty, bits)),
            _ if ty == Ty::I1 && !matches!(op, And | Or | Xor) => self.fold_boolean(op, a, b),
            (None, Some(bits)) => self.fold_with_constant(op, a, bits),
            (Some(0), None) if op != Sub => Some(a),
            _ => self.fold_pair(op, a, b),
        };
        folded.unwrap_or_else(|| self.number(Kind::Binary(op), ty, &[a, b]))
    }

    /// The operands of `value`, if it is `x op constant`.
    #[inline]
    pub(crate) fn with_constant(&self, value: Value, op: BinaryOp) -> Option<(Value, u64)> {
        self.function.with_constant(value, op)
    }

    /// Arithmetic on one bit, as logic. The only valid divisor is 1, and the only valid shift 0.
    fn fold_boolean(&mut self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        match op {
            Add | Sub => Some(self.xor(a, b)),
            Mul => Some(self.and(a, b)),
            URem | SRem => Some(self.bool(false)),
            UDiv | SDiv | Shl | LShr | AShr => Some(a),
            And | Or | Xor | FAdd | FSub | FMul | FDiv | FRem => None,
        }
    }

    fn fold_with_constant(&mut self, op: BinaryOp, x: Value, c: u64) -> Option<Value> {
        let ty = self.ty(x);
        let ones = ty.mask();
        let width = u64::from(ty.bits());
        if let (Add | And | Or | Xor, Some((inner, other))) = (op, self.with_constant(x, op)) {
            return Some(self.binary_with(op, inner, op.evaluate(ty, other, c)?));
        }
        Some(match (op, c) {
            (Add | Sub | Or | Xor | Shl | LShr | AShr, 0) | (Mul | UDiv | SDiv, 1) => x,
            (Mul | And, 0) | (URem | SRem, 1) => self.zero(ty),
            (UDiv | SDiv | URem | SRem, 0) => self.int(ty, ones),
            (Or, _) if c == ones => self.int(ty, ones),
            (Xor, _) if ty == Ty::I1 => return self.inverted(x),
            (Sub, _) => self.binary_with(Add, x, c.wrapping_neg()),
            (Shl | LShr | AShr, _) if c >= width => self.binary_with(op, x, c % width),
            (Mul | Shl, _) => return self.fold_scaling(op, x, c),
            (UDiv, _) if c.is_power_of_two() => self.binary_with(LShr, x, c.ilog2().into()),
            (URem, _) if c.is_power_of_two() => self.binary_with(And, x, c - 1),
            (URem, _) if self.at_most(x) < c => x,
            (SDiv | SRem, _) if self.at_most(x).max(c) <= ones >> 1 => {
                self.binary_with(if op == SDiv { UDiv } else { URem }, x, c)
            }
            (AShr, _) if self.at_most(x) <= ones >> 1 => self.binary_with(LShr, x, c),
            (LShr, _) if self.at_most(x) >> c == 0 => self.zero(ty),
            (LShr, _) if self.with_constant(x, Shl).is_some_and(|(_, count)| count == c) => {
                self.binary_with(And, self.function.operands(x)[0], ones >> c)
            }
            (LShr, _) => {
                let (inner, first) = self.with_constant(x, LShr)?;
                if first + c < width { self.binary_with(LShr, inner, first + c) } else { self.zero(ty) }
            }
            (And, _) => match self.possible_bits(x) {
                possible if possible & c == possible => x,
                possible if possible & c == 0 => self.zero(ty),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// Folds `(x * 3) * 5` to `x * 15`, and spells a power of two as a shift.
    ///
    /// Not yet when the outer factor is even, and so could be an array's stride: `lower` finds the element at
    /// `(i * 3) * 4` bytes by dividing by 4, and needs `i * 3` to be there still. While lowering they do join, unless the
    /// product of the factors overflows, after which [`Self::divide_exactly`] could not take them apart.
    fn fold_scaling(&mut self, op: BinaryOp, x: Value, c: u64) -> Option<Value> {
        let factor = if op == Shl { 1 << c } else { c };
        let can_be_undone = |first: u64| (first as i32).checked_mul(factor as i32).is_some();
        if let Some((inner, first)) = self.function.as_multiple(x)
            && (factor % 2 == 1 || self.is_lowering && can_be_undone(first))
        {
            return Some(self.binary_with(Mul, inner, first.wrapping_mul(factor)));
        }
        (op == Mul && c.is_power_of_two()).then(|| self.binary_with(Shl, x, c.ilog2().into()))
    }

    fn fold_pair(&mut self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        let negated = |value| match self.function.matches(value, Kind::Binary(Sub))? {
            [zero, x] if self.as_constant(zero) == Some(0) => Some(x),
            _ => None,
        };
        match op {
            And | Or if a == b => Some(a),
            Sub | Xor if a == b => Some(self.zero(self.ty(a))),
            Add => {
                let (kept, taken) = negated(b).map(|b| (a, b)).or_else(|| Some((b, negated(a)?)))?;
                Some(self.sub(kept, taken))
            }
            Sub => match (negated(b), self.function.matches(a, Kind::Binary(Add))) {
                (Some(b), _) => Some(self.add(a, b)),
                (_, Some([x, y])) if x == b || y == b => Some(if x == b { y } else { x }),
                _ => self.as_remainder(a, b),
            },
            _ => None,
        }
    }

    /// `x - product` as one instruction, if the product is `x / d * d`.
    fn as_remainder(&mut self, x: Value, product: Value) -> Option<Value> {
        let [a, b] = self.function.matches(product, Kind::Binary(Mul))?;
        let divides = |&(quotient, divisor): &(Value, Value)| self.function.operands(quotient) == [x, divisor];
        let (quotient, divisor) = [(a, b), (b, a)].into_iter().find(divides)?;
        match self.function[quotient].kind {
            Kind::Binary(SDiv) => Some(self.binary(SRem, x, divisor)),
            Kind::Binary(UDiv) => Some(self.urem(x, divisor)),
            _ => None,
        }
    }

    /// The opposite of a comparison.
    fn inverted(&mut self, condition: Value) -> Option<Value> {
        let Inst { kind, fast, .. } = self.function[condition];
        let &[a, b] = self.function.operands(condition) else { return None };
        match kind {
            Kind::CompareInt(predicate) => Some(self.icmp(predicate.inverse(), a, b)),
            Kind::CompareFloat(predicate) => {
                let outer = std::mem::replace(&mut self.fast, fast);
                let inverted = self.fcmp(predicate.inverse(), a, b);
                self.fast = outer;
                Some(inverted)
            }
            _ => None,
        }
    }

    /// `value / 2^shift`, for a byte offset that is a multiple of that and lies within its variable.
    pub(crate) fn divide_exactly(&mut self, value: Value, shift: u32) -> Value {
        self.quotient(value, shift, 4).unwrap_or_else(|| self.binary_with(AShr, value, shift.into()))
    }

    fn quotient(&mut self, value: Value, shift: u32, depth: u32) -> Option<Value> {
        if self.trailing_zeros(value) < shift {
            return None;
        }
        let divided = |bits: u64| (Ty::I32.signed(bits) >> shift) as u64;
        if let Some(bits) = self.as_constant(value) {
            return Some(self.int(Ty::I32, divided(bits)));
        }
        if let Some((x, factor)) =
            self.function.as_multiple(value).filter(|(_, factor)| factor.trailing_zeros() >= shift)
        {
            return Some(self.binary_with(Mul, x, divided(factor)));
        }
        let [a, b] = self.function.matches(value, Kind::Binary(Add))?;
        let a = self.quotient(a, shift, depth.checked_sub(1)?)?;
        let b = self.quotient(b, shift, depth - 1)?;
        Some(self.add(a, b))
    }

    /// An integer at another width.
    pub(crate) fn resize(&mut self, value: Value, ty: Ty, signed: bool) -> Value {
        let extend = if signed { CastOp::SExt } else { CastOp::ZExt };
        self.cast(if ty.bits() < self.ty(value).bits() { CastOp::Trunc } else { extend }, value, ty)
    }

    pub(crate) fn bitcast(&mut self, value: Value, ty: Ty) -> Value {
        self.cast(CastOp::Bitcast, value, ty)
    }

    /// One of LLVM's casts between numbers. A cast to the value's own type does nothing.
    #[inline(always)]
    pub(crate) fn cast(&mut self, op: CastOp, value: Value, ty: Ty) -> Value {
        if self.ty(value) == ty { value } else { self.cast_to_other(op, value, ty) }
    }

    fn cast_to_other(&mut self, op: CastOp, value: Value, ty: Ty) -> Value {
        use CastOp::*;
        let Inst { kind, ty: from, .. } = self.function[value];
        debug_assert!(op != Bitcast || from.bits() == ty.bits(), "a bitcast from {from:?} to {ty:?}");
        if let Some(bits) = self.as_constant(value) {
            return match op {
                Trunc | ZExt | Bitcast => self.int(ty, bits),
                SExt => self.int(ty, from.signed(bits) as u64),
                _ => self.convert_constant(op, value, ty).unwrap_or_else(|| self.number(Kind::Cast(op), ty, &[value])),
            };
        }
        // Without the narrow type, a shader that may use the feature of 16 bits may not need it. One that may not use
        // it keeps the type, by which it asks for a later shader model.
        let spares_16_bits = from.bits() == 16 && self.shader.may_have_16_bits();
        match (op, kind, self.function.operands(value)) {
            (Trunc | Bitcast, Kind::Undefined | Kind::Unused, _) => self.undefined(ty),
            (_, Kind::Undefined | Kind::Unused, _) => self.zero(ty),
            (Trunc, Kind::Cast(inner @ (Trunc | ZExt | SExt)), &[x])
            | (SExt, Kind::Cast(inner @ (ZExt | SExt)), &[x]) => self.resize(x, ty, inner == SExt),
            (ZExt, Kind::Cast(Trunc), &[x]) if self.ty(x) == ty && spares_16_bits => {
                self.binary_with(And, x, from.mask())
            }
            (SExt, Kind::Cast(Trunc), &[x]) if self.ty(x) == ty && spares_16_bits => {
                let spare = (ty.bits() - from.bits()).into();
                let on_top = self.binary_with(Shl, x, spare);
                self.binary_with(AShr, on_top, spare)
            }
            (ZExt | Bitcast | FpExt, Kind::Cast(inner), &[x]) if inner == op => self.cast(op, x, ty),
            (FpTrunc, Kind::Cast(FpExt), &[x]) if self.ty(x) == ty => x,
            (UiToFp | SiToFp, Kind::Cast(ZExt), &[x]) => self.cast(UiToFp, x, ty),
            (Trunc, Kind::Binary(narrowed @ (Add | Sub | Mul | And | Or | Xor | Shl)), &[a, b]) if ty == Ty::I32 => {
                self.narrowed(narrowed, a, b).unwrap_or_else(|| self.number(Kind::Cast(op), ty, &[value]))
            }
            // DXC writes neither of these casts, and readers that know only its output fail on them.
            (Trunc, ..) if ty == Ty::I1 => {
                let lowest = self.binary_with(And, value, 1);
                self.icmp_with(IntPredicate::Ne, lowest, 0)
            }
            (Bitcast, ..) if self.is_lowering && ty.bits() == 64 => {
                let [low, high] = self.split(value);
                self.made_of_words(ty, low, high)
            }
            _ => self.number(Kind::Cast(op), ty, &[value]),
        }
    }

    /// The low word of a 64-bit operation on extended words and constants, as the offsets of 64-bit pointers are.
    fn narrowed(&mut self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        let is_word = |value: Value| {
            matches!(self.function[value].kind, Kind::Const(_) | Kind::Cast(CastOp::ZExt | CastOp::SExt))
        };
        if !is_word(a) || !is_word(b) || op == Shl && self.as_constant(b).is_none_or(|count| count >= 32) {
            return None;
        }
        let a = self.resize(a, Ty::I32, false);
        let b = self.resize(b, Ty::I32, false);
        Some(self.binary(op, a, b))
    }
}
