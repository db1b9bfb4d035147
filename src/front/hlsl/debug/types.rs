//! Describes HLSL's types as DXC does: by C's rules, with a matrix row by row, and a word for a `bool` or a scalar of
//! minimum precision. Resources take no room.

use std::rc::Rc;

use hashbrown::HashMap;

use crate::arena::Arena;
use crate::front::common::layout::Packer;
use crate::front::hlsl::Checked;
use crate::hlsl::tree::{Class, Numeric, Scalar, Shape, Type, TypeId};
use crate::shader::{Count, Encoding, Piece, SourceMember, SourceType, SourceTypeId, TypeForm};

#[derive(Clone)]
pub(super) struct Described {
    pub ty: SourceTypeId,
    /// For each leaf. A resource has none, nor has a word of bit-fields.
    pub pieces: Rc<[Option<Piece>]>,
}

pub(super) struct Describer<'a> {
    source: Checked<'a>,
    pub types: Arena<SourceTypeId, SourceType>,
    known: HashMap<TypeId, Described>,
}

impl<'a> Describer<'a> {
    pub(super) fn new(source: Checked<'a>) -> Self {
        Self { source, types: Arena::default(), known: HashMap::new() }
    }

    /// `None` for a type without numbers. The caller bounds the number of leaves.
    pub(super) fn describe(&mut self, ty: TypeId) -> Option<Described> {
        if let Some(known) = self.known.get(&ty) {
            return Some(known.clone());
        }
        let types = &self.source.tree.types;
        let described = match (types.get(ty), types.arithmetic(ty)) {
            _ if !types.contents(ty).has_numbers => return None,
            (_, Some(Numeric { scalar, shape: Shape::Scalar })) => self.scalar(scalar),
            (_, Some(numeric)) => self.components(numeric)?,
            (Type::Array { element, len }, _) => {
                let element = self.describe(element)?;
                let len = len?;
                self.repeated(&element, len, String::new(), TypeForm::Array { element: element.ty, len })
            }
            _ => self.fields(ty),
        };
        self.known.insert(ty, described.clone());
        Some(described)
    }

    fn scalar(&mut self, scalar: Scalar) -> Described {
        let encoding = match scalar.class() {
            Class::Bool => Encoding::Boolean,
            Class::Signed => Encoding::Signed,
            Class::Unsigned => Encoding::Unsigned,
            Class::Float => Encoding::Float,
        };
        let size = if scalar == Scalar::Bool { 32 } else { scalar.bits() };
        let align = if scalar.is_minimum_precision() { 32 } else { size };
        let name = basic_name(scalar).to_owned();
        let mut ty = self.types.push(SourceType { name, size, align, form: TypeForm::Number(encoding) });
        if basic_name(scalar) != scalar.name() {
            ty = self.alias(scalar.name().to_owned(), ty);
        }
        Described { ty, pieces: Rc::new([Some(Piece { offset: 0, size })]) }
    }

    fn alias(&mut self, name: String, ty: SourceTypeId) -> SourceTypeId {
        let SourceType { size, align, .. } = self.types[ty];
        self.types.push(SourceType { name, size, align, form: TypeForm::Alias(ty) })
    }

    /// `float3` is a name for `vector<float, 3>`, whose members are `x`, `y` and `z`. Those of a long vector start at `c0`,
    /// and those of a matrix at `_11`.
    fn components(&mut self, numeric: Numeric) -> Option<Described> {
        let Numeric { scalar, shape } = numeric;
        let element = self.describe(TypeId::scalar(scalar))?;
        let rows = shape.rows() as u32;
        let columns = shape.columns() as u32;
        let len = shape.len() as u32;
        let member = |index: u32| {
            let name = if shape.is_matrix() {
                format!("_{}{}", index / columns + 1, index % columns + 1)
            } else if len > 4 {
                format!("c{index}")
            } else {
                ["x", "y", "z", "w"][index as usize].to_owned()
            };
            SourceMember { name: Some(name), ty: element.ty, offset: index * self.stride(element.ty) }
        };
        let members = (0..len).map(member).collect();
        let (name, counts) = if shape.is_matrix() {
            let counts = vec![Count { name: "row_count", value: rows }, Count { name: "col_count", value: columns }];
            (format!("matrix<{}, {rows}, {columns}>", basic_name(scalar)), counts)
        } else {
            (format!("vector<{}, {len}>", basic_name(scalar)), vec![Count { name: "element_count", value: len }])
        };
        let whole = self.repeated(&element, len, name, TypeForm::Components { members, element: element.ty, counts });
        Some(Described { ty: self.alias(numeric.to_string(), whole.ty), ..whole })
    }

    fn stride(&self, ty: SourceTypeId) -> u32 {
        self.types[ty].size.next_multiple_of(self.types[ty].align)
    }

    fn repeated(&mut self, element: &Described, len: u32, name: String, form: TypeForm) -> Described {
        let stride = self.stride(element.ty);
        let pieces = (0..len).flat_map(|index| moved(element, index * stride)).collect();
        let align = self.types[element.ty].align;
        Described { ty: self.types.push(SourceType { name, size: len * stride, align, form }), pieces }
    }

    fn fields(&mut self, ty: TypeId) -> Described {
        let Checked { tree, symbols, .. } = self.source;
        let mut packer = Packer::of_size(0);
        let mut align = 8;
        let mut members = Vec::new();
        let mut pieces = Vec::new();
        for field in tree.types.fields(ty) {
            let leaves = pieces.len() + tree.types.contents(field.ty).leaves as usize;
            if let Some(part) = self.describe(field.ty) {
                let offset = packer.place(self.stride(part.ty), self.types[part.ty].align);
                align = align.max(self.types[part.ty].align);
                if field.name.is_some() || tree.types.as_struct(field.ty).is_some() {
                    let name = field.name.map(|name| symbols.text(name).to_owned());
                    members.push(SourceMember { name, ty: part.ty, offset });
                    pieces.extend(moved(&part, offset));
                }
            }
            pieces.resize(leaves, None);
        }
        let name = tree.types.name(ty, symbols);
        let whole = SourceType { name, size: packer.place(0, align), align, form: TypeForm::Struct(members) };
        Described { ty: self.types.push(whole), pieces: pieces.into() }
    }
}

fn basic_name(scalar: Scalar) -> &'static str {
    if scalar == Scalar::Uint { "unsigned int" } else { scalar.name() }
}

/// The pieces of a part that lies at `offset`.
fn moved(part: &Described, offset: u32) -> impl Iterator<Item = Option<Piece>> {
    part.pieces.iter().map(move |piece| piece.map(|piece| Piece { offset: piece.offset + offset, ..piece }))
}
