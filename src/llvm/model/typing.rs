//! The result types that follow from an instruction's operands, and the bound on how types nest.

use super::{ConstKind, Module, StructBody, Type, TypeId, Value};
use crate::arena::Arena;
use crate::diagnostic::table::TypeContainsItself;
use crate::diagnostic::{Limits, Result};

impl Module {
    pub(crate) fn vector_len(&self, ty: TypeId) -> Option<u32> {
        if let Type::Vector { len, .. } = self[ty] { Some(len) } else { None }
    }

    /// A vector of `element` as long as `shape`, or `element` itself if `shape` is no vector.
    pub(crate) fn shaped_like(&mut self, shape: TypeId, element: TypeId) -> TypeId {
        self.vector_len(shape).map_or(element, |len| self.types.intern(Type::Vector { element, len }))
    }

    pub(crate) fn cmpxchg_type(&mut self, value: TypeId) -> TypeId {
        let fields = self.types.lists.intern(&[value, TypeId::I1]);
        self.types.intern(Type::Struct(StructBody { fields, packed: false }))
    }

    /// What the indices of `extractvalue` or `insertvalue` select.
    pub(crate) fn extracted_type(&self, aggregate: TypeId, indices: &[u32]) -> Option<TypeId> {
        let step = |ty, &index: &u32| match self[ty] {
            Type::Array { element, len } => (u64::from(index) < len).then_some(element),
            _ => self.types.fields(ty)?.get(index as usize).copied(),
        };
        indices.iter().try_fold(aggregate, step).filter(|_| !indices.is_empty())
    }

    /// What the indices of `getelementptr` select. The first only steps over the source type.
    pub(crate) fn gep_target(&self, source: TypeId, indices: &[Value]) -> Option<TypeId> {
        indices.iter().skip(1).try_fold(source, |ty, &index| match self[ty] {
            Type::Array { element, .. } | Type::Vector { element, .. } => Some(element),
            _ => self.types.member(ty, self.field_number(index)?),
        })
    }

    /// A constant `i32`, or a vector of equal ones.
    fn field_number(&self, index: Value) -> Option<u64> {
        let Value::Const(constant) = index else { return None };
        match self[constant].kind {
            _ if self.types.scalar(self[constant].ty) != TypeId::I32 => None,
            ConstKind::Int(number) => Some(number),
            ConstKind::Zero => Some(0),
            ConstKind::Aggregate(list) => {
                let (&first, rest) = self[list].split_first()?;
                self.constant_int(first.into()).filter(|_| rest.iter().all(|&other| other == first))
            }
            _ => None,
        }
    }

    /// The type of a `getelementptr`, if its base is a pointer and its indices select something.
    pub(crate) fn gep_type(
        &mut self,
        source: TypeId,
        base: TypeId,
        indices: &[Value],
        index_types: &[TypeId],
    ) -> Option<TypeId> {
        let target = self.gep_target(source, indices)?;
        let pointer = match self[self.types.scalar(base)] {
            Type::Pointer { pointee: None, .. } => self.types.scalar(base),
            Type::Pointer { space, .. } => self.types.pointer_to(target, space),
            _ => return None,
        };
        let shape = index_types.iter().copied().find(|&ty| self.vector_len(ty).is_some()).unwrap_or(base);
        Some(self.shaped_like(shape, pointer))
    }

    /// The types that a type names directly, in order: perhaps one, then a list.
    #[inline(always)]
    pub(crate) fn type_parts(&self, ty: TypeId) -> (Option<TypeId>, &[TypeId]) {
        match self[ty] {
            Type::Pointer { pointee, .. } => (pointee, &[]),
            Type::Vector { element, .. } | Type::Array { element, .. } => (Some(element), &[]),
            Type::Function { result, params, .. } => (Some(result), &self[params]),
            Type::Target { types, .. } => (None, &self[types]),
            _ => (None, self.types.fields(ty).unwrap_or_default()),
        }
    }

    /// Checks that no type contains itself but through a pointer to a named struct, and that none nests too deep.
    pub(crate) fn check_type_nesting(&self, limits: &Limits) -> Result<()> {
        let types = self.types.interned.arena();
        let mut nesting = Nesting { module: self, limits, heights: Arena::filled(types.len(), Height::Unknown) };
        types.ids().try_for_each(|ty| nesting.height(ty, 0).map(drop))
    }
}

#[derive(Clone, Copy)]
enum Height {
    Unknown,
    BeingMeasured,
    Known(u32),
}

struct Nesting<'a> {
    module: &'a Module,
    limits: &'a Limits,
    heights: Arena<TypeId, Height>,
}

impl Nesting<'_> {
    #[inline]
    fn height(&mut self, ty: TypeId, depth: u32) -> Result<u32> {
        if ty.is_common() { Ok(0) } else { self.height_of_parts(ty, depth) }
    }

    #[inline(never)]
    fn height_of_parts(&mut self, ty: TypeId, depth: u32) -> Result<u32> {
        let module = self.module;
        match self.heights[ty] {
            Height::Known(height) => return Ok(height),
            Height::BeingMeasured => return Err(TypeContainsItself { name: module.type_name(ty) }.into()),
            Height::Unknown => self.limits.check_nesting(depth.into())?,
        }
        self.heights[ty] = Height::BeingMeasured;
        let (first, rest) = module.type_parts(ty);
        let is_pointer = matches!(module[ty], Type::Pointer { .. });
        let first = first.filter(|&part| !(is_pointer && matches!(module[part], Type::Named(_))));
        let mut height = 0;
        for &part in first.iter().chain(rest) {
            height = height.max(self.height(part, depth + 1)? + 1);
        }
        self.limits.check_nesting(height.into())?;
        self.heights[ty] = Height::Known(height);
        Ok(height)
    }
}
