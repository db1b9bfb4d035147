//! Spells the source's data types as LLVM structs, each with an annotation that says what LLVM's types cannot.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use smallvec::SmallVec;

use super::{Operands, undefined};
use crate::arena::Arena;
use crate::dxil::{
    ComponentType, DataBitField, DataMember, DataType, DataTypeId, DataTypes, Dimensions, Lines, Reads, Resource,
    annotation_tag, field_tag, matrix_order,
};
use crate::llvm::{ConstKind, MetadataId, Module, Symbol, Type, TypeId};
use crate::shader;

/// The name of a struct.
#[derive(Default)]
struct Taken {
    /// The struct and its annotation, unless the module had it before.
    by: Option<(TypeId, MetadataId)>,
    /// How many other names have been made from it.
    numbers: u32,
}

pub(super) struct Annotator<'a> {
    module: &'a mut Module,
    types: &'a DataTypes,
    spelt: Arena<DataTypeId, Option<TypeId>>,
    names: HashMap<Symbol, Taken>,
    /// Pairs of a struct and its annotation.
    annotations: Operands,
    pub has_16_bit_members: bool,
}

impl<'a> Annotator<'a> {
    pub(super) fn new(module: &'a mut Module, types: &'a DataTypes) -> Self {
        let spelt = Arena::filled(types.len(), None);
        Self { module, types, spelt, names: HashMap::new(), annotations: Operands::new(), has_16_bit_members: false }
    }

    /// The node of `!dx.typeAnnotations`, unless there is no struct.
    pub(super) fn finish(mut self) -> Option<MetadataId> {
        (!self.annotations.is_empty()).then(|| {
            self.annotations.insert(0, Some(self.module.md_i32(annotation_tag::STRUCTS)));
            self.module.md_tuple(&self.annotations)
        })
    }

    /// What the symbol of a resource with a content points to. Without `reads`, no variable is marked as read.
    pub(super) fn resource(&mut self, resource: &shader::Resource, reads: Option<&Reads>) -> Option<TypeId> {
        let types = self.types;
        let binding = &resource.binding;
        let content = resource.content?;
        let size = types.extent(content).in_rows;
        let one = if !binding.ty.kind.has_variables() {
            let element = self.ty(content);
            let name = Some(self.module.md_string("h"));
            let field = self.field(content, name, 0);
            let field = Some(self.module.md_tuple(&field));
            let access = binding.ty.access_prefix();
            let name = ["class.", access, binding.ty.kind.name(), "<", &binding.name, ">"].map(str::as_bytes);
            self.add_struct(&name, &[element], size, &[field])
        } else {
            let buffer = (binding.ty.class, binding.id as usize);
            let is_read = |variable: &DataMember| reads.is_some_and(|reads| reads.has(buffer, variable, types));
            self.members(&[binding.name.as_bytes()], content, is_read)
        };
        let whole_range = [binding.range_size];
        let lengths = match &resource.array_lengths[..] {
            [] if binding.range_size != 1 => &whole_range,
            // DXC's disassembler looks through only one level of an array of these.
            [_, _, ..] if binding.ty.kind.has_variables() => &whole_range,
            lengths => lengths,
        };
        Some(lengths.iter().rfold(one, |element, &len| {
            let len = if len == Resource::UNBOUNDED { 0 } else { len.into() };
            self.module.types.intern(Type::Array { element, len })
        }))
    }

    fn ty(&mut self, id: DataTypeId) -> TypeId {
        if let Some(known) = self.spelt[id] {
            return known;
        }
        let types = self.types;
        let ty = match types[id] {
            DataType::Numbers { component, dimensions } => self.numbers(component, dimensions),
            DataType::Array { element, len } => {
                let element = self.ty(element);
                self.module.types.intern(Type::Array { element, len: len.into() })
            }
            DataType::Struct { name, .. } => self.members(&[&types[name]], id, |_| false),
        };
        *self.spelt[id].insert(ty)
    }

    /// A matrix is an array of its lines, or its one line.
    fn numbers(&mut self, component: ComponentType, dimensions: Dimensions) -> TypeId {
        let bytes = self.types.component_bytes(component);
        self.has_16_bit_members |= bytes == 2;
        let element = match bytes {
            4 if component.is_float() => TypeId::FLOAT,
            4 => TypeId::I32,
            _ => component.llvm(),
        };
        if dimensions == Dimensions::Scalar {
            return element;
        }
        let Lines { count, len } = dimensions.lines();
        let line = self.module.types.intern(Type::Vector { element, len });
        if count == 1 { line } else { self.module.types.intern(Type::Array { element: line, len: count.into() }) }
    }

