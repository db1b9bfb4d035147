//! The types of values: DXIL's scalars, and how they answer to the types of operations and resources.

use crate::codes::same_variant;
use crate::dxil::{ComponentType, OpType, Overloads};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Ty {
    Void,
    I1,
    /// Only for the constants that some operations take.
    I8,
    I16,
    I32,
    I64,
    F16,
    F32,
    F64,
    /// It passes through block parameters and selects. In memory it takes a word, and `settle` must turn that into values.
    HitObject,
    /// The results of one operation, which `Extract` reads.
    Several,
}

impl Ty {
    #[inline]
    pub(crate) fn bits(self) -> u32 {
        match self {
            Self::Void | Self::Several => 0,
            Self::I1 => 1,
            Self::I8 => 8,
            Self::I16 | Self::F16 => 16,
            Self::I32 | Self::F32 | Self::HitObject => 32,
            Self::I64 | Self::F64 => 64,
        }
    }

    /// The size in memory, where a boolean takes a word.
    #[inline]
    pub(crate) fn bytes(self) -> u32 {
        if self == Self::I1 { 4 } else { self.bits() / 8 }
    }

    #[inline]
    pub(crate) fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32 | Self::F64)
    }

    /// The integer type of the same width.
    pub(crate) fn as_int(self) -> Self {
        match self {
            Self::F16 => Self::I16,
            Self::F32 => Self::I32,
            Self::F64 => Self::I64,
            _ => self,
        }
    }

    /// All of the type's bits.
    #[inline]
    pub(crate) fn mask(self) -> u64 {
        u64::MAX.checked_shr(64 - self.bits()).unwrap_or(0)
    }

    /// Reads `bits` of this type as a signed number.
    pub(crate) fn signed(self, bits: u64) -> i64 {
        let spare = (64 - self.bits()) % 64;
        (bits << spare) as i64 >> spare
    }

    /// The number that `bits` of this float type stand for.
    pub(crate) fn float(self, bits: u64) -> f64 {
        match self {
            Self::F16 => half::f16::from_bits(bits as u16).to_f64_const(),
            Self::F32 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }

    /// The type in which a component of a texel or of a signature element is held; `None` for an invalid one.
    pub(crate) fn of_component(component: ComponentType) -> Option<Self> {
        use ComponentType::*;
        Some(match component {
            Invalid => return None,
            I1 => Self::I1,
            I16 | U16 => Self::I16,
            I32 | U32 | PackedS8x32 | PackedU8x32 => Self::I32,
            I64 | U64 => Self::I64,
            F16 | SNormF16 | UNormF16 => Self::F16,
            F32 | SNormF32 | UNormF32 => Self::F32,
            F64 | SNormF64 | UNormF64 => Self::F64,
        })
    }

    /// Its place among an operation's overloads; none for a type that is no scalar.
    pub(crate) fn as_overload(self) -> Overloads {
        same_variant!(self, Self => Overloads: I1 I8 I16 I32 I64 F16 F32 F64; Self::Void | Self::HitObject | Self::Several => Overloads::empty())
    }

    /// A signature holds a boolean as a word.
    pub(crate) fn in_signature(self) -> Self {
        if self == Self::I1 { Self::I32 } else { self }
    }

    /// The type that stands for a parameter or result of an operation. Handles and payloads are tokens.
    pub(crate) fn of_op(ty: OpType, overload: Self) -> Self {
        match ty {
            OpType::Void => Self::Void,
            OpType::I1 | OpType::ShapedI1 => Self::I1,
            OpType::I8 => Self::I8,
            OpType::I16 => Self::I16,
            OpType::I32 | OpType::ShapedI32 | OpType::Handle => Self::I32,
            OpType::NodeHandle | OpType::NodeRecordHandle => Self::I32,
            OpType::I64 | OpType::NodeInfo | OpType::NodeRecordInfo => Self::I64,
            OpType::F16 => Self::F16,
            OpType::F32 => Self::F32,
            OpType::F64 => Self::F64,
            OpType::Overload if overload == Self::Void => Self::I32,
            OpType::Overload | OpType::Element => overload,
            OpType::HitObject => Self::HitObject,
            // The rest are structs.
            _ => Self::Several,
        }
    }

    /// How many scalars an operation's result has.
    pub(crate) fn fields(result: OpType, overload: Self) -> u32 {
        match result {
            OpType::Void => 0,
            OpType::SamplePos | OpType::I32Carry | OpType::TwoI32 | OpType::SplitDouble => 2,
            OpType::Dimensions | OpType::FourI32 | OpType::Four => 4,
            OpType::ResRet => 5,
            OpType::CBufRet => 16 / overload.bytes().max(2),
            _ => 1,
        }
    }

    /// The type of one of an operation's several results.
    pub(crate) fn of_field(ty: OpType, overload: Self, index: u32) -> Self {
        match (ty, index) {
            (OpType::ResRet, 0..4) | (OpType::CBufRet | OpType::Four, _) => overload,
            (OpType::SamplePos, _) => Self::F32,
            (OpType::I32Carry, 1) => Self::I1,
            _ => Self::I32,
        }
    }
}
