//! Comparisons and selects, with their folds.

use super::Builder;
use crate::dxil::limits::LONGEST_VECTOR;
use crate::shader::IntPredicate::*;
use crate::shader::ir::*;

/// Up to this many values, choosing one by selects is cheaper than going through memory.
const SELECTED: usize = 8;
/// One operation loads this many values, so choosing among them costs no more than computing an address.
const NEVER_LOADED_AGAIN: usize = 4;

/// A value that is one of two constants.
struct TwoValued {
    condition: Value,
    if_true: u64,
    if_false: u64,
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
        let a = self.defined(a);
        let b = self.defined(b);
        let ty = self.ty(a);
        debug_assert_eq!(ty, self.ty(b), "the operands of {predicate}");
        let folded = match (self.as_constant(a), self.as_constant(b)) {
            (Some(a), Some(b)) => Some(self.bool(predicate.holds(ty, a, b))),
            (None, Some(bits)) => self.fold_compare(predicate, a, bits),
            (None, None) if a == b => Some(self.bool(predicate.holds(ty, 0, 0))),
            (None, None) if ty == Ty::I1 => Some(self.compare_booleans(predicate, a, b)),
            (None, None) if a < b => None,
            _ => Some(self.icmp(predicate.swapped(), b, a)),
        };
        folded.unwrap_or_else(|| self.number(Kind::CompareInt(predicate), Ty::I1, &[a, b]))
    }

    /// DXC compares no booleans, and readers that know only its output fail on that. As a signed number, true is -1.
    fn compare_booleans(&mut self, predicate: IntPredicate, a: Value, b: Value) -> Value {
        match predicate {
            Ne => self.xor(a, b),
            Ult | Sgt => {
                let not_a = self.not(a);
                self.and(not_a, b)
            }
            Ugt | Slt => self.compare_booleans(Ult, b, a),
            Eq | Uge | Sle | Ule | Sge => {
                let opposite = self.compare_booleans(predicate.inverse(), a, b);
                self.not(opposite)
            }
        }
    }

    fn fold_compare(&mut self, predicate: IntPredicate, x: Value, c: u64) -> Option<Value> {
        let ty = self.ty(x);
        if let Some(TwoValued { condition, if_true, if_false }) = self.two_valued(x) {
            return Some(match (predicate.holds(ty, if_true, c), predicate.holds(ty, if_false, c)) {
                (true, false) => condition,
                (false, true) => self.not(condition),
                (always, _) => self.bool(always),
            });
        }
        let most = self.at_most(x);
        let is_ordered = !predicate.is_signed() || most <= ty.mask() >> 1;
        let at_ends = [0, most].map(|end| predicate.holds(ty, end, c));
        let is_decided = if matches!(predicate, Eq | Ne) { c > most } else { is_ordered && at_ends[0] == at_ends[1] };
        is_decided.then(|| self.bool(at_ends[0]))
    }

    fn two_valued(&self, value: Value) -> Option<TwoValued> {
        let or_zero = |condition, if_true| Some(TwoValued { condition, if_true, if_false: 0 });
        match (self.function[value].kind, self.function.operands(value)) {
            _ if self.ty(value) == Ty::I1 => or_zero(value, 1),
            (Kind::Cast(CastOp::ZExt), &[x]) if self.ty(x) == Ty::I1 => or_zero(x, 1),
            (Kind::Cast(CastOp::SExt), &[x]) if self.ty(x) == Ty::I1 => or_zero(x, self.ty(value).mask()),
            (Kind::Select, &[condition, a, b]) => {
                Some(TwoValued { condition, if_true: self.as_constant(a)?, if_false: self.as_constant(b)? })
            }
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
        // An arm that is a select on the same condition has its choice made already.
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
        if values.len() > NEVER_LOADED_AGAIN
            && let Some(loaded) = self.load_one_of(index, values)
        {
            return loaded;
        }
        if values.len() > SELECTED {
            let slot = self.shader.slots.push(Slot::new(Home::Local, values.len() as u32 * ty.bytes()));
            self.keep_as_vector(slot, ty, values.len() as u32);
            let address = self.address(slot);
            for (position, &value) in (0..).zip(values) {
                let pointer = self.offset_by(address, position * ty.bytes());
                self.store(pointer, value);
            }
            let pointer = self.subscript(address, index, ty.bytes(), None);
            return self.load(ty, pointer);
        }
        self.select_among(index, values)
    }

    /// From model 6.9 one instruction can fill a slot that is a vector.
    fn keep_as_vector(&mut self, slot: SlotId, element: Ty, len: u32) {
        if self.shader.target.has_model(9) && element != Ty::I1 && len <= LONGEST_VECTOR {
            let ty = self.shader.outer_types.push(OuterType::Vector { element, len });
            let lane = |lane| Leaf { offset: lane * element.bytes(), ty: element, path: vec![lane] };
            let slot = &mut self.shader.slots[slot];
            slot.declared = Some(Box::new(Declared { ty, leaves: (0..len).map(lane).collect() }));
            slot.only_keeps_vectors = true;
        }
    }

    /// Like [`Self::pick`], but always by a chain of selects.
    pub(crate) fn select_among(&mut self, index: Value, values: &[Value]) -> Value {
        (1..).zip(&values[1..]).fold(values[0], |chosen, (position, &value)| {
            let matches = self.icmp_with(Eq, index, position);
            self.select(matches, value, chosen)
        })
    }
}
