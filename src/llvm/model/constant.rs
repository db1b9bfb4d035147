//! Constants, the addresses of globals and functions among them.

use std::hash::{Hash, Hasher};

use super::{AliasId, BinaryOp, CastOp, Flags, FloatKind, FunctionId, GlobalId, Predicate, Symbol, TypeId};
use crate::arena::{Interner, List, ListInterner, ids};

ids! {
    ConstId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Constant {
    pub ty: TypeId,
    pub kind: ConstKind,
}

/// Nearly all constants are scalars, which take one step of the hasher.
impl Hash for Constant {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.kind {
            ConstKind::Int(bits) | ConstKind::Float(bits) => (self.ty, bits).hash(state),
            ConstKind::Undef | ConstKind::Poison | ConstKind::Zero => self.ty.hash(state),
            kind => (self.ty, kind).hash(state),
        }
    }
}

/// A value has one spelling, as in LLVM: a scalar zero is `Int(0)` or `Float(0)`, an aggregate of zeros is `Zero`,
/// one of undefined values is `Undef`, an array of `i8` numbers is `Bytes`, and `splat (T v)` is an `Aggregate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ConstKind {
    Undef,
    Poison,
    /// `null`, `none` or `zeroinitializer`.
    Zero,
    /// An integer of at most 64 bits, zero-extended.
    Int(u64),
    /// The bits of a float of at most 64 bits, in its own width.
    Float(u64),
    /// A wider integer or float, in [`Constants::words`], lowest word first.
    Wide(List<u64>),
    Aggregate(List<ConstId>),
    Bytes(Symbol),
    Global(GlobalId),
    Function(FunctionId),
    Alias(AliasId),
    Cast {
        op: CastOp,
        value: ConstId,
    },
    /// The operands are the base, then the indices.
    Gep {
        source: TypeId,
        operands: List<ConstId>,
        flags: Flags,
    },
    Binary {
        op: BinaryOp,
        left: ConstId,
        right: ConstId,
        flags: Flags,
    },
    Compare {
        predicate: Predicate,
        left: ConstId,
        right: ConstId,
    },
    Select {
        condition: ConstId,
        then: ConstId,
        otherwise: ConstId,
    },
    ExtractElement {
        vector: ConstId,
        index: ConstId,
    },
    InsertElement {
        vector: ConstId,
        element: ConstId,
        index: ConstId,
    },
    ShuffleVector {
        left: ConstId,
        right: ConstId,
        mask: ConstId,
    },
}

const SMALL: u64 = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Constants {
    pub interned: Interner<ConstId, Constant>,
    pub lists: ListInterner<ConstId>,
    pub words: ListInterner<u64>,
    /// The small `i32` values that have been asked for, opcodes among them. They are needed too often to hash.
    small: Vec<Option<ConstId>>,
}

impl Constants {
    #[inline]
    pub(crate) fn intern(&mut self, ty: TypeId, kind: ConstKind) -> ConstId {
        match (ty, kind) {
            (TypeId::I32, ConstKind::Int(value @ ..SMALL)) => self.i32(value as u32),
            _ => self.interned.intern(Constant { ty, kind }),
        }
    }

    #[inline(always)]
    pub(crate) fn i32(&mut self, value: u32) -> ConstId {
        self.small.get(value as usize).copied().flatten().unwrap_or_else(|| self.new_i32(value))
    }

    #[inline(never)]
    fn new_i32(&mut self, value: u32) -> ConstId {
        let constant = Constant { ty: TypeId::I32, kind: ConstKind::Int(value.into()) };
        self.small.resize(SMALL as usize, None);
        match self.small.get_mut(value as usize) {
            Some(known) => *known.insert(self.interned.push_distinct(constant)),
            None => self.interned.intern(constant),
        }
    }

    pub(super) fn clear(&mut self) {
        let Self { interned, lists, words, small } = self;
        interned.clear();
        lists.clear();
        words.clear();
        small.fill(None);
    }
}

