//! The scalar types of signature elements and typed resources.

use crate::codes::codes;
use crate::llvm::TypeId;

codes! {
    /// The scalar type of a signature element or of a typed resource.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum ComponentType {
        #[default]
        Invalid = 0, "invalid";
        I1 = 1, "i1";
        I16 = 2, "i16";
        U16 = 3, "u16";
        I32 = 4, "i32";
        U32 = 5, "u32";
        I64 = 6, "i64";
        U64 = 7, "u64";
        F16 = 8, "f16";
        F32 = 9, "f32";
        F64 = 10, "f64";
        SNormF16 = 11, "snorm_f16";
        UNormF16 = 12, "unorm_f16";
        SNormF32 = 13, "snorm_f32";
        UNormF32 = 14, "unorm_f32";
        SNormF64 = 15, "snorm_f64";
        UNormF64 = 16, "unorm_f64";
        PackedS8x32 = 17, "p32i8";
        PackedU8x32 = 18, "p32u8";
    }
}

impl ComponentType {
    /// The LLVM type of a value; `void` for `Invalid`.
    pub(crate) fn llvm(self) -> TypeId {
        match self {
            Self::Invalid => TypeId::VOID,
            Self::I1 => TypeId::I1,
            Self::I16 | Self::U16 => TypeId::I16,
            Self::I32 | Self::U32 | Self::PackedS8x32 | Self::PackedU8x32 => TypeId::I32,
            Self::I64 | Self::U64 => TypeId::I64,
            Self::F16 | Self::SNormF16 | Self::UNormF16 => TypeId::HALF,
            Self::F32 | Self::SNormF32 | Self::UNormF32 => TypeId::FLOAT,
            Self::F64 | Self::SNormF64 | Self::UNormF64 => TypeId::DOUBLE,
        }
    }

    pub(crate) fn is_float(self) -> bool {
        (Self::F16..=Self::UNormF64).contains(&self)
    }

    pub(crate) fn is_16_bit(self) -> bool {
        matches!(self.llvm(), TypeId::I16 | TypeId::HALF)
    }

    pub(crate) fn is_64_bit(self) -> bool {
        matches!(self.llvm(), TypeId::I64 | TypeId::DOUBLE)
    }
}
