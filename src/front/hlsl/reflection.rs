//! Describes the contents of buffers for reflection. Resources inside structs take no room, and are left out.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::convert::component_type;
use super::layout::{Layout, Layouts};
use super::library::names::spelling;
use super::{Source, Walk, malformed};
use crate::diagnostic::Result;
use crate::dxil::{self, ComponentType, DataBitField, DataMember, DataTypeId, DataTypes, Dimensions, ResourceKind};
use crate::hlsl::Symbol;
use crate::hlsl::tree::{Field, Modifiers, Numeric, Scalar, Shape, Type, TypeId, VariableId};
use crate::shader::ResourceId;

/// The structs that have been described.
pub(super) type Described = HashMap<TypeId, DataTypeId>;

struct Describer<'a, 'w> {
    source: Source<'a>,
    layouts: &'w mut Layouts<'a>,
    table: &'w mut DataTypes,
    known: &'w mut Described,
}

impl<'a> Walk<'a, '_> {
    fn describer(&mut self) -> Describer<'a, '_> {
        let table = &mut self.b.shader.data_types;
        table.has_minimum_precision = !self.source.options.hlsl.enable_16bit_types;
        Describer { source: self.source, layouts: self.layouts, table, known: &mut self.resources.described }
    }

    /// Of a `cbuffer` or `tbuffer`, from its variables and their offsets. None of them has been read yet.
    pub(super) fn describe_block(&mut self, buffer: ResourceId, variables: &[(VariableId, u32)]) -> Result<()> {
        let Source { tree, symbols, .. } = self.source;
        let mut describer = self.describer();
        let mut members = SmallVec::<[_; 16]>::new();
        for &(id, offset) in variables {
            let ty = describer.ty(tree[id].ty, tree[id].modifiers)?;
            members.push(DataMember {
                may_be_read: false,
                ..describer.table.member(symbols.text(tree[id].name), ty, offset)
            });
        }
        self.b.shader.resources[buffer].content = Some(describer.table.add_struct("", &members));
        Ok(())
    }

    /// Of a resource of type `ty`, which is an object or an array of them.
    pub(super) fn describe_object(&mut self, resource: ResourceId, mut ty: TypeId) -> Result<()> {
        let object = self.object(self.types.innermost(ty))?;
        let kind = self.b.shader.resources[resource].binding.ty.kind;
        let is_plain_texel = self.types.arithmetic(object.element).is_some_and(|texel| !texel.shape.is_matrix());
        let content = match kind {
            ResourceKind::CBuffer | ResourceKind::TBuffer => {
                let variable = self.describer().ty(object.element, Modifiers::empty())?;
                let shader = &mut *self.b.shader;
                shader.data_types.only_variable(&shader.resources[resource].binding.name, variable)
            }
            _ if kind == ResourceKind::StructuredBuffer || kind.is_typed() && !is_plain_texel => {
                let order = self.source.options.hlsl.matrix_order;
                self.describer().ty(object.element, order.into())?
            }
            _ => return Ok(()),
        };
        let resource = &mut self.b.shader.resources[resource];
        resource.content = Some(content);
        while let Type::Array { element, len } = self.types.get(ty) {
            resource.array_lengths.push(len.unwrap_or(dxil::Resource::UNBOUNDED));
            ty = element;
        }
        Ok(())
    }
}

impl Describer<'_, '_> {
    /// `modifiers` are those of the declaration that has the type.
    fn ty(&mut self, ty: TypeId, modifiers: Modifiers) -> Result<DataTypeId> {
        let types = &self.source.tree.types;
        match (types.get(ty), types.arithmetic(ty)) {
            (_, Some(Numeric { scalar, shape })) => {
                let dimensions = match shape {
                    Shape::Scalar => Dimensions::Scalar,
                    Shape::Vector(len) => Dimensions::Vector(len.into()),
                    Shape::Matrix(rows, columns) => {
                        let is_row_major = modifiers.contains(Modifiers::ROW_MAJOR);
                        Dimensions::Matrix { rows: rows.into(), columns: columns.into(), is_row_major }
                    }
                };
                Ok(self.table.numbers(self.component(ty, scalar, modifiers), dimensions))
            }
            (Type::Array { element, len }, _) => {
                let element = self.ty(element, modifiers)?;
                Ok(self.table.array(element, len.unwrap_or(0)))
            }
            (Type::Struct(_), _) => self.known.get(&ty).copied().map_or_else(|| self.fields(ty), Ok),
            _ => Err(malformed("a buffer that holds no data")),
        }
    }

    fn component(&self, ty: TypeId, scalar: Scalar, modifiers: Modifiers) -> ComponentType {
        let types = &self.source.tree.types;
        match types.get(ty) {
            Type::Enum(id) if types.enums[id].is_shown_unsigned => ComponentType::U32,
            _ if scalar == Scalar::PackedInt8 => ComponentType::PackedS8x32,
            _ if scalar == Scalar::PackedUint8 => ComponentType::PackedU8x32,
            _ => component_type(scalar, modifiers.norm()),
        }
    }

    fn fields(&mut self, ty: TypeId) -> Result<DataTypeId> {
        let Source { tree, symbols, .. } = self.source;
        let types = &tree.types;
        let shape = self.layouts.of(ty, Layout::Rows, false).shape;
        let mut members = SmallVec::<[_; 16]>::new();
        for (index, field) in (0..).zip(types.fields(ty)) {
            if types.object(types.innermost(field.ty)).is_some() {
                continue;
            }
            // A base is known by the name of its type.
            let name = field.name.or_else(|| types[types.as_struct(field.ty)?].name);
            let name = name.map_or("", |name| symbols.text(name));
            let part = self.ty(field.ty, field.modifiers)?;
            let member = self.table.member(name, part, self.layouts.shapes.member(shape, index)?.offset);
            let bit_fields = self.bit_fields(field)?;
            members.push(DataMember { bit_fields: self.table.add_bit_fields(&bit_fields), ..member });
        }
        let name = spelling(types, symbols, ty)?;
        let described = if types.as_struct(ty).is_some_and(|id| types[id].is_class) {
            let has_matrix = members.iter().any(|member| self.table.extent(member.ty).has_matrix);
            self.table.add_llvm_struct(&[if has_matrix { dxil::HOST_LAYOUT } else { "" }, "class.", &name], &members)
        } else {
            self.table.add_struct(&name, &members)
        };
        self.known.insert(ty, described);
        Ok(described)
    }

    fn bit_fields(&mut self, word: &Field) -> Result<Vec<DataBitField>> {
        let Source { tree, symbols, .. } = self.source;
        let mut parts = Vec::new();
        for part in &word.bit_fields {
            let numeric = tree.types.arithmetic(part.ty).ok_or_else(|| malformed("a bit-field of no integer type"))?;
            parts.push(DataBitField {
                name: self.table.add_name(if part.name == Symbol::UNNAMED { "" } else { symbols.text(part.name) }),
                component: self.component(part.ty, numeric.scalar, Modifiers::empty()),
                offset: part.offset.into(),
                width: part.width.into(),
            });
        }
        Ok(parts)
    }
}
