//! WGSL's types: what each may be used for, its layout, and its counterpart in naga's IR.
//!
//! Equal types have one id. naga's types cannot serve here: they have no abstract structs, and do not tell
//! `array<f32, SIZE>` from an array of as many elements.

mod lower;
mod name;
mod scalar;
mod structs;

use bitflags::bitflags;
use hashbrown::HashMap;
use naga::{AddressSpace, CooperativeRole, CooperativeSize, Handle, ImageClass, ImageDimension, UniqueArena};
pub(super) use name::space_name;
pub(super) use scalar::{Numbers, Scalar, vector_size};
pub(super) use structs::{Member, Predeclared, Struct};

use crate::diagnostic::{Limits, Result, Span};

/// naga's own bound, which keeps offsets within an `i32`.
const MOST_BYTES: u64 = i32::MAX as u64;

/// A value of more scalars than this is kept in memory and copied by loops.
const LARGE: u32 = 2048;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct TypeId(u32);

impl TypeId {
    pub(super) const BOOL: Self = Scalar::Bool.ty();
    pub(super) const I32: Self = Scalar::I32.ty();
    pub(super) const U32: Self = Scalar::U32.ty();
    pub(super) const F32: Self = Scalar::F32.ty();
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Type {
    Numbers(Numbers),
    Atomic(Scalar),
    Array {
        element: TypeId,
        count: Count,
    },
    /// By its position among the structs.
    Struct(u32),
    Pointer {
        space: AddressSpace,
        to: TypeId,
    },
    /// Bytes without a type. It counts them.
    Buffer(Count),
    Texture(Texture),
    Sampler {
        comparison: bool,
    },
    BindingArray {
        element: TypeId,
        count: Count,
    },
    AccelerationStructure {
        vertex_return: bool,
    },
    RayQuery {
        vertex_return: bool,
    },
    HitObject,
    CooperativeMatrix {
        size: CooperativeSize,
        scalar: Scalar,
        role: CooperativeRole,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Texture {
    pub dim: ImageDimension,
    pub arrayed: bool,
    pub class: ImageClass,
}

/// How many elements an array has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Count {
    Fixed(u32),
    /// Such arrays are the same type only if they have the same `source`: one override, or one expression in the text.
    /// `len` is `None` if an override lacks its value.
    Overridden {
        source: Span,
        len: Option<u32>,
    },
    Runtime,
}

impl Count {
    pub(super) fn known_len(self) -> Option<u32> {
        match self {
            Self::Fixed(len) => Some(len),
            Self::Overridden { len, .. } => len,
            Self::Runtime => None,
        }
    }
}

bitflags! {
    /// What holds of a type, and so of all its parts.
    #[derive(Clone, Copy)]
    pub(super) struct Traits: u8 {
        /// Numbers, atomics, and arrays and structs of them.
        const PLAIN = 1;
        /// There are values of it.
        const CONSTRUCTIBLE = 2;
        const HOST_SHAREABLE = 4;
        /// It holds no runtime-sized array.
        const SIZED = 8;
        const WITHOUT_OVERRIDES = 16;
        const CONCRETE = 32;
        const WITHOUT_ATOMICS = 64;
        /// A view of a `buffer` may have it.
        const VIEWABLE = Self::HOST_SHAREABLE.bits() | Self::WITHOUT_OVERRIDES.bits() | Self::WITHOUT_ATOMICS.bits();
    }
}

#[derive(Clone, Copy)]
pub(super) struct Properties {
    pub traits: Traits,
    pub bytes: u32,
    pub align: u32,
    /// It saturates.
    pub scalars: u32,
    depth: u32,
}

impl Properties {
    const OPAQUE: Self = Self { traits: Traits::CONCRETE, bytes: 0, align: 1, scalars: 0, depth: 0 };

    fn of_numbers(numbers: Numbers) -> Self {
        let mut traits = Traits::all();
        traits.set(Traits::HOST_SHAREABLE, numbers.scalar != Scalar::Bool);
        traits.set(Traits::CONCRETE, !numbers.scalar.is_abstract());
        Self { traits, bytes: numbers.bytes(), align: numbers.align(), scalars: numbers.count() as u32, depth: 0 }
    }

    fn stride(self) -> u32 {
        self.bytes.next_multiple_of(self.align)
    }
}

struct Entry {
    ty: Type,
    properties: Properties,
    lowered: Option<Handle<naga::Type>>,
}

pub(super) struct Types<'t> {
    limits: Limits,
    entries: Vec<Entry>,
    ids: HashMap<Type, TypeId>,
    structs: Vec<Struct<'t>>,
    members: HashMap<(TypeId, &'t str), u32>,
    predeclared: HashMap<Predeclared, TypeId>,
    lowered_numbers: [Option<Handle<naga::Type>>; TypeId::NUMBERS as usize],
    /// The types that the IR names.
    pub lowered: UniqueArena<naga::Type>,
}

impl Types<'_> {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            entries: Vec::with_capacity(32),
            ids: HashMap::with_capacity(28),
            structs: Vec::new(),
            members: HashMap::new(),
            predeclared: HashMap::new(),
            lowered_numbers: [None; _],
            lowered: UniqueArena::new(),
        }
    }

    fn entry(&self, id: TypeId) -> &Entry {
        &self.entries[(id.0 - TypeId::NUMBERS) as usize]
    }

    #[inline]
    pub fn get(&self, id: TypeId) -> Type {
        id.numbers().map_or_else(|| self.entry(id).ty, Type::Numbers)
    }

    #[inline]
    pub fn properties(&self, id: TypeId) -> Properties {
        id.numbers().map_or_else(|| self.entry(id).properties, Properties::of_numbers)
    }

    #[inline]
    pub fn is(&self, id: TypeId, traits: Traits) -> bool {
        self.properties(id).traits.contains(traits)
    }

    #[inline]
    pub fn is_large(&self, id: TypeId) -> bool {
        id.0 >= TypeId::NUMBERS && self.entry(id).properties.scalars > LARGE
    }

    fn add(&mut self, ty: Type, properties: Properties) -> TypeId {
        *self.ids.entry(ty).or_insert_with(|| {
            self.entries.push(Entry { ty, properties, lowered: None });
            TypeId(TypeId::NUMBERS + self.entries.len() as u32 - 1)
        })
    }

    /// Any type but numbers, arrays and structs.
    pub fn simple(&mut self, ty: Type) -> TypeId {
        let properties = match ty {
            Type::Atomic(scalar) => Properties {
                traits: Traits::all() - Traits::CONSTRUCTIBLE - Traits::WITHOUT_ATOMICS,
                ..self.properties(scalar.ty())
            },
            Type::CooperativeMatrix { scalar, .. } => {
                Properties { traits: Traits::all() - Traits::HOST_SHAREABLE, ..self.properties(scalar.ty()) }
            }
            _ => Properties::OPAQUE,
        };
        self.add(ty, properties)
    }

    #[inline]
    pub fn pointer(&mut self, space: AddressSpace, to: TypeId) -> TypeId {
        self.add(Type::Pointer { space, to }, Properties::OPAQUE)
    }

    pub fn array(&mut self, element: TypeId, count: Count, span: Span) -> Result<TypeId> {
        let part = self.properties(element);
        if !part.traits.contains(Traits::PLAIN | Traits::SIZED | Traits::WITHOUT_OVERRIDES) {
            return Err(fault!(WgslType, span, "`{}` cannot be the element of an array", self.name(element)));
        }
        let (len, lost) = match count {
            Count::Fixed(len) => (len, Traits::empty()),
            Count::Overridden { len, .. } => (len.unwrap_or(1), Traits::CONSTRUCTIBLE | Traits::WITHOUT_OVERRIDES),
            Count::Runtime => (1, Traits::CONSTRUCTIBLE | Traits::SIZED),
        };
        let properties = Properties {
            traits: part.traits - lost,
            bytes: checked_size(u64::from(part.stride()) * u64::from(len), span)?,
            align: part.align,
            scalars: part.scalars.saturating_mul(len),
            depth: self.deeper(part.depth, span)?,
        };
        Ok(self.add(Type::Array { element, count }, properties))
    }

    fn deeper(&self, depth: u32, span: Span) -> Result<u32> {
        self.limits.check_nesting(u64::from(depth) + 1).map_err(|error| error.or_at(span))?;
        Ok(depth + 1)
    }

    /// Whether a value of `from` converts without being asked to.
    #[inline]
    pub fn converts(&self, from: TypeId, to: TypeId) -> bool {
        from == to || self.converts_abstract(from, to)
    }

    fn converts_abstract(&self, from: TypeId, to: TypeId) -> bool {
        match (self.get(from), self.get(to)) {
            (Type::Numbers(from), Type::Numbers(wanted)) => {
                from.of(wanted.scalar) == to && from.scalar.converts_to(wanted.scalar)
            }
            (Type::Array { element: from, count }, Type::Array { element: to, count: wanted }) => {
                count == wanted && self.converts(from, to)
            }
            (Type::Struct(from), Type::Struct(to)) => {
                match [from, to].map(|index| self.structs[index as usize].predeclared) {
                    [Some(Predeclared::Frexp(from)), Some(Predeclared::Frexp(to))]
                    | [Some(Predeclared::Modf(from)), Some(Predeclared::Modf(to))] => self.converts(from, to),
                    _ => false,
                }
            }
            _ => false,
        }
    }

    /// The one of the two to which both convert.
    pub fn common(&self, one: TypeId, other: TypeId) -> Option<TypeId> {
        if self.converts(one, other) { Some(other) } else { self.converts(other, one).then_some(one) }
    }

    /// What a value becomes where nothing asks for another type.
    pub fn concrete(&mut self, id: TypeId, span: Span) -> Result<TypeId> {
        match self.get(id) {
            Type::Numbers(numbers) => Ok(numbers.of(numbers.scalar.concrete())),
            _ if self.is(id, Traits::CONCRETE) => Ok(id),
            Type::Array { element, count } => {
                let element = self.concrete(element, span)?;
                self.array(element, count, span)
            }
            _ => match self.as_struct(id).and_then(|found| found.predeclared) {
                Some(Predeclared::Frexp(of)) => {
                    self.concrete(of, span).and_then(|of| self.predeclared(Predeclared::Frexp(of)))
                }
                Some(Predeclared::Modf(of)) => {
                    self.concrete(of, span).and_then(|of| self.predeclared(Predeclared::Modf(of)))
                }
                _ => Ok(id),
            },
        }
    }

    /// Lists the types of a value's scalars.
    pub fn add_leaves(&self, id: TypeId, leaves: &mut Vec<Scalar>) {
        match self.get(id) {
            Type::Numbers(numbers) => leaves.resize(leaves.len() + numbers.count(), numbers.scalar),
            Type::Array { element, count: Count::Fixed(len) } => {
                let start = leaves.len();
                self.add_leaves(element, leaves);
                let first = start..leaves.len();
                (1..len).for_each(|_| leaves.extend_from_within(first.clone()));
            }
            Type::Struct(index) => {
                self.structs[index as usize].members.iter().for_each(|member| self.add_leaves(member.ty, leaves));
            }
            Type::CooperativeMatrix { scalar, .. } => leaves.push(scalar),
            _ => {}
        }
    }
}

fn checked_size(bytes: u64, span: Span) -> Result<u32> {
    use crate::diagnostic::table::{PastLimit, Raise};
    if bytes > MOST_BYTES {
        return Err(PastLimit { what: "bytes in one type", limit: MOST_BYTES as u32 }.at(span));
    }
    Ok(bytes as u32)
}
