//! Scalars, vectors and matrices, and the type in which two of them meet.

use std::fmt;

/// How the bits of a scalar are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Bool,
    Signed,
    Unsigned,
    Float,
}

macro_rules! scalars {
    ($($(#[$doc:meta])* $scalar:ident $name:literal $class:ident $bits:literal;)*) => {
        /// A scalar type. The floats are in the order of their precision.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Scalar {
            $($(#[$doc])* $scalar,)*
        }

        impl Scalar {
            pub(crate) const ALL: &[Self] = &[$(Self::$scalar),*];

            pub(crate) const fn name(self) -> &'static str {
                (const { &[$($name),*] })[self as usize]
            }

            #[inline]
            pub(crate) const fn class(self) -> Class {
                (const { &[$(Class::$class),*] })[self as usize]
            }

            /// The width in which constants of the type are computed.
            #[inline]
            pub(crate) const fn bits(self) -> u32 {
                (const { &[$($bits),*] })[self as usize]
            }
        }
    };
}

scalars! {
    Bool "bool" Bool 1;
    /// An integer without a suffix. It takes the type of what it meets.
    LiteralInt "literal int" Signed 64;
    Min12Int "min12int" Signed 16;
    Min16Int "min16int" Signed 16;
    Min16Uint "min16uint" Unsigned 16;
    Int16 "int16_t" Signed 16;
    Uint16 "uint16_t" Unsigned 16;
    Int "int" Signed 32;
    Uint "uint" Unsigned 32;
    Int64 "int64_t" Signed 64;
    Uint64 "uint64_t" Unsigned 64;
    PackedInt8 "int8_t4_packed" Unsigned 32;
    PackedUint8 "uint8_t4_packed" Unsigned 32;
    /// A float without a suffix. It takes the type of the float that it meets.
    LiteralFloat "literal float" Float 64;
    Min10Float "min10float" Float 16;
    Min16Float "min16float" Float 16;
    Float16 "float16_t" Float 16;
    /// `half` without 16-bit types: a `float` in all but overloading.
    Half "half" Float 32;
    Float "float" Float 32;
    Double "double" Float 64;
}

impl Scalar {
    #[inline]
    pub(crate) fn is_float(self) -> bool {
        self.class() == Class::Float
    }

    #[inline]
    pub(crate) fn is_integer(self) -> bool {
        matches!(self.class(), Class::Signed | Class::Unsigned)
    }

    #[inline]
    pub(crate) fn is_signed(self) -> bool {
        self.class() == Class::Signed
    }

    #[inline]
    pub(crate) fn is_literal(self) -> bool {
        matches!(self, Self::LiteralInt | Self::LiteralFloat)
    }

    pub(crate) fn is_minimum_precision(self) -> bool {
        matches!(self, Self::Min12Int | Self::Min16Int | Self::Min16Uint | Self::Min10Float | Self::Min16Float)
    }

    /// What a literal becomes when it meets no other type.
    #[inline]
    pub(crate) fn concrete(self) -> Self {
        match self {
            Self::LiteralInt => Self::Int,
            Self::LiteralFloat => Self::Float,
            _ => self,
        }
    }

    /// The type in which an operator works on `self` and `other`.
    ///
    /// Unlike C, HLSL promotes nothing to `int`, and lets width and signedness win separately: `int64_t` and `uint` meet
    /// in `uint64_t`.
    pub(crate) fn common(self, other: Self) -> Self {
        let low = self.min(other);
        let high = self.max(other);
        match low {
            _ if low == high => low,
            Self::LiteralInt | Self::LiteralFloat => high,
            Self::Bool => high.concrete(),
            _ if high == Self::Half => Self::Float,
            _ if high.is_float() => high.concrete(),
            _ => {
                let is_signed = low.is_signed() && high.is_signed();
                match (low.bits().max(high.bits()), is_signed) {
                    (16, true) if high.is_minimum_precision() => Self::Min16Int,
                    (16, false) if high.is_minimum_precision() => Self::Min16Uint,
                    (16, true) => Self::Int16,
                    (16, false) => Self::Uint16,
                    (32, true) => Self::Int,
                    (32, false) => Self::Uint,
                    (_, true) => Self::Int64,
                    (_, false) => Self::Uint64,
                }
            }
        }
    }
}

/// How many scalars a numeric type has. Each number is from 1 to 4, but for a *long vector* of model 6.9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Scalar,
    Vector(u16),
    /// Rows, columns.
    Matrix(u8, u8),
}

impl Shape {
    pub(crate) const LONGEST: u16 = crate::dxil::limits::LONGEST_VECTOR as u16;

    #[inline]
    pub(crate) fn is_long(self) -> bool {
        matches!(self, Self::Vector(5..))
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.rows() * self.columns()
    }

    /// A vector is one row.
    #[inline]
    pub(crate) fn rows(self) -> usize {
        if let Self::Matrix(rows, _) = self { rows.into() } else { 1 }
    }

    #[inline]
    pub(crate) fn columns(self) -> usize {
        match self {
            Self::Scalar => 1,
            Self::Vector(len) => len.into(),
            Self::Matrix(_, columns) => columns.into(),
        }
    }

    pub(crate) fn is_matrix(self) -> bool {
        matches!(self, Self::Matrix(..))
    }

    /// A scalar for 1, and else a vector.
    pub(crate) fn of_len(len: usize) -> Self {
        if len == 1 { Self::Scalar } else { Self::Vector(len as u16) }
    }

    /// Whether a value of this shape converts to `target`: by spreading its only scalar, or by dropping some.
    pub(crate) fn converts_to(self, target: Self) -> bool {
        let is_line = |shape: Self| shape.rows() == 1 || shape.columns() == 1;
        if self.len() == 1 || target.len() == 1 {
            true
        } else if self.is_matrix() && target.is_matrix() {
            target.rows() <= self.rows() && target.columns() <= self.columns()
        } else {
            target.len() == self.len() || (target.len() < self.len() && is_line(self) && is_line(target))
        }
    }

    /// The shape in which an operator works on both: the larger if the other can be spread, and else the smaller.
    pub(crate) fn common(self, other: Self) -> Option<Self> {
        let prefers_other = self.len() < other.len();
        let (larger, smaller) = if prefers_other { (other, self) } else { (self, other) };
        if smaller.converts_to(larger) { Some(larger) } else { larger.converts_to(smaller).then_some(smaller) }
    }
}

/// A scalar, vector or matrix type. A matrix's order is not part of it, since that only changes storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Numeric {
    pub scalar: Scalar,
    pub shape: Shape,
}

