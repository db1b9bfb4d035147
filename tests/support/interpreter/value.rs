//! What an instruction yields.

use std::rc::Rc;

use half::f16;

use super::Result;
use super::resources::Handle;

#[derive(Clone, Debug)]
pub enum Value {
    Scalar(Scalar),
    /// A struct or an array.
    Aggregate(Rc<[Value]>),
    Pointer(Pointer),
    Handle(Handle),
    /// An undefined pointer or handle, or the result of an instruction that has none.
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    /// An index into `Module::variables`.
    pub variable: usize,
    /// In bytes. It may lie outside the variable, as long as nothing is accessed there.
    pub offset: i64,
}

impl Value {
    pub fn scalar(&self) -> Result<Scalar> {
        match self {
            Value::Scalar(scalar) => Ok(*scalar),
            other => Err(format!("expected a scalar, found {other:?}")),
        }
    }

    pub fn member(&self, index: usize) -> Result<&Value> {
        match self {
            Value::Aggregate(members) if index < members.len() => Ok(&members[index]),
            other => Err(format!("{other:?} has no member {index}")),
        }
    }

    /// This pointer, moved by `index * stride` bytes. The sum does not wrap, so a huge index stays out of range.
    pub fn advanced(&self, index: Scalar, stride: usize) -> Value {
        match *self {
            Value::Pointer(Pointer { variable, offset }) if index.is_defined() => {
                let distance = index.signed().saturating_mul(stride as i64);
                Value::Pointer(Pointer { variable, offset: offset.saturating_add(distance) })
            }
            _ => Value::Nothing,
        }
    }

    pub fn aggregate(members: impl IntoIterator<Item = Scalar>) -> Value {
        Value::Aggregate(members.into_iter().map(Value::Scalar).collect())
    }
}

impl From<Scalar> for Value {
    fn from(scalar: Scalar) -> Value {
        Value::Scalar(scalar)
    }
}

/// The number is the width in bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScalarType {
    Int(u32),
    Float(u32),
}

impl ScalarType {
    pub const I1: Self = Self::Int(1);
    pub const I32: Self = Self::Int(32);
    pub const F16: Self = Self::Float(16);
    pub const F32: Self = Self::Float(32);
    pub const F64: Self = Self::Float(64);

    pub fn width(self) -> u32 {
        let (Self::Int(width) | Self::Float(width)) = self;
        width
    }

    /// The size in memory, where an `i1` takes a word.
    pub fn bytes(self) -> usize {
        if self == Self::I1 { 4 } else { self.width() as usize / 8 }
    }

    /// A one in each bit that the type has.
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.width())
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::Float(_))
    }
}

/// A number, of which any bit may be undefined.
///
/// One flag would not do: a byte is stored into a fresh word by loading the word, masking it and storing it again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scalar {
    pub ty: ScalarType,
    /// Zero where undefined, and above the type's width.
    pub bits: u64,
    /// A one for each bit that is undefined.
    pub undefined: u64,
}

impl Scalar {
    /// Drops the bits that the type does not have.
    pub fn new(ty: ScalarType, bits: u64) -> Self {
        Self::partly_defined(ty, bits, 0)
    }

    pub fn partly_defined(ty: ScalarType, bits: u64, undefined: u64) -> Self {
        let mask = ty.mask();
        Self { ty, bits: bits & !undefined & mask, undefined: undefined & mask }
    }

    pub fn undefined(ty: ScalarType) -> Self {
        Self::partly_defined(ty, 0, u64::MAX)
    }

    /// From little-endian bytes.
    pub fn from_bytes(ty: ScalarType, bytes: &[u8]) -> Self {
        Self::new(ty, bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    }

    pub fn boolean(truth: bool) -> Self {
        Self::new(ScalarType::I1, truth.into())
    }

    pub fn word(bits: u32) -> Self {
        Self::new(ScalarType::I32, bits.into())
    }

    /// The nearest float of the type, with ties to even.
    pub fn from_float(ty: ScalarType, number: f64) -> Self {
        match ty.width() {
            16 => Self::new(ty, f16::from_f64(round_to_half(number, f64::round_ties_even)).to_bits().into()),
            32 => Self::new(ty, (number as f32).to_bits().into()),
            _ => Self::new(ty, number.to_bits()),
        }
    }

    pub fn float(self) -> f64 {
        match self.ty.width() {
            16 => f16::from_bits(self.bits as u16).to_f64(),
            32 => f32::from_bits(self.bits as u32).into(),
            _ => f64::from_bits(self.bits),
        }
    }

    pub fn signed(self) -> i64 {
        let spare_bits = 64 - self.ty.width();
        (self.bits << spare_bits) as i64 >> spare_bits
    }

    pub fn is_defined(self) -> bool {
        self.undefined == 0
    }

    /// The bits, where they must be known. `role` says what they are for, such as "an address".
    pub fn defined(self, role: &str) -> Result<u64> {
        if self.is_defined() { Ok(self.bits) } else { Err(format!("an undefined value is used as {role}")) }
    }

    /// This result, or an undefined one if any bit of its `operands` is undefined.
    pub fn computed_from(self, operands: &[Scalar]) -> Self {
        if operands.iter().all(|operand| operand.is_defined()) { self } else { Self::undefined(self.ty) }
    }
}

/// Rounds to the precision of a half in one step. `f16::from_f64` alone may round twice, by way of `f32`.
pub fn round_to_half(number: f64, round: fn(f64) -> f64) -> f64 {
    if !number.is_finite() {
        return number;
    }
    let exponent = (number.to_bits() >> 52 & 0x7ff) as i32 - 1023;
    let last_place = 2f64.powi(exponent.max(-14) - 10);
    round(number / last_place) * last_place
}
