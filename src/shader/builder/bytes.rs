//! Values seen as the bytes that memory holds: taking them apart, and putting them together.

use super::Builder;
use crate::dxil::Op;
use crate::shader::BinaryOp::*;
use crate::shader::ir::*;

impl Builder<'_> {
    /// The value of type `ty` with the same low bytes. Both types have 64 bits, or neither has.
    pub(crate) fn reinterpret(&mut self, value: Value, ty: Ty) -> Value {
        let from = self.ty(value);
        if from == ty {
            return value;
        }
        if self.function[value].kind.is(Kind::Undefined) {
            return self.undefined(ty);
        }
        let bits = self.bitcast(value, from.as_int());
        if ty == Ty::I1 {
            return self.icmp_with(IntPredicate::Ne, bits, 0);
        }
        let resized = self.resize(bits, ty.as_int(), false);
        self.bitcast(resized, ty)
    }

    /// The low and high words of an `I64` or `F64`.
    pub(crate) fn split(&mut self, value: Value) -> [Value; 2] {
        if let Some(words) = self.known_words(value) {
            return words;
        }
        if self.ty(value) == Ty::F64 {
            let words = self.apply(Op::SplitDouble, &[value]);
            return [0, 1].map(|index| self.extract(words, index));
        }
        let high = self.binary_with(LShr, value, 32);
        [value, high].map(|word| self.resize(word, Ty::I32, false))
    }

    /// The words of a 64-bit value that was made from them.
    pub(super) fn known_words(&mut self, value: Value) -> Option<[Value; 2]> {
        if let Some(bits) = self.as_constant(value) {
            return Some([bits, bits >> 32].map(|word| self.int(Ty::I32, word)));
        }
        let extended =
            |value| self.function.matches(value, Kind::Cast(CastOp::ZExt)).filter(|&[word]| self.ty(word) == Ty::I32);
        let shifted = |value| {
            self.with_constant(value, Shl).filter(|&(_, count)| count == 32).and_then(|(word, _)| extended(word))
        };
        match (self.function[value].kind, self.function.operands(value)) {
            (Kind::Undefined, _) => Some([self.undefined(Ty::I32); 2]),
            (Kind::Op(Op::MakeDouble, _), &[low, high]) => Some([low, high]),
            (Kind::Cast(CastOp::Bitcast), &[other]) => Some(self.split(other)),
            (Kind::Cast(CastOp::ZExt), _) => extended(value).map(|[low]| [low, self.i32(0)]),
            (Kind::Binary(Or), &[a, b]) => {
                let ([low], [high]) = extended(a).zip(shifted(b)).or(extended(b).zip(shifted(a)))?;
                Some([low, high])
            }
            _ => None,
        }
    }

    /// The `I64` or `F64` with these words.
    pub(crate) fn join(&mut self, ty: Ty, low: Value, high: Value) -> Value {
        match self.split_from(low, high) {
            Some(whole) => self.bitcast(whole, ty),
            None => self.made_of_words(ty, low, high),
        }
    }

    /// Like [`Self::join`], but never by a cast.
    pub(super) fn made_of_words(&mut self, ty: Ty, low: Value, high: Value) -> Value {
        if ty == Ty::F64 {
            return self.op(Op::MakeDouble, ty, &[low, high]);
        }
        let [low, high] = [low, high].map(|word| self.resize(word, ty, false));
        let shifted = self.binary_with(Shl, high, 32);
        self.or(low, shifted)
    }

    pub(super) fn fold_make_double(&mut self, low: Value, high: Value) -> Option<Value> {
        match (self.as_constant(low), self.as_constant(high)) {
            (Some(low), Some(high)) => Some(self.int(Ty::F64, high << 32 | low)),
            _ => self.split_from(low, high).filter(|&whole| self.ty(whole) == Ty::F64),
        }
    }

    /// The 64-bit value whose words these are.
    fn split_from(&self, low: Value, high: Value) -> Option<Value> {
        let function = &self.function;
        if let (Some([words]), Some([same])) =
            (function.matches(low, Kind::Extract(0)), function.matches(high, Kind::Extract(1)))
        {
            return function
                .matches(words, Kind::Op(Op::SplitDouble, Ty::F64))
                .filter(|_| words == same)
                .map(|[double]| double);
        }
        let [whole] = function.matches(low, Kind::Cast(CastOp::Trunc))?;
        let [shifted] = function.matches(high, Kind::Cast(CastOp::Trunc))?;
        (self.with_constant(shifted, LShr) == Some((whole, 32))).then_some(whole)
    }

    /// Up to four bytes of a value from the byte `at` on, as an `I32`.
    pub(crate) fn bytes_of(&mut self, value: Value, at: u32, len: u32) -> Value {
        let words = if self.ty(value).bits() == 64 {
            self.split(value)
        } else {
            [self.reinterpret(value, Ty::I32), self.i32(0)]
        };
        let word = at as usize / 4 % 2;
        let within = u64::from(at % 4);
        let mut bits = self.binary_with(LShr, words[word], 8 * within);
        if within + u64::from(len) > 4 {
            let rest = self.binary_with(Shl, words[1], 32 - 8 * within);
            bits = self.or(bits, rest);
        }
        self.low_bytes(bits, len)
    }

    /// An `I32` with all but its `len` lowest bytes cleared.
    pub(crate) fn low_bytes(&mut self, word: Value, len: u32) -> Value {
        if len < 4 { self.binary_with(And, word, (1 << (8 * len)) - 1) } else { word }
    }

    /// A value from pieces that [`Self::bytes_of`] could have given, each with the byte at which it starts.
    pub(crate) fn assemble(&mut self, ty: Ty, pieces: &[(u32, Value)]) -> Value {
        let mut words = [self.i32(0); 2];
        for &(at, piece) in pieces {
            let word = at as usize / 4 % 2;
            let within = u64::from(at % 4);
            let placed = self.binary_with(Shl, piece, 8 * within);
            words[word] = self.or(words[word], placed);
            if word == 0 && within > 0 && ty.bits() == 64 {
                let rest = self.binary_with(LShr, piece, 32 - 8 * within);
                words[1] = self.or(words[1], rest);
            }
        }
        if ty.bits() == 64 { self.join(ty, words[0], words[1]) } else { self.reinterpret(words[0], ty) }
    }
}
