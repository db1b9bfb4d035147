//! Describes HLSL's types as shapes, in each of its layouts. A matrix is a vector of its rows, whichever way it is stored.
//!
//! ```hlsl
//! struct S {         // packed   rows
//!     float a;       //  0        0
//!     float2 b[2];   //  4       16   an array starts a row, and so does each element
//!     float c;       // 20       40   but its last element is not padded
//!     float2 d;      // 24       48   a vector does not cross a row
//! };
//! ```

use hashbrown::HashMap;

use super::convert::{object_ty, ty_of};
use crate::arena::List;
use crate::diagnostic::{Limits, Result};
use crate::front::common::layout::{Leaf, Packer, Role, ShapeId, Shapes};
use crate::hlsl::tree::{Modifiers, Numeric, Scalar, Shape, StructId, Type, TypeId, Types};
use crate::shader::Ty;

pub(super) const ROW: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Layout {
    /// C's rules. For variables, whose matrices are all row-major here, and whose tokens take a word.
    Variable,
    /// C's rules, for structured and byte-address buffers.
    Packed,
    /// The same, for a texel, in which a scalar of minimum precision has only its 16 bits.
    Texel,
    /// The same again, for a variable that others see: a payload, or what the parameter of an export points to.
    Outer,
    /// A constant buffer's rows of 16 bytes. Resources take no room.
    Rows,
}

impl Layout {
    /// The scalar that stands in memory for one. Minimum precision takes 32 bits, and in a resource a `bool` is a word that
    /// is true unless it is 0.
    #[inline]
    pub(super) fn stored(self, scalar: Scalar) -> Scalar {
        match scalar {
            Scalar::Bool if self != Self::Variable => Scalar::Uint,
            _ if matches!(self, Self::Texel | Self::Outer) || !scalar.is_minimum_precision() => scalar,
            Scalar::Min16Uint => Scalar::Uint,
            _ if scalar.is_float() => Scalar::Float,
            _ => Scalar::Int,
        }
    }

    /// Makes room after what `packer` has placed, and gives its offset.
    pub(super) fn place(self, packer: &mut Packer, Laid { size, align, .. }: Laid) -> u32 {
        let crosses_row = self == Self::Rows && (packer.place(0, align) % ROW).saturating_add(size) > ROW;
        packer.place(size, if crosses_row { ROW } else { align })
    }
}

/// A type in one layout.
#[derive(Clone, Copy)]
pub(super) struct Laid {
    pub shape: ShapeId,
    /// In rows, this is less than the shape's, since nothing is padded at its end. It stops at the largest number.
    pub size: u32,
    pub align: u32,
}

pub(super) struct Layouts<'a> {
    pub shapes: Shapes,
    types: &'a Types,
    known: HashMap<(TypeId, Layout, bool), Laid>,
}

impl<'a> Layouts<'a> {
    pub(super) fn new(types: &'a Types, limits: Limits) -> Self {
        const USUAL: usize = 28;
        Self { shapes: Shapes::new(limits, USUAL), types, known: HashMap::with_capacity(USUAL) }
    }

    /// `is_row_major` is the order of the type's matrices, but for those inside structs.
    pub(super) fn of(&mut self, ty: TypeId, layout: Layout, is_row_major: bool) -> Laid {
        let key = (ty, layout, is_row_major || matches!(layout, Layout::Variable | Layout::Texel));
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let laid = match (self.types.get(ty), self.types.arithmetic(ty)) {
            (_, Some(numeric)) => self.numbers(numeric, layout, key.2),
            (Type::Array { element, len }, _) => self.array(element, len, layout, is_row_major),
            (Type::Struct(id), _) => self.fields(id, layout),
            _ => {
                let size = if layout == Layout::Variable { Ty::I32.bytes() } else { 0 };
                Laid {
                    shape: self.shapes.add_scalar(object_ty(self.types, ty), 32, Role::Token),
                    size,
                    align: size.max(1),
                }
            }
        };
        self.known.insert(key, laid);
        laid
    }

