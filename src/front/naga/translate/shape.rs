//! The shapes of naga's types.
//!
//! Buffers keep naga's offsets, which the host shares. A shader's own variables are packed instead: naga gives a
//! `bool` one byte, which DXIL lacks, and pads a `vec3`, which would waste registers and group memory.
//! A task's payload is packed too, but keeps the padding that naga's HLSL puts into structs: Direct3D demands the same
//! size of the task shader and the mesh shader, and either may come from DXC.

use naga::proc::{Alignment, IndexableLength};
use naga::{AddressSpace, ArraySize, Handle, Module, Scalar, ScalarKind, StructMember, Type, TypeInner, VectorSize};

use super::{unresolved, unsupported};
use crate::diagnostic::Result;
use crate::front::common::layout::{Packer, Role, ShapeId, Shapes};
use crate::shader::Ty;

/// Whose offsets hold.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Offsets {
    Packed,
    Host,
    Payload,
}

impl Offsets {
    pub(super) fn of(space: AddressSpace) -> Self {
        match space {
            AddressSpace::Uniform | AddressSpace::Storage { .. } | AddressSpace::Immediate => Self::Host,
            AddressSpace::TaskPayload => Self::Payload,
            _ => Self::Packed,
        }
    }
}

pub(super) fn scalar_type(scalar: Scalar) -> Ty {
    match (scalar.kind, scalar.width) {
        (ScalarKind::Bool, _) => Ty::I1,
        (ScalarKind::Float, 2) => Ty::F16,
        (ScalarKind::Float, 4) => Ty::F32,
        (ScalarKind::Float, _) => Ty::F64,
        (_, 2) => Ty::I16,
        (_, 8) => Ty::I64,
        _ => Ty::I32,
    }
}

/// `None` if it is known only at run time.
pub(super) fn length(module: &Module, size: ArraySize) -> Result<Option<u32>> {
    Ok(match size.resolve(module.to_ctx()).map_err(|_| unresolved())? {
        IndexableLength::Known(len) => Some(len),
        IndexableLength::Dynamic => None,
    })
}

pub(super) struct TypeShapes<'a> {
    module: &'a Module,
    /// For each of the [`Offsets`], by type.
    known: [Vec<ShapeId>; 3],
    /// Scalars and vectors, which expressions may have without a type of the module.
    numbers: Vec<(Ty, Option<VectorSize>, ShapeId)>,
}

impl<'a> TypeShapes<'a> {
    /// naga lists each type after those that it holds.
    pub(super) fn new(module: &'a Module, shapes: &mut Shapes) -> Self {
        let has_payload = module.global_variables.iter().any(|(_, global)| global.space == AddressSpace::TaskPayload)
            || module.types.iter().any(|(_, ty)| ty.inner.pointer_space() == Some(AddressSpace::TaskPayload));
        let mut this = Self { module, known: Default::default(), numbers: Vec::with_capacity(16) };
        for offsets in [Offsets::Packed, Offsets::Host].into_iter().chain(has_payload.then_some(Offsets::Payload)) {
            this.known[offsets as usize].reserve(module.types.len());
            for (_, ty) in module.types.iter() {
                let shape = this.describe(shapes, &ty.inner, offsets);
                this.known[offsets as usize].push(shape);
            }
        }
        this
    }

    pub(super) fn of(&self, ty: Handle<Type>, offsets: Offsets) -> ShapeId {
        self.known[offsets as usize][ty.index()]
    }

    /// The shape of a type that may have no handle. That of a pointer to numbers is theirs.
    pub(super) fn describe(&mut self, shapes: &mut Shapes, inner: &TypeInner, offsets: Offsets) -> ShapeId {
        match *inner {
            TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => self.numbers(shapes, scalar_type(scalar), None),
            TypeInner::Vector { size, scalar } => self.numbers(shapes, scalar_type(scalar), Some(size)),
            TypeInner::ValuePointer { size, scalar, .. } => self.numbers(shapes, scalar_type(scalar), size),
            TypeInner::Matrix { columns, rows, scalar } => {
                let column = self.numbers(shapes, scalar_type(scalar), Some(rows));
                let padded = if offsets == Offsets::Host { Alignment::from(rows) * 1 } else { rows as u32 };
                shapes.add_vector(column, columns as u32, u64::from(8 * padded * u32::from(scalar.width)))
            }
            TypeInner::Array { base, size, stride } => {
                let Ok(len) = length(self.module, size) else { return shapes.add_opaque(unresolved) };
                let element = self.of(base, offsets);
                shapes.add_array(element, len, if offsets == Offsets::Host { stride } else { shapes[element].bytes })
            }
            TypeInner::Struct { ref members, span } => self.add_struct(shapes, members, span, offsets),
            TypeInner::CooperativeMatrix { .. } => shapes.add_opaque(|| unsupported("a cooperative matrix")),
            _ => shapes.add_opaque(|| unsupported("a copy of a pointer, a resource or a ray query")),
        }
    }

    fn numbers(&mut self, shapes: &mut Shapes, ty: Ty, size: Option<VectorSize>) -> ShapeId {
        if let Some(&(.., shape)) = self.numbers.iter().find(|&&(known, len, _)| known == ty && len == size) {
            return shape;
        }
        let bits = 8 * ty.bytes();
        let shape = match size {
            None => shapes.add_scalar(ty, bits, Role::Number),
            Some(len) => {
                let lane = self.numbers(shapes, ty, None);
                shapes.add_vector(lane, len as u32, bits.into())
            }
        };
        self.numbers.push((ty, size, shape));
        shape
    }

    fn add_struct(&self, shapes: &mut Shapes, members: &[StructMember], span: u32, offsets: Offsets) -> ShapeId {
        let is_padded = |member: &StructMember| offsets == Offsets::Payload && member.binding.is_none();
        // As many whole words as fit into a gap.
        let pad = |packer: &mut Packer, gap: u32| (gap >= 4).then(|| packer.place(gap / 4 * 4, 4));
        let mut packer = Packer::of_size(if offsets == Offsets::Host { span } else { 0 });
        let mut fields = smallvec::SmallVec::<[_; 16]>::new();
        let mut host_end = 0;
        for member in members {
            if is_padded(member) {
                pad(&mut packer, member.offset.saturating_sub(host_end));
            }
            if offsets == Offsets::Payload {
                host_end = member.offset.saturating_add(self.host_extent(shapes, member.ty));
            }
            let shape = self.of(member.ty, offsets);
            let is_given = offsets == Offsets::Host;
            fields.push((
                shape,
                if is_given { member.offset } else { packer.place(shapes[shape].bytes, shapes[shape].align) },
            ));
        }
        if members.last().is_some_and(is_padded) {
            pad(&mut packer, span.saturating_sub(host_end));
        }
        shapes.add_struct(&fields, packer)
    }

    /// A type's size in a buffer, less the padding after its last element or column.
    fn host_extent(&self, shapes: &Shapes, mut ty: Handle<Type>) -> u32 {
        let mut shape = self.of(ty, Offsets::Host);
        let mut last_start = 0u32;
        while let Ok(last) = shapes.sequence(shape).and_then(|_| shapes.member(shape, u32::MAX)) {
            last_start = last_start.saturating_add(last.offset);
            shape = last.shape;
        }
        while let TypeInner::Array { base, .. } = self.module.types[ty].inner {
            ty = base;
        }
        last_start.saturating_add(self.module.types[ty].inner.scalar_width().map_or(shapes[shape].bytes, u32::from))
    }
}
