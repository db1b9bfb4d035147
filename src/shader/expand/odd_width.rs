//! Integers of up to 64 bits and of any width. One that DXIL lacks lives in a wider type, whose other bits are zero.

use crate::dxil::Op;
use crate::shader::BinaryOp::{self, *};
use crate::shader::IntPredicate::{self, *};
use crate::shader::{Builder, Ty, Value};

/// How to read an integer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Int {
    pub bits: u32,
    pub signed: bool,
}

impl Int {
    pub(crate) fn unsigned(bits: u32) -> Self {
        Self { bits, signed: false }
    }

    pub(crate) fn signed(bits: u32) -> Self {
        Self { bits, signed: true }
    }

    fn ones(self) -> u64 {
        u64::MAX >> (64 - self.bits)
    }

    /// The bits of the lowest and of the highest number.
    pub(crate) fn limits(self) -> (u64, u64) {
        if self.signed { (1 << (self.bits - 1), self.ones() >> 1) } else { (0, self.ones()) }
    }

    fn spare(self, b: &Builder, x: Value) -> u64 {
        (b.ty(x).bits() - self.bits).into()
    }

    /// Clears the bits above the width.
    #[inline]
    pub(crate) fn wrap(self, b: &mut Builder, x: Value) -> Value {
        if self.spare(b, x) == 0 { x } else { b.binary_with(And, x, self.ones()) }
    }

    /// The same number in the whole type that holds it.
    #[inline]
    pub(crate) fn extend(self, b: &mut Builder, x: Value) -> Value {
        let spare = self.spare(b, x);
        if spare == 0 || !self.signed {
            return x;
        }
        let raised = b.binary_with(Shl, x, spare);
        b.binary_with(AShr, raised, spare)
    }

    /// The same number, or its low bits, in the whole of `ty`.
    pub(crate) fn resize(self, b: &mut Builder, x: Value, ty: Ty) -> Value {
        let x = if ty.bits() > self.bits { self.extend(b, x) } else { x };
        b.resize(x, ty, self.signed)
    }

    fn is_negative(self, b: &mut Builder, x: Value) -> Value {
        b.icmp_with(Ugt, x, self.ones() >> 1)
    }

    pub(crate) fn less(self, b: &mut Builder, x: Value, y: Value) -> Value {
        compare(b, if self.signed { Slt } else { Ult }, x, y, self.bits)
    }

    pub(crate) fn min(self, b: &mut Builder, x: Value, y: Value) -> Value {
        self.apply(b, if self.signed { Op::IMin } else { Op::UMin }, x, y)
    }

    pub(crate) fn max(self, b: &mut Builder, x: Value, y: Value) -> Value {
        self.apply(b, if self.signed { Op::IMax } else { Op::UMax }, x, y)
    }

    fn apply(self, b: &mut Builder, op: Op, x: Value, y: Value) -> Value {
        let operands = [x, y].map(|operand| self.extend(b, operand));
        let result = b.apply(op, &operands);
        self.wrap(b, result)
    }

    pub(crate) fn abs(self, b: &mut Builder, x: Value) -> Value {
        let x = Self::signed(self.bits).extend(b, x);
        let magnitude = super::abs(b, x);
        self.wrap(b, magnitude)
    }

    /// An `I32`. With `zero_is_poison`, it may be anything for zero.
    pub(crate) fn leading_zeros(self, b: &mut Builder, x: Value, zero_is_poison: bool) -> Value {
        let count = if zero_is_poison { b.apply(Op::FirstbitHi, &[x]) } else { super::leading_zeros(b, x) };
        b.binary_with(Sub, count, self.spare(b, x))
    }

    /// Like [`Self::leading_zeros`].
    pub(crate) fn trailing_zeros(self, b: &mut Builder, x: Value, zero_is_poison: bool) -> Value {
        if !zero_is_poison && self.spare(b, x) == 0 {
            return super::trailing_zeros(b, x);
        }
        let stopped = b.binary_with(Or, x, !self.ones());
        b.apply(Op::FirstbitLo, &[stopped])
    }

