//! Comparisons and selects, with their folds.

use super::Builder;
use crate::llvm::IntPredicate::{self, *};
use crate::llvm::{BinaryOp, CastOp};
use crate::shader::ir::*;

/// Up to this many values, choosing one by selects is cheaper than going through memory.
const SELECTED: usize = 8;

impl IntPredicate {
    /// True where this one is false.
    pub(crate) fn inverse(self) -> Self {
        let pairs = [(Eq, Ne), (Ult, Uge), (Ugt, Ule), (Slt, Sge), (Sgt, Sle)];
        self.partner(&pairs)
    }

    /// The same test with its operands exchanged.
    pub(crate) fn swapped(self) -> Self {
        self.partner(&[(Ult, Ugt), (Ule, Uge), (Slt, Sgt), (Sle, Sge)])
    }

    /// The same test for numbers that are not negative.
    pub(crate) fn unsigned(self) -> Self {
        if self >= Sgt { self.partner(&[(Slt, Ult), (Sle, Ule), (Sgt, Ugt), (Sge, Uge)]) } else { self }
    }

    fn partner(self, pairs: &[(Self, Self)]) -> Self {
        pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).find(|pair| pair.0 == self).map_or(self, |pair| pair.1)
    }

    pub(crate) fn holds(self, ty: Ty, a: u64, b: u64) -> bool {
        let order = if self >= Sgt { ty.signed(a).cmp(&ty.signed(b)) } else { a.cmp(&b) };
        match self {
            Eq => order.is_eq(),
            Ne => order.is_ne(),
            Ult | Slt => order.is_lt(),
            Ule | Sle => order.is_le(),
            Ugt | Sgt => order.is_gt(),
            Uge | Sge => order.is_ge(),
        }
    }
}

impl Builder<'_> {
    pub(crate) fn eq(&mut self, a: Value, b: Value) -> Value {
        self.icmp(Eq, a, b)
    }

    pub(crate) fn ult(&mut self, a: Value, b: Value) -> Value {
        self.icmp(Ult, a, b)
    }

    /// Compares with a constant of the type of `a`.
    pub(crate) fn icmp_with(&mut self, predicate: IntPredicate, a: Value, bits: u64) -> Value {
        let b = self.int(self.ty(a), bits);
        self.icmp(predicate, a, b)
    }

    pub(crate) fn icmp(&mut self, predicate: IntPredicate, a: Value, b: Value) -> Value {
        let (a, b, ty) = (self.defined(a), self.defined(b), self.ty(a));
        debug_assert_eq!(ty, self.ty(b), "the operands of {predicate}");
        let folded = match (self.as_constant(a), self.as_constant(b)) {
            (Some(a), Some(b)) => Some(self.bool(predicate.holds(ty, a, b))),
            (None, Some(bits)) => self.fold_compare(predicate, a, bits),
            (None, None) if a == b => Some(self.bool(predicate.holds(ty, 0, 0))),
            (None, None) if a < b => None,
            _ => Some(self.icmp(predicate.swapped(), b, a)),
        };
        folded.unwrap_or_else(|| self.number(Kind::CompareInt(predicate), Ty::I1, &[a, b]))
    }

    fn fold_compare(&mut self, predicate: IntPredicate, x: Value, c: u64) -> Option<Value> {
        let ty = self.ty(x);
        if let Some((condition, if_true, if_false)) = self.two_valued(x) {
            return Some(match (predicate.holds(ty, if_true, c), predicate.holds(ty, if_false, c)) {
                (true, false) => condition,
                (false, true) => self.not(condition),
                (always, _) => self.bool(always),
            });
        }
        let most = self.at_most(x);
        let is_ordered = predicate < Sgt || most <= ty.mask() >> 1;
        let at_ends = [0, most].map(|end| predicate.holds(ty, end, c));
        let is_decided = if matches!(predicate, Eq | Ne) { c > most } else { is_ordered && at_ends[0] == at_ends[1] };
        is_decided.then(|| self.bool(at_ends[0]))
    }

    /// A value that is one of two constants: the condition, and the constants for true and for false.
    fn two_valued(&self, value: Value) -> Option<(Value, u64, u64)> {
        match (self.function[value].kind, self.function.operands(value)) {
            _ if self.ty(value) == Ty::I1 => Some((value, 1, 0)),
            (Kind::Cast(CastOp::ZExt), &[x]) if self.ty(x) == Ty::I1 => Some((x, 1, 0)),
            (Kind::Cast(CastOp::SExt), &[x]) if self.ty(x) == Ty::I1 => Some((x, self.ty(value).mask(), 0)),
            (Kind::Select, &[condition, a, b]) => Some((condition, self.as_constant(a)?, self.as_constant(b)?)),
            _ => None,
        }
    }

    pub(crate) fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        let condition = self.known_here(condition);
        let ty = self.ty(then);
        debug_assert_eq!((self.ty(condition), ty), (Ty::I1, self.ty(otherwise)), "the operands of a select");
        if let Some((plain, 1)) = self.with_constant(condition, BinaryOp::Xor) {
            return self.select(plain, otherwise, then);
        }
        let decided = |value, arm: usize| match self.function.matches::<3>(value, Kind::Select) {
            Some(operands) if operands[0] == condition => operands[arm],
            _ => value,
        };
        let then = decided(then, 1);
        let otherwise = decided(otherwise, 2);
        let is_undefined = |value: Value| matches!(self.function[value].kind, Kind::Undefined | Kind::Unused);
        match (self.as_constant(condition), self.as_constant(then), self.as_constant(otherwise)) {
            (Some(0), ..) => otherwise,
            (Some(_), ..) => then,
            _ if then == otherwise || is_undefined(otherwise) => then,
            _ if is_undefined(then) => otherwise,
            (_, Some(1), Some(0)) if !ty.is_float() => self.resize(condition, ty, false),
            (_, Some(0), Some(1)) if ty == Ty::I1 => self.not(condition),
            (_, Some(1), _) if ty == Ty::I1 => self.or(condition, otherwise),
            (_, _, Some(0)) if ty == Ty::I1 => self.and(condition, then),
            _ if then == condition => self.or(condition, otherwise),
            _ if otherwise == condition => self.and(condition, then),
            _ => self.number(Kind::Select, ty, &[condition, then, otherwise]),
        }
    }

    /// `values[index]`, for a list that is not empty and an `I32` index. An index past the end gives any value.
    pub(crate) fn pick(&mut self, index: Value, values: &[Value]) -> Value {
        let last = values.len() - 1;
        let ty = self.ty(values[0]);
        if let Some(index) = self.as_constant(index) {
            return values[last.min(index as usize)];
        }
        let values = &values[..=last.min(self.at_most(index) as usize)];
        if values.len() > SELECTED {
            let slot = self.shader.slots.push(Slot::new(Home::Local, values.len() as u32 * ty.bytes()));
            let address = self.address(slot);
            for (position, &value) in (0..).zip(values) {
                let pointer = self.offset_by(address, position * ty.bytes());
                self.store(pointer, value);
            }
            let pointer = self.index(address, index, ty.bytes());
            return self.load(ty, pointer);
        }
        self.select_among(index, values)
    }

    /// Like [`Self::pick`], but always by a chain of selects.
    pub(crate) fn select_among(&mut self, index: Value, values: &[Value]) -> Value {
        (1..).zip(&values[1..]).fold(values[0], |chosen, (position, &value)| {
            let matches = self.icmp_with(Eq, index, position);
            self.select(matches, value, chosen)
        })
    }
}
