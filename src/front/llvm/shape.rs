//! The shapes of LLVM's types.

use std::ops::{Index, Range};

use crate::arena::{Arena, List};
use crate::diagnostic::table::UnsupportedType;
use crate::diagnostic::{Limits, Result};
use crate::front::common::layout::{Leaf, Packer, Role, ShapeId, Shapes};
use crate::llvm::{DataLayout, FloatKind, Module, Type, TypeId};
use crate::shader::Ty;

/// The widest integer. Multiplying takes the square of the width.
const WIDEST: u32 = 1024;

pub(super) struct TypeShapes<'a> {
    module: &'a Module,
    layout: &'a DataLayout,
    native_i16: bool,
    shapes: Shapes,
    known: Arena<TypeId, Option<ShapeId>>,
}

impl<'a> TypeShapes<'a> {
    pub(super) fn new(module: &'a Module, layout: &'a DataLayout, limits: Limits, native_i16: bool) -> Self {
        let known = Arena::filled(module.types.interned.arena().len(), None);
        Self { module, layout, native_i16, shapes: Shapes::new(limits, 16), known }
    }

    #[inline]
    pub(super) fn leaves(&mut self, ty: TypeId) -> Result<List<Leaf>> {
        let shape = self.shape(ty)?;
        self.shapes.leaves(shape)
    }

    #[inline]
    fn shape(&mut self, ty: TypeId) -> Result<ShapeId> {
        self.known[ty].map_or_else(|| self.describe(ty), Ok)
    }

    #[inline(never)]
    fn describe(&mut self, ty: TypeId) -> Result<ShapeId> {
        let module = self.module;
        let layout = self.layout;
        let unsupported = || UnsupportedType { ty: module.type_name(ty) };
        let narrow = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        let shape = match module[ty] {
            Type::Void | Type::Token | Type::Metadata => self.shapes.add_struct(&[], Packer::of_size(0)),
            Type::Int(bits @ ..=WIDEST) => self.shapes.add_scalar(self.holder(bits), bits, Role::Number),
            Type::Float(FloatKind::Half) => self.shapes.add_scalar(Ty::F16, 16, Role::Number),
            Type::Float(FloatKind::Float) => self.shapes.add_scalar(Ty::F32, 32, Role::Number),
            Type::Float(FloatKind::Double) => self.shapes.add_scalar(Ty::F64, 64, Role::Number),
            Type::Target { name, .. } if module[name] == *b"dx.Padding" => self.shape(TypeId::VOID)?,
            Type::Target { name, .. } if module[name] == *b"dx.Layout" => return Err(unsupported().into()),
            Type::Pointer { .. } | Type::Target { .. } => self.shapes.add_scalar(Ty::I32, 32, Role::Token),
            Type::Vector { element, len } => {
                let stride_bits = match module[element] {
                    Type::Int(bits) => bits.into(),
                    _ => 8 * layout.store_size(element).ok_or_else(unsupported)?,
                };
                let element = self.shape(element)?;
                self.shapes.add_vector(element, len, stride_bits)
            }
            Type::Array { element, len } => {
                let stride = layout.size(element).ok_or_else(unsupported)?;
                let element = self.shape(element)?;
                self.shapes.add_array(element, Some(narrow(len)), narrow(stride))
            }
            _ => {
                let (fields, size) = module.types.fields(ty).zip(layout.size(ty)).ok_or_else(unsupported)?;
                let field = |(&field, &offset)| Ok((self.shape(field)?, narrow(offset)));
                let fields = fields.iter().zip(layout.offsets(ty)).map(field).collect::<Result<Vec<_>>>()?;
                self.shapes.add_struct(&fields, Packer::of_size(narrow(size)))
            }
        };
        Ok(*self.known[ty].insert(shape))
    }

    /// Makes a struct that stands for an object one token, whatever its fields.
    pub(super) fn hold_as_token(&mut self, ty: TypeId, token: Ty) {
        self.known[ty] = Some(self.shapes.add_scalar(token, 32, Role::Token));
    }

    /// Whether a value so far has held a `half`.
    pub(super) fn has_half(&self) -> bool {
        self.known[TypeId::HALF].is_some()
    }

    /// The type of the scalars that hold an integer.
    fn holder(&self, bits: u32) -> Ty {
        match bits {
            1 => Ty::I1,
            16 if self.native_i16 => Ty::I16,
            33..=64 => Ty::I64,
            _ => Ty::I32,
        }
    }

    /// The scalars of an aggregate that the member at `indices` takes.
    pub(super) fn member(&mut self, ty: TypeId, indices: &[u32]) -> Result<Range<usize>> {
        let mut shape = self.shape(ty)?;
        let mut start = 0;
        for &index in indices {
            let member = self.shapes.member(shape, index)?;
            start += member.first as usize;
            shape = member.shape;
        }
        Ok(start..start + self.shapes[shape].scalars as usize)
    }
}

impl Index<List<Leaf>> for TypeShapes<'_> {
    type Output = [Leaf];

    fn index(&self, leaves: List<Leaf>) -> &[Leaf] {
        &self.shapes[leaves]
    }
}
