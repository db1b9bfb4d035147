//! Clang 21's constant buffers, whose code addresses a member as if it had no padding.
//!
//! The member's type says where things really are: `target("dx.Layout", struct, size, offsets...)` for a struct, and
//! a new row of 16 bytes for each element of an array. This maps packed offsets to those.

use hashbrown::HashMap;

use crate::llvm::{DataLayout, Module, Type, TypeId};

const ROW: u64 = 16;

pub(super) struct RowLayout<'a> {
    module: &'a Module,
    layout: &'a DataLayout,
    sizes: HashMap<TypeId, Option<Sizes>>,
}

#[derive(Clone, Copy)]
struct Sizes {
    packed: u64,
    real: u64,
}

/// Bytes that lie together in both layouts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    /// The real offset; `None` for padding.
    pub offset: Option<u64>,
    pub bytes: u64,
}

/// The fields of a `dx.Layout` type, its size, and their offsets.
pub(super) fn described(module: &Module, ty: TypeId) -> Option<(&[TypeId], u32, &[u32])> {
    let Type::Target { name, types, integers } = module[ty] else { return None };
    let (&size, offsets) = module.types.integers[integers].split_first()?;
    let fields = module.types.fields(*module[types].first()?)?;
    (module[name] == *b"dx.Layout" && fields.len() == offsets.len()).then_some((fields, size, offsets))
}

pub(super) fn is_padding(module: &Module, ty: TypeId) -> bool {
    matches!(module[ty], Type::Target { name, .. } if module[name] == *b"dx.Padding")
}

impl<'a> RowLayout<'a> {
    pub(super) fn new(module: &'a Module, layout: &'a DataLayout) -> Self {
        Self { module, layout, sizes: HashMap::new() }
    }

    /// The size that the code assumes.
    pub(super) fn packed_size(&mut self, ty: TypeId) -> Option<u64> {
        Some(self.sizes(ty)?.packed)
    }

    fn sizes(&mut self, ty: TypeId) -> Option<Sizes> {
        if let Some(&known) = self.sizes.get(&ty) {
            return known;
        }
        // A type that contains itself has no size.
        self.sizes.insert(ty, None);
        let sizes = if let Some((fields, size, _)) = described(self.module, ty) {
            let packed = fields.iter().try_fold(0u64, |sum, &field| sum.checked_add(self.packed_size(field)?))?;
            Sizes { packed, real: size.into() }
        } else if let Type::Array { element, len } = self.module[ty] {
            let one = self.sizes(element)?;
            let before_last = one.stride()?.checked_mul(len.saturating_sub(1))?;
            Sizes { packed: one.packed.checked_mul(len)?, real: before_last.checked_add(one.real)? }
        } else {
            Sizes { packed: self.layout.size(ty)?, real: self.layout.store_size(ty)? }
        };
        self.sizes.insert(ty, Some(sizes));
        Some(sizes)
    }

    /// What starts at the packed `offset` of a member of type `ty`.
    pub(super) fn piece(&mut self, ty: TypeId, offset: u64) -> Option<Piece> {
        self.descend(ty, offset, |_| ())
    }

    /// The real distance that a step of `packed` bytes from `offset` covers, if it is one along an array or a vector.
    pub(super) fn stride(&mut self, ty: TypeId, offset: u64, packed: u64) -> Option<u64> {
        let mut found = None;
        self.descend(ty, offset, |(packed_stride, real_stride)| {
            if found.is_none() && packed.checked_rem(packed_stride) == Some(0) {
                found = (packed / packed_stride).checked_mul(real_stride);
            }
        })?;
        found
    }

    /// Visits the packed and real strides of each array or vector around `offset`, from the outside in.
    fn descend(&mut self, mut ty: TypeId, mut offset: u64, mut visit: impl FnMut((u64, u64))) -> Option<Piece> {
        let mut real = 0u64;
        loop {
            let sizes = self.sizes(ty).filter(|sizes| offset < sizes.packed)?;
            if let Some((fields, _, offsets)) = described(self.module, ty) {
                for (&field, &start) in fields.iter().zip(offsets) {
                    let Some(after) = offset.checked_sub(self.packed_size(field)?) else {
                        ty = field;
                        real = real.checked_add(start.into())?;
                        break;
                    };
                    offset = after;
                }
            } else if let Type::Array { element, .. } = self.module[ty] {
                let one = self.sizes(element)?;
                visit((one.packed, one.stride()?));
                real = real.checked_add(offset / one.packed * one.stride()?)?;
                ty = element;
                offset %= one.packed;
            } else {
                let lane = self.layout.size(self.module.types.scalar(ty))?;
                visit((lane, lane));
                return Some(match sizes.real.checked_sub(offset) {
                    Some(bytes @ 1..) => Piece { offset: real.checked_add(offset), bytes },
                    _ => Piece { offset: None, bytes: sizes.packed - offset },
                });
            }
        }
    }
}

impl Sizes {
    fn stride(self) -> Option<u64> {
        self.real.checked_next_multiple_of(ROW)
    }
}
