//! Types, interned so that equal ones share an id. A numeric type's id is computed, and needs no look-up.

use std::fmt::Write;
use std::ops::Index;

use super::{Modifiers, Numeric, Object, Parent, PayloadQualifiers, Scalar, Semantic, Shape, Takes};
use crate::arena::{Arena, Interner, ids};
use crate::diagnostic::Result;
use crate::diagnostic::table::{MisplacedLongVector, Raise};
use crate::hlsl::{Position, Symbol, Symbols};

ids! {
    TypeId;
    StructId;
    EnumId;
    /// Numbers the types that are not numeric.
    Composite;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Void,
    String,
    Numeric(Numeric),
    /// Only an array of resources may stay without a length.
    Array {
        element: TypeId,
        len: Option<u32>,
    },
    Struct(StructId),
    Enum(EnumId),
    Object(Object),
}

/// A numeric type's id has its scalar in the high bits. The low ones number its shape: the scalar, the vectors by their
/// lengths, and from `MATRICES` on the matrices.
const SHAPES: usize = 2 * Shape::LONGEST as usize;
const MATRICES: usize = SHAPES - 16;
const NUMERICS: usize = Scalar::ALL.len() * SHAPES;

impl TypeId {
    pub(crate) const VOID: Self = Self::new(NUMERICS);
    pub(crate) const STRING: Self = Self::new(NUMERICS + 1);
    pub(crate) const BOOL: Self = Self::scalar(Scalar::Bool);
    pub(crate) const INT: Self = Self::scalar(Scalar::Int);
    pub(crate) const UINT: Self = Self::scalar(Scalar::Uint);
    pub(crate) const FLOAT: Self = Self::scalar(Scalar::Float);

    #[inline]
    pub(crate) const fn of(scalar: Scalar, shape: Shape) -> Self {
        let number = match shape {
            Shape::Scalar => 0,
            Shape::Vector(len) => len as usize,
            Shape::Matrix(rows, columns) => MATRICES + (4 * (rows - 1) + columns - 1) as usize,
        };
        Self::new(scalar as usize * SHAPES + number)
    }

    #[inline]
    pub(crate) const fn scalar(scalar: Scalar) -> Self {
        Self::of(scalar, Shape::Scalar)
    }

    #[inline]
    pub(crate) const fn vector(scalar: Scalar, len: usize) -> Self {
        Self::of(scalar, Shape::Vector(len as u16))
    }

    #[inline]
    pub(crate) fn numeric(self) -> Option<Numeric> {
        let &scalar = Scalar::ALL.get(self.index() / SHAPES)?;
        let shape = match self.index() % SHAPES {
            0 => Shape::Scalar,
            len @ ..MATRICES => Shape::Vector(len as u16),
            matrix => Shape::Matrix((matrix / 4 % 4) as u8 + 1, (matrix % 4) as u8 + 1),
        };
        Some(Numeric { scalar, shape })
    }
}

/// An argument of a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TemplateArgument {
    Type(TypeId),
    Value(i64),
}

pub(crate) struct Struct {
    pub name: Option<Symbol>,
    pub arguments: Vec<TemplateArgument>,
    /// A base is the first field, and has no name. Nor has a word of bit-fields.
    pub fields: Vec<Field>,
    pub base: Option<TypeId>,
    pub parent: Parent,
    /// The first typedef of a struct without a name.
    pub alias: Option<Symbol>,
    /// Whether it is declared with `class`.
    pub is_class: bool,
    /// Whether it has `[raypayload]`.
    pub is_payload: bool,
    /// `[NodeTrackRWInputSharing]`.
    pub tracks_sharing: bool,
}

#[derive(Clone)]
pub(crate) struct Field {
    pub name: Option<Symbol>,
    /// `None` in a built-in struct.
    pub at: Option<Position>,
    pub ty: TypeId,
    pub modifiers: Modifiers,
    pub semantic: Option<Semantic>,
    pub payload: Option<PayloadQualifiers>,
    /// The bit-fields that share this word.
    pub bit_fields: Vec<BitField>,
    /// How many leaves the fields before it have, once the struct is complete.
    pub leaves_before: u32,
}

