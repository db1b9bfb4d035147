//! Types as the text spells them, values, and memory.

use dixel_testing::interpreter::{Scalar, ScalarType, Tokens};

use super::word;
use crate::llvm::types::Type;

#[derive(Clone)]
pub enum Datum {
    /// A number, or a pointer as an `i32`.
    Scalar(Scalar),
    /// A vector, an array or a struct.
    Aggregate(Vec<Datum>),
}

/// The result of an instruction that has none.
pub const VOID: Datum = Datum::Aggregate(Vec::new());

impl Datum {
    pub fn pointer(address: usize) -> Self {
        Self::Scalar(Scalar::word(address as u32))
    }

    /// A value of `ty` with `literal` in each scalar.
    pub fn literal(ty: &Type, literal: &str) -> Self {
        Self::filled(ty, &mut |ty| match literal {
            "poison" => Scalar::undefined(ty),
            "zeroinitializer" | "false" => Scalar::new(ty, 0),
            _ if ty.is_float() => Scalar::from_float(ty, literal.parse().unwrap()),
            _ => Scalar::new(ty, literal.parse::<i128>().unwrap() as u64),
        })
    }

    /// A value of `ty` whose scalars `next` makes, in order.
    pub fn filled(ty: &Type, next: &mut dyn FnMut(ScalarType) -> Scalar) -> Self {
        match ty {
            Type::Int(_) | Type::Float(_) | Type::Pointer(_) => Self::Scalar(next(scalar_type(ty))),
            _ => Self::Aggregate(ty.members().iter().map(|member| Self::filled(member, next)).collect()),
        }
    }

    /// Applies `operation` to scalars, or to each lane of vectors. A scalar beside vectors stands for every lane.
    pub fn lanewise(operands: &[Datum], operation: &dyn Fn(&[Scalar]) -> Scalar) -> Self {
        let lane = |index: usize| {
            let in_lane = |operand: &Datum| match operand {
                Self::Scalar(scalar) => *scalar,
                Self::Aggregate(lanes) => lanes[index].scalar(),
            };
            Self::Scalar(operation(&operands.iter().map(in_lane).collect::<Vec<_>>()))
        };
        match &operands[0] {
            Self::Scalar(_) => lane(0),
            Self::Aggregate(lanes) => Self::Aggregate((0..lanes.len()).map(lane).collect()),
        }
    }

    pub fn scalar(&self) -> Scalar {
        let Self::Scalar(scalar) = self else { panic!("an aggregate stands for a scalar") };
        *scalar
    }

    pub fn scalars(&self) -> Vec<Scalar> {
        match self {
            Self::Scalar(scalar) => vec![*scalar],
            Self::Aggregate(members) => members.iter().flat_map(Self::scalars).collect(),
        }
    }

    pub fn into_members(self) -> Vec<Datum> {
        let Self::Aggregate(members) = self else { panic!("a scalar stands for an aggregate") };
        members
    }

    pub fn bits(&self) -> u64 {
        defined_bits(self.scalar())
    }

    pub fn address(&self) -> usize {
        self.bits() as usize
    }
}

/// An undefined value here is a fault of the generator, not of the compiler.
fn defined_bits(scalar: Scalar) -> u64 {
    scalar.defined("part of a random program").unwrap()
}

/// Of a number, a pointer or a vector's element.
pub fn scalar_type(ty: &Type) -> ScalarType {
    match *ty.scalar() {
        Type::Int(bits) => ScalarType::Int(bits),
        Type::Float(bits) => ScalarType::Float(bits),
        Type::Pointer(_) => ScalarType::I32,
        _ => panic!("{ty} is no scalar"),
    }
}

/// `void` reads as an empty struct.
pub fn read_type(tokens: &mut Tokens) -> Type {
    match word(tokens) {
        "void" => Type::Struct(Vec::new()),
        "half" => Type::Float(16),
        "float" => Type::Float(32),
        "double" => Type::Float(64),
        "ptr" => Type::Pointer(tokens.address_space().unwrap() as u32),
        "{" => Type::Struct(tokens.list("}", |tokens| Ok(read_type(tokens))).unwrap()),
        opener @ ("<" | "[") => {
            let length = tokens.integer().unwrap() as u32;
            tokens.expect("x").unwrap();
            let element = Box::new(read_type(tokens));
            word(tokens);
            if opener == "<" { Type::Vector(length, element) } else { Type::Array(length, element) }
        }
        integer => Type::Int(integer[1..].parse().unwrap()),
    }
}

fn scalar_bytes(ty: ScalarType) -> usize {
    ty.width().div_ceil(8) as usize
}

/// Nothing is padded. Any layout would do, since programs reinterpret only arrays of whole integers.
pub fn size_of(ty: &Type) -> usize {
    match ty {
        Type::Int(_) | Type::Float(_) | Type::Pointer(_) => scalar_bytes(scalar_type(ty)),
        Type::Vector(length, element) | Type::Array(length, element) => *length as usize * size_of(element),
        Type::Struct(members) => members.iter().map(size_of).sum(),
    }
}

/// All address spaces in one run of bytes. Nothing is freed.
#[derive(Default)]
pub struct Memory(Vec<u8>);

impl Memory {
    pub fn allocate(&mut self, ty: &Type) -> usize {
        let address = self.0.len();
        self.0.resize(address + size_of(ty), 0);
        address
    }

    pub fn bytes(&self, address: usize, length: usize) -> &[u8] {
        &self.0[address..][..length]
    }

    pub fn write(&mut self, address: usize, bytes: &[u8]) {
        self.0[address..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn load(&self, mut address: usize, ty: &Type) -> Datum {
        Datum::filled(ty, &mut |ty| {
            let scalar = Scalar::from_bytes(ty, self.bytes(address, scalar_bytes(ty)));
            address += scalar_bytes(ty);
            scalar
        })
    }

    pub fn store(&mut self, mut address: usize, value: &Datum) {
        for scalar in value.scalars() {
            self.write(address, &defined_bits(scalar).to_le_bytes()[..scalar_bytes(scalar.ty)]);
            address += scalar_bytes(scalar.ty);
        }
    }
}
