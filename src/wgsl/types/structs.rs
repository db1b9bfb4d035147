//! Structs and their layout, the predeclared ones too.

use super::{Properties, Scalar, Traits, Type, TypeId, Types, checked_size};
use crate::diagnostic::{Result, Span};
use crate::wgsl::builtin::Port;

pub(in crate::wgsl) struct Struct<'t> {
    pub name: &'t str,
    pub members: Vec<Member<'t>>,
    pub predeclared: Option<Predeclared>,
}

#[derive(Clone)]
pub(in crate::wgsl) struct Member<'t> {
    pub name: &'t str,
    pub span: Span,
    pub ty: TypeId,
    /// From `@align`.
    pub align: Option<u32>,
    /// From `@size`.
    pub size: Option<u32>,
    pub port: Option<Port>,
    /// In bytes. [`Types::add_struct`] fills it in.
    pub offset: u32,
    /// How many scalars come before it. [`Types::add_struct`] fills it in.
    pub first: u32,
}

impl<'t> Member<'t> {
    pub fn new(name: &'t str, span: Span, ty: TypeId) -> Self {
        Self { name, span, ty, align: None, size: None, port: None, offset: 0, first: 0 }
    }
}

/// The structs that built-in functions take and return.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::wgsl) enum Predeclared {
    /// For an argument of this type.
    Frexp(TypeId),
    Modf(TypeId),
    CompareExchange(Scalar),
    RayDesc,
    RayIntersection,
}

const RAY_DESC: &[(&str, TypeId)] = &[
    ("flags", TypeId::U32),
    ("cull_mask", TypeId::U32),
    ("tmin", TypeId::F32),
    ("tmax", TypeId::F32),
    ("origin", Scalar::F32.vector(3)),
    ("dir", Scalar::F32.vector(3)),
];

const RAY_INTERSECTION: &[(&str, TypeId)] = &[
    ("kind", TypeId::U32),
    ("t", TypeId::F32),
    ("instance_custom_data", TypeId::U32),
    ("instance_index", TypeId::U32),
    ("sbt_record_offset", TypeId::U32),
    ("geometry_index", TypeId::U32),
    ("primitive_index", TypeId::U32),
    ("barycentrics", Scalar::F32.vector(2)),
    ("front_face", TypeId::BOOL),
    ("object_to_world", Scalar::F32.matrix(4, 3)),
    ("world_to_object", Scalar::F32.matrix(4, 3)),
];

impl<'t> Types<'t> {
    pub fn as_struct(&self, id: TypeId) -> Option<&Struct<'t>> {
        if let Type::Struct(index) = self.get(id) { Some(&self.structs[index as usize]) } else { None }
    }

    /// None, if it is no struct.
    pub fn members(&self, id: TypeId) -> &[Member<'t>] {
        self.as_struct(id).map_or(&[], |found| &found.members)
    }

    pub fn member_index(&self, id: TypeId, name: &'t str) -> Option<u32> {
        self.members.get(&(id, name)).copied()
    }

    /// Lays the members out, each at the next multiple of its alignment.
    pub fn add_struct(&mut self, mut new: Struct<'t>, span: Span) -> Result<TypeId> {
        let mut whole = Properties { traits: Traits::all(), ..Properties::OPAQUE };
        let mut end = 0u64;
        for member in &mut new.members {
            let part = self.properties(member.ty);
            let align = member.align.unwrap_or(part.align);
            let offset = end.next_multiple_of(align.into());
            member.offset = checked_size(offset, member.span)?;
            member.first = whole.scalars;
            end = offset + u64::from(member.size.unwrap_or(part.bytes));
            whole.traits &= part.traits;
            whole.align = whole.align.max(align);
            whole.scalars = whole.scalars.saturating_add(part.scalars);
            whole.depth = whole.depth.max(self.deeper(part.depth, member.span)?);
        }
        whole.bytes = checked_size(end.next_multiple_of(whole.align.into()), span)?;
        let id = self.add(Type::Struct(self.structs.len() as u32), whole);
        self.members.reserve(new.members.len());
        for (index, member) in (0..).zip(&new.members) {
            if let Some(earlier) = self.members.insert((id, member.name), index) {
                let error = fault!(WgslName, member.span, "`{}` has two members named `{}`", new.name, member.name);
                return Err(error.with_label(new.members[earlier as usize].span, "the first is here"));
            }
        }
        self.structs.push(new);
        Ok(id)
    }

    pub fn predeclared(&mut self, which: Predeclared) -> Result<TypeId> {
        if let Some(&id) = self.predeclared.get(&which) {
            return Ok(id);
        }
        let (name, members): (_, &[_]) = match which {
            Predeclared::Frexp(of) => ("__frexp_result", &[("fract", of), ("exp", of.exponent())]),
            Predeclared::Modf(of) => ("__modf_result", &[("fract", of), ("whole", of)]),
            Predeclared::CompareExchange(scalar) => {
                ("__atomic_compare_exchange_result", &[("old_value", scalar.ty()), ("exchanged", TypeId::BOOL)])
            }
            Predeclared::RayDesc => ("RayDesc", RAY_DESC),
            Predeclared::RayIntersection => ("RayIntersection", RAY_INTERSECTION),
        };
        let members = members.iter().map(|&(name, ty)| Member::new(name, Span::default(), ty)).collect();
        let id = self.add_struct(Struct { name, members, predeclared: Some(which) }, Span::default())?;
        self.predeclared.insert(which, id);
        Ok(id)
    }
}

impl TypeId {
    /// The type of the exponents of these floats, for `frexp` and `ldexp`.
    pub(in crate::wgsl) fn exponent(self) -> Self {
        self.numbers().map_or(self, |floats| {
            floats.of(if floats.scalar.is_abstract() { Scalar::AbstractInt } else { Scalar::I32 })
        })
    }
}