impl Field {
    pub(crate) fn unnamed(ty: TypeId, at: Option<Position>) -> Self {
        Self {
            name: None,
            at,
            ty,
            modifiers: Modifiers::empty(),
            semantic: None,
            payload: None,
            bit_fields: Vec::new(),
            leaves_before: 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BitField {
    pub name: Symbol,
    pub ty: TypeId,
    pub offset: u8,
    pub width: u8,
}

pub(crate) struct Enum {
    pub name: Option<Symbol>,
    pub parent: Parent,
    pub scalar: Scalar,
    /// `enum class`, which converts to no number unasked.
    pub is_scoped: bool,
    /// Reflection calls it a `uint`, as DXC does if it names no type and has no negative value.
    pub is_shown_unsigned: bool,
}

/// What is known of a type with all that it holds. A *leaf* is a scalar, an enumeration or an object.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contents {
    /// A word of bit-fields is one leaf.
    pub leaves: u32,
    pub depth: u32,
    pub has_numbers: bool,
    only_scalar: Option<Scalar>,
    pub has_objects: bool,
    pub has_arrays: bool,
    pub has_bit_fields: bool,
    pub has_long_vectors: bool,
    /// False for `void`, and for a struct that is only declared so far.
    pub is_complete: bool,
}

impl Contents {
    fn numbers(scalar: Scalar, leaves: usize) -> Self {
        Self {
            leaves: leaves as u32,
            has_numbers: true,
            only_scalar: Some(scalar),
            is_complete: true,
            ..Self::default()
        }
    }
}

pub(crate) struct Types {
    composites: Interner<Composite, Type>,
    contents: Arena<Composite, Contents>,
    pub structs: Arena<StructId, Struct>,
    pub enums: Arena<EnumId, Enum>,
    /// Whether the scalars of minimum precision have exactly 16 bits.
    pub has_16_bit_types: bool,
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Self {
            composites: Default::default(),
            contents: Default::default(),
            structs: Default::default(),
            enums: Default::default(),
            has_16_bit_types: false,
        };
        types.intern(Type::Void);
        types.intern(Type::String);
        types
    }
}

impl Index<StructId> for Types {
    type Output = Struct;

    fn index(&self, id: StructId) -> &Struct {
        &self.structs[id]
    }
}

impl Types {
    pub(crate) fn intern(&mut self, ty: Type) -> TypeId {
        let contents = match ty {
            Type::Numeric(Numeric { scalar, shape }) => return TypeId::of(scalar, shape),
            Type::Void | Type::Struct(_) => Contents::default(),
            Type::String => Contents { is_complete: true, ..Contents::default() },
            Type::Enum(id) => Contents::numbers(self.enums[id].scalar, 1),
            Type::Object(object) => {
                let depth = self.contents(object.element).depth + 1;
                Contents { leaves: 1, depth, has_objects: true, is_complete: true, ..Contents::default() }
            }
            Type::Array { element, len } => {
                let element = self.contents(element);
                let leaves = element.leaves.saturating_mul(len.unwrap_or(u32::MAX));
                Contents { leaves, depth: element.depth + 1, has_arrays: true, ..element }
            }
        };
        let composite = self.composites.intern(ty);
        if composite == self.contents.next_id() {
            self.contents.push(contents);
        }
        TypeId::new(NUMERICS + composite.index())
    }

    /// Ends the definition of a struct, whose fields are all there.
    pub(crate) fn complete(&mut self, id: StructId) {
        let mut all = Contents { depth: 1, is_complete: true, ..Contents::default() };
        for index in 0..self[id].fields.len() {
            self.structs[id].fields[index].leaves_before = all.leaves;
            let field = &self[id].fields[index];
            let part = self.contents(field.ty);
            if part.leaves > 0 {
                all.only_scalar = part.only_scalar.filter(|_| all.leaves == 0 || all.only_scalar == part.only_scalar);
            }
            all.has_arrays |= part.has_arrays;
            all.leaves = all.leaves.saturating_add(part.leaves);
            all.depth = all.depth.max(part.depth + 1);
            all.has_numbers |= part.has_numbers;
            all.has_objects |= part.has_objects;
            all.has_long_vectors |= part.has_long_vectors;
            all.has_bit_fields |= part.has_bit_fields || !field.bit_fields.is_empty();
        }
        let composite = self.composites.intern(Type::Struct(id));
        self.contents[composite] = all;
    }

