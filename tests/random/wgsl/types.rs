//! WGSL's types, their constants and their layout.
//!
//! Every float is *tame*: a multiple of a half from -8 to 8. Sums of a few products of those are exact even in `f16`,
//! so fast math cannot change a result.

use std::fmt::{self, Display};
use std::ops::Range;

use fastrand::Rng;

use crate::common::joined;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    Bool,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
}

impl Scalar {
    pub const ALL: [Self; 8] =
        [Self::Bool, Self::I32, Self::U32, Self::I64, Self::U64, Self::F16, Self::F32, Self::F64];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::I32 => "i32",
            Self::U32 => "u32",
            Self::I64 => "i64",
            Self::U64 => "u64",
            Self::F16 => "f16",
            Self::F32 => "f32",
            Self::F64 => "f64",
        }
    }

    /// What ends a literal of this type.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Bool => "",
            Self::I32 => "i",
            Self::U32 => "u",
            Self::I64 => "li",
            Self::U64 => "lu",
            Self::F16 => "h",
            Self::F32 => "f",
            Self::F64 => "lf",
        }
    }

    pub fn bits(self) -> usize {
        match self {
            Self::F16 => 16,
            Self::Bool | Self::I32 | Self::U32 | Self::F32 => 32,
            Self::I64 | Self::U64 | Self::F64 => 64,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32 | Self::F64)
    }

    pub fn is_integer(self) -> bool {
        !self.is_float() && self != Self::Bool
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::I32 | Self::I64)
    }

    /// The integer of this type with the same low bits.
    pub fn wrap(self, number: i128) -> i128 {
        let spare = 128 - self.bits();
        if self.is_signed() { number << spare >> spare } else { ((number << spare) as u128 >> spare) as i128 }
    }

    /// A number that is often small or at an edge. For a float it counts halves.
    pub fn number(self, random: &mut Rng) -> i128 {
        let power = 1 << random.usize(..self.bits());
        match random.u8(..10) {
            _ if self == Self::Bool => random.i128(0..2),
            0..=3 if self.is_float() => random.choice([0, 2, -2, 1, 4]).unwrap(),
            _ if self.is_float() => random.i128(-16..=16),
            0..=2 => random.i128(0..4),
            3 | 4 => random.i128(0..34),
            5 => self.wrap(random.i128(-4..0)),
            6 => self.wrap((1 << (self.bits() - 1)) + random.i128(-2..2)),
            7 | 8 => self.wrap(power + random.choice([0, 0, -1, -2 * power]).unwrap()),
            _ => self.wrap(random.i128(..)),
        }
    }

    pub fn literal(self, number: i128) -> String {
        let suffix = self.suffix();
        match self {
            Self::Bool => (number != 0).to_string(),
            _ if self.is_float() => format!("({:?}{suffix})", number as f64 / 2.0),
            _ => match self.wrap(number) {
                least if least < 0 && least == self.wrap(-least) => format!("{self}({} - 1)", least + 1),
                negative @ ..0 => format!("({negative}{suffix})"),
                number => format!("{number}{suffix}"),
            },
        }
    }

    fn bytes(self, number: i128) -> Vec<u8> {
        let bits = match self {
            Self::F16 => half::f16::from_f64(number as f64 / 2.0).to_bits().into(),
            Self::F32 => (number as f32 / 2.0).to_bits().into(),
            Self::F64 => (number as f64 / 2.0).to_bits(),
            _ => number as u64,
        };
        bits.to_le_bytes()[..self.bits() / 8].into()
    }
}

impl Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

#[derive(Clone, PartialEq)]
pub enum Type {
    Scalar(Scalar),
    Atomic(Scalar),
    Vector(usize, Scalar),
    /// Columns and rows.
    Matrix(usize, usize, Scalar),
    Array(usize, Box<Type>),
    Struct(String, Vec<Type>),
}

/// One scalar of a value in a buffer.
pub struct Field {
    offset: usize,
    scalar: Scalar,
}

impl Field {
    pub fn bytes(&self) -> Range<usize> {
        self.offset..self.offset + self.scalar.bits() / 8
    }
}