impl super::Module {
    /// An array, vector or struct, in its one spelling.
    pub(crate) fn aggregate(&mut self, ty: TypeId, elements: &[ConstId]) -> ConstId {
        let all = |test: fn(ConstKind) -> bool| elements.iter().all(|&element| test(self[element].kind));
        let is_text = matches!(self[ty], super::Type::Array { element: TypeId::I8, .. });
        let kind = if all(|kind| matches!(kind, ConstKind::Zero | ConstKind::Int(0) | ConstKind::Float(0))) {
            ConstKind::Zero
        } else if all(|kind| kind == ConstKind::Poison) {
            ConstKind::Poison
        } else if all(|kind| kind == ConstKind::Undef) {
            ConstKind::Undef
        } else if is_text && all(|kind| matches!(kind, ConstKind::Int(_))) {
            let byte = |&element: &ConstId| self.constant_int(element.into()).unwrap_or(0) as u8;
            ConstKind::Bytes(self.symbol(elements.iter().map(byte).collect::<Vec<_>>()))
        } else {
            ConstKind::Aggregate(self.constants.lists.intern(elements))
        };
        self.constants.intern(ty, kind)
    }

    /// Visits the constants that a constant is made of. An address is made of none.
    pub(crate) fn for_each_constant_operand(&self, kind: ConstKind, visit: impl FnMut(ConstId)) {
        use ConstKind::*;
        let operands: &[ConstId] = match kind {
            Aggregate(operands) | Gep { operands, .. } => &self[operands],
            Cast { value, .. } => &[value],
            Binary { left: a, right: b, .. }
            | Compare { left: a, right: b, .. }
            | ExtractElement { vector: a, index: b } => &[a, b],
            Select { condition: a, then: b, otherwise: c }
            | InsertElement { vector: a, element: b, index: c }
            | ShuffleVector { left: a, right: b, mask: c } => &[a, b, c],
            Undef | Poison | Zero | Int(_) | Float(_) | Wide(_) | Bytes(_) | Global(_) | Function(_) | Alias(_) => &[],
        };
        operands.iter().copied().for_each(visit);
    }
}

/// Text spells narrower floats as doubles. These keep every bit of a NaN, which the processor's conversions do not.
impl FloatKind {
    pub(crate) fn fraction_bits(self) -> u32 {
        match self {
            Self::Half => 10,
            Self::BFloat => 7,
            Self::Float => 23,
            _ => 52,
        }
    }

    /// For a kind of at most 64 bits.
    pub(crate) fn infinity(self) -> u64 {
        (1 << (self.bits() - 1)) - (1 << self.fraction_bits())
    }

    /// The double that equals a float of at most 64 bits.
    pub(crate) fn widen(self, bits: u64) -> u64 {
        if bits & self.infinity() == self.infinity() {
            let fraction = bits & ((1 << self.fraction_bits()) - 1);
            return bits >> (self.bits() - 1) << 63 | Self::Double.infinity() | fraction << (52 - self.fraction_bits());
        }
        match self {
            Self::Half => half::f16::from_bits(bits as u16).to_f64().to_bits(),
            Self::BFloat => half::bf16::from_bits(bits as u16).to_f64().to_bits(),
            Self::Float => f64::from(f32::from_bits(bits as u32)).to_bits(),
            _ => bits,
        }
    }

    /// The float of at most 64 bits that equals a double, if there is one.
    pub(crate) fn narrow(self, double: u64) -> Option<u64> {
        let number = f64::from_bits(double);
        let bits = match self {
            _ if number.is_nan() => {
                double >> 63 << (self.bits() - 1) | self.infinity() | double << 12 >> (64 - self.fraction_bits())
            }
            Self::Half => half::f16::from_f64(number).to_bits().into(),
            Self::BFloat => half::bf16::from_f64(number).to_bits().into(),
            Self::Float => (number as f32).to_bits().into(),
            _ => double,
        };
        (self.widen(bits) == double).then_some(bits)
    }
}