impl fmt::Display for Numeric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.shape.is_long() {
            return write!(f, "vector<{}, {}>", self.scalar.name(), self.shape.len());
        }
        f.write_str(self.scalar.name())?;
        match self.shape {
            Shape::Scalar => Ok(()),
            Shape::Vector(len) => write!(f, "{len}"),
            Shape::Matrix(rows, columns) => write!(f, "{rows}x{columns}"),
        }
    }
}

/// A scalar that is known while checking. Its expression's type says which field is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Constant(u64);

impl Constant {
    /// Wraps `value` to the width of an integer type or of `bool`.
    #[inline]
    pub(crate) fn from_int(value: i64, scalar: Scalar) -> Self {
        let spare = 64 - scalar.bits();
        Self(if scalar.is_signed() { (value << spare >> spare) as u64 } else { (value as u64) << spare >> spare })
    }

    /// Rounds `value` to a float of 32 or 64 bits. One of 16 bits stays exact until a front end rounds it.
    #[inline]
    pub(crate) fn from_float(value: f64, scalar: Scalar) -> Self {
        Self(if scalar.bits() == 32 { f64::from(value as f32) } else { value }.to_bits())
    }

    /// Extended to 64 bits by its own signedness.
    #[inline]
    pub(crate) fn int(self) -> i64 {
        self.0 as i64
    }

    #[inline]
    pub(crate) fn float(self) -> f64 {
        f64::from_bits(self.0)
    }
}
