//! Spells host types as the structs and plain arrays that C and Rust have, with every byte of padding as a field.
//!
//! ```text
//! cbuffer Look {               struct Look {
//!     float3 rays[2];              float rays[2][4];         an element is widened to its stride
//!     float weights[3];            float weights[2][4];      unless a later member lies in the
//!     float2 shift;                float weights_last;       padding of the last one
//! }                                float shift[2]; uint8_t _padding76[4];
//! ```
//!
//! Likewise a struct loses the padding at its end where a later member lies in that, and is then a second struct.

use hashbrown::HashMap;

use crate::arena::{Interner, ids};
use crate::shader::{HostArray, HostMember, HostScalar, HostStruct, HostType, HostTypeId, HostTypes, NumberKind};

ids! {
    StructId;
}

const BYTE: HostScalar = HostScalar { kind: NumberKind::Unsigned, bytes: 1 };

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Base {
    Scalar(HostScalar),
    Struct(StructId),
}

/// A type of C or Rust.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Spelling {
    pub base: Base,
    /// Of the arrays around it, from the outside in.
    pub lengths: Vec<u32>,
    pub size: u32,
}

impl Spelling {
    fn bytes(size: u32) -> Self {
        Self { base: Base::Scalar(BYTE), lengths: vec![size], size }
    }

    fn repeated(mut self, count: u32) -> Self {
        self.lengths.insert(0, count);
        Self { size: self.size.saturating_mul(count), ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Member,
    /// The first element of an array that runs to the end of the buffer.
    Unbounded,
    /// The last element of the array before it.
    Last,
    Padding,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Field {
    pub name: String,
    pub offset: u32,
    pub ty: Spelling,
    pub role: Role,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Struct {
    pub name: String,
    /// They cover all of its bytes.
    pub fields: Vec<Field>,
    pub size: u32,
    pub align: u32,
    /// Whether `align` is less than its fields would make it.
    pub is_packed: bool,
}

pub(super) struct Speller<'a> {
    types: &'a HostTypes,
    /// Each comes after those that it holds.
    pub structs: Interner<StructId, Struct>,
    /// By the size that it was given.
    known: HashMap<(HostTypeId, u32), StructId>,
}

impl<'a> Speller<'a> {
    pub(super) fn new(types: &'a HostTypes) -> Self {
        Self { types, structs: Interner::default(), known: HashMap::new() }
    }

    /// The struct of a buffer, or of its elements. `name` serves where the source has none. A buffer of variables has a
    /// `size`, and gets a struct whatever it holds.
    pub(super) fn buffer(&mut self, ty: HostTypeId, name: &str, size: Option<u32>) -> Option<StructId> {
        match (&self.types[ty], size) {
            _ if self.types.extent(ty) == 0 => None,
            (HostType::Struct(whole), _) => {
                let name = if whole.name.is_empty() { name } else { &whole.name };
                Some(self.structure(name, &whole.members, size.unwrap_or(whole.size)))
            }
            (_, Some(size)) => Some(self.wrapped(name, name, ty, size)),
            (&HostType::Array(array), None) => match self.widened(array.element, array.stride).base {
                Base::Struct(id) => Some(id),
                Base::Scalar(_) => None,
            },
            (HostType::Scalar(_), None) => None,
        }
    }

    fn wrapped(&mut self, name: &str, member: &str, ty: HostTypeId, size: u32) -> StructId {
        self.structure(name, &[HostMember { name: member.to_owned(), offset: 0, ty }], size)
    }

    /// A type of exactly `size` bytes that starts with a `ty`.
    fn widened(&mut self, ty: HostTypeId, size: u32) -> Spelling {
        let of_struct = |id| Spelling { base: Base::Struct(id), lengths: Vec::new(), size };
        match self.types[ty] {
            // Elements that overlap have no other spelling.
            _ if size < self.types.extent(ty) => Spelling::bytes(size.max(1)),
            HostType::Scalar(scalar) if size.is_multiple_of(scalar.bytes) => {
                let one = Spelling { base: Base::Scalar(scalar), lengths: Vec::new(), size: scalar.bytes };
                if size == scalar.bytes { one } else { one.repeated(size / scalar.bytes) }
            }
            HostType::Array(HostArray { element, stride, .. })
                if size.is_multiple_of(stride) && size >= self.types.size(ty) =>
            {
                self.widened(element, stride).repeated(size / stride)
            }
            HostType::Struct(HostStruct { ref name, ref members, .. }) => {
                let known = self.known.get(&(ty, size)).copied();
                let id = known.unwrap_or_else(|| self.structure(name, members, size));
                self.known.insert((ty, size), id);
                of_struct(id)
            }
            _ => of_struct(self.wrapped("Padded", "value", ty, size)),
        }
    }

    fn structure(&mut self, name: &str, members: &[HostMember], size: u32) -> StructId {
        let mut fields = Vec::new();
        let ends = members.iter().skip(1).map(|next| next.offset).chain([size]);
        for (member, end) in members.iter().zip(ends) {
            pad(&mut fields, member.offset);
            let name = if member.name.is_empty() { format!("member{}", member.offset) } else { member.name.clone() };
            self.add(&mut fields, HostMember { name, ..*member }, end.saturating_sub(member.offset), Role::Member);
        }
        pad(&mut fields, size);
        let align_of = |field: &Field| match field.ty.base {
            Base::Scalar(scalar) => scalar.bytes,
            Base::Struct(id) => self.structs[id].align,
        };
        let natural = fields.iter().map(align_of).max().unwrap_or(1);
        let misplaced = fields.iter().filter(|field| !field.offset.is_multiple_of(align_of(field)));
        let bits = misplaced.fold(natural | size, |bits, field| bits | field.offset);
        let align = 1 << bits.trailing_zeros();
        self.structs.intern(Struct { name: name.to_owned(), fields, size, align, is_packed: align < natural })
    }

    /// Adds the fields of one member, which has `room` bytes before the next one.
    fn add(&mut self, fields: &mut Vec<Field>, HostMember { name, offset, ty }: HostMember, room: u32, role: Role) {
        let size = self.types.size(ty);
        match self.types[ty] {
            // It overlaps the next member, and is left as padding.
            _ if room < self.types.extent(ty) => {}
            HostType::Array(HostArray { element, len, stride, .. }) if room < size => {
                let others = len.unwrap_or(1) - 1;
                let mut last = HostMember { name: name.clone(), offset: offset + others * stride, ty: element };
                if others > 0 {
                    last.name += "_last";
                    fields.push(Field { name, offset, ty: self.widened(element, stride).repeated(others), role });
                }
                self.add(fields, last, room - others * stride, if others > 0 { Role::Last } else { role });
            }
            ref other => {
                let role =
                    if matches!(other, HostType::Array(HostArray { len: None, .. })) { Role::Unbounded } else { role };
                fields.push(Field { name, offset, ty: self.widened(ty, size.min(room)), role });
            }
        }
    }
}

fn pad(fields: &mut Vec<Field>, up_to: u32) {
    let offset = fields.last().map_or(0, |last| last.offset.saturating_add(last.ty.size));
    if offset < up_to {
        fields.push(Field {
            name: format!("_padding{offset}"),
            offset,
            ty: Spelling::bytes(up_to - offset),
            role: Role::Padding,
        });
    }
}