    #[inline]
    pub(crate) fn get(&self, ty: TypeId) -> Type {
        ty.numeric().map_or_else(|| self.composites[Composite::new(ty.index() - NUMERICS)], Type::Numeric)
    }

    #[inline]
    pub(crate) fn contents(&self, ty: TypeId) -> Contents {
        match ty.numeric() {
            Some(Numeric { scalar, shape }) => {
                Contents { has_long_vectors: shape.is_long(), ..Contents::numbers(scalar, shape.len()) }
            }
            None => self.contents[Composite::new(ty.index() - NUMERICS)],
        }
    }

    /// With 16-bit types, a scalar of minimum precision is one of those in all but overloading.
    #[inline]
    pub(crate) fn exact(&self, scalar: Scalar) -> Scalar {
        match scalar {
            _ if !self.has_16_bit_types => scalar,
            Scalar::Min10Float | Scalar::Min16Float => Scalar::Float16,
            Scalar::Min12Int | Scalar::Min16Int => Scalar::Int16,
            Scalar::Min16Uint => Scalar::Uint16,
            _ => scalar,
        }
    }

    /// A numeric type, or the integer under an enumeration.
    #[inline]
    pub(crate) fn arithmetic(&self, ty: TypeId) -> Option<Numeric> {
        match self.get(ty) {
            Type::Numeric(numeric) => Some(numeric),
            Type::Enum(id) => Some(Numeric { scalar: self.enums[id].scalar, shape: Shape::Scalar }),
            _ => None,
        }
    }

    pub(crate) fn object(&self, ty: TypeId) -> Option<Object> {
        if let Type::Object(object) = self.get(ty) { Some(object) } else { None }
    }

    pub(crate) fn as_struct(&self, ty: TypeId) -> Option<StructId> {
        if let Type::Struct(id) = self.get(ty) { Some(id) } else { None }
    }

    /// None for all but a struct.
    pub(crate) fn fields(&self, ty: TypeId) -> &[Field] {
        self.as_struct(ty).map_or(&[], |id| &self[id].fields)
    }

    /// The type without its array dimensions.
    pub(crate) fn innermost(&self, mut ty: TypeId) -> TypeId {
        while let Type::Array { element, .. } = self.get(ty) {
            ty = element;
        }
        ty
    }

    /// Calls `visit` with the type of each leaf, and the bit-fields in it. A matrix goes row by row.
    ///
    /// The caller bounds the number of leaves.
    pub(crate) fn for_each_leaf(&self, ty: TypeId, visit: &mut impl FnMut(TypeId, &[BitField])) {
        match self.get(ty) {
            _ if self.contents(ty).leaves == 0 => {}
            Type::Numeric(Numeric { scalar, shape }) => {
                (0..shape.len()).for_each(|_| visit(TypeId::scalar(scalar), &[]))
            }
            Type::Array { element, len } => (0..len.unwrap_or(0)).for_each(|_| self.for_each_leaf(element, visit)),
            Type::Struct(id) => {
                for field in &self[id].fields {
                    match field.bit_fields.as_slice() {
                        [] => self.for_each_leaf(field.ty, visit),
                        bit_fields => visit(field.ty, bit_fields),
                    }
                }
            }
            Type::Void | Type::String | Type::Enum(_) | Type::Object(_) => visit(ty, &[]),
        }
    }

    /// The scalar of all of a type's leaves, if they are numbers of one kind.
    pub(crate) fn only_scalar(&self, ty: TypeId) -> Option<Scalar> {
        self.contents(ty).only_scalar
    }

    /// Whether a cast only drops some of the scalars, so that it can stand for the others in an assignment.
    pub(crate) fn only_shortens(&self, from: TypeId, to: TypeId) -> bool {
        match (self.get(from), self.get(to)) {
            (Type::Numeric(from), Type::Numeric(to)) if from.scalar == to.scalar => {
                let is_alike = from.shape.is_matrix() == to.shape.is_matrix() || to.shape == Shape::Scalar;
                is_alike && to.shape.rows() <= from.shape.rows() && to.shape.columns() <= from.shape.columns()
            }
            (Type::Array { element, len: Some(len) }, Type::Array { element: same, len: Some(fewer) }) => {
                element == same && fewer <= len && !self.contents(from).has_objects
            }
            (Type::Struct(_), Type::Struct(_)) => {
                let [from, to] = [from, to].map(|ty| self.contents(ty));
                from.only_scalar.is_some() && from.only_scalar == to.only_scalar && to.leaves <= from.leaves
            }
            _ => false,
        }
    }

