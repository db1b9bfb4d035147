//! Types and values, and random ones of both.
//!
//! Every float that a program keeps is a multiple of 1/4 between -8 and 8. Sums and products of two are then exact in
//! every width, so no result depends on rounding, fusing or denormals. Every pointer points to a writable `i32`.

use std::fmt::{self, Display};

use fastrand::Rng;

use crate::common::{joined, one_of};

#[derive(Clone, PartialEq)]
pub enum Type {
    Int(u32),
    Float(u32),
    Pointer(u32),
    Vector(u32, Box<Type>),
    Array(u32, Box<Type>),
    Struct(Vec<Type>),
}

pub const I1: Type = Type::Int(1);
pub const I32: Type = Type::Int(32);
pub const GROUP_SHARED: u32 = 3;

#[derive(Clone, PartialEq)]
pub struct Value {
    pub ty: Type,
    pub text: String,
}

impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(bits) => write!(f, "i{bits}"),
            Self::Float(16) => write!(f, "half"),
            Self::Float(32) => write!(f, "float"),
            Self::Float(_) => write!(f, "double"),
            Self::Pointer(0) => write!(f, "ptr"),
            Self::Pointer(space) => write!(f, "ptr addrspace({space})"),
            Self::Vector(len, element) => write!(f, "<{len} x {element}>"),
            Self::Array(len, element) => write!(f, "[{len} x {element}]"),
            Self::Struct(fields) => write!(f, "{{ {} }}", joined(fields)),
        }
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.text)
    }
}

impl Type {
    pub fn integer(random: &mut Rng) -> Self {
        let widths: &[u32] =
            if random.u8(..5) == 0 { &[1, 3, 7, 12, 24, 31, 33, 48, 63] } else { &[8, 16, 32, 32, 32, 64] };
        Self::Int(one_of(random, widths))
    }

    pub fn float(random: &mut Rng) -> Self {
        Self::Float(one_of(random, &[16, 32, 32, 64]))
    }

    /// The type itself, or now and then a vector of it.
    pub fn spread(self, random: &mut Rng) -> Self {
        if random.u8(..4) == 0 { Self::Vector(one_of(random, &[1, 2, 2, 3, 4, 4, 6]), self.into()) } else { self }
    }

    pub fn number(random: &mut Rng) -> Self {
        if random.u8(..4) == 0 { Self::float(random) } else { Self::integer(random) }
    }

    /// A type for memory, whose numbers `leaf` chooses. Its vectors have elements that a pointer can address.
    pub fn data(random: &mut Rng, depth: u32, leaf: fn(&mut Rng) -> Self) -> Self {
        match random.u8(..if depth == 0 { 1 } else { 4 }) {
            0 => match leaf(random) {
                ty if ty.is_whole_bytes() => ty.spread(random),
                ty => ty,
            },
            1 => Self::Struct((0..random.u8(1..4)).map(|_| Self::data(random, depth - 1, leaf)).collect()),
            _ => Self::Array(random.u32(1..5), Self::data(random, depth - 1, leaf).into()),
        }
    }

    pub fn any(random: &mut Rng) -> Self {
        match random.u8(..10) {
            0 => Self::Pointer(one_of(random, &[0, 0, GROUP_SHARED])),
            1 => Self::data(random, 2, Self::number),
            // A variable may live in memory, where wide lanes that share bytes are refused.
            _ => match Self::number(random) {
                ty if ty.bits() <= 24 || ty.is_whole_bytes() => ty.spread(random),
                ty => ty,
            },
        }
    }

    fn is_whole_bytes(&self) -> bool {
        self.bits() >= 8 && self.bits().is_power_of_two()
    }

    pub fn scalar(&self) -> &Self {
        if let Self::Vector(_, element) = self { element } else { self }
    }

    /// Of a number, or of a vector's element.
    pub fn bits(&self) -> u32 {
        if let Self::Int(bits) | Self::Float(bits) = self.scalar() { *bits } else { 0 }
    }

    /// The same shape with another scalar.
    pub fn with(&self, scalar: Self) -> Self {
        if let Self::Vector(len, _) = self { Self::Vector(*len, scalar.into()) } else { scalar }
    }

    /// The types of the elements or fields; none for a scalar.
    pub fn members(&self) -> Vec<Self> {
        match self {
            Self::Vector(len, element) | Self::Array(len, element) => vec![(**element).clone(); *len as usize],
            Self::Struct(fields) => fields.clone(),
            _ => Vec::new(),
        }
    }

    /// As the name of an intrinsic has it.
    pub fn mangled(&self) -> String {
        match self {
            Self::Vector(len, element) => format!("v{len}{}", element.mangled()),
            Self::Float(bits) => format!("f{bits}"),
            Self::Pointer(space) => format!("p{space}"),
            other => other.to_string(),
        }
    }

    pub fn value(&self, text: impl Display) -> Value {
        Value { ty: self.clone(), text: text.to_string() }
    }

    /// The constant with this literal in each element.
    pub fn all(&self, literal: impl Display) -> Value {
        match self {
            Self::Vector(_, element) => self.value(format_args!("splat ({element} {literal})")),
            _ => self.value(literal),
        }
    }

    pub fn zero(&self) -> Value {
        match self {
            Self::Pointer(space) => self.value(format_args!("@anchor{space}")),
            _ => self.value("zeroinitializer"),
        }
    }

    pub fn constant(&self, random: &mut Rng) -> Value {
        let mut members = || joined(self.members().iter().map(|member| member.constant(random)));
        match *self {
            Self::Vector(..) => self.value(format_args!("<{}>", members())),
            Self::Array(..) => self.value(format_args!("[{}]", members())),
            Self::Struct(_) => self.value(format_args!("{{ {} }}", members())),
            Self::Pointer(_) => self.zero(),
            Self::Float(_) => self.value(format_args!("{:.2}", f64::from(random.i8(-32..=32)) / 4.0)),
            Self::Int(bits) => {
                let sign = 1 << (bits - 1);
                let power = 1 << random.u32(..bits);
                let choices = [
                    0,
                    1,
                    u64::MAX,
                    sign,
                    sign - 1,
                    power,
                    power - 1,
                    random.u64(..20),
                    random.u64(..),
                    random.u64(..),
                ];
                self.value((one_of(random, &choices) << (64 - bits)).cast_signed() >> (64 - bits))
            }
        }
    }
}
