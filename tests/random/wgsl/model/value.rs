//! Values, their conversions, and their bytes in a buffer.

use dixel_testing::interpreter::{Scalar as Bits, ScalarType};

use crate::wgsl::types::{Scalar, Type};

#[derive(Clone, Debug)]
pub enum Value {
    Number(Number),
    /// A vector, a matrix as its columns, an array or a struct.
    Composite(Vec<Value>),
    Pointer(Place),
}

/// A part of a variable.
#[derive(Clone, Debug)]
pub struct Place {
    pub variable: usize,
    /// The position to take at each level.
    pub path: Vec<usize>,
}

/// A number without a type is *abstract*, as `1` or `0.5` is until it meets another. A `bool` is the integer 0 or 1.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    Int(Option<Scalar>, i128),
    Float(Option<Scalar>, f64),
}

impl Number {
    pub fn boolean(truth: bool) -> Self {
        Self::Int(Some(Scalar::Bool), truth.into())
    }

    pub fn ty(self) -> Option<Scalar> {
        let (Self::Int(ty, _) | Self::Float(ty, _)) = self;
        ty
    }

    pub fn int(self) -> i128 {
        let Self::Int(_, number) = self else { panic!("{self:?} is no integer") };
        number
    }

    pub fn float(self) -> f64 {
        match self {
            Self::Int(_, number) => number as f64,
            Self::Float(_, number) => number,
        }
    }

    /// Another integer of the same type, wrapped to fit.
    pub fn with_int(self, number: i128) -> Self {
        Self::Int(self.ty(), self.ty().map_or(number, |ty| ty.wrap(number)))
    }

    /// Another float of the same type, rounded to fit.
    pub fn with_float(self, number: f64) -> Self {
        Self::Float(self.ty(), self.ty().map_or(number, |ty| Bits::from_float(float_type(ty), number).float()))
    }

    pub fn convert(self, to: Scalar) -> Self {
        match self {
            _ if to == Scalar::Bool => Self::boolean(self.float() != 0.0),
            _ if to.is_float() => Self::Float(Some(to), 0.0).with_float(self.float()),
            Self::Int(_, number) => Self::Int(Some(to), to.wrap(number)),
            // It saturates at the last integer that the float's type can hold.
            Self::Float(from, number) => {
                let bits = (to.bits() - usize::from(to.is_signed())) as i32;
                let digits = if from == Some(Scalar::F32) { f32::MANTISSA_DIGITS } else { f64::MANTISSA_DIGITS };
                let most = 2f64.powi(bits) - 2f64.powi(bits - digits as i32).max(1.0);
                let least = if to.is_signed() { -(2f64.powi(bits)) } else { 0.0 };
                Self::Int(Some(to), number.clamp(least, most) as i128)
            }
        }
    }

    pub fn bits(self) -> u64 {
        match self {
            Self::Int(_, number) => number as u64,
            Self::Float(ty, number) => Bits::from_float(float_type(ty.unwrap()), number).bits,
        }
    }

    pub fn from_bits(ty: Scalar, bits: u64) -> Self {
        if ty.is_float() {
            Self::Float(Some(ty), Bits::new(float_type(ty), bits).float())
        } else {
            Self::Int(Some(ty), ty.wrap(bits.into()))
        }
    }
}

fn float_type(ty: Scalar) -> ScalarType {
    ScalarType::Float(ty.bits() as u32)
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(members: I) -> Self {
        Self::Composite(members.into_iter().collect())
    }
}

impl Value {
    pub fn zero(ty: &Type) -> Self {
        Self::filled(ty, &mut |scalar| Number::from_bits(scalar, 0))
    }

    /// A value of `ty` whose numbers `next` makes, in order.
    pub fn filled(ty: &Type, next: &mut dyn FnMut(Scalar) -> Number) -> Self {
        match *ty {
            Type::Scalar(scalar) | Type::Atomic(scalar) => next(scalar).into(),
            _ => ty.members().iter().map(|member| Self::filled(member, next)).collect(),
        }
    }

    /// Applies `operation` to the numbers at each position of `operands`. A lone number stands for every position.
    pub fn componentwise(operands: &[&Value], operation: &dyn Fn(&mut [Number]) -> Number) -> Self {
        let Some(Self::Composite(shape)) = operands.iter().find(|operand| matches!(operand, Self::Composite(_))) else {
            return operation(&mut operands.iter().map(|operand| operand.number()).collect::<Vec<_>>()).into();
        };
        let at = |position: usize| {
            let members = operands.iter().map(|&operand| match operand {
                Self::Composite(members) => &members[position],
                number => number,
            });
            Self::componentwise(&members.collect::<Vec<_>>(), operation)
        };
        (0..shape.len()).map(at).collect()
    }

    pub fn number(&self) -> Number {
        let Self::Number(number) = self else { panic!("{self:?} is no number") };
        *number
    }

    pub fn is_true(&self) -> bool {
        self.number().int() != 0
    }

    pub fn members(&self) -> &[Value] {
        let Self::Composite(members) = self else { panic!("{self:?} has no members") };
        members
    }

    pub fn numbers(&self) -> Vec<Number> {
        match self {
            Self::Composite(members) => members.iter().flat_map(Self::numbers).collect(),
            number => vec![number.number()],
        }
    }

    pub fn from_bytes(ty: &Type, bytes: &[u8]) -> Self {
        let mut fields = ty.fields().into_iter();
        Self::filled(ty, &mut |scalar| {
            let bytes = &bytes[fields.next().unwrap().bytes()];
            Number::from_bits(scalar, Bits::from_bytes(ScalarType::Int(64), bytes).bits)
        })
    }

    /// Leaves the padding alone. A negative zero is written as a positive one, since fast math may change its sign.
    pub fn write(&self, ty: &Type, bytes: &mut [u8]) {
        for (field, number) in ty.fields().into_iter().zip(self.numbers()) {
            let bits = if number.float() == 0.0 { 0 } else { number.bits() };
            bytes[field.bytes()].copy_from_slice(&bits.to_le_bytes()[..field.bytes().len()]);
        }
    }
}