    pub(crate) fn reverse_bits(self, b: &mut Builder, x: Value) -> Value {
        let reversed = b.apply(Op::Bfrev, &[x]);
        b.binary_with(LShr, reversed, self.spare(b, x))
    }

    pub(crate) fn swap_bytes(self, b: &mut Builder, x: Value) -> Value {
        let bytes = u64::from(self.bits / 8);
        (0..bytes).fold(b.zero(b.ty(x)), |swapped, index| {
            let lowered = b.binary_with(LShr, x, 8 * index);
            let byte = b.binary_with(And, lowered, 0xFF);
            let placed = b.binary_with(Shl, byte, 8 * (bytes - 1 - index));
            b.or(swapped, placed)
        })
    }

    /// With `Shl`, the upper half of `high:low` shifted by `amount` modulo the width. With `LShr`, the lower half.
    pub(crate) fn funnel_shift(self, b: &mut Builder, op: BinaryOp, high: Value, low: Value, amount: Value) -> Value {
        let [kept, entering] = if op == Shl { [high, low] } else { [low, high] };
        let back = if op == Shl { LShr } else { Shl };
        let amount = b.binary_with(URem, amount, self.bits.into());
        let last = b.int(b.ty(low), (self.bits - 1).into());
        let rest = b.sub(last, amount);
        let kept = b.binary(op, kept, amount);
        // Two steps, because an amount of zero would otherwise shift by the whole width.
        let entering = b.binary_with(back, entering, 1);
        let entering = b.binary(back, entering, rest);
        let joined = b.or(kept, entering);
        self.wrap(b, joined)
    }

    pub(crate) fn carryless_multiply(self, b: &mut Builder, x: Value, y: Value) -> Value {
        let product = (0..self.bits).fold(b.zero(b.ty(x)), |sum, position| {
            let bit = b.binary_with(And, y, 1 << position);
            let term = b.mul(x, bit);
            b.xor(sum, term)
        });
        self.wrap(b, product)
    }

    /// The wrapped result of `Add`, `Sub`, `Mul` or `Shl`, and whether it differs from the true one.
    pub(crate) fn overflowing(self, b: &mut Builder, op: BinaryOp, x: Value, y: Value) -> [Value; 2] {
        let result = binary(b, op, x, y, self.bits);
        let overflows = match (op, self.signed) {
            (Add, false) => b.ult(result, x),
            (Sub, false) => b.ult(x, y),
            (Add | Sub, true) => {
                let changed = b.xor(x, result);
                let other = b.xor(y, if op == Add { result } else { x });
                let both = b.and(changed, other);
                self.is_negative(b, both)
            }
            (Mul, _) => self.product_overflows(b, x, y, result),
            (Shl, _) => {
                let restored = binary(b, if self.signed { AShr } else { LShr }, result, y, self.bits);
                b.icmp(Ne, restored, x)
            }
            _ => b.failed_value(Ty::I1, "an operator that cannot overflow is tested for that"),
        };
        [result, overflows]
    }

    fn product_overflows(self, b: &mut Builder, x: Value, y: Value, wrapped: Value) -> Value {
        let last = b.ty(x).bits() - 1;
        let [x, y, wrapped] = [x, y, wrapped].map(|value| self.extend(b, value));
        let low = b.mul(x, y);
        let is_cut = b.icmp(Ne, low, wrapped);
        if 2 * self.bits <= last + 1 {
            return is_cut;
        }
        let mut high = multiply_high(b, x, y);
        if self.signed {
            for (negative, other) in [(x, y), (y, x)] {
                let sign = b.binary_with(AShr, negative, last.into());
                let excess = b.and(sign, other);
                high = b.sub(high, excess);
            }
        }
        let fitting = if self.signed { b.binary_with(AShr, low, last.into()) } else { b.zero(b.ty(x)) };
        let spills = b.icmp(Ne, high, fitting);
        b.or(is_cut, spills)
    }

