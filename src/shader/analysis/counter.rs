//! Recognises a loop's counter, or induction variable: a parameter that moves by a constant step or factor, and that every
//! round tests.

use super::loops::Loop;
use crate::shader::BinaryOp::{Add, And, LShr, Or};
use crate::shader::IntPredicate::*;
use crate::shader::ir::*;

/// The loop goes on only while `param + bias` compares with `bound` as `predicate` says.
#[derive(Clone, Copy)]
pub(crate) struct Counter {
    pub param: Value,
    ty: Ty,
    first: Option<u64>,
    /// The next round has `param op step`.
    op: BinaryOp,
    step: u64,
    bias: u64,
    predicate: IntPredicate,
    bound: Option<u64>,
    /// Whether the bound is the same in every round.
    is_bound_fixed: bool,
}

impl Counter {
    /// A counter that is sure to end the loop.
    pub(crate) fn find(function: &Function, around: &Loop) -> Option<Self> {
        let mut edges = function.incoming(around.header);
        let back = edges.next()?;
        let entry = edges.next()?;
        if function.is_back_edge(entry) {
            return None;
        }
        let entry = edges.next().is_none().then_some(entry);
        let always_passed =
            around.exits.iter().filter(|&&exit| function.dominates(function[exit].from, function[back].from));
        always_passed.copied().find_map(|exit| {
            let from = function[exit].from;
            let Exit::Branch(condition) = function[from].exit else { return None };
            let goes_on_if = exit == function.outgoing(from, 1);
            let both = function.matches(condition, Kind::Binary(if goes_on_if { And } else { Or }));
            let tests = both.unwrap_or([condition; 2]).into_iter().flat_map(|test| [(test, 0), (test, 1)]);
            tests
                .filter_map(|(test, side)| Self::tested(function, test, side, goes_on_if, back, entry))
                .find(Self::ends)
        })
    }

    /// The counter on one side of a comparison.
    fn tested(
        function: &Function,
        test: Value,
        side: usize,
        goes_on_if: bool,
        back: EdgeId,
        entry: Option<EdgeId>,
    ) -> Option<Self> {
        let (Kind::CompareInt(predicate), &[a, b]) = (function[test].kind, function.operands(test)) else {
            return None;
        };
        let predicate = if goes_on_if { predicate } else { predicate.inverse() };
        let [counted, bound] = if side == 0 { [a, b] } else { [b, a] };
        let predicate = if side == 0 { predicate } else { predicate.swapped() };
        let header = function[back].to;
        let (param, bias) = function.with_constant(counted, Add).unwrap_or((counted, 0));
        if function[param].kind != Kind::Param || function[param].block != header {
            return None;
        }
        let next = function.argument(back, param);
        let Kind::Binary(op) = function[next].kind else { return None };
        let (_, step) = function.with_constant(next, op).filter(|&(stepped, _)| stepped == param && !op.is_float())?;
        let first = entry.and_then(|entry| function.constant(function.argument(entry, param)));
        let is_bound_fixed = !function.dominates(header, function[bound].block);
        Some(Self {
            param,
            ty: function.ty(param),
            first,
            op,
            step,
            bias,
            predicate,
            bound: function.constant(bound),
            is_bound_fixed,
        })
    }

    /// Whether the test is sure to fail in some round.
    ///
    /// A counter that adds wraps around, and in time takes every `stride`th number, `stride` being the lowest set bit
    /// of its step. So it cannot jump over `stride` numbers in a row that fail the test. A counter that is shifted down
    /// comes to rest at zero, so the test must fail there.
    fn ends(&self) -> bool {
        if self.op != Add {
            let fails_at_zero = self.bound.is_some_and(|bound| !self.predicate.holds(self.ty, self.bias, bound));
            return self.op == LShr && fails_at_zero || self.rounds(64).is_some();
        }
        let stride = 1u64 << self.step.trailing_zeros().min(63);
        let ones = self.ty.mask();
        // Flipping the sign bit puts signed numbers into unsigned order.
        let rank = self.bound.map(|bound| if self.predicate.is_signed() { bound ^ (ones / 2 + 1) } else { bound });
        // How many numbers in a row fail the test. An unknown bound counts as the worst one.
        let failing = match self.predicate.unsigned() {
            Ult => rank.map_or(1, |rank| (ones - rank).saturating_add(1)),
            Ugt => rank.map_or(1, |rank| rank.saturating_add(1)),
            Ule => rank.map_or(0, |rank| ones - rank),
            Uge => rank.unwrap_or(0),
            Ne => self.is_bound_fixed.into(),
            Eq => ones * u64::from(self.is_bound_fixed),
            Slt | Sle | Sgt | Sge => return false,
        };
        failing >= stride || self.rounds(64).is_some()
    }

    /// How often the header runs at most, if that is no more than `most`.
    pub(crate) fn rounds(&self, most: u32) -> Option<u32> {
        let bound = self.bound?;
        let values = std::iter::successors(self.first, |&value| self.op.evaluate(self.ty, value, self.step));
        let goes_on = |value: u64| self.predicate.holds(self.ty, value.wrapping_add(self.bias) & self.ty.mask(), bound);
        (1..=most).zip(values).find(|&(_, value)| !goes_on(value)).map(|(round, _)| round)
    }

    /// A bound on the parameter, for a counter that rises from a number that is not negative, or falls to one.
    pub(crate) fn at_most(&self) -> Option<u64> {
        let [first, step, bias, bound] =
            [self.first?, self.step, self.bias, self.bound?].map(|bits| i128::from(self.ty.signed(bits)));
        let is_small = |number: i128| (0..=i128::from(self.ty.mask() >> 2)).contains(&number);
        let meets = step != 0 && (bound - bias - first) % step == 0 && (bound - bias - first) / step >= 0;
        let last = match self.predicate.unsigned() {
            _ if self.op != Add => return None,
            Ult if step > 0 => bound - 1 - bias + step,
            Ule if step > 0 => bound - bias + step,
            Ugt if step < 0 => bound + 1 - bias + step,
            Uge if step < 0 => bound - bias + step,
            Ne if meets => bound - bias,
            _ => return None,
        };
        [first, first + bias, last, last + bias, bound].into_iter().all(is_small).then_some(first.max(last) as u64)
    }
}
