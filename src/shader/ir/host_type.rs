//! The contents of buffers as the application must lay them out, with every offset and stride spelt out.
//!
//! `dxil::DataTypes` says only what reflection can, and nothing of raw buffers. This table says the same of every
//! language. A vector is an array of scalars, and a matrix an array of its rows or columns. Only a pipeline fills it.

use std::ops::Index;

use crate::arena::{Arena, Interner, ids};

ids! {
    HostTypeId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum NumberKind {
    Float,
    Signed,
    /// Booleans too.
    Unsigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HostScalar {
    pub kind: NumberKind,
    pub bytes: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HostArray {
    pub element: HostTypeId,
    /// `None` if it runs to the end of its buffer.
    pub len: Option<u32>,
    pub stride: u32,
    /// Whether it is a matrix that is stored row by row.
    pub is_row_major: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HostStruct {
    /// Empty if the source gives none, as is a member's.
    pub name: String,
    /// By offset.
    pub members: Vec<HostMember>,
    /// With the padding at its end, which another member may take.
    pub size: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HostMember {
    pub name: String,
    pub offset: u32,
    pub ty: HostTypeId,
}

/// Its parts have lower ids.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HostType {
    Scalar(HostScalar),
    Array(HostArray),
    Struct(HostStruct),
}

/// Equal types have one id.
#[derive(Debug, Default)]
pub(crate) struct HostTypes {
    types: Interner<HostTypeId, HostType>,
    extents: Arena<HostTypeId, u32>,
}

impl HostTypes {
    /// Where the type's last scalar ends. An array without a length counts one element. It stops at the largest number.
    pub(crate) fn extent(&self, ty: HostTypeId) -> u32 {
        self.extents[ty]
    }

    /// With the padding at its end.
    pub(crate) fn size(&self, ty: HostTypeId) -> u32 {
        match &self[ty] {
            HostType::Scalar(scalar) => scalar.bytes,
            HostType::Array(array) => array.len.unwrap_or(1).saturating_mul(array.stride).max(self.extent(ty)),
            HostType::Struct(whole) => whole.size,
        }
    }

    pub(crate) fn end_of(&self, member: &HostMember) -> u32 {
        member.offset.saturating_add(self.extent(member.ty))
    }

    fn add(&mut self, ty: HostType) -> HostTypeId {
        let extent = match &ty {
            HostType::Scalar(scalar) => scalar.bytes,
            HostType::Array(array) => match array.len.unwrap_or(1).checked_sub(1) {
                Some(others) if self.extent(array.element) > 0 => {
                    others.saturating_mul(array.stride).saturating_add(self.extent(array.element))
                }
                _ => 0,
            },
            HostType::Struct(whole) => whole.members.iter().map(|member| self.end_of(member)).max().unwrap_or(0),
        };
        let id = self.types.intern(ty);
        if id.index() == self.extents.len() {
            self.extents.push(extent);
        }
        id
    }

    pub(crate) fn scalar(&mut self, scalar: HostScalar) -> HostTypeId {
        self.add(HostType::Scalar(scalar))
    }

    /// A vector of one is its scalar.
    pub(crate) fn vector(&mut self, scalar: HostScalar, len: u32) -> HostTypeId {
        let element = self.scalar(scalar);
        if len == 1 { element } else { self.array(element, Some(len), scalar.bytes) }
    }

    /// A matrix of one line is that line.
    pub(crate) fn matrix(&mut self, line: HostTypeId, lines: u32, stride: u32, is_row_major: bool) -> HostTypeId {
        let array = HostArray { element: line, len: Some(lines), stride, is_row_major };
        if lines == 1 { line } else { self.add(HostType::Array(array)) }
    }

    pub(crate) fn array(&mut self, element: HostTypeId, len: Option<u32>, stride: u32) -> HostTypeId {
        self.add(HostType::Array(HostArray { element, len, stride, is_row_major: false }))
    }

    /// It is at least `size` bytes long. Members that take no room are left out.
    pub(crate) fn add_struct(&mut self, name: &str, mut members: Vec<HostMember>, size: u32) -> HostTypeId {
        members.retain(|member| self.extent(member.ty) > 0);
        members.sort_by_key(|member| member.offset);
        let size = members.iter().map(|member| self.end_of(member)).fold(size, u32::max);
        self.add(HostType::Struct(HostStruct { name: name.to_owned(), members, size }))
    }

    /// Adds all types of another table, and gives the id that each has here.
    pub(crate) fn import(&mut self, other: &Self) -> Arena<HostTypeId, HostTypeId> {
        let mut ids = Arena::<HostTypeId, _>::with_capacity(other.extents.len());
        for mut ty in other.types.arena().items().iter().cloned() {
            match &mut ty {
                HostType::Scalar(_) => {}
                HostType::Array(array) => array.element = ids[array.element],
                HostType::Struct(whole) => whole.members.iter_mut().for_each(|member| member.ty = ids[member.ty]),
            }
            ids.push(self.add(ty));
        }
        ids
    }
}

impl Index<HostTypeId> for HostTypes {
    type Output = HostType;

    fn index(&self, ty: HostTypeId) -> &HostType {
        &self.types[ty]
    }
}
