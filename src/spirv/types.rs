//! Types. Each names only those before it, so none contains itself.

use smallvec::SmallVec;

use super::grammar::{Dim, ImageFormat, StorageClass};
use super::{Decorations, Id, Instruction, Module, Opcode, malformed};
use crate::arena::{List, ids};
use crate::diagnostic::Result;

ids! {
    TypeId;
}

impl TypeId {
    /// Also the type of an instruction without a result.
    pub(crate) const VOID: Self = Self::new(0);
}

#[derive(Clone, Copy)]
pub(crate) enum Type {
    Void,
    Bool,
    Int {
        bits: u32,
        is_signed: bool,
    },
    Float {
        bits: u32,
    },
    Vector {
        element: TypeId,
        len: u32,
    },
    Matrix {
        column: TypeId,
        len: u32,
    },
    /// Without a length, it is known only at run time.
    Array {
        element: TypeId,
        length: Option<Id>,
    },
    Struct(List<TypeId>),
    Pointer {
        class: StorageClass,
        pointee: TypeId,
    },
    Image(Image),
    Sampler,
    SampledImage(Image),
    AccelerationStructure,
    RayQuery,
    /// That of a function, or one that only some extension has.
    Other,
}

#[derive(Clone, Copy)]
pub(crate) struct Image {
    /// The scalar type of a channel.
    pub channel: TypeId,
    pub dim: Dim,
    pub is_arrayed: bool,
    pub is_multisampled: bool,
    /// Whether it is used without a sampler.
    pub is_storage: bool,
    pub format: ImageFormat,
}

impl Module {
    #[inline]
    pub(super) fn as_type(&self, id: Id) -> Option<TypeId> {
        let definition = self.definition(id);
        definition.op.is_type().then(|| TypeId::new(definition.index as usize))
    }

    /// The members of a struct; none for any other type.
    pub(crate) fn fields(&self, ty: TypeId) -> &[TypeId] {
        if let Type::Struct(fields) = self[ty] { &self.fields[fields] } else { &[] }
    }

    pub(crate) fn type_name(&self, ty: TypeId) -> String {
        self.name(self.types[ty].0)
    }

    pub(crate) fn type_decorations(&self, ty: TypeId) -> &Decorations {
        self.decorations(self.types[ty].0)
    }

    /// The type of a member, an element, a column or a component.
    #[inline]
    pub(crate) fn part(&self, ty: TypeId, index: u32) -> Option<TypeId> {
        match self[ty] {
            Type::Vector { element, .. } | Type::Array { element, .. } | Type::Matrix { column: element, .. } => {
                Some(element)
            }
            Type::Struct(fields) => self.fields[fields].get(index as usize).copied(),
            _ => None,
        }
    }

    /// What is left of a type without the arrays around it.
    pub(crate) fn innermost(&self, mut ty: TypeId) -> TypeId {
        while let Type::Array { element, .. } = self[ty] {
            ty = element;
        }
        ty
    }

    /// Reads the operands of a type's instruction, after its id.
    pub(super) fn parse_type(&mut self, inst: &Instruction) -> Result<Type> {
        let part = |position| self.known_type(inst.word(position)?);
        Ok(match (inst.op, inst.operands) {
            (Opcode::TypeVoid, _) => Type::Void,
            (Opcode::TypeBool, _) => Type::Bool,
            (Opcode::TypeInt, &[bits @ (8 | 16 | 32 | 64), sign]) => Type::Int { bits, is_signed: sign != 0 },
            (Opcode::TypeFloat, &[bits @ (16 | 32 | 64)]) => Type::Float { bits },
            (Opcode::TypeVector, &[_, len @ 2..=4]) if self.is_scalar(part(0)?) => {
                Type::Vector { element: part(0)?, len }
            }
            (Opcode::TypeMatrix, &[_, len @ 2..=4]) if matches!(self[part(0)?], Type::Vector { .. }) => {
                Type::Matrix { column: part(0)?, len }
            }
            (Opcode::TypeArray, &[_, length]) if self.definition(length).op.is_constant() => {
                Type::Array { element: part(0)?, length: Some(length) }
            }
            (Opcode::TypeRuntimeArray, _) => Type::Array { element: part(0)?, length: None },
            (Opcode::TypeStruct, ids) => {
                let fields = ids.iter().map(|&id| self.known_type(id)).collect::<Result<SmallVec<[_; 16]>>>()?;
                Type::Struct(self.fields.add(fields))
            }
            (Opcode::TypePointer, _) => {
                Type::Pointer { class: inst.code(0, StorageClass::from_u32)?, pointee: part(1)? }
            }
            (Opcode::TypeImage, &[_, _, _, arrayed, multisampled, sampled, _, ..]) => Type::Image(Image {
                channel: part(0)?,
                dim: inst.code(1, Dim::from_u32)?,
                is_arrayed: arrayed != 0,
                is_multisampled: multisampled != 0,
                is_storage: sampled == 2,
                format: inst.code(6, ImageFormat::from_u32)?,
            }),
            (Opcode::TypeSampledImage, _) => match self[part(0)?] {
                Type::Image(image) => Type::SampledImage(image),
                _ => return Err(malformed("a sampled image is not made of an image")),
            },
            (Opcode::TypeSampler, _) => Type::Sampler,
            (Opcode::TypeAccelerationStructureKHR, _) => Type::AccelerationStructure,
            (Opcode::TypeRayQueryKHR, _) => Type::RayQuery,
            // Such as wider vectors and other encodings of floats. Their capabilities say best what they are.
            _ => Type::Other,
        })
    }

    fn is_scalar(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Bool | Type::Int { .. } | Type::Float { .. })
    }

    fn known_type(&self, id: Id) -> Result<TypeId> {
        self.as_type(id).ok_or_else(|| malformed(format_args!("%{id} is no type, or is declared after its use")))
    }
}