pub const BOOL: Type = Type::Scalar(Scalar::Bool);
pub const U32: Type = Type::Scalar(Scalar::U32);

impl Type {
    pub fn members(&self) -> Vec<Self> {
        match *self {
            Self::Scalar(_) | Self::Atomic(_) => Vec::new(),
            Self::Vector(len, scalar) => vec![Self::Scalar(scalar); len],
            Self::Matrix(columns, rows, scalar) => vec![Self::Vector(rows, scalar); columns],
            Self::Array(len, ref element) => vec![(**element).clone(); len],
            Self::Struct(_, ref members) => members.clone(),
        }
    }

    /// What follows a value to name one of its members.
    pub fn accessor(&self, position: usize) -> String {
        match self {
            Self::Struct(..) => format!(".m{position}"),
            Self::Vector(..) => format!(".{}", &"xyzw"[position..=position]),
            _ => format!("[{position}]"),
        }
    }

    pub fn contains(&self, part: &Self) -> bool {
        self == part || self.members().iter().any(|member| member.contains(part))
    }

    pub fn is_constructible(&self) -> bool {
        !matches!(self, Self::Atomic(_)) && self.members().iter().all(Self::is_constructible)
    }

    pub fn scalar(&self) -> Scalar {
        match *self {
            Self::Scalar(scalar) | Self::Atomic(scalar) | Self::Vector(_, scalar) | Self::Matrix(_, _, scalar) => {
                scalar
            }
            _ => self.members()[0].scalar(),
        }
    }

    /// A scalar or vector of the same shape.
    pub fn with(&self, scalar: Scalar) -> Self {
        if let Self::Vector(len, _) = *self { Self::Vector(len, scalar) } else { Self::Scalar(scalar) }
    }

    /// A constant expression whose scalars `number` chooses.
    pub fn literal(&self, number: &mut dyn FnMut(Scalar) -> i128) -> String {
        match *self {
            Self::Scalar(scalar) => scalar.literal(number(scalar)),
            _ => format!("{self}({})", joined(self.members().iter().map(|member| member.literal(number)))),
        }
    }

    pub fn align(&self) -> usize {
        match *self {
            Self::Scalar(scalar) | Self::Atomic(scalar) => scalar.bits() / 8,
            Self::Vector(len, scalar) => len.next_power_of_two() * scalar.bits() / 8,
            _ => self.members().iter().map(Self::align).max().unwrap(),
        }
    }

    /// Its scalars, as a buffer holds them.
    pub fn fields(&self) -> Vec<Field> {
        let mut fields = Vec::new();
        self.lay_out(0, &mut fields);
        fields
    }

    /// Places it at the first aligned offset from `start` on, and returns where it ends.
    fn lay_out(&self, start: usize, fields: &mut Vec<Field>) -> usize {
        let offset = start.next_multiple_of(self.align());
        let end_of_members = self.members().iter().fold(offset, |start, member| member.lay_out(start, fields));
        match *self {
            Self::Scalar(scalar) | Self::Atomic(scalar) => {
                fields.push(Field { offset, scalar });
                offset + scalar.bits() / 8
            }
            // Another member may follow right after a vector of three.
            Self::Vector(..) => end_of_members,
            _ => end_of_members.next_multiple_of(self.align()),
        }
    }

    /// A buffer that holds a random value.
    pub fn random_bytes(&self, random: &mut Rng) -> Vec<u8> {
        const PADDING: u8 = 0x55;
        let mut fields = Vec::new();
        let mut bytes = vec![PADDING; self.lay_out(0, &mut fields)];
        for field in fields {
            bytes[field.bytes()].copy_from_slice(&field.scalar.bytes(field.scalar.number(random)));
        }
        bytes
    }
}

impl Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Scalar(scalar) => write!(out, "{scalar}"),
            Self::Atomic(scalar) => write!(out, "atomic<{scalar}>"),
            Self::Vector(len, scalar) => write!(out, "vec{len}<{scalar}>"),
            Self::Matrix(columns, rows, scalar) => write!(out, "mat{columns}x{rows}<{scalar}>"),
            Self::Array(len, element) => write!(out, "array<{element}, {len}>"),
            Self::Struct(name, _) => out.write_str(name),
        }
    }
}