    /// The shape of a smaller type that lies at the start of `whole`, with its steps. `None` for a struct that does not.
    pub(super) fn shortened(&mut self, whole: ShapeId, ty: TypeId, layout: Layout) -> Result<Option<ShapeId>> {
        let own = self.of(ty, layout, true).shape;
        let shapes = &mut self.shapes;
        Ok(match self.types.get(ty) {
            Type::Numeric(Numeric { shape: Shape::Scalar, .. }) => Some(own),
            Type::Numeric(Numeric { shape, .. }) => {
                let rows = shape.is_matrix().then(|| shapes.sequence(whole)).transpose()?;
                let columns = shapes.sequence(rows.map_or(whole, |rows| rows.element))?;
                let row = shapes.add_vector(columns.element, shape.columns() as u32, 8 * u64::from(columns.stride()));
                Some(rows.map_or(row, |rows| shapes.add_vector(row, shape.rows() as u32, 8 * u64::from(rows.stride()))))
            }
            Type::Array { len, .. } => {
                let elements = shapes.sequence(whole)?;
                Some(shapes.add_array(elements.element, len, elements.stride()))
            }
            _ => {
                let [all, first] = [shapes.leaves(whole)?, shapes.leaves(own)?];
                let places = |leaves: List<Leaf>| shapes[leaves].iter().map(|leaf| (leaf.offset, leaf.ty));
                places(all).take(first.len()).eq(places(first)).then_some(own)
            }
        })
    }

    fn numbers(&mut self, Numeric { scalar, shape }: Numeric, layout: Layout, is_row_major: bool) -> Laid {
        let ty = ty_of(layout.stored(self.types.exact(scalar)));
        let bytes = ty.bytes();
        let rows = shape.rows() as u32;
        let columns = shape.columns() as u32;
        let by_columns = shape.is_matrix() && !is_row_major;
        // A line is what lies side by side: a row, or a column of a column-major matrix.
        let (lines, len) = if by_columns { (columns, rows) } else { (rows, columns) };
        let line = if layout == Layout::Rows { (bytes * len).next_multiple_of(ROW) } else { bytes * len };
        let (row_step, column_step) = if by_columns { (bytes, line) } else { (line, bytes) };
        let mut id = self.shapes.add_scalar(ty, 8 * bytes, Role::Number);
        if shape != Shape::Scalar {
            id = self.shapes.add_vector(id, columns, (8 * column_step).into());
        }
        if shape.is_matrix() {
            id = self.shapes.add_vector(id, rows, (8 * row_step).into());
        }
        if layout != Layout::Rows || lines == 1 {
            return Laid { shape: id, size: bytes * rows * columns, align: bytes };
        }
        // DXC counts at least a word for each scalar of the last line.
        Laid { shape: id, size: line * (lines - 1) + bytes.max(4) * len, align: ROW }
    }

    fn array(&mut self, element: TypeId, len: Option<u32>, layout: Layout, is_row_major: bool) -> Laid {
        let Laid { shape, size, align } = self.of(element, layout, is_row_major);
        let align = if layout == Layout::Rows { ROW } else { align };
        let stride = size.checked_next_multiple_of(align).unwrap_or(u32::MAX);
        let size = match len.unwrap_or(u32::MAX).checked_sub(1) {
            Some(others) => stride.saturating_mul(others).saturating_add(size),
            None => 0,
        };
        Laid { shape: self.shapes.add_array(shape, len, stride), size, align }
    }

    fn fields(&mut self, id: StructId, layout: Layout) -> Laid {
        let mut packer = Packer::of_size(0);
        let mut align = if layout == Layout::Rows { ROW } else { 1 };
        let mut fields = Vec::new();
        for field in &self.types[id].fields {
            let mut laid = self.of(field.ty, layout, field.modifiers.contains(Modifiers::ROW_MAJOR));
            // Here DXC keeps the alignment of minimum precision, even with 16-bit types.
            if layout == Layout::Rows && field.ty.numeric().is_some_and(|numeric| numeric.scalar.is_minimum_precision())
            {
                laid.align = laid.align.max(Ty::I32.bytes());
            }
            fields.push((laid.shape, layout.place(&mut packer, laid)));
            align = align.max(laid.align);
        }
        let size = packer.place(0, if layout == Layout::Rows { 1 } else { align });
        Laid { shape: self.shapes.add_struct(&fields, packer), size, align }
    }
}