    fn members(&mut self, name: &[&[u8]], id: DataTypeId, is_read: impl Fn(&DataMember) -> bool) -> TypeId {
        let types = self.types;
        let mut fields = SmallVec::<[TypeId; 16]>::new();
        let mut annotations = Operands::new();
        for member in types.members(id) {
            fields.push(self.ty(member.ty));
            let name = (!member.name.is_empty()).then(|| self.module.md_string(&types[member.name]));
            let mut annotation = self.field(member.ty, name, member.offset);
            if is_read(member) {
                let yes = self.module.constants.intern(TypeId::I1, ConstKind::Int(1));
                annotation.extend([self.word(field_tag::IS_USED), Some(self.module.md_constant(yes))]);
            }
            if !member.bit_fields.is_empty() {
                let parts: Operands = types[member.bit_fields].iter().map(|part| self.bit_field(part)).collect();
                annotation.extend([self.word(field_tag::BIT_FIELDS), Some(self.module.md_tuple(&parts))]);
            }
            annotations.push(Some(self.module.md_tuple(&annotation)));
        }
        self.add_struct(name, &fields, types.extent(id).in_rows, &annotations)
    }

    /// The tags and values that every field has. Those of an array describe its elements.
    fn field(&mut self, mut ty: DataTypeId, name: Option<MetadataId>, offset: u32) -> Operands {
        while let DataType::Array { element, .. } = self.types[ty] {
            ty = element;
        }
        let mut tagged = Operands::new();
        if name.is_some() {
            tagged.extend_from_slice(&[self.word(field_tag::NAME), name]);
        }
        tagged.extend_from_slice(&[self.word(field_tag::OFFSET), self.word(offset)]);
        if let DataType::Numbers { component, dimensions } = self.types[ty] {
            tagged.extend_from_slice(&[self.word(field_tag::COMPONENT), self.word(component.code())]);
            if let Dimensions::Matrix { rows, columns, is_row_major } = dimensions {
                let order = if is_row_major { matrix_order::ROW_MAJOR } else { matrix_order::COLUMN_MAJOR };
                let matrix = [rows, columns, order].map(|word| self.word(word));
                tagged.extend_from_slice(&[self.word(field_tag::MATRIX), Some(self.module.md_tuple(&matrix))]);
            }
        }
        tagged
    }

    fn bit_field(&mut self, part: &DataBitField) -> Option<MetadataId> {
        let mut tagged = Operands::from_slice(&[self.word(field_tag::NAME)]);
        tagged.push(Some(self.module.md_string(&self.types[part.name])));
        let component = part.component.code();
        let words = [field_tag::OFFSET, part.offset, field_tag::COMPONENT, component, field_tag::BIT_WIDTH, part.width];
        tagged.extend(words.map(|word| self.word(word)));
        Some(self.module.md_tuple(&tagged))
    }

    /// `name` comes in pieces. If another struct has it, it gets a number, as in LLVM.
    fn add_struct(&mut self, name: &[&[u8]], fields: &[TypeId], size: u32, of_fields: &[Option<MetadataId>]) -> TypeId {
        let mut annotation = Operands::from_slice(&[self.word(size)]);
        annotation.extend_from_slice(of_fields);
        let annotation = self.module.md_tuple(&annotation);
        if self.names.is_empty() {
            let taken = self.module.types.structs.items().iter().map(|known| (known.name, Taken::default()));
            self.names.reserve(taken.len() + 8);
            self.names.extend(taken);
        }
        let mut text = SmallVec::<[u8; 96]>::new();
        name.iter().for_each(|piece| text.extend_from_slice(piece));
        loop {
            let name = self.module.symbol(&text);
            let taken = match self.names.entry(name) {
                Entry::Occupied(taken) => taken.into_mut(),
                Entry::Vacant(free) => {
                    let ty = self.module.types.named_struct(name, fields);
                    free.insert(Taken { by: Some((ty, annotation)), numbers: 0 });
                    self.annotations.extend_from_slice(&[undefined(self.module, ty), Some(annotation)]);
                    return ty;
                }
            };
            // Each library that is linked brings its own copy of a struct.
            let is_same =
                |&(ty, known): &(TypeId, _)| known == annotation && self.module.types.fields(ty) == Some(fields);
            if let Some((ty, _)) = taken.by.filter(is_same) {
                return ty;
            }
            text.push(b'.');
            text.extend_from_slice(itoa::Buffer::new().format(taken.numbers).as_bytes());
            taken.numbers += 1;
        }
    }

    fn word(&mut self, value: u32) -> Option<MetadataId> {
        Some(self.module.md_i32(value))
    }
}