    /// `Add`, `Sub` or `Shl`, which stops at the limits.
    pub(crate) fn saturating(self, b: &mut Builder, op: BinaryOp, x: Value, y: Value) -> Value {
        let [result, overflows] = self.overflowing(b, op, x, y);
        let (lowest, highest) = self.limits();
        let [lowest, highest] = [lowest, highest].map(|limit| b.int(b.ty(x), limit));
        let falls = if self.signed { self.is_negative(b, x) } else { b.bool(op == Sub) };
        let limit = b.select(falls, lowest, highest);
        b.select(overflows, limit, result)
    }

    /// The product or quotient of numbers of at most 32 bits, of which `scale` stand after the point.
    pub(crate) fn fixed(self, b: &mut Builder, divides: bool, operands: [Value; 2], scale: u64, clamps: bool) -> Value {
        let ty = b.ty(operands[0]);
        let whole = Self { bits: 64, ..self };
        let [x, y] = operands.map(|operand| self.resize(b, operand, Ty::I64));
        let mut result = if divides {
            let scaled = b.binary_with(Shl, x, scale);
            b.binary(if self.signed { SDiv } else { UDiv }, scaled, y)
        } else {
            let product = b.mul(x, y);
            b.binary_with(if self.signed { AShr } else { LShr }, product, scale)
        };
        if clamps {
            let (lowest, highest) = self.limits();
            let [lowest, highest] = [lowest.wrapping_neg(), highest].map(|limit| b.int(Ty::I64, limit));
            result = whole.max(b, result, lowest);
            result = whole.min(b, result, highest);
        }
        let narrowed = b.resize(result, ty, false);
        self.wrap(b, narrowed)
    }
}

#[inline]
pub(crate) fn binary(b: &mut Builder, op: BinaryOp, x: Value, y: Value, bits: u32) -> Value {
    if b.ty(x).bits() == bits {
        return b.binary(op, x, y);
    }
    let int = Int { bits, signed: matches!(op, SDiv | SRem | AShr) };
    let x = int.extend(b, x);
    let y = if op == AShr { y } else { int.extend(b, y) };
    let result = b.binary(op, x, y);
    if matches!(op, UDiv | URem | LShr | And | Or | Xor) { result } else { int.wrap(b, result) }
}

#[inline]
pub(crate) fn compare(b: &mut Builder, predicate: IntPredicate, x: Value, y: Value, bits: u32) -> Value {
    let int = Int { bits, signed: predicate != predicate.unsigned() };
    let x = int.extend(b, x);
    let y = int.extend(b, y);
    b.icmp(predicate, x, y)
}

/// The upper half of the unsigned product of two whole values, from the products of their halves.
pub(super) fn multiply_high(b: &mut Builder, x: Value, y: Value) -> Value {
    let half = u64::from(b.ty(x).bits() / 2);
    let halves =
        |b: &mut Builder, value| (b.binary_with(LShr, value, half), b.binary_with(And, value, (1 << half) - 1));
    let multiply_add = |b: &mut Builder, x, y, addend| {
        let product = b.mul(x, y);
        b.add(product, addend)
    };
    let (x_high, x_low) = halves(b, x);
    let (y_high, y_low) = halves(b, y);
    let lowest = b.mul(x_low, y_low);
    let carry = b.binary_with(LShr, lowest, half);
    let first = multiply_add(b, x_high, y_low, carry);
    let (first_high, first_low) = halves(b, first);
    let second = multiply_add(b, x_low, y_high, first_low);
    let second_high = b.binary_with(LShr, second, half);
    let carries = b.add(first_high, second_high);
    multiply_add(b, x_high, y_high, carries)
}