    /// The scalar of a type that can be a texel, which has one to four of them.
    pub(crate) fn texel(&self, ty: TypeId) -> Option<Scalar> {
        self.only_scalar(ty).filter(|_| self.contents(ty).leaves <= 4)
    }

    /// Long vectors lie only in variables and in raw and structured buffers. `place` names another place for this type.
    pub(crate) fn refuse_long_vectors(&self, ty: TypeId, place: &'static str, at: Position) -> Result<()> {
        if self.contents(ty).has_long_vectors { Err(MisplacedLongVector { place }.at(at)) } else { Ok(()) }
    }

    /// The type as a message shows it.
    pub(crate) fn name(&self, ty: TypeId, symbols: &Symbols) -> String {
        let mut text = String::new();
        self.write_name(ty, symbols, &mut text);
        text
    }

    fn write_name(&self, ty: TypeId, symbols: &Symbols, text: &mut String) {
        /// Template arguments share their parts, so a name can be exponentially long.
        const LONGEST: usize = 120;
        let named = |name: Option<Symbol>| name.map_or("(unnamed)", |name| symbols.text(name));
        match self.get(ty) {
            _ if text.len() > LONGEST => text.push('…'),
            Type::Void => text.push_str("void"),
            Type::String => text.push_str("string"),
            Type::Numeric(numeric) => _ = write!(text, "{numeric}"),
            Type::Enum(id) => text.push_str(named(self.enums[id].name)),
            Type::Array { .. } => {
                self.write_name(self.innermost(ty), symbols, text);
                let mut rest = ty;
                while let Type::Array { element, len } = self.get(rest) {
                    _ = write!(text, "[{}]", len.map_or(String::new(), |len| len.to_string()));
                    rest = element;
                }
            }
            Type::Struct(id) => {
                text.push_str(named(self[id].name));
                self.write_arguments(&self[id].arguments, symbols, text);
            }
            Type::Object(object) => {
                _ = write!(text, "{}{}", object.access.prefix(), object.kind.name());
                self.write_arguments(&self.arguments(ty), symbols, text);
            }
        }
    }

    fn write_arguments(&self, arguments: &[TemplateArgument], symbols: &Symbols, text: &mut String) {
        for (index, &argument) in arguments.iter().enumerate() {
            text.push_str(if index == 0 { "<" } else { ", " });
            match argument {
                TemplateArgument::Type(ty) => self.write_name(ty, symbols, text),
                TemplateArgument::Value(value) => _ = write!(text, "{value}"),
            }
        }
        if !arguments.is_empty() {
            text.push('>');
        }
    }

    /// The template arguments that spell the type, as `float` and 3 spell `vector<float, 3>`.
    pub(crate) fn arguments(&self, ty: TypeId) -> Vec<TemplateArgument> {
        use TemplateArgument::{Type as Of, Value};
        match self.get(ty) {
            Type::Numeric(Numeric { scalar, shape: Shape::Vector(len) }) => {
                vec![Of(TypeId::scalar(scalar)), Value(len.into())]
            }
            Type::Numeric(Numeric { scalar, shape: Shape::Matrix(rows, columns) }) => {
                vec![Of(TypeId::scalar(scalar)), Value(rows.into()), Value(columns.into())]
            }
            Type::Struct(id) => self[id].arguments.clone(),
            Type::Object(Object { kind, element, number, .. }) => match kind.takes() {
                Takes::Nothing => Vec::new(),
                Takes::Number => vec![Value(number.into())],
                _ if kind.takes() == Takes::DataAndNumber || kind.is_multisampled() => {
                    vec![Of(element), Value(number.into())]
                }
                _ => vec![Of(element)],
            },
            _ => Vec::new(),
        }
    }
}
