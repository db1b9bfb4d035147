//! Constants.

use std::io::Write;

use super::Writer;
use crate::llvm::{ConstId, ConstKind, Constant, FloatKind, Header, Type, TypeId};

/// Decimal digits take time quadratic in the width, so an integer of more words than this is printed in hexadecimal.
const MOST_DECIMAL_WORDS: usize = 64;

impl Writer<'_> {
    pub(super) fn address(&mut self, header: &Header) -> &mut Self {
        let number = if header.name.is_empty() { self.numbers.globals.get(&header.address).copied() } else { None };
        self.name(b'@', header.name, number.unwrap_or(0))
    }

    pub(super) fn constant(&mut self, constant: ConstId) -> &mut Self {
        use ConstKind::*;
        let module = self.module;
        let Constant { ty, kind } = self.module[constant];
        match kind {
            _ if self.is_full() => self,
            Undef => self.text("undef"),
            Poison => self.text("poison"),
            Zero => self.text(if matches!(module[ty], Type::Pointer { .. }) { "null" } else { "zeroinitializer" }),
            Int(bits) | Float(bits) => self.scalar(ty, &[bits]),
            Wide(words) => self.scalar(ty, &module.constants.words[words]),
            Aggregate(elements) => {
                let (open, close) = match (module[ty], module.types.body(ty)) {
                    (Type::Vector { .. }, _) => ("<", ">"),
                    (_, Some(body)) if body.packed => ("<{ ", " }>"),
                    (_, Some(_)) => ("{ ", " }"),
                    _ => ("[", "]"),
                };
                self.text(open).all_typed(&module[elements]).text(close)
            }
            Bytes(text) => self.text("c").string(text),
            Global(global) => self.address(&module[global].header),
            Function(function) => self.address(&module[function].header),
            Alias(alias) => self.address(&module[alias].header),
            Cast { op, value } => self.text(op.name()).text(" (").typed(value).text(" to ").ty(ty).text(")"),
            Gep { source, operands, flags } => {
                self.text("getelementptr").gep_flags(flags).text(" (").ty(source).text(", ");
                self.all_typed(&module[operands]).text(")")
            }
            Binary { op, left, right, flags } => self.text(op.name()).flags(flags).operands(&[left, right]),
            Compare { predicate, left, right } => {
                self.comparison(predicate, Default::default()).operands(&[left, right])
            }
            Select { condition, then, otherwise } => self.text("select").operands(&[condition, then, otherwise]),
            ExtractElement { vector, index } => self.text("extractelement").operands(&[vector, index]),
            InsertElement { vector, element, index } => self.text("insertelement").operands(&[vector, element, index]),
            ShuffleVector { left, right, mask } => self.text("shufflevector").operands(&[left, right, mask]),
        }
    }

    fn operands(&mut self, operands: &[ConstId]) -> &mut Self {
        self.text(" (").all_typed(operands).text(")")
    }

    fn scalar(&mut self, ty: TypeId, words: &[u64]) -> &mut Self {
        let word = |index: usize| words.get(index).copied().unwrap_or(0);
        _ = match self.module[ty] {
            Type::Int(1) => return self.text(if word(0) == 0 { "false" } else { "true" }),
            Type::Int(bits @ 2..=64) => return self.number((word(0) << (64 - bits)).cast_signed() >> (64 - bits)),
            Type::Int(bits) => return self.wide_integer(bits, words),
            Type::Float(kind @ (FloatKind::Float | FloatKind::Double)) => return self.double(kind.widen(word(0))),
            Type::Float(FloatKind::Half) => write!(self.out, "0xH{:04X}", word(0)),
            Type::Float(FloatKind::BFloat) => write!(self.out, "0xR{:04X}", word(0)),
            Type::Float(FloatKind::X86Fp80) => write!(self.out, "0xK{:04X}{:016X}", word(1), word(0)),
            Type::Float(FloatKind::Fp128) => write!(self.out, "0xL{:016X}{:016X}", word(0), word(1)),
            _ => write!(self.out, "0xM{:016X}{:016X}", word(0), word(1)),
        };
        self
    }

    /// As C's `%e` if that reads back exactly, else as bits.
    fn double(&mut self, bits: u64) -> &mut Self {
        let number = f64::from_bits(bits);
        let rounded = format!("{number:.6e}");
        let exact = rounded.split_once('e').filter(|_| rounded.parse() == Ok(number));
        _ = match exact.and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
            Some((digits, exponent)) => write!(self.out, "{digits}e{exponent:+03}"),
            None => write!(self.out, "0x{bits:X}"),
        };
        self
    }

    fn wide_integer(&mut self, bits: u32, words: &[u64]) -> &mut Self {
        const CHUNK: u128 = 10u128.pow(19);
        if words.len() > MOST_DECIMAL_WORDS {
            self.text("u0x");
            words.iter().rev().for_each(|word| _ = write!(self.out, "{word:016X}"));
            return self;
        }
        let mut words = words.to_vec();
        let top = bits.saturating_sub(1);
        if words.get(top as usize / 64).is_some_and(|word| word >> (top % 64) & 1 != 0) {
            let mut carry = true;
            for word in &mut words {
                (*word, carry) = (!*word).overflowing_add(carry.into());
            }
            words[top as usize / 64] &= u64::MAX >> (63 - top % 64);
            self.text("-");
        }
        let mut chunks = Vec::new();
        while words.iter().any(|&word| word != 0) {
            let mut rest = 0;
            for word in words.iter_mut().rev() {
                let part = rest << 64 | u128::from(*word);
                *word = (part / CHUNK) as u64;
                rest = part % CHUNK;
            }
            chunks.push(rest);
        }
        self.number(chunks.pop().unwrap_or(0));
        chunks.iter().rev().for_each(|chunk| _ = write!(self.out, "{chunk:019}"));
        self
    }
}
