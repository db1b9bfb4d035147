//! The scalars that stand for a value of each type, and where each lies in memory.

use crate::arena::{Arena, List, Pool};
use crate::diagnostic::table::UnsupportedType;
use crate::diagnostic::{Limits, Result};
use crate::llvm::{FloatKind, Layout, Module, Type, TypeId};
use crate::shader::Ty;

/// The widest integer. Multiplying takes the square of the width.
const WIDEST: u32 = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Part {
    pub ty: Ty,
    /// How many of the bits of `ty` count.
    pub bits: u32,
    /// In bits, from the start of the value.
    pub offset: u64,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Number,
    /// A lane of a vector whose lanes share bytes.
    Packed,
    /// A pointer or a handle.
    Token,
}

pub(super) struct Shapes<'a> {
    module: &'a Module,
    layout: &'a Layout,
    limits: Limits,
    native_i16: bool,
    known: Arena<TypeId, Option<List<Part>>>,
    pub parts: Pool<Part>,
}

impl<'a> Shapes<'a> {
    pub(super) fn new(module: &'a Module, layout: &'a Layout, limits: Limits, native_i16: bool) -> Self {
        let known = Arena::filled(module.types.interned.arena().len(), None);
        Self { module, layout, limits, native_i16, known, parts: Pool::with_capacity(32) }
    }

    #[inline]
    pub(super) fn of(&mut self, ty: TypeId) -> Result<List<Part>> {
        match self.known[ty] {
            Some(parts) => Ok(parts),
            None => self.learn(ty),
        }
    }

    #[inline(never)]
    fn learn(&mut self, ty: TypeId) -> Result<List<Part>> {
        let module = self.module;
        let unsupported = || UnsupportedType { ty: module.type_name(ty) };
        let one = |ty: Ty, bits, role| [Part { ty, bits, offset: 0, role }];
        let parts = match module[ty] {
            Type::Void | Type::Token | Type::Metadata => List::EMPTY,
            Type::Int(bits @ ..=64) => self.parts.add(one(self.holder(bits), bits, Role::Number)),
            Type::Int(bits @ ..=WIDEST) => self.parts.add((0..bits).step_by(32).map(|start| Part {
                ty: Ty::I32,
                bits: (bits - start).min(32),
                offset: start.into(),
                role: Role::Number,
            })),
            Type::Float(FloatKind::Half) => self.parts.add(one(Ty::F16, 16, Role::Number)),
            Type::Float(FloatKind::Float) => self.parts.add(one(Ty::F32, 32, Role::Number)),
            Type::Float(FloatKind::Double) => self.parts.add(one(Ty::F64, 64, Role::Number)),
            Type::Target { name, .. } if module[name] == *b"dx.Padding" => List::EMPTY,
            Type::Target { name, .. } if module[name] == *b"dx.Layout" => return Err(unsupported().into()),
            Type::Pointer { .. } | Type::Target { .. } => self.parts.add(one(Ty::I32, 32, Role::Token)),
            Type::Vector { element, len } => {
                let stride = match module[element] {
                    Type::Int(bits) => bits.into(),
                    _ => 8 * self.layout.store_size(element).ok_or_else(unsupported)?,
                };
                self.repeated(element, len.into(), stride)?
            }
            Type::Array { element, len } => {
                let stride = self.layout.size(element).ok_or_else(unsupported)?;
                self.repeated(element, len, stride.saturating_mul(8))?
            }
            Type::Struct(_) | Type::Named(_) if self.layout.size(ty).is_some() => self.joined(ty)?,
            _ => return Err(unsupported().into()),
        };
        self.known[ty] = Some(parts);
        Ok(parts)
    }

    /// Whether a value so far has held a `half`.
    pub(super) fn has_half(&self) -> bool {
        self.known[TypeId::HALF].is_some()
    }

    fn holder(&self, bits: u32) -> Ty {
        match bits {
            1 => Ty::I1,
            16 if self.native_i16 => Ty::I16,
            ..=32 => Ty::I32,
            _ => Ty::I64,
        }
    }

    fn repeated(&mut self, element: TypeId, len: u64, stride: u64) -> Result<List<Part>> {
        let one = self.of(element)?;
        let start = self.parts.items_mut().len();
        self.reserve((one.len() as u64).saturating_mul(len))?;
        for index in 0..if one.is_empty() { 0 } else { len } {
            self.append(one, index.saturating_mul(stride));
        }
        let all = &mut self.parts.items_mut()[start..];
        if !stride.is_multiple_of(8) {
            all.iter_mut().for_each(|part| part.role = Role::Packed);
        }
        Ok(List::new(start..start + all.len()))
    }

    fn joined(&mut self, ty: TypeId) -> Result<List<Part>> {
        let fields = self.module.types.fields(ty).unwrap_or_default();
        let offsets = self.layout.offsets(ty);
        let count = fields.iter().map(|&field| Ok(self.of(field)?.len() as u64)).sum::<Result<u64>>()?;
        self.reserve(count)?;
        let start = self.parts.items_mut().len();
        for (&field, &offset) in fields.iter().zip(offsets) {
            let parts = self.of(field)?;
            self.append(parts, offset.saturating_mul(8));
        }
        Ok(List::new(start..start + count as usize))
    }

    fn reserve(&mut self, count: u64) -> Result<()> {
        self.limits.check_scalars(count)?;
        self.limits.check_instructions(self.parts.items_mut().len() as u64 + count)
    }

    fn append(&mut self, parts: List<Part>, offset: u64) {
        let items = self.parts.items_mut();
        for index in parts.range() {
            items.push(Part { offset: items[index].offset.saturating_add(offset), ..items[index] });
        }
    }

    /// The scalars of an aggregate that the member at `indices` takes.
    pub(super) fn member(&mut self, mut ty: TypeId, indices: &[u32]) -> Result<std::ops::Range<usize>> {
        let module = self.module;
        let mut start = 0;
        for &index in indices {
            let member = module.types.member(ty, index.into()).unwrap_or(TypeId::VOID);
            start += match module.types.fields(ty) {
                Some(fields) => {
                    let before = fields.iter().take(index as usize);
                    before.map(|&field| Ok(self.of(field)?.len())).sum::<Result<usize>>()?
                }
                None => index as usize * self.of(member)?.len(),
            };
            ty = member;
        }
        Ok(start..start + self.of(ty)?.len())
    }
}
