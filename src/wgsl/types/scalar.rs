//! Scalars, and the vectors and matrices of them.

use std::fmt;

use naga::{ScalarKind, TypeInner, VectorSize};

use super::TypeId;
use crate::codes::codes;

codes! {
    /// WGSL's scalars, and then wgpu's.
    pub(in crate::wgsl) enum Scalar {
        Bool = 0, "bool";
        AbstractInt = 1, "AbstractInt";
        AbstractFloat = 2, "AbstractFloat";
        I32 = 3, "i32";
        U32 = 4, "u32";
        F32 = 5, "f32";
        F16 = 6, "f16";
        I64 = 7, "i64";
        U64 = 8, "u64";
        F64 = 9, "f64";
        I16 = 10, "i16";
        U16 = 11, "u16";
    }
}

impl Scalar {
    pub(in crate::wgsl) fn is_abstract(self) -> bool {
        matches!(self, Self::AbstractInt | Self::AbstractFloat)
    }

    pub(in crate::wgsl) fn is_float(self) -> bool {
        matches!(self, Self::AbstractFloat | Self::F16 | Self::F32 | Self::F64)
    }

    pub(in crate::wgsl) fn is_integer(self) -> bool {
        self != Self::Bool && !self.is_float()
    }

    pub(in crate::wgsl) fn is_unsigned(self) -> bool {
        matches!(self, Self::U16 | Self::U32 | Self::U64)
    }

    /// A `bool` has naga's one byte, which shows only in the padding of a task's payload.
    pub(in crate::wgsl) fn bytes(self) -> u32 {
        match self {
            Self::Bool => 1,
            Self::F16 | Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            _ => 8,
        }
    }

    pub(in crate::wgsl) fn bits(self) -> u32 {
        8 * self.bytes()
    }

    /// What an abstract number becomes where nothing asks for another type.
    pub(in crate::wgsl) fn concrete(self) -> Self {
        match self {
            Self::AbstractInt => Self::I32,
            Self::AbstractFloat => Self::F32,
            _ => self,
        }
    }

    /// Whether it converts without being asked to.
    pub(in crate::wgsl) fn converts_to(self, other: Self) -> bool {
        self == other
            || self == Self::AbstractInt && other != Self::Bool
            || self == Self::AbstractFloat && other.is_float()
    }

    /// The one of the two to which both convert.
    pub(in crate::wgsl) fn common(self, other: Self) -> Option<Self> {
        if self.converts_to(other) { Some(other) } else { other.converts_to(self).then_some(self) }
    }

    /// The least and the greatest value of an integer type.
    pub(in crate::wgsl) fn range(self) -> (i128, i128) {
        let count = 1i128 << self.bits();
        if self.is_unsigned() { (0, count - 1) } else { (-count / 2, count / 2 - 1) }
    }

    pub(in crate::wgsl) fn holds(self, integer: i128) -> bool {
        let (least, greatest) = self.range();
        (least..=greatest).contains(&integer)
    }

    /// The nearest value of a floating-point type, which is infinite if it overflows.
    pub(in crate::wgsl) fn round(self, value: f64) -> f64 {
        match self {
            Self::F32 => f64::from(value as f32),
            Self::F16 if value.is_finite() => {
                let step = libm::scalbn(1.0, libm::ilogb(value).max(-14) - 10);
                let rounded = (value / step).round_ties_even() * step;
                if rounded.abs() > half::f16::MAX.to_f64() { f64::INFINITY } else { rounded }
            }
            _ => value,
        }
    }

    pub(in crate::wgsl) fn to_naga(self) -> naga::Scalar {
        let kind = match self {
            Self::Bool => ScalarKind::Bool,
            _ if self.is_float() => ScalarKind::Float,
            _ if self.is_unsigned() => ScalarKind::Uint,
            _ => ScalarKind::Sint,
        };
        naga::Scalar { kind, width: self.bytes() as u8 }
    }

    pub(in crate::wgsl) const fn ty(self) -> TypeId {
        self.vector(1)
    }

    /// A vector, or the scalar itself for one component.
    pub(in crate::wgsl) const fn vector(self, rows: u8) -> TypeId {
        self.matrix(1, rows)
    }

    pub(in crate::wgsl) const fn matrix(self, columns: u8, rows: u8) -> TypeId {
        TypeId(self as u32 | (rows as u32 - 1) << 4 | (columns as u32 - 1) << 6)
    }
}

/// A scalar, a vector or a matrix. A vector is one column.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::wgsl) struct Numbers {
    pub scalar: Scalar,
    pub columns: u8,
    pub rows: u8,
}

pub(in crate::wgsl) fn vector_size(count: u8) -> VectorSize {
    match count {
        2 => VectorSize::Bi,
        3 => VectorSize::Tri,
        _ => VectorSize::Quad,
    }
}

impl TypeId {
    /// The ids below this spell out their numbers, so that those need no table.
    pub(super) const NUMBERS: u32 = 256;

    #[inline]
    pub(in crate::wgsl) fn numbers(self) -> Option<Numbers> {
        let &scalar = Scalar::ALL.get(self.0 as usize & 15).filter(|_| self.0 < Self::NUMBERS)?;
        Some(Numbers { scalar, columns: (self.0 >> 6) as u8 + 1, rows: (self.0 >> 4 & 3) as u8 + 1 })
    }

    /// The numbers of a scalar or a vector.
    #[inline]
    pub(in crate::wgsl) fn lanes(self) -> Option<Numbers> {
        self.numbers().filter(|numbers| numbers.columns == 1)
    }

    #[inline]
    pub(in crate::wgsl) fn scalar(self) -> Option<Scalar> {
        Scalar::ALL.get(self.0 as usize).copied()
    }
}

impl Numbers {
    /// The same shape, of another scalar.
    pub(in crate::wgsl) fn of(self, scalar: Scalar) -> TypeId {
        scalar.matrix(self.columns, self.rows)
    }

    pub(in crate::wgsl) fn count(self) -> usize {
        usize::from(self.columns * self.rows)
    }

    pub(in crate::wgsl) fn is_matrix(self) -> bool {
        self.columns > 1
    }

    pub(in crate::wgsl) fn is_vector(self) -> bool {
        self.columns == 1 && self.rows > 1
    }

    pub(super) fn align(self) -> u32 {
        self.scalar.bytes() * u32::from(self.rows).next_power_of_two()
    }

    pub(super) fn bytes(self) -> u32 {
        if self.is_matrix() {
            self.align() * u32::from(self.columns)
        } else {
            self.scalar.bytes() * u32::from(self.rows)
        }
    }

    pub(super) fn to_naga(self) -> TypeInner {
        let scalar = self.scalar.to_naga();
        match (self.columns, self.rows) {
            (1, 1) => TypeInner::Scalar(scalar),
            (1, rows) => TypeInner::Vector { size: vector_size(rows), scalar },
            (columns, rows) => TypeInner::Matrix { columns: vector_size(columns), rows: vector_size(rows), scalar },
        }
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { scalar, columns: 1, rows: 1 } => write!(f, "{scalar}"),
            Self { scalar, columns: 1, rows } => write!(f, "vec{rows}<{scalar}>"),
            Self { scalar, columns, rows } => write!(f, "mat{columns}x{rows}<{scalar}>"),
        }
    }
}
