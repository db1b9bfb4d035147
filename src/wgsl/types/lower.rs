//! Types as naga's IR has them. Each is made when the IR first names it.

use std::num::NonZeroU32;

use naga::{ArraySize, Handle, StructMember, TypeInner};

use super::{Count, Member, Scalar, Texture, Type, TypeId, Types};

impl Count {
    /// Without a value for its override, nothing that has the array is compiled, so any size will do.
    fn to_naga(self) -> ArraySize {
        match self {
            Self::Runtime => ArraySize::Dynamic,
            _ => ArraySize::Constant(self.known_len().and_then(NonZeroU32::new).unwrap_or(NonZeroU32::MIN)),
        }
    }
}

impl Types<'_> {
    #[inline]
    pub fn handle(&mut self, id: TypeId) -> Handle<naga::Type> {
        match *self.lowered_place(id) {
            Some(handle) => handle,
            None => self.lower(id),
        }
    }

    #[inline]
    fn lowered_place(&mut self, id: TypeId) -> &mut Option<Handle<naga::Type>> {
        match id.0.checked_sub(TypeId::NUMBERS) {
            Some(index) => &mut self.entries[index as usize].lowered,
            None => &mut self.lowered_numbers[id.0 as usize],
        }
    }

    fn lower(&mut self, id: TypeId) -> Handle<naga::Type> {
        let inner = match self.get(id) {
            Type::Numbers(numbers) => numbers.to_naga(),
            Type::Atomic(scalar) => TypeInner::Atomic(scalar.to_naga()),
            Type::Array { element, count } => {
                let stride = self.properties(element).stride();
                TypeInner::Array { base: self.handle(element), size: count.to_naga(), stride }
            }
            Type::Struct(_) => {
                let members = (0..self.members(id).len()).map(|index| self.lower_member(id, index)).collect();
                TypeInner::Struct { members, span: self.properties(id).bytes }
            }
            Type::Pointer { space, to } => TypeInner::Pointer { base: self.handle(to), space },
            // Without a size, its length as an array is in bytes.
            Type::Buffer(Count::Runtime) => {
                TypeInner::Array { base: self.handle(TypeId::U32), size: ArraySize::Dynamic, stride: 1 }
            }
            Type::Buffer(size) => {
                let bytes = size.known_len().unwrap_or(4);
                let unit = if bytes.is_multiple_of(4) { Scalar::U32 } else { Scalar::U16 };
                let size = Count::Fixed(bytes.div_ceil(unit.bytes())).to_naga();
                TypeInner::Array { base: self.handle(unit.ty()), size, stride: unit.bytes() }
            }
            Type::Texture(Texture { dim, arrayed, class }) => TypeInner::Image { dim, arrayed, class },
            Type::Sampler { comparison } => TypeInner::Sampler { comparison },
            Type::BindingArray { element, count } => {
                TypeInner::BindingArray { base: self.handle(element), size: count.to_naga() }
            }
            Type::AccelerationStructure { vertex_return } => TypeInner::AccelerationStructure { vertex_return },
            Type::RayQuery { vertex_return } => TypeInner::RayQuery { vertex_return },
            Type::HitObject => TypeInner::HitObject,
            Type::CooperativeMatrix { size, scalar, role } => {
                TypeInner::CooperativeMatrix { columns: size, rows: size, scalar: scalar.to_naga(), role }
            }
        };
        let name = self.as_struct(id).map(|found| found.name.to_owned());
        let handle = self.lowered.insert(naga::Type { name, inner }, naga::Span::UNDEFINED);
        *self.lowered_place(id).insert(handle)
    }

    fn lower_member(&mut self, id: TypeId, index: usize) -> StructMember {
        let Member { name, ty, offset, ref port, .. } = self.members(id)[index];
        let binding = port.as_ref().map(|port| port.binding.clone());
        StructMember { name: Some(name.to_owned()), ty: self.handle(ty), binding, offset }
    }
}
