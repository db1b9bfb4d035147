//! Takes a record apart, field by field, and decodes the fields that several kinds of record share.

use super::super::records::{OLD_FAST_MATH, integer_flags};
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadRecordField, RecordLength};
use crate::llvm::*;

/// The fields that have not been taken yet.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a>(pub &'a [u64]);

impl Fields<'_> {
    #[inline]
    pub(super) fn next(&mut self) -> Result<u64> {
        Ok(self.take::<1>()?[0])
    }

    #[inline]
    pub(super) fn take<const N: usize>(&mut self) -> Result<[u64; N]> {
        let (taken, rest) = self.0.split_first_chunk().ok_or(RecordLength {})?;
        self.0 = rest;
        Ok(*taken)
    }

    /// The next field, or 0 if the record's writer did not know it yet.
    #[inline]
    pub(super) fn optional(&mut self) -> u64 {
        let Some((&first, rest)) = self.0.split_first() else { return 0 };
        self.0 = rest;
        first
    }

    pub(super) fn skip(&mut self, count: u64) -> Result<()> {
        self.0 = usize::try_from(count).ok().and_then(|count| self.0.get(count..)).ok_or(RecordLength {})?;
        Ok(())
    }

    /// Skips a range of integers of the given width.
    pub(super) fn skip_range(&mut self, bits: u64) -> Result<()> {
        if bits <= 64 {
            return self.skip(2);
        }
        let words = self.next()?;
        self.skip((words & 0xFFFF_FFFF) + (words >> 32))
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(super) fn end(self) -> Result<()> {
        if self.is_empty() { Ok(()) } else { Err(RecordLength {}.into()) }
    }
}

/// Decodes a field that allows only some numbers.
#[inline]
pub(super) fn decode<T>(what: &'static str, number: u64, decoder: impl FnOnce(u64) -> Option<T>) -> Result<T> {
    decoder(number).ok_or_else(|| BadRecordField { what, number }.into())
}

#[inline]
pub(super) fn alignment(code: u64) -> Result<u32> {
    decode("alignment", code, |code| (code <= 32).then(|| (1u64 << code >> 1) as u32))
}

pub(super) fn address_space(number: u64) -> Result<u32> {
    decode("address space", number, |number| (number < 1 << 24).then_some(number as u32))
}

pub(super) fn cast_op(code: u64) -> Result<CastOp> {
    const POINTER_TO_ADDRESS: u64 = 13;
    decode(
        "cast",
        code,
        |code| if code == POINTER_TO_ADDRESS { Some(CastOp::PtrToInt) } else { CastOp::from_code(code) },
    )
}

#[inline]
pub(super) fn flag_if(condition: u64, flag: Flags) -> Flags {
    if condition & 1 == 1 { flag } else { Flags::empty() }
}

pub(super) fn gep_flags(bits: u64) -> Flags {
    flag_if(bits, Flags::INBOUNDS) | flag_if(bits >> 2, Flags::NUW)
}

impl super::Reader<'_> {
    #[inline]
    pub(super) fn is_float(&self, ty: TypeId) -> bool {
        matches!(self.module[self.module.types.scalar(ty)], Type::Float(_))
    }

    #[inline]
    pub(super) fn fast_math(&self, bits: u64) -> Flags {
        let listed = Flags::from_bits_retain(bits as u32);
        let newer = listed & (Flags::CONTRACT | Flags::AFN) | flag_if(bits >> 7, Flags::REASSOC);
        flag_if(bits, Flags::FAST) | listed & OLD_FAST_MATH | if self.is_modern() { newer } else { Flags::empty() }
    }

    #[inline(always)]
    pub(super) fn binary_op(&self, ty: TypeId, code: u64, bits: u64) -> Result<(BinaryOp, Flags)> {
        let base = match self.module[self.module.types.scalar(ty)] {
            Type::Float(_) => Some(BinaryOp::FLOAT),
            Type::Int(_) => Some(0),
            _ => None,
        };
        let base = base.filter(|_| code < BinaryOp::FLOAT.into());
        let op = decode("operation", code, |code| BinaryOp::from_code(code + u64::from(base?)))?;
        let flags = match op {
            _ if bits == 0 => Flags::empty(),
            _ if op.is_float() => self.fast_math(bits),
            BinaryOp::Or if self.is_modern() => flag_if(bits, Flags::DISJOINT),
            _ => (0..).zip(integer_flags(op)).map(|(bit, &flag)| flag_if(bits >> bit, flag)).collect(),
        };
        Ok((op, flags))
    }

    pub(super) fn predicate(&self, ty: TypeId, code: u64) -> Result<Predicate> {
        decode("predicate", code, |code| match self.is_float(ty) {
            true => FloatPredicate::from_code(code).map(Predicate::Float),
            false => IntPredicate::from_code(code).map(Predicate::Int),
        })
    }
}
